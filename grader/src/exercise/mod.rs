//! An exercise: a folder of files, read and checked.

mod author;
mod cases;
mod checker;
mod draw;
mod folder;
mod game;
mod manifest;
mod parse;
mod probes;
pub(crate) mod reading;
mod reference;
mod rules;
mod validate;
mod version;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::OnceLock;

use pegboard_sandbox::{Budget, Case, Entry, Job, Value};

use self::author::AuthorFile;
pub(crate) use self::checker::CheckerResult;
pub(crate) use self::draw::TestSuite;
pub(crate) use self::folder::FILES;
pub use self::folder::Folder;
pub use self::manifest::manifest_schema;
use self::manifest::{Group, Ignored, Manifest, Mistake};
pub(crate) use self::manifest::{Kind, MANIFEST, Reading};
pub(crate) use self::probes::{Behaviour, Probes};
pub(crate) use self::rules::Rule;
use crate::answer::Comparison;
use crate::builtin::Builtin;
use crate::fault::{Fault, Problem};
use crate::submission::Language;

pub(crate) const REFERENCE: &str = "reference.py";

pub struct Exercise {
    slug: String,
    /// Where its folder is, for messages.
    path: String,
    version: String,
    pub(crate) manifest: Manifest,
    manifest_text: String,
    statement: String,
    pub(crate) starter: Sample,
    solutions: Vec<Sample>,
    mistakes: Vec<Sample>,
    pub(crate) budget: Budget,
    /// [`Builtin::PLAIN`] where `reference.py` gives the answers.
    pub(crate) builtin: &'static Builtin,
    reference: Option<AuthorFile>,
    cases: Option<AuthorFile>,
    checker: Option<AuthorFile>,
    player: Option<AuthorFile>,
    given: Option<AuthorFile>,
    files: BTreeMap<String, Vec<u8>>,
    /// Filled in when the first wrong answer is diagnosed.
    pub(crate) probes: OnceLock<Probes>,
    /// The visible suite and the hidden one, each kept once it is drawn if no chance goes into it.
    fixed_suites: [OnceLock<TestSuite>; 2],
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

impl fmt::Debug for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Exercise({}, {})", self.slug, self.version)
    }
}

impl Exercise {
    pub fn slug(&self) -> &str {
        &self.slug
    }

    /// A hash of the tests as they are written. The statement, hints and samples are no part of it.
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

    /// Python that runs before the student's, which they may read. Empty if there is none.
    pub fn given(&self) -> &str {
        self.given.as_ref().map_or("", |given| &given.source)
    }

    /// Each file that the student's code can open, by its path.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    pub fn has_curve(&self) -> bool {
        self.manifest.curve.is_some()
    }

    /// The names of the test groups.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.test_groups().map(|group| group.name.as_str())
    }

    pub fn solutions(&self) -> &[Sample] {
        &self.solutions
    }

    pub fn mistakes(&self) -> &[Sample] {
        &self.mistakes
    }

    pub(crate) fn test_groups(&self) -> impl Iterator<Item = &Group> {
        self.manifest.groups.iter().map(|group| group.get_ref())
    }

    pub(crate) fn kind(&self) -> Kind {
        match (&self.manifest.kind, &self.manifest.function) {
            (Some(kind), _) => *kind.get_ref(),
            (None, Some(_)) => Kind::Function,
            (None, None) => Kind::Program,
        }
    }

    pub(crate) fn function(&self) -> Option<&str> {
        self.manifest.function.as_ref().map(|name| name.get_ref().as_str())
    }

    /// `None` where the answer is neither printed nor drawn.
    pub(crate) fn reading(&self) -> Option<Reading> {
        let chosen = self.manifest.answer.as_ref().map(|reading| *reading.get_ref());
        chosen.or((self.kind() == Kind::Program).then_some(Reading::Output))
    }

    pub(crate) fn comparison(&self) -> Comparison {
        Comparison {
            tolerance: self.tolerance(),
            ignores_case: self.manifest.ignore.contains(&Ignored::Case),
            ignores_spacing: self.manifest.ignore.contains(&Ignored::Spacing),
        }
    }

    /// The job that runs a student's Python, or the reference's, on these cases.
    pub(crate) fn job<'a>(&'a self, source: &'a str, cases: &'a [Case]) -> Job<'a> {
        let entry = match (self.kind(), self.function()) {
            (Kind::Script, _) => Entry::Script,
            (_, Some(name)) => Entry::Function(name),
            (_, None) => Entry::Program,
        };
        // A run starts with new variables and files. Beyond those it can leave state only in a
        // module, so runs that reach none are spared the cost of an instance each.
        let scripts =
            cases.iter().flatten().filter_map(Value::as_str).filter(|_| entry == Entry::Script);
        let reaches_a_module = |code: &str| code.contains("import") || code.contains("builtins");
        let isolated = match entry {
            Entry::Function(_) => self.reading() == Some(Reading::Drawing),
            _ => [source, self.given()].into_iter().chain(scripts).any(reaches_a_module),
        };
        let (given, files) = (self.given(), &self.files);
        Job { given, files, isolated, ..Job::new(source, entry, cases) }
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub(crate) fn reference_source(&self) -> Option<&str> {
        self.reference.as_ref().map(|reference| reference.source.as_str())
    }

    pub(crate) fn reference_sample(&self) -> Option<Sample> {
        let source = self.reference_source()?.into();
        Some(Sample { name: "reference".into(), path: REFERENCE.into(), source })
    }

    fn tolerance(&self) -> Option<f64> {
        self.manifest.tolerance.as_ref().map(|tolerance| *tolerance.get_ref())
    }

    /// Whether a reference written in Rust gives the answers.
    fn has_builtin(&self) -> bool {
        !self.builtin.name.is_empty()
    }

    pub(crate) fn declared_mistake(&self, name: &str) -> Option<&Mistake> {
        self.manifest.mistakes.iter().map(|mistake| mistake.get_ref()).find(|it| it.name == name)
    }

    /// The solution that the work curve compares a submission with.
    pub(crate) fn curve_solution(&self) -> Option<&Sample> {
        let name = &self.manifest.curve.as_ref()?.get_ref().solution;
        self.solutions.iter().find(|solution| solution.name == *name)
    }

    /// A case as a student would write it: a call, a script, or the lines typed into a program.
    pub(crate) fn describe(&self, case: &Case) -> String {
        describe_call(self.function(), case)
    }

    pub(crate) fn problem(
        &self,
        file: &str,
        line: Option<u32>,
        message: impl Into<String>,
    ) -> Problem {
        Problem::new(&self.path, file, line, message)
    }

    /// A problem with the part of the manifest that starts at this byte.
    pub(crate) fn manifest_problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        self.problem(MANIFEST, Some(folder::line_at(&self.manifest_text, offset)), message)
    }

    fn fault(&self, file: &str, line: Option<u32>, message: String) -> Fault {
        Fault::Exercise(self.problem(file, line, message))
    }
}

fn describe_call(function: Option<&str>, case: &Case) -> String {
    let all = |write: fn(&Value) -> String| case.iter().map(write).collect::<Vec<_>>().join(", ");
    match function {
        Some(name) => format!("{name}({})", all(Value::abbreviated)),
        None => all(Value::as_input),
    }
}
