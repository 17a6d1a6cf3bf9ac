//! An exercise: a folder of files, read and checked.

mod builtin;
pub(crate) mod check;
mod draw;
mod folder;
mod manifest;
mod parse;
mod script;
mod validate;

use std::collections::HashSet;
use std::fmt;
use std::sync::OnceLock;

pub(crate) use self::builtin::{Builtin, Generator, Objection, Random, RowPlan};
pub(crate) use self::draw::Sheet;
pub use self::folder::Folder;
pub(crate) use self::manifest::{Group, Manifest, Reading};
pub use self::manifest::{Language, manifest_schema};
use self::script::Script;
use crate::feedback::probes::Probes;
use crate::sandbox::limits::Budget;

pub struct Exercise {
    slug: String,
    /// Where its folder is, for messages.
    path: String,
    version: String,
    pub(crate) manifest: Manifest,
    manifest_text: String,
    statement: String,
    starter: Sample,
    solutions: Vec<Sample>,
    mistakes: Vec<Sample>,
    pub(crate) budget: Budget,
    /// [`Builtin::PLAIN`] where `reference.py` gives the answers.
    pub(crate) builtin: &'static Builtin,
    reference: Option<Script>,
    cases: Option<Script>,
    checker: Option<Script>,
    /// Worked out when the first answer is wrong.
    pub(crate) probes: OnceLock<Probes>,
    /// The calls that no student is shown.
    secrets: OnceLock<HashSet<String>>,
}

/// A program that comes with an exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The file's name up to its first dot. Several programs may show one mistake.
    pub name: String,
    /// Its path within the exercise's folder.
    pub path: String,
    pub source: String,
}

/// Something that an author has to mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

/// One thing that was checked. It passed if it has no problems.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub name: String,
    pub problems: Vec<Problem>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl fmt::Debug for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Exercise({}, {})", self.slug, self.version)
    }
}

impl Exercise {
    pub fn slug(&self) -> &str {
        &self.slug
    }

    /// A hash of what affects grading. Wording, hints and samples are no part of it.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn title(&self) -> &str {
        self.manifest.title.get_ref()
    }

    pub fn summary(&self) -> &str {
        &self.manifest.summary
    }

    pub fn stars(&self) -> u8 {
        *self.manifest.stars.get_ref()
    }

    pub fn language(&self) -> Language {
        self.manifest.language
    }

    /// Markdown.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn starter(&self) -> &str {
        &self.starter.source
    }

    /// Markdown, in the order in which they are opened.
    pub fn hints(&self) -> &[String] {
        &self.manifest.hints
    }

    pub fn has_curve(&self) -> bool {
        self.manifest.curve.is_some()
    }

    /// The names of the test groups.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.group_plans().map(|group| group.name.as_str())
    }

    pub fn solutions(&self) -> &[Sample] {
        &self.solutions
    }

    pub fn mistakes(&self) -> &[Sample] {
        &self.mistakes
    }

    pub(crate) fn group_plans(&self) -> impl Iterator<Item = &Group> {
        self.manifest.groups.iter().map(|group| group.get_ref())
    }

    /// `None` for a program.
    pub(crate) fn function(&self) -> Option<&str> {
        self.manifest.function.as_ref().map(|name| name.get_ref().as_str())
    }

    /// `None` for a function.
    pub(crate) fn reading(&self) -> Option<Reading> {
        let chosen = self.manifest.answer.as_ref().map(|reading| *reading.get_ref());
        self.function().is_none().then(|| chosen.unwrap_or(Reading::Output))
    }

    pub(crate) fn tolerance(&self) -> Option<f64> {
        self.manifest.tolerance.as_ref().map(|tolerance| *tolerance.get_ref())
    }

    fn problem(&self, file: &str, line: Option<u32>, message: impl Into<String>) -> Problem {
        Problem { file: format!("{}/{file}", self.path), line, message: message.into() }
    }

    /// A problem with the part of the manifest that starts at this byte.
    fn manifest_problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        self.problem(parse::MANIFEST, Some(parse::line_at(&self.manifest_text, offset)), message)
    }
}
