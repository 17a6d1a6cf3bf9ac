//! The exercises and lessons on offer: the built-in ones, and those of an added folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use pegboard_grader::{Exercise, Fault, Folder, Grader, Problem};

use super::Result;

/// The one folder among the exercises that is not an exercise.
const LESSONS: &str = "lessons";
/// How messages name the folder of a built-in file.
const BUILT_IN: &str = "exercises";

#[derive(rust_embed::Embed)]
#[folder = "exercises"]
struct BuiltIn;

/// A folder of exercises and lessons, read but not yet understood.
#[derive(Default)]
pub(crate) struct Course {
    pub(crate) folders: Vec<Result<Folder, Problem>>,
    pub(crate) lessons: BTreeMap<String, String>,
    /// Lesson files that could not be read.
    pub(crate) problems: Vec<Problem>,
}

impl Course {
    pub(crate) fn built_in() -> Self {
        let mut folders = BTreeMap::<String, Folder>::new();
        for path in BuiltIn::iter() {
            if let (Some((slug, name)), Some(file)) = (path.split_once('/'), BuiltIn::get(&path)) {
                let folder = folders.entry(slug.into()).or_insert_with(|| Folder {
                    slug: slug.into(),
                    path: format!("{BUILT_IN}/{slug}"),
                    files: BTreeMap::new(),
                });
                folder.files.insert(name.into(), file.data.into());
            }
        }
        Self::from_folders(folders.into_values().map(Ok))
    }

    /// Reads a folder of exercises, or the folder of a single one.
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        if path.join("exercise.toml").is_file() {
            return Ok(Self::from_folders([Folder::read(path)]));
        }
        let list = || fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect();
        let listed: std::io::Result<Vec<PathBuf>> = list();
        let mut paths = listed.with_context(|| format!("cannot read {}", path.display()))?;
        paths.retain(|path| is_content(path));
        paths.sort();
        Ok(Self::from_folders(paths.iter().map(|path| Folder::read(path))))
    }

    fn from_folders(folders: impl IntoIterator<Item = Result<Folder, Problem>>) -> Self {
        let mut course = Self::default();
        for folder in folders {
            match folder {
                Ok(folder) if folder.slug == LESSONS => course.add_lessons(&folder),
                exercise => course.folders.push(exercise),
            }
        }
        course
    }

    fn add_lessons(&mut self, folder: &Folder) {
        for name in folder.files.keys() {
            match folder.text(name) {
                Ok(text) => drop(self.lessons.insert(name.clone(), text)),
                Err(problem) if name.ends_with(".md") => self.problems.push(problem),
                Err(_) => {}
            }
        }
    }
}

/// A course's repository has other folders too. One that holds any file of an exercise is taken
/// for an exercise, so that a misspelt manifest is reported rather than passed over.
fn is_content(path: &Path) -> bool {
    let marks = ["exercise.toml", "statement.md", "starter.py", "starter.json"];
    path.is_dir() && (path.ends_with(LESSONS) || marks.iter().any(|mark| path.join(mark).exists()))
}

pub(crate) struct Catalogue {
    /// By stars and then by slug, after those that were put first.
    exercises: Vec<Arc<Exercise>>,
    broken: Vec<Problem>,
    lessons: BTreeMap<String, String>,
}

impl Catalogue {
    /// An added exercise replaces the built-in one of its slug. A broken one is left out.
    pub(crate) fn load(added: Option<&Path>, grader: &Grader) -> anyhow::Result<Self> {
        let Course { folders, mut lessons, problems: mut broken } = Course::built_in();
        let mut exercises = BTreeMap::new();
        for folder in folders {
            match parse(folder) {
                Ok(exercise) => drop(exercises.insert(exercise.slug().to_owned(), exercise)),
                Err(problems) => broken.extend(problems),
            }
        }

        let added = added.map(Course::read).transpose()?.unwrap_or_default();
        lessons.extend(added.lessons);
        broken.extend(added.problems);
        for folder in added.folders {
            match parse(folder).map(|exercise| (grader.try_out(&exercise), exercise)) {
                Ok((Ok(()), exercise)) => drop(exercises.insert(exercise.slug().into(), exercise)),
                Ok((Err(Fault::Exercise(problem)), _)) => broken.push(problem),
                Ok((Err(fault), _)) => return Err(fault.into()),
                Err(problems) => broken.extend(problems),
            }
        }

        let mut exercises: Vec<_> = exercises.into_values().map(Arc::new).collect();
        exercises.sort_by_key(|exercise| exercise.stars());
        Ok(Self { exercises, broken, lessons })
    }

    pub(crate) fn put_first(&mut self, slugs: &[&str]) {
        let rank = |exercise: &Exercise| slugs.iter().position(|&slug| slug == exercise.slug());
        self.exercises.sort_by_key(|exercise| rank(exercise).unwrap_or(usize::MAX));
    }

    pub(crate) fn get(&self, slug: &str) -> Option<&Arc<Exercise>> {
        self.iter().find(|exercise| exercise.slug() == slug)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Exercise>> {
        self.exercises.iter()
    }

    /// Why added exercises were left out.
    pub(crate) fn broken(&self) -> &[Problem] {
        &self.broken
    }

    /// The text of each file in the lessons' folders, by name.
    pub(crate) fn lesson_files(&self) -> &BTreeMap<String, String> {
        &self.lessons
    }
}

pub(crate) fn parse(folder: Result<Folder, Problem>) -> Result<Exercise, Vec<Problem>> {
    Exercise::parse(&folder.map_err(|problem| vec![problem])?)
}
