//! The steps of a grading: prepare the cases, run them, explain the results and score them.

mod explaining;
mod reporting;
mod running;

use std::path::PathBuf;
use std::time::SystemTime;

use pegboard_sandbox::Sandbox;

use self::running::Tests;
use crate::exercise::Exercise;
use crate::fault::Fault;
use crate::feedback::Diagnosis;
use crate::grading::TestRun;
use crate::report::{Grading, Verdict};
use crate::submission::{Language, Submission};

/// Runs and grades Python. Its methods block, and may be called from any thread.
pub struct Grader {
    pub(crate) sandbox: Sandbox,
}

impl Grader {
    /// `slots` is how many threads may be inside the grader at once.
    ///
    /// The first start on a machine compiles CPython, which takes some seconds. Later ones load it
    /// from the user's cache folder.
    pub fn new(slots: usize) -> Result<Self, Fault> {
        Ok(Self { sandbox: Sandbox::new(slots)? })
    }

    /// Compiles CPython into a file beside the executable and returns its path. Ship both for a quick first start.
    pub fn precompile() -> Result<PathBuf, Fault> {
        Ok(Sandbox::precompile()?)
    }

    /// Makes all work call `pause` every few milliseconds, on the working thread. Blocking there changes no result.
    /// If `pause` returns false, the work ends in [`Fault::WallTime`].
    pub fn with_pauses(self, pause: fn() -> bool) -> Self {
        Self { sandbox: self.sandbox.with_pauses(pause) }
    }

    /// A grader whose programs see their clock start at this time. By default it starts at the present time.
    pub fn at(&self, time: SystemTime) -> Self {
        Self { sandbox: self.sandbox.at(time) }
    }

    /// Grades a submission on the cases that `seed` draws.
    pub fn grade(&self, exercise: &Exercise, source: &str, seed: u64) -> Result<Grading, Fault> {
        Ok(self.grade_with_runs(exercise, exercise.language(), source, seed)?.0)
    }

    /// Also returns the runs of the visible and the hidden cases, from which `check` reads the fuel.
    pub(crate) fn grade_with_runs(
        &self,
        exercise: &Exercise,
        language: Language,
        source: &str,
        seed: u64,
    ) -> Result<(Grading, Vec<TestRun>), Fault> {
        let submission = Submission::new(language, source)?;
        let tests = Tests::prepare(&self.sandbox, exercise, seed)?;
        let (phases, endless_trial, diagnosis) = match submission {
            Ok(submission) => {
                let tested = tests.run(submission)?;
                let diagnosis = explaining::explain(&tests, &tested)?;
                (tested.phases, tested.endless_trial, diagnosis)
            }
            Err(refusal) => {
                (tests.phases(None, None), None, Diagnosis::new(Verdict::SyntaxError, refusal))
            }
        };
        let grading = reporting::grading(exercise, &phases, endless_trial, diagnosis);
        Ok((grading, phases.into_iter().filter_map(|phase| phase.run).collect()))
    }
}
