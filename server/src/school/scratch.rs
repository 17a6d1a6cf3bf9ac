//! The scratch pad: a person's own programs, which are numbered drafts, and the files that they share.

use pegboard_grader::{Files, Grader, Run, RunRequest};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Error, Result, School, Visitor, runs};
use crate::limits::SCRATCH_PROGRAMS;
use crate::store::scratch_files::{self, Folder};
use crate::store::{self, Db, DraftKey, Who};

const TITLE_CHARS: usize = 40;
const SHOWN_BYTES: usize = 8 << 10;

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchProgram {
    pub(crate) number: u8,
    /// Its first line, without a `#` before it.
    pub(crate) title: String,
}

/// The key under which the program's draft is stored.
pub(crate) fn key(number: u8) -> Result<DraftKey> {
    let exists = (1..=SCRATCH_PROGRAMS).contains(&number);
    exists.then_some(DraftKey::Scratch(number)).ok_or(Error::NotFound)
}

/// The person's programs, by number. An emptied program is left out, and its number is free.
pub(crate) async fn programs(db: &Db, who: &Who) -> Result<Vec<ScratchProgram>> {
    let program = |(number, source, _): (i64, Vec<u8>, i64)| {
        let source = String::from_utf8_lossy(&source);
        let mut lines = source.lines().map(|line| line.trim_start_matches(['#', ' ']).trim());
        let title = lines.find(|line| !line.is_empty()).or(source.split_whitespace().next())?;
        let title = title.chars().take(TITLE_CHARS).collect();
        Some(ScratchProgram { number: number.try_into().ok()?, title })
    };
    let drafts = store::drafts::scratch(db, &who.id).await?;
    let mut programs: Vec<_> = drafts.into_iter().filter_map(program).collect();
    programs.sort_by_key(|program| program.number);
    Ok(programs)
}

/// Saves an empty program and returns its number: one that was never used, or else the one that has been empty the
/// longest. Skips the numbers `in_use`, under which the browser has unsaved work.
pub(crate) async fn start_program(db: &Db, who: &Who, in_use: &[u8]) -> Result<u8> {
    let drafts = store::drafts::scratch(db, &who.id).await?;
    let is_new = |&number: &u8| drafts.iter().all(|(used, ..)| *used != i64::from(number));
    let new = (1..=SCRATCH_PROGRAMS).filter(is_new).map(|number| (number, 0));
    let emptied = drafts.iter().filter(|(_, source, _)| source.trim_ascii().is_empty());
    let emptied = emptied.filter_map(|(number, _, at)| {
        Some((u8::try_from(*number).ok()?, u32::try_from(*at).ok()?))
    });
    let free: Vec<_> = new.chain(emptied).filter(|(number, _)| !in_use.contains(number)).collect();
    for (number, revision) in free {
        if store::drafts::save(db, who, &key(number)?, "", Some(revision), None).await? {
            return Ok(number);
        }
    }
    Err(Error::Conflict(format!(
        "You can keep {SCRATCH_PROGRAMS} programs. To make room, delete all the code of one."
    )))
}

/// Runs a program with its owner's files, and saves the files that it leaves, unless it is being stepped through. Each
/// line of input reruns the program from the start, with the files as they were before the first run.
pub(crate) async fn run(school: &School, who: Who, request: RunRequest) -> Result<Run> {
    runs::check_request(&request)?;
    let old = scratch_files::read(&school.db, &who.id).await?;
    let RunRequest { source, seed, clock, trace, .. } = &request;
    let run = blake3::hash(format!("{seed} {clock:?} {source}").as_bytes()).to_string();
    let (is_kept, is_going_on) = (!trace, request.input_ended || !request.inputs.is_empty());
    let before = match is_kept && is_going_on && !old.run.is_empty() {
        true if old.run == run => old.before.clone(),
        true => {
            let advice = "Another run has used your files since this one began. Press Run again.";
            return Err(Error::conflict(advice));
        }
        false => old.now.clone(),
    };
    let files = before.clone();
    let work = move |grader: &Grader| grader.run_with("", &files, &request);
    let mut done = school.workers.run(&Visitor::Person(who.clone()), work).await?;
    if let Some(now) = done.folder.take().filter(|_| is_kept)
        && (old != Folder::default() || !now.is_empty())
    {
        scratch_files::write(&school.db, &who, &old, &Folder { run, before, now }).await?;
    }
    Ok(done)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchFile {
    /// An empty folder's ends in a slash.
    name: String,
    bytes: usize,
    /// Its start. Null if it is not text.
    text: Option<String>,
    /// True when there is more text than that.
    cut: bool,
}

pub(crate) async fn files(db: &Db, who: &Who) -> Result<Vec<ScratchFile>> {
    let listed = scratch_files::read(db, &who.id).await?.now.into_iter().map(|(name, content)| {
        let text = str::from_utf8(&content).ok().filter(|text| !text.contains('\0'));
        let text = text.map(|text| text[..text.floor_char_boundary(SHOWN_BYTES)].to_owned());
        ScratchFile { name, bytes: content.len(), text, cut: content.len() > SHOWN_BYTES }
    });
    Ok(listed.collect())
}

pub(crate) async fn delete_file(db: &Db, who: &Who, name: &str) -> Result<()> {
    let old = scratch_files::read(db, &who.id).await?;
    let mut now = old.now.clone();
    now.remove(name);
    let new = Folder { run: "a deletion".into(), before: Files::new(), now };
    Ok(scratch_files::write(db, who, &old, &new).await?)
}
