//! Pegboard's grader: an exercise and a submission go in, and a report comes out.
//!
//! A wrong answer is `Ok(report)`. `Err` means that Pegboard could not do the job.

#[macro_use]
mod sentence;

pub mod blocks;
mod exercise;
mod feedback;
mod grading;
mod hanoi;
mod report;
mod run;
mod sandbox;
mod submission;
mod value;

pub use exercise::{Exercise, Finding, Folder, Language, Problem, Sample, manifest_schema};
pub use hanoi::{Replay, replay};
pub use report::*;
pub use run::{Output, Run, RunEnd, RunRequest, Step, Trace, Variable};
use sandbox::Sandbox;

/// The longest submission, in bytes of UTF-8.
pub const MAX_SOURCE_BYTES: usize = 64 * 1024;

/// Why Pegboard could not do a job. It is never the student's verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("the source is longer than {} KiB", MAX_SOURCE_BYTES / 1024)]
    SourceTooLong,
    #[error("the exercise is broken: {0}")]
    Exercise(Problem),
    #[error("the sandbox ran out of wall-clock time before it ran out of fuel")]
    WallTime,
    #[error("the sandbox failed: {0}")]
    Sandbox(String),
}

impl From<wasmtime::Error> for Fault {
    fn from(error: wasmtime::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Sandbox(format!("{error:#}")))
    }
}

/// Runs and grades Python. Its methods block, and may be called from any thread.
pub struct Grader {
    sandbox: Sandbox,
}

impl Grader {
    /// `slots` is how many threads may be inside the grader at once.
    ///
    /// The first start on a machine compiles CPython, which takes some seconds. Later ones load it
    /// from the user's cache folder.
    pub fn new(slots: usize) -> Result<Self, Fault> {
        Ok(Self { sandbox: Sandbox::new(slots)? })
    }

    /// Grades a submission on the cases that `seed` draws.
    pub fn grade(&self, exercise: &Exercise, source: &str, seed: u64) -> Result<Grading, Fault> {
        grading::grade(&self.sandbox, exercise, source, seed)
    }

    /// The same grading, or `None` as soon as one case turns out to be slow. A busy server tries
    /// this first, so that endless loops wait behind quick answers.
    pub fn grade_if_quick(
        &self,
        exercise: &Exercise,
        source: &str,
        seed: u64,
    ) -> Result<Option<Grading>, Fault> {
        match grading::grade(&self.sandbox.impatient(), exercise, source, seed) {
            Err(Fault::WallTime) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs a program without grading it.
    pub fn run(&self, request: &RunRequest) -> Result<Run, Fault> {
        run::in_console(&self.sandbox, request)
    }

    /// Runs a Python program on this process's standard input and output.
    pub fn run_in_terminal(&self, source: &str, seed: u64) -> Result<RunEnd, Fault> {
        run::in_terminal(&self.sandbox, source, seed)
    }

    /// Measures a submission's work as its input grows. `None` if the exercise has no curve.
    pub fn curve(&self, exercise: &Exercise, source: &str) -> Result<Option<Curve>, Fault> {
        feedback::curve::measure(&self.sandbox, exercise, source)
    }

    /// Makes sure, quickly, that an exercise can draw its cases and answer them.
    pub fn try_out(&self, exercise: &Exercise) -> Result<(), Fault> {
        exercise::check::try_out(&self.sandbox, exercise)
    }

    /// Tests an exercise's starter, solutions and mistakes, with a finding for each.
    pub fn check(&self, exercise: &Exercise) -> Result<Vec<Finding>, Fault> {
        exercise::check::check(&self.sandbox, exercise)
    }
}
