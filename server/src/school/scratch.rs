//! The scratch pad: a person's own programs, which are numbered drafts.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Error, Result};
use crate::limits::SCRATCH_PROGRAMS;
use crate::store::{self, Db, Who};

const TITLE_CHARS: usize = 40;

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchProgram {
    pub(crate) number: u8,
    /// Its first line, without a `#` before it.
    pub(crate) title: String,
}

/// What the program's draft is stored under.
pub(crate) fn key(number: u8) -> Result<String> {
    (1..=SCRATCH_PROGRAMS)
        .contains(&number)
        .then(|| format!("scratch/{number}"))
        .ok_or(Error::NotFound)
}

/// In the order of their numbers. One that has been emptied is gone, and its number is free.
pub(crate) async fn programs(db: &Db, who: &Who) -> Result<Vec<ScratchProgram>> {
    let program = |(key, source): (String, Vec<u8>)| {
        let source = String::from_utf8_lossy(&source);
        let mut lines = source.lines().map(|line| line.trim_start_matches(['#', ' ']).trim());
        let title = lines.find(|line| !line.is_empty())?.chars().take(TITLE_CHARS).collect();
        Some(ScratchProgram { number: key.rsplit('/').next()?.parse().ok()?, title })
    };
    let drafts = store::drafts::scratch(db, &who.id).await?;
    let mut programs: Vec<_> = drafts.into_iter().filter_map(program).collect();
    programs.sort_by_key(|program| program.number);
    Ok(programs)
}
