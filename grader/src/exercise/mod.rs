//! An exercise: a folder of files, read and checked.

mod author;
mod cases;
mod checker;
pub(crate) mod common;
mod draw;
mod echoes;
mod folder;
mod game;
mod located;
mod manifest;
pub(crate) mod nearby;
mod parse;
mod points;
mod probes;
mod puzzle;
pub(crate) mod question;
pub(crate) mod reading;
mod reference;
mod rules;
mod scripts;
pub(crate) mod sql;
mod suite;
mod task;
mod validate;
mod values;
mod version;
mod words;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use pegboard_sandbox::{Budget, Case, Files, Job, Value};

use self::author::AuthorFile;
pub(crate) use self::checker::CheckerResult;
pub(crate) use self::draw::seed_for;
pub(crate) use self::echoes::Echoes;
pub(crate) use self::folder::FILES;
pub use self::folder::{Folder, data_folder, is_litter, line_at};
use self::located::Located;
pub use self::manifest::{Choice, Criterion, Kind, MAX_POINTS, manifest_schema};
use self::manifest::{CurvePlan, Group, Manifest, Mistake};
pub(crate) use self::manifest::{Ignored, MANIFEST, Reading};
pub(crate) use self::points::RESTARTS;
pub(crate) use self::probes::{Behaviour, Probes};
pub(crate) use self::puzzle::GAP;
pub(crate) use self::rules::Rule;
pub(crate) use self::suite::TestSuite;
use self::task::Task;
pub(crate) use self::task::{CaseForm, Judge};
use self::values::Template;
pub use self::values::{Drawn, Values};
use crate::answer::{Comparison, Drawing, Precision};
use crate::code::Interface;
use crate::fault::{Fault, Problem};
use crate::report::{Example, NamedMistake};
use crate::submission::{Language, Submission};

pub(crate) const REFERENCE: &str = "reference.py";
const CHECKER: &str = "checker.py";

pub struct Exercise {
    slug: String,
    /// The path of the exercise's folder, for messages.
    path: String,
    version: String,
    pub(crate) manifest: Manifest,
    manifest_text: String,
    statement: String,
    pub(crate) starter: Sample,
    solutions: Vec<Sample>,
    mistakes: Vec<Sample>,
    pub(crate) budget: Budget,
    task: Task,
    /// `Some` if the exercise has values, and they are not filled in yet.
    template: Option<Box<Template>>,
    /// What has been filled in.
    values: Values,
    /// The texts of those that the student sees, by name.
    shown_values: BTreeMap<String, String>,
    cases: Option<AuthorFile>,
    given: Option<AuthorFile>,
    files: Files,
    /// The folder that `files` came from, if it is a group's own folder.
    data_folder: Option<Arc<str>>,
    /// For each folder that a group names, this exercise with those files.
    with_other_files: BTreeMap<Arc<str>, Exercise>,
    interface: OnceLock<Interface>,
    /// Two copies of the reference, which round halfway values down and up. Empty if it never rounds.
    ties_broken: OnceLock<Vec<AuthorFile>>,
    /// The names that the listed scripts take from the student's code.
    listed_names: OnceLock<BTreeSet<String>>,
    /// Filled in when the first wrong answer is diagnosed.
    pub(crate) probes: OnceLock<Arc<Probes>>,
    /// The cached visible and hidden suites. A suite that is generated or depends on the date is not cached.
    fixed_suites: [OnceLock<TestSuite>; 2],
    /// Filled in when they are first shown, unless they depend on the date.
    pub(crate) examples: OnceLock<Vec<Example>>,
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

    /// A hash of the tests: two exercises with the same version give the same scores. The statement,
    /// hints, samples, groups' names and comments in the author's Python are no part of it.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn title(&self) -> &str {
        &self.manifest.title
    }

    pub fn summary(&self) -> &str {
        &self.manifest.summary
    }

    pub fn stars(&self) -> u8 {
        *self.manifest.stars
    }

    pub fn language(&self) -> Language {
        self.manifest.language
    }

    pub fn kind(&self) -> Kind {
        self.manifest.kind()
    }

    pub fn topics(&self) -> &[String] {
        &self.manifest.topics
    }

    /// The task, in Markdown.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn starter(&self) -> &str {
        &self.starter.source
    }

    /// The hints, in Markdown, in the order in which students open them.
    pub fn hints(&self) -> &[String] {
        &self.manifest.hints
    }

    /// Python that runs before the student's, which they may read. Empty if there is none.
    pub fn given(&self) -> &str {
        self.given.as_ref().map_or("", |given| &given.source)
    }

    /// Each file that the student's code can open, by its path.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The files that students may read, by folder: `files/` (given as `None`), and each visible group's own folder.
    pub fn shown_files(&self) -> Vec<(Option<&str>, &Files)> {
        let shown =
            self.with_each_folder().filter(|it| it.has_visible_files() && !it.files.is_empty());
        shown.map(|it| (it.data_folder(), &it.files)).collect()
    }

    /// This exercise with the files of a group's own folder, or as it is for `None`.
    pub(crate) fn with_files(&self, folder: Option<&str>) -> &Self {
        folder.and_then(|name| self.with_other_files.get(name)).unwrap_or(self)
    }

    /// This exercise, followed by its variant for each group's own folder of files.
    pub(crate) fn with_each_folder(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.with_other_files.values())
    }

    pub(crate) fn data_folder(&self) -> Option<&str> {
        self.data_folder.as_deref()
    }

    fn has_visible_files(&self) -> bool {
        let shows_them = |group: &Group| !group.hidden && group.folder() == self.data_folder();
        self.data_folder.is_none() || self.test_groups().any(shows_them)
    }

    /// Whether the reference or `cases.py` has read the date. If so, cases and answers must not be cached.
    pub(crate) fn reads_date(&self) -> bool {
        let files = self.with_each_folder().flat_map(|it| [it.reference_file(), it.cases.as_ref()]);
        files.flatten().any(AuthorFile::has_read_date)
    }

    /// Whether "Where should I look?" can be asked. Its edits are of no use where the code is locked.
    pub fn can_be_searched(&self) -> bool {
        self.tests_python() && matches!(self.language(), Language::Python | Language::Blocks)
    }

    /// Whether every text is an answer, if a wrong one. If not, [`Grader::accept`](crate::Grader::accept) tells.
    pub fn takes_any_source(&self) -> bool {
        self.can_be_searched() || matches!(self.judge(), Judge::Sql(_))
    }

    pub fn has_curve(&self) -> bool {
        self.manifest.curve.is_some()
    }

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
        self.manifest.groups.iter().map(Deref::deref)
    }

    pub(crate) fn ignores(&self, difference: Ignored) -> bool {
        self.manifest.ignore.contains(&difference)
    }

    /// A student's drawing as it is explained and shown: moved onto the right one, if its place does not count.
    pub(crate) fn placed(&self, right: &Drawing, got: &Drawing) -> Drawing {
        if self.ignores(Ignored::Placement) { right.aligned(got) } else { got.clone() }
    }

    pub(crate) fn comparison(&self) -> Comparison {
        let ignores = |difference| self.ignores(difference);
        let precision = match (self.decimals(), self.tolerance()) {
            (Some(places), _) => Precision::Decimals(places),
            (_, Some(0.0)) => Precision::Exact,
            (_, Some(tolerance)) => Precision::Tolerance(tolerance),
            (None, None) => Precision::Usual,
        };
        Comparison {
            precision,
            ignores_case: ignores(Ignored::Case),
            ignores_spacing: ignores(Ignored::Spacing),
            ignores_punctuation: ignores(Ignored::Punctuation),
            ignores_order: ignores(Ignored::Order),
            ignores_placement: ignores(Ignored::Placement),
        }
    }

    /// The job that runs a student's Python, or the reference's, on these cases.
    pub(crate) fn job<'a>(&'a self, source: &'a str, cases: &'a [Case]) -> Job<'a> {
        let job = Job::new(source, self.entry(), cases);
        let isolated = job.isolated || self.draws();
        let written = self.written_files();
        Job { given: self.given(), files: &self.files, written, isolated, ..job }
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.checker().is_some()
    }

    pub(crate) fn reference_source(&self) -> Option<&str> {
        self.reference_file().map(|reference| reference.source.as_str())
    }

    pub(crate) fn reference_sample(&self) -> Option<Sample> {
        let source = self.reference_source()?.into();
        Some(Sample { name: "reference".into(), path: REFERENCE.into(), source })
    }

    /// A right answer as Python: the reference, or for a built-in one the first solution.
    pub fn right_program(&self) -> Option<Cow<'_, str>> {
        let solution = || {
            let submission = Submission::new(self.language(), &self.solutions.first()?.source);
            Some(submission.ok()?.ok()?.python.into())
        };
        self.reference_source().map(Cow::from).or_else(solution)
    }

    pub(crate) fn decimals(&self) -> Option<u8> {
        self.manifest.decimals.as_deref().copied()
    }

    fn tolerance(&self) -> Option<f64> {
        self.manifest.tolerance.as_deref().copied()
    }

    pub(crate) fn declared_mistake(&self, name: &str) -> Option<&Mistake> {
        self.manifest.mistakes.iter().map(Deref::deref).find(|it| it.name == name)
    }

    pub(crate) fn named_mistake(&self, name: &str) -> Option<NamedMistake> {
        let Mistake { title, hint, .. } = self.declared_mistake(name)?;
        Some(NamedMistake { name: name.into(), title: title.clone(), hint: hint.trim().into() })
    }

    /// The plan of the work curve, and the solution that it compares a submission with.
    pub(crate) fn curve(&self) -> Option<(&Located<CurvePlan>, &Sample)> {
        let plan = self.manifest.curve.as_ref()?;
        Some((plan, self.solutions.iter().find(|solution| solution.name == plan.solution)?))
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

    /// A problem with this part of the manifest.
    pub(crate) fn manifest_problem<T>(
        &self,
        at: &Located<T>,
        message: impl Into<String>,
    ) -> Problem {
        let line = folder::line_at(&self.manifest_text, at.0.span().start);
        self.problem(MANIFEST, Some(line), message)
    }

    pub(crate) fn fault(&self, file: &str, line: Option<u32>, message: impl Into<String>) -> Fault {
        Fault::Exercise(self.problem(file, line, message))
    }
}

impl Group {
    /// The group's own folder of files, if it has one.
    pub(crate) fn folder(&self) -> Option<&str> {
        data_folder(self.files.as_ref()?).filter(|name| *name != FILES)
    }
}

fn describe_call(function: Option<&str>, case: &Case) -> String {
    let all = |write: fn(&Value) -> String| case.iter().map(write).collect::<Vec<_>>().join(", ");
    match function {
        Some(name) => format!("{name}({})", all(Value::abbreviated)),
        None => all(Value::as_input),
    }
}
