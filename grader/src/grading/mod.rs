//! Runs a submission on a test suite, and decides which of its answers are right.

mod compare;

use pegboard_sandbox::{
    Call, Case, End, Exception, Job, Load, Mode, Outcome, Reason, Sandbox, Stop, Value,
};

pub(crate) use self::compare::{Match, compare};
use crate::builtin::Rejection;
use crate::exercise::reading::{self, PrintedAnswer};
use crate::exercise::{CheckerResult, Exercise, TestSuite};
use crate::fault::Fault;
use crate::report::Verdict;
use crate::submission::Submission;

/// Runs one submission to one exercise.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) exercise: &'a Exercise,
    pub(crate) submission: &'a Submission,
    pub(crate) seed: u64,
}

/// What a submission did on a test suite.
pub(crate) struct TestRun {
    pub(crate) load: Load,
    pub(crate) top_level_error: Option<Exception>,
    pub(crate) load_fuel: u64,
    /// One for each case of the suite, up to the one at which the instance was stopped.
    pub(crate) results: Vec<TestResult>,
}

/// What a submission did on one case.
pub(crate) struct TestResult {
    /// For a program, the returned value is the answer that was read from its output.
    pub(crate) call: Call,
    /// `None` for a function, and for a program that did not finish.
    pub(crate) printed: Option<PrintedAnswer>,
    pub(crate) matched: Match,
    pub(crate) rejection: Option<Rejection>,
}

impl Runner<'_> {
    /// Runs a suite in a new instance.
    pub(crate) fn run(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        self.evaluate(suite, self.execute(&suite.cases, mode)?)
    }

    /// Runs both suites in one instance. The hidden one is not run if the instance was stopped.
    pub(crate) fn run_visible_then_hidden(
        &self,
        visible: &TestSuite,
        hidden: &TestSuite,
    ) -> Result<(TestRun, Option<TestRun>), Fault> {
        let job = self.job(&visible.cases, Mode::Visible);
        let (first, second) = self.sandbox.run_then_hidden(&job, &hidden.cases)?;
        let first = self.evaluate(visible, first)?;
        Ok((first, second.map(|outcome| self.evaluate(hidden, outcome)).transpose()?))
    }

    /// Runs cases in a new instance, without checking the answers.
    pub(crate) fn execute(&self, cases: &[Case], mode: Mode) -> Result<Outcome, Fault> {
        Ok(self.sandbox.run(&self.job(cases, mode))?)
    }

    fn job<'a>(&'a self, cases: &'a [Case], mode: Mode) -> Job<'a> {
        Job {
            source: &self.submission.python,
            compiled: self.submission.compiled.get().map_or(&[], Vec::as_slice),
            function: self.exercise.function(),
            cases,
            mode,
            budget: self.exercise.budget,
            seed: self.seed,
        }
    }

    fn evaluate(&self, suite: &TestSuite, outcome: Outcome) -> Result<TestRun, Fault> {
        let Outcome { compiled, load, top_level_error, load_fuel, calls, .. } = outcome;
        self.submission.compiled.get_or_init(|| compiled);
        let mut results: Vec<_> = calls.into_iter().map(|call| self.read_answer(call)).collect();
        self.check_answers(suite, &mut results)?;
        Ok(TestRun { load, top_level_error, load_fuel, results })
    }

    /// The result starts as a failure, until its answer has been checked.
    fn read_answer(&self, mut call: Call) -> TestResult {
        let mut printed = None;
        if let (Some(how), End::Returned(value)) = (self.exercise.reading(), &mut call.end) {
            let found = printed.insert(reading::read(how, value.as_str().unwrap_or_default()));
            *value = found.value.clone().unwrap_or(Value::None);
        }
        TestResult { call, printed, matched: Match::No, rejection: None }
    }

    /// `checker.py` decides if there is one, or else the built-in checker, or else [`compare`].
    fn check_answers(&self, suite: &TestSuite, results: &mut [TestResult]) -> Result<(), Fault> {
        let exercise = self.exercise;
        let checker_arguments = results.iter().enumerate().filter_map(|(at, result)| {
            let got = result.plain_answer()?.clone();
            Some([Value::Tuple(suite.cases[at].clone()), suite.expected[at].clone(), got])
        });
        let mut from_script =
            exercise.run_checker(self.sandbox, checker_arguments)?.into_iter().flatten();

        for (at, result) in results.iter_mut().enumerate() {
            let Some(got) = result.plain_answer() else { continue };
            let checked = from_script.next().or_else(|| self.builtin_check(&suite.cases[at], got));
            (result.matched, result.rejection) = match checked {
                Some(Ok(())) => (Match::Yes, None),
                Some(Err(rejection)) => (Match::No, rejection),
                None => (compare(&suite.expected[at], got, exercise.tolerance()), None),
            };
        }
        Ok(())
    }

    fn builtin_check(&self, case: &Case, got: &Value) -> Option<CheckerResult> {
        let rejection = self.exercise.builtin.checker?(case, got);
        Some(if rejection.is_some() { Err(rejection) } else { Ok(()) })
    }
}

impl TestRun {
    /// Whether every case that was run passed. A stopped instance may have left others unrun.
    pub(crate) fn all_passed(&self) -> bool {
        self.results.iter().all(TestResult::passed)
    }
}

impl TestResult {
    pub(crate) fn passed(&self) -> bool {
        self.matched != Match::No
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match &self.call.end {
            End::Returned(_) if self.passed() => Verdict::Passed,
            End::Returned(_) => Verdict::WrongAnswer,
            End::Raised(error) => verdict_of_exception(error),
            End::Stopped(stop) => verdict_of_stop(stop),
        }
    }

    fn plain_answer(&self) -> Option<&Value> {
        match &self.call.end {
            End::Returned(value) if value.is_plain() => Some(value),
            _ => None,
        }
    }
}

pub(crate) fn verdict_of_exception(error: &Exception) -> Verdict {
    // The 32-bit guest refuses more than 2³¹ items, where a desktop would run out of memory.
    let too_many = ["index-sized integer", "too long", "too many digits"];
    let too_many = error.kind == "OverflowError" && too_many.iter().any(|w| error.text.contains(w));
    if too_many || error.kind == "MemoryError" {
        Verdict::OutOfMemory
    } else {
        Verdict::RuntimeError
    }
}

pub(crate) fn verdict_of_stop(stop: &Stop) -> Verdict {
    match stop.reason {
        Reason::Fuel | Reason::TotalFuel => Verdict::TooSlow,
        Reason::Memory => Verdict::OutOfMemory,
        Reason::Output => Verdict::TooMuchOutput,
        _ => Verdict::RuntimeError,
    }
}
