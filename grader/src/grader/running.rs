//! Runs a submission on an exercise's cases. Where the student's own top level gets in the way of the
//! tests, the source is also run without it, and the better run counts.

use pegboard_sandbox::{End, LOAD_FUEL, Load, MAX_SOURCE_BYTES, Sandbox, SharedBudget};

use super::reporting::{Phase, score_groups};
use crate::code;
use crate::exercise::{Exercise, TestSuite};
use crate::fault::Fault;
use crate::feedback::{loading, loops};
use crate::grading::{Runner, TestRun};
use crate::report::Verdict;
use crate::submission::Submission;

/// The fuel for the top level of a function's file on the first try. Few files need more.
const HASTY_LOAD_FUEL: u64 = 10_000_000;

/// The cases of one grading, with their expected answers.
pub(super) struct Tests<'a> {
    sandbox: Sandbox,
    pub(super) exercise: &'a Exercise,
    seed: u64,
    visible: TestSuite,
    hidden: TestSuite,
}

/// How one version of the student's source did.
pub(super) struct Tested<'a> {
    pub(super) submission: Submission,
    /// The visible cases and the hidden ones. Neither is run if the source breaks a rule.
    pub(super) phases: [Phase<'a>; 2],
    /// The line of a call of the student's own that was left out because it does not finish.
    pub(super) endless_trial: Option<u32>,
}

/// A version of the source without some test code of the student's, which is still to be run.
struct Rewrite {
    source: String,
    /// What was already left out of the version that it was made from.
    endless_trial: Option<u32>,
    wins_a_tie: bool,
}

impl<'a> Tests<'a> {
    pub(super) fn prepare(
        sandbox: &Sandbox,
        exercise: &'a Exercise,
        seed: u64,
    ) -> Result<Self, Fault> {
        let tests = Self::prepare_visible(sandbox, exercise, seed)?;
        Ok(Self { hidden: exercise.draw(&tests.sandbox, true, seed)?, ..tests })
    }

    /// Leaves the hidden groups without cases.
    pub(super) fn prepare_visible(
        sandbox: &Sandbox,
        exercise: &'a Exercise,
        seed: u64,
    ) -> Result<Self, Fault> {
        let sandbox = sandbox.at_one_time();
        let visible = exercise.draw(&sandbox, false, seed)?;
        Ok(Self { sandbox, exercise, seed, visible, hidden: TestSuite::default() })
    }

    /// Runs the source as written, and then each rewrite that a run calls for. Returns the best run.
    pub(super) fn run(&self, submission: Submission) -> Result<Tested<'_>, Fault> {
        let mut best = self.run_version(submission)?;
        let mut waiting = self.rewrites(&best);
        while let Some(Rewrite { source, endless_trial, wins_a_tie }) = waiting.pop() {
            let mut tested = self.run_version(Submission::of_python(source))?;
            tested.endless_trial = tested.endless_trial.or(endless_trial);
            let (score, to_beat) = (self.score(&tested), self.score(&best));
            let has_run = tested.phases.iter().any(|phase| !phase.results().is_empty());
            let further = self.rewrites(&tested);
            if score > to_beat || score == to_beat && wins_a_tie && has_run {
                (best, waiting) = (tested, further);
            } else {
                waiting.extend(further.into_iter().map(|it| Rewrite { wins_a_tie: false, ..it }));
            }
        }
        Ok(best)
    }

    pub(super) fn runner(&self, submission: &'a Submission) -> Runner<'_> {
        Runner::new(&self.sandbox, self.exercise, submission, self.seed)
    }

    pub(super) fn phases(
        &self,
        visible: Option<TestRun>,
        hidden: Option<TestRun>,
    ) -> [Phase<'_>; 2] {
        [Phase { suite: &self.visible, run: visible }, Phase { suite: &self.hidden, run: hidden }]
    }

    fn score(&self, tested: &Tested) -> f64 {
        score_groups(self.exercise, &tested.phases).1
    }

    /// The rewrites that may do better than this run, with the one to try first at the end.
    fn rewrites(&self, tested: &Tested) -> Vec<Rewrite> {
        let Tested { submission, phases, endless_trial } = tested;
        let rewrite =
            |source, wins_a_tie| Rewrite { source, endless_trial: *endless_trial, wins_a_tie };
        let mut rewrites = Vec::new();
        // The student's own runs included the `__main__` block, which may set up a name such as a turtle.
        if self.exercise.tests_definitions() && phases.iter().any(lacks_a_name) {
            let source = code::without_main_guard(&submission.python);
            rewrites.extend(source.map(|source| rewrite(source, true)));
        }
        // Writing out a long list takes more work than searching it, and is no part of a function's answer.
        if self.exercise.function().is_some() && tested.is_too_slow() {
            let source = code::without_debugging_prints(&submission.python);
            rewrites.extend(source.map(|source| rewrite(source, false)));
        }
        if self.score(tested) < 1.0 {
            let source = without_harmful_trial(self.exercise, &submission.python, &phases[0]);
            rewrites.extend(source.map(|source| rewrite(source, false)));
        }
        rewrites
    }

    /// Runs a source, without the student's own calls if one of them does not finish.
    fn run_version(&self, mut submission: Submission) -> Result<Tested<'_>, Fault> {
        if self.exercise.function().is_some() && !self.exercise.draws() {
            let hasty = self.run_as_written(submission, HASTY_LOAD_FUEL)?;
            if hasty.stopped_load().is_none() {
                return Ok(hasty);
            }
            if let Some(tested) = self.too_slow_anyway(&hasty)? {
                return Ok(tested);
            }
            submission = hasty.submission;
        }
        let tested = self.run_as_written(submission, LOAD_FUEL)?;
        Ok(self.run_without_endless_trial(&tested)?.unwrap_or(tested))
    }

    fn run_as_written(&self, submission: Submission, load_fuel: u64) -> Result<Tested<'_>, Fault> {
        let mut phases = self.phases(None, None);
        if self.exercise.broken_rule(&submission.python).is_none() {
            let shared = SharedBudget::for_tests(self.exercise.budget);
            let runner = Runner { shared: Some(&shared), load_fuel, ..self.runner(&submission) };
            let (mut first, second) =
                runner.run_visible_then_hidden(&self.visible, &self.hidden)?;
            if load_fuel == LOAD_FUEL && matches!(first.load, Load::Stopped(_)) {
                loops::blame_in_test(&runner, &self.visible, &mut first)?;
            }
            phases = self.phases(Some(first), second);
        }
        Ok(Tested { submission, phases, endless_trial: None })
    }

    /// The run without the student's own calls, if it is too slow and they cannot speed it up, as filling a cache
    /// would. That saves waiting for them.
    fn too_slow_anyway(&self, hasty: &Tested) -> Result<Option<Tested<'_>>, Fault> {
        if self.runner(&hasty.submission).without_trial_calls().is_none_or(|it| it.can_remember) {
            return Ok(None);
        }
        let tested = self.run_without_endless_trial(hasty)?.filter(Tested::is_too_slow);
        // With more fuel the call might have finished, so the student is not told that it is endless.
        Ok(tested.map(|tested| Tested { endless_trial: None, ..tested }))
    }

    /// Runs again without the student's own calls, which may never finish if they are outside the task, as
    /// `which_disk(0)` is. `None` unless the top level was stopped inside such a call.
    fn run_without_endless_trial(&self, tested: &Tested) -> Result<Option<Tested<'_>>, Fault> {
        let runner = self.runner(&tested.submission);
        let found =
            tested.stopped_load().and_then(|load| loading::endless_trial_call(&runner, load));
        let Some((without, line)) = found else { return Ok(None) };
        let tested = self.run_as_written(Submission::of_python(without), LOAD_FUEL)?;
        Ok(Some(Tested { endless_trial: Some(line), ..tested }))
    }
}

impl Tested<'_> {
    fn stopped_load(&self) -> Option<&Load> {
        let load = &self.phases[0].run.as_ref()?.load;
        matches!(load, Load::Stopped(_)).then_some(load)
    }

    fn is_too_slow(&self) -> bool {
        let first_failure = self.phases.iter().flat_map(Phase::results).find(|it| !it.passed());
        first_failure.is_some_and(|it| it.verdict() == Verdict::TooSlow)
    }
}

/// The source without the student's own test code, if that code hides the function from the tests: it asks for input
/// above the `def`, or overwrites a function's name, as `sum = total(marks)` does.
fn without_harmful_trial(exercise: &Exercise, source: &str, visible: &Phase) -> Option<String> {
    let run = visible.run.as_ref().filter(|_| exercise.function().is_some())?;
    let is_harmful = matches!(run.load, Load::Missing(_)) || code::reuses_a_name(source);
    let sources = is_harmful.then(|| exercise.without_trials(source, &[]))?;
    sources.into_iter().find(|it| it.len() <= MAX_SOURCE_BYTES)
}

/// Whether the function to test is missing, or a case failed with a `NameError`.
fn lacks_a_name(phase: &Phase) -> bool {
    let mut failed = phase.results().iter().filter(|it| !it.passed());
    phase.run.as_ref().is_some_and(|run| matches!(run.load, Load::Missing(_)))
        || failed.any(|it| matches!(&it.call.end, End::Raised(it) if it.kind == "NameError"))
}
