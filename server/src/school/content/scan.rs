//! A folder of exercises, lessons and units as it lies on the disk, broken parts and all.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use pegboard_grader::{Fault, Folder, Problem};

use super::revision::{Known, LESSONS, Parsed, Revision, ServedExercise};
use super::unit::{self, Manifest};
use crate::school::lessons;
use crate::school::pictures::Pictures;
use crate::store::ItemKey;
use crate::store::revisions::Files;

/// How messages name the folder of a built-in file.
const BUILT_IN: &str = "exercises";

#[derive(rust_embed::Embed)]
#[folder = "exercises"]
struct BuiltIn;

#[derive(Default)]
pub(crate) struct Scan {
    pub(super) units: Vec<UnitFolder>,
    /// What is outside any unit.
    pub(super) loose: Vec<Candidate>,
}

pub(super) struct UnitFolder {
    pub(super) slug: String,
    /// Where its manifest is, for messages.
    pub(super) path: String,
    pub(super) manifest: Result<Manifest, Problem>,
    pub(super) candidates: Vec<Candidate>,
}

/// What a folder has for one exercise or lesson.
pub(crate) struct Candidate {
    pub(crate) key: ItemKey,
    /// Where it is, for messages.
    pub(crate) path: String,
    pub(super) parsed: Parsed,
}

impl Candidate {
    pub(crate) fn revision(&self) -> Result<&Arc<Revision>, &[Problem]> {
        self.parsed.as_ref().map(|(revision, _)| revision).map_err(Vec::as_slice)
    }

    /// The exercise, if it still needs a trial run: it is not broken, and `known` does not have it.
    pub(crate) fn untried(&self, known: &Known) -> Option<Arc<ServedExercise>> {
        let revision = self.revision().ok().filter(|it| !known.contains_key(&it.id));
        revision?.exercise().cloned()
    }

    /// Records the outcome of a trial run. A fault in the exercise marks it as broken, and any other is returned.
    pub(crate) fn tried(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        match outcome {
            Err(Fault::Exercise(problem)) => self.parsed = Err(vec![problem]),
            outcome => outcome?,
        }
        Ok(())
    }
}

impl Scan {
    /// Hanoi and the course.
    pub(crate) fn built_in() -> Self {
        Self::of_built_in(|_| true)
    }

    /// Far quicker than reading the course too.
    pub(crate) fn hanoi() -> Self {
        Self::of_built_in(|folder| !folder.files.contains_key(unit::MANIFEST))
    }

    fn of_built_in(is_wanted: fn(&Folder) -> bool) -> Self {
        let root =
            Folder { path: BUILT_IN.into(), files: embedded::<BuiltIn>(""), ..<_>::default() };
        let (units, loose): (Vec<_>, _) = subfolders(root)
            .filter(is_wanted)
            .partition(|it| it.files.contains_key(unit::MANIFEST));
        let units = units.into_iter().map(|folder| UnitFolder {
            slug: folder.slug.clone(),
            path: format!("{}/{}", folder.path, unit::MANIFEST),
            manifest: Manifest::parse(&folder),
            candidates: subfolders(folder).flat_map(candidates_in).collect(),
        });
        Self { units: units.collect(), loose: loose.into_iter().flat_map(candidates_in).collect() }
    }

    /// Reads a folder of content, or the folder of a single unit or exercise.
    pub(crate) fn read(path: &Path, known: &Known) -> anyhow::Result<Self> {
        if path.join("exercise.toml").is_file() {
            return Ok(Self { units: Vec::new(), loose: vec![exercise_at(path, known)] });
        }
        if is_unit(path) {
            return Ok(Self { units: vec![unit_at(path, known)?], loose: Vec::new() });
        }
        let (units, others): (Vec<_>, Vec<_>) =
            entries(path)?.into_iter().partition(|it| is_unit(it));
        let units = units.iter().map(|path| unit_at(path, known)).collect::<Result<_, _>>()?;
        let mut loose = exercises_among(&others, known);
        loose.extend(lessons_under(path, beside_built_in_lessons));
        Ok(Self { units, loose })
    }

    pub(crate) fn has_units(&self) -> bool {
        !self.units.is_empty()
    }

    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.loose.iter().chain(self.units.iter().flat_map(|unit| &unit.candidates))
    }

    pub(crate) fn candidates_mut(&mut self) -> Vec<&mut Candidate> {
        let in_units = self.units.iter_mut().flat_map(|unit| &mut unit.candidates);
        self.loose.iter_mut().chain(in_units).collect()
    }

    /// The revisions of the candidates that are not broken.
    pub(crate) fn revisions(&self) -> Vec<Arc<Revision>> {
        self.candidates().filter_map(|candidate| candidate.revision().ok().cloned()).collect()
    }
}

/// Reads a folder that is built into the binary. Gives the files whose paths start with `prefix`, without it.
pub(crate) fn embedded<Root: rust_embed::RustEmbed>(prefix: &str) -> Files {
    let files = Root::iter().filter_map(|path| {
        Some((path.strip_prefix(prefix)?.to_owned(), Root::get(&path)?.data.into()))
    });
    files.collect()
}

fn subfolders(parent: Folder) -> impl Iterator<Item = Folder> {
    let mut folders = BTreeMap::<String, Folder>::new();
    for (path, content) in parent.files {
        let Some((slug, name)) = path.split_once('/') else { continue };
        let folder = folders.entry(slug.into()).or_insert_with(|| Folder {
            slug: slug.into(),
            path: format!("{}/{slug}", parent.path),
            files: Files::new(),
        });
        folder.files.insert(name.into(), content);
    }
    folders.into_values()
}

/// The lessons of a built-in folder, or the one exercise that it is.
fn candidates_in(folder: Folder) -> Vec<Candidate> {
    if folder.slug == LESSONS {
        return lessons_in(&folder);
    }
    let (key, path) = (ItemKey::Exercise(folder.slug.clone()), folder.path.clone());
    vec![Candidate { key, path, parsed: Revision::of_exercise(folder, &Known::new()) }]
}

fn entries(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let list = || fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.with_context(|| format!("cannot read {}", path.display()))?;
    paths.sort();
    Ok(paths)
}

/// A repository of exercises has other folders too. One that holds any file of an exercise is taken
/// for an exercise, so that a misspelt manifest is reported rather than passed over.
fn is_exercise(path: &Path) -> bool {
    let marks = ["exercise.toml", "statement.md", "starter.py", "starter.json"];
    !path.ends_with(LESSONS) && marks.iter().any(|mark| path.join(mark).exists())
}

/// A misspelt `unit.toml` also marks a unit, so that it is reported rather than passed over.
fn is_unit(path: &Path) -> bool {
    let marks = [unit::MANIFEST, "Unit.toml", "units.toml", "unit.toml.txt"];
    marks.iter().any(|mark| path.join(mark).exists()) && !path.join("exercise.toml").exists()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn exercise_at(path: &Path, known: &Known) -> Candidate {
    let folder = Folder::read(path);
    let slug = folder.as_ref().map_or_else(|_| name_of(path), |it| it.slug.clone());
    let parsed = folder.map_err(|it| vec![it]).and_then(|it| Revision::of_exercise(it, known));
    Candidate { key: ItemKey::Exercise(slug), path: path.display().to_string(), parsed }
}

fn exercises_among(paths: &[PathBuf], known: &Known) -> Vec<Candidate> {
    paths.iter().filter(|path| is_exercise(path)).map(|path| exercise_at(path, known)).collect()
}

fn unit_at(path: &Path, known: &Known) -> anyhow::Result<UnitFolder> {
    let mut folder = Folder::read(path);
    let mut candidates = exercises_among(&entries(path)?, known);
    let lessons = lessons_under(path, lessons_in);
    if let Ok(folder) = &mut folder {
        // The manifest needs the names of the lessons' files, to tell which one an item means.
        let names = lessons.iter().map(|it| format!("{LESSONS}/{}", name_of(it.path.as_ref())));
        folder.files.extend(names.map(|name| (name, Vec::new())));
    }
    candidates.extend(lessons);
    Ok(UnitFolder {
        slug: folder.as_ref().map_or_else(|_| name_of(path), |folder| folder.slug.clone()),
        path: path.join(unit::MANIFEST).display().to_string(),
        manifest: folder.and_then(|folder| Manifest::parse(&folder)),
        candidates,
    })
}

fn lessons_under(parent: &Path, parse: fn(&Folder) -> Vec<Candidate>) -> Vec<Candidate> {
    let path = parent.join(LESSONS);
    match path.is_dir().then(|| Folder::read(&path)) {
        Some(Ok(folder)) => parse(&folder),
        Some(Err(problem)) => {
            let key = ItemKey::Lesson(String::new());
            vec![Candidate { key, path: problem.file.clone(), parsed: Err(vec![problem]) }]
        }
        None => Vec::new(),
    }
}

/// The folder's lessons, in file order. If two have the same slug, the second is reported as a problem.
fn lessons_in(folder: &Folder) -> Vec<Candidate> {
    let pictures = Pictures::beside(folder);
    let mut owners = BTreeMap::new();
    let files = folder.files.keys().filter(|name| name.ends_with(".md") && !name.contains('/'));
    let candidates = files.map(|file| {
        let (key, path) =
            (ItemKey::Lesson(lessons::slug_of(file)), format!("{}/{file}", folder.path));
        let owner = *owners.entry(key.clone()).or_insert(file);
        let parsed = if owner == file {
            Revision::of_lesson(folder, file, &pictures)
        } else {
            let message = format!("{owner} already has the address /{key}. Rename one of them.");
            Err(vec![Problem { file: path.clone(), line: None, message }])
        };
        Candidate { key, path, parsed }
    });
    candidates.collect()
}

/// Lessons outside any unit share a folder with the built-in ones: they can use its files, and
/// replace them. This gives the lessons that are added or changed by that.
fn beside_built_in_lessons(added: &Folder) -> Vec<Candidate> {
    let mut files = embedded::<BuiltIn>(&format!("{LESSONS}/"));
    files.extend(added.files.clone());
    let mut lessons = lessons_in(&Folder { slug: LESSONS.into(), path: added.path.clone(), files });
    lessons.retain(|lesson| match &lesson.parsed {
        Ok((_, files)) => files.keys().any(|name| added.files.contains_key(name)),
        Err(_) => added.files.contains_key(&name_of(lesson.path.as_ref())),
    });
    lessons
}
