//! The steps of a grading: prepare the cases, run them, explain the results and score them.

mod exams;
mod explaining;
mod reporting;
mod running;
mod variants;

use std::path::PathBuf;
use std::time::SystemTime;

use pegboard_sandbox::{MAX_SOURCE_BYTES, Sandbox};

use self::running::Tests;
use crate::exercise::{Drawn, Exercise, Judge};
use crate::fault::Fault;
use crate::feedback::Diagnosis;
use crate::grading::TestRun;
use crate::question;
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

    /// Fails with [`Fault::Malformed`] unless `source` has the form of an answer to this variant.
    pub fn accept(&self, exercise: &Exercise, source: &str) -> Result<(), Fault> {
        match exercise.judge() {
            Judge::Question(_) | Judge::Teacher => self.grade(exercise, source, 0).map(drop),
            Judge::Tests if exercise.language() == Language::Parsons => {
                exercise.require_own_lines(source)
            }
            Judge::Tests => exercise.program(source).map(drop),
            Judge::Sql(_) => Ok(()),
        }
    }

    /// Grades a submission on the cases that `seed` draws. If the exercise has values, `seed` draws those too.
    pub fn grade(&self, exercise: &Exercise, source: &str, seed: u64) -> Result<Grading, Fault> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Fault::SourceTooLong);
        }
        let variant = self.variant(exercise, seed, &Drawn::default())?;
        let exercise = variant.as_deref().unwrap_or(exercise);
        let text = source.trim_start_matches('\u{feff}');
        match exercise.judge() {
            Judge::Tests => {
                let program = exercise.program(source)?;
                let (mut grading, _) =
                    self.grade_with_runs(exercise, exercise.language(), &program, seed)?;
                grading.report.explanation.fit_to(exercise.language());
                Ok(grading)
            }
            Judge::Question(question) => question.grade(&self.sandbox, exercise, text),
            Judge::Sql(sql) => sql.grade(&self.sandbox, exercise, text),
            Judge::Teacher => question::hand_in(text),
        }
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
