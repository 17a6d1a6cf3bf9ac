//! What an exam needs of the grader: the visible examples alone, and a guard for the programs that it asks about.

use pegboard_sandbox::MAX_SOURCE_BYTES;

use super::running::Tests;
use super::{Grader, explaining, reporting};
use crate::code;
use crate::exercise::{Exercise, Judge};
use crate::fault::Fault;
use crate::feedback::{self, Diagnosis, messages};
use crate::report::{Examples, Explanation, Grading, Report, Verdict};
use crate::submission::Submission;

impl Grader {
    /// Runs the visible cases of a variant. No hidden case or probe is run, so the outcome says nothing about them.
    /// `None` if it has no visible cases.
    pub fn try_examples(
        &self,
        exercise: &Exercise,
        source: &str,
        seed: u64,
    ) -> Result<Option<Examples>, Fault> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Fault::SourceTooLong);
        }
        if !exercise.has_examples() {
            return Ok(None);
        }
        self.accept(exercise, source)?;
        let Report { verdict, mut explanation, counterexample, examples, .. } =
            match exercise.judge() {
                Judge::Sql(sql) => sql.grade_visible(&self.sandbox, exercise, source)?.report,
                _ => self.run_examples(exercise, &exercise.program(source)?, seed)?,
            };
        if verdict == Verdict::Passed {
            explanation = Explanation::plain(messages::examples_passed());
        }
        explanation.fit_to(exercise.language());
        Ok(Some(Examples { verdict, explanation, failure: counterexample, cases: examples }))
    }

    fn run_examples(&self, exercise: &Exercise, program: &str, seed: u64) -> Result<Report, Fault> {
        let submission = match Submission::new(exercise.language(), program)? {
            Ok(submission) => submission,
            Err(refusal) => return Ok(Report::new(Verdict::SyntaxError, 0.0, refusal)),
        };
        let tests = Tests::prepare_visible(&self.sandbox, exercise, seed)?;
        let tested = tests.run(submission)?;
        let [visible, _] = &tested.phases;
        let diagnosis = match (explaining::obstacle(&tests, &tested), visible.first_failure()) {
            (Some(obstacle), _) => obstacle,
            (None, Some(failure)) => {
                feedback::describe(&tests.runner(&tested.submission), &failure)?
            }
            (None, None) => Diagnosis::new(Verdict::Passed, Explanation::default()),
        };
        let Diagnosis { verdict, explanation, counterexample, .. } = diagnosis;
        let examples = reporting::examples(exercise, visible);
        Ok(Report { counterexample, examples, ..Report::new(verdict, 0.0, explanation) })
    }
}

impl Exercise {
    pub fn has_examples(&self) -> bool {
        self.test_groups().any(|group| !group.hidden)
    }

    /// Whether running `source` would answer this predict or trace question.
    pub fn is_answered_by_running(&self, source: &str) -> bool {
        self.shown_program().is_some_and(|program| code::has_copy_of(source, program))
    }

    /// Whether this exercise's own starter or right answer has the program of `question` in it.
    pub fn needs_program_of(&self, question: &Self) -> bool {
        let right = self.right_program().filter(|_| !self.kind().is_question());
        right
            .iter()
            .map(AsRef::as_ref)
            .chain([self.starter()])
            .any(|it| question.is_answered_by_running(it))
    }
}

impl Grading {
    /// For something that was handed in, and turns out to be no answer. `why` is a sentence for the student.
    pub fn of_unreadable(why: String) -> Self {
        Report::new(Verdict::WrongAnswer, 0.0, Explanation::plain(why)).into()
    }
}
