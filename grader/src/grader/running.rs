//! Runs a submission on an exercise's cases. Where the student's own top level gets in the way of the
//! tests, the source is also run without it, and the better run counts.

use pegboard_sandbox::{End, Load, MAX_SOURCE_BYTES, Sandbox, SharedBudget};

use super::reporting::{Phase, score_groups};
use crate::code;
use crate::exercise::{Exercise, TestSuite};
use crate::fault::Fault;
use crate::feedback::{self, Diagnosis, loading, loops, messages, rules};
use crate::grading::{Runner, TestRun};
use crate::report::{Explanation, Verdict};
use crate::submission::{Language, Submission};

/// The fuel for the top level of a function's file on the first try. Few files need more.
const HASTY_LOAD_FUEL: u64 = 10_000_000;

/// The cases of one grading, with their expected answers.
pub(super) struct Tests<'a> {
    sandbox: Sandbox,
    exercise: &'a Exercise,
    seed: u64,
    visible: TestSuite,
    hidden: TestSuite,
}

/// How one version of the student's source did.
pub(super) struct Tested<'a> {
    pub(super) subject: Subject,
    /// The visible cases and the hidden ones.
    pub(super) phases: [Phase<'a>; 2],
    /// The lines of the student's own calls that were left out because they do not finish.
    pub(super) endless_trials: Vec<u32>,
}

/// The code whose results are to be explained, unless the explanation is known already.
pub(super) enum Subject {
    Code(Submission),
    Explained(Box<Diagnosis>),
}

impl<'a> Tests<'a> {
    pub(super) fn prepare(
        sandbox: &Sandbox,
        exercise: &'a Exercise,
        seed: u64,
    ) -> Result<Self, Fault> {
        let sandbox = sandbox.at_one_time();
        let visible = exercise.draw(&sandbox, false, seed)?;
        let hidden = exercise.draw(&sandbox, true, seed)?;
        Ok(Self { sandbox, exercise, seed, visible, hidden })
    }

    pub(super) fn run(
        &self,
        submission: Result<Submission, Explanation>,
    ) -> Result<Tested<'_>, Fault> {
        let (verdict, explanation) = match submission {
            Err(explanation) => (Verdict::SyntaxError, explanation),
            Ok(submission) => match self.exercise.broken_rule(&submission.python) {
                Some((rule, line)) => {
                    (Verdict::WrongAnswer, rules::broken(&submission, &rule, line))
                }
                None => return self.run_code(submission),
            },
        };
        let subject = Subject::Explained(Diagnosis::new(verdict, explanation).into());
        Ok(Tested { subject, phases: self.phases(None, None), endless_trials: Vec::new() })
    }

    /// Says what happened: why the code did not load, why its first case failed, or that it passed.
    pub(super) fn explain(
        &self,
        subject: Subject,
        [visible, hidden]: &[Phase; 2],
    ) -> Result<Diagnosis, Fault> {
        let submission = match subject {
            Subject::Code(submission) => submission,
            Subject::Explained(diagnosis) => return Ok(*diagnosis),
        };
        let runner = Runner::new(&self.sandbox, self.exercise, &submission, self.seed);
        let load_failure = visible.run.as_ref().and_then(|run| loading::failure(&runner, run));
        if let Some((verdict, explanation)) = load_failure {
            return Ok(Diagnosis::new(verdict, explanation));
        }
        if let Some(failure) = visible.first_failure().or_else(|| hidden.first_failure()) {
            return feedback::diagnose(&runner, visible.suite, visible.run.as_ref(), &failure);
        }
        let message = match visible.results().len() + hidden.results().len() {
            1 => messages::passed_the_test(),
            count => messages::passed(count),
        };
        Ok(Diagnosis::new(Verdict::Passed, Explanation::plain(message)))
    }

    fn run_code(&self, submission: Submission) -> Result<Tested<'_>, Fault> {
        let shared = SharedBudget::for_tests(self.exercise.budget);
        let runner = Runner::new(&self.sandbox, self.exercise, &submission, self.seed);
        let runner = Runner { shared: Some(&shared), ..runner };
        let test = |runner: Runner| runner.run_visible_then_hidden(&self.visible, &self.hidden);
        let loads_once = self.exercise.function().is_some() && !self.exercise.draws();
        let load_fuel = if loads_once { HASTY_LOAD_FUEL } else { runner.load_fuel };
        let (mut first, mut second) = test(Runner { load_fuel, ..runner })?;
        if loads_once && matches!(first.load, Load::Stopped(_)) {
            if let Some(tested) = self.too_slow_anyway(&runner, &first.load)? {
                return Ok(tested);
            }
            (first, second) = test(runner)?;
        }
        if matches!(first.load, Load::Stopped(_)) {
            loops::blame_in_test(&runner, &self.visible, &mut first)?;
            if let Some(tested) = self.run_without_endless_trial(&runner, &first.load)? {
                return Ok(tested);
            }
        }
        let phases = self.phases(Some(first), second);
        if let Some(better) = self.better_version(&submission.python, &phases)? {
            return Ok(better);
        }
        Ok(Tested { subject: Subject::Code(submission), phases, endless_trials: Vec::new() })
    }

    /// The run of the source without a harmful trial, or without its main guard, if that does better.
    fn better_version(
        &self,
        source: &str,
        phases: &[Phase; 2],
    ) -> Result<Option<Tested<'_>>, Fault> {
        let score = |phases: &[Phase; 2]| score_groups(self.exercise, phases).1;
        if score(phases) < 1.0
            && let Some(source) = without_harmful_trial(self.exercise, source, &phases[0])
        {
            let other = self.run_rewritten(&source)?;
            if score(&other.phases) > score(phases) {
                return Ok(Some(other));
            }
        }
        if self.exercise.tests_definitions()
            && phases.iter().any(lacks_a_name)
            && let Some(source) = code::without_main_guard(source)
        {
            // The student's own runs included the `__main__` block, which may set up a name such as a turtle.
            let other = self.run_rewritten(&source)?;
            let has_run = other.phases.iter().any(|phase| !phase.results().is_empty());
            return Ok((has_run && score(&other.phases) >= score(phases)).then_some(other));
        }
        Ok(None)
    }

    /// Returns a "too slow" grading without waiting for the student's own top-level calls, if the code is too slow
    /// without them and they cannot speed it up, as filling a cache would.
    fn too_slow_anyway(&self, runner: &Runner, load: &Load) -> Result<Option<Tested<'_>>, Fault> {
        if runner.without_trial_calls().is_none_or(|without| without.can_remember) {
            return Ok(None);
        }
        let Some(mut tested) = self.run_without_endless_trial(runner, load)? else {
            return Ok(None);
        };
        // The verdict is that of the smallest failing case, which only explaining finds.
        let diagnosis = self.explain(tested.subject, &tested.phases)?;
        let is_too_slow = diagnosis.verdict == Verdict::TooSlow;
        tested.subject = Subject::Explained(diagnosis.into());
        Ok(is_too_slow.then_some(tested))
    }

    /// Grades again without the student's own calls, which may never finish if they are outside the task, as
    /// `which_disk(0)` is. `None` unless the top level was stopped inside such a call.
    fn run_without_endless_trial(
        &self,
        runner: &Runner,
        load: &Load,
    ) -> Result<Option<Tested<'_>>, Fault> {
        let Some((without, line)) = loading::endless_trial_call(runner, load) else {
            return Ok(None);
        };
        let mut tested = self.run_rewritten(&without)?;
        tested.endless_trials.push(line);
        Ok(Some(tested))
    }

    /// A rewritten source can need another rewrite, so it gets every chance that the first had.
    fn run_rewritten(&self, python: &str) -> Result<Tested<'_>, Fault> {
        self.run(Submission::new(Language::Python, python)?)
    }

    fn phases(&self, visible: Option<TestRun>, hidden: Option<TestRun>) -> [Phase<'_>; 2] {
        [Phase { suite: &self.visible, run: visible }, Phase { suite: &self.hidden, run: hidden }]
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
