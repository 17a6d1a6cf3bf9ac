//! Runs a submission on a test suite, and decides which of its answers are right.

mod judging;

use pegboard_sandbox::{
    Budget, Call, Case, End, Exception, Job, Load, Mode, Outcome, Reason, Sandbox, Stop,
};

use crate::answer::{Answer, Match};
use crate::builtin::Rejection;
use crate::code::{self, WithoutTrialCalls};
use crate::exercise::reading::PrintedAnswer;
use crate::exercise::{Exercise, Kind, TestSuite};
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
    /// A script ends as its first differing statement did.
    pub(crate) call: Call,
    pub(crate) answer: Option<Answer>,
    /// Only for a program that finished.
    pub(crate) printed: Option<Box<PrintedAnswer>>,
    pub(crate) matched: Match,
    pub(crate) rejection: Option<Box<Rejection>>,
}

impl Runner<'_> {
    /// Runs a suite, starting in a new instance.
    pub(crate) fn run(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        match self.exercise.kind() {
            Kind::Game => self.play(suite, mode, self.exercise.budget),
            Kind::Script => self.judge(suite, self.execute_each_group(suite, mode)?),
            Kind::Function | Kind::Program => self.judge(suite, self.execute(&suite.cases, mode)?),
        }
    }

    /// The hidden suite is not run if the source did not load. Except for a script, neither is it
    /// after a stop.
    pub(crate) fn run_visible_then_hidden(
        &self,
        visible: &TestSuite,
        hidden: &TestSuite,
    ) -> Result<(TestRun, Option<TestRun>), Fault> {
        let kind = self.exercise.kind();
        if matches!(kind, Kind::Script | Kind::Game) {
            let first = self.run(visible, Mode::Visible)?;
            let goes_on = matches!(first.load, Load::Ready(_))
                && (kind == Kind::Script || !first.was_stopped());
            return Ok((first, goes_on.then(|| self.run(hidden, Mode::Hidden)).transpose()?));
        }
        let job = self.job(&visible.cases, Mode::Visible);
        let (mut first, second) = self.sandbox.run_then_hidden(&job, &hidden.cases)?;
        self.keep_compiled(&mut first);
        let first = self.judge(visible, first)?;
        Ok((first, second.map(|outcome| self.judge(hidden, outcome)).transpose()?))
    }

    /// `None` for a program, whose top level is what is tested.
    pub(crate) fn without_trial_calls(&self) -> Option<WithoutTrialCalls> {
        let has_them = matches!(self.exercise.kind(), Kind::Function | Kind::Script);
        has_them.then(|| code::without_trial_calls(&self.submission.python))?
    }

    /// Runs cases without checking the answers.
    pub(crate) fn execute(&self, cases: &[Case], mode: Mode) -> Result<Outcome, Fault> {
        let mut outcome = self.sandbox.run(&self.job(cases, mode))?;
        self.keep_compiled(&mut outcome);
        Ok(outcome)
    }

    /// After a stop it goes on with the next group, which may test another of the functions.
    fn execute_each_group(&self, suite: &TestSuite, mode: Mode) -> Result<Outcome, Fault> {
        let mut outcome = self.execute(&suite.cases, mode)?;
        let skipped = || Call::ended(End::Stopped(Stop::new(Reason::Skipped)));
        for group in suite.groups.iter().skip(1).filter(|_| matches!(outcome.load, Load::Ready(_)))
        {
            if outcome.calls.len() <= group.start {
                outcome.calls.resize_with(group.start, skipped);
                let job = self.job(&suite.cases[group.start..], mode);
                let spent = outcome.calls.iter().map(|call| call.fuel).sum();
                let budget = Budget { total: job.budget.total.saturating_sub(spent), ..job.budget };
                outcome.calls.extend(self.sandbox.run(&Job { budget, ..job })?.calls);
            }
        }
        Ok(outcome)
    }

    /// Plays a game for each case.
    pub(crate) fn play(
        &self,
        suite: &TestSuite,
        mode: Mode,
        budget: Budget,
    ) -> Result<TestRun, Fault> {
        let mut run = self.judge(suite, self.execute(&[], mode)?)?;
        let mut job = Job { budget, ..self.job(&[], mode) };
        for case in suite.cases.iter().filter(|_| matches!(run.load, Load::Ready(_))) {
            let (mut outcome, decision) = self.exercise.play(self.sandbox, &job, case)?;
            let Some(call) = outcome.calls.pop() else { break };
            job.budget.total = job.budget.total.saturating_sub(call.fuel);
            let mut result =
                TestResult::unjudged(call, decision.is_ok().then_some(Answer::Accepted));
            result.decide(decision);
            run.results.push(result);
            if run.was_stopped() {
                break;
            }
        }
        Ok(run)
    }

    pub(crate) fn job<'a>(&'a self, cases: &'a [Case], mode: Mode) -> Job<'a> {
        let job = self.exercise.job(&self.submission.python, cases);
        Job {
            compiled: self.submission.compiled.get().map_or(&[], Vec::as_slice),
            // What blocks import, they do not change.
            isolated: job.isolated && !self.submission.is_blocks(),
            mode,
            budget: self.exercise.budget,
            seed: self.seed,
            ..job
        }
    }

    pub(crate) fn keep_compiled(&self, outcome: &mut Outcome) {
        self.submission.compiled.get_or_init(|| std::mem::take(&mut outcome.compiled));
    }
}

impl TestRun {
    /// Whether every case that was run passed. A stopped instance may have left others unrun.
    pub(crate) fn all_passed(&self) -> bool {
        self.results.iter().all(TestResult::passed)
    }

    pub(crate) fn was_stopped(&self) -> bool {
        self.results.iter().any(TestResult::was_stopped)
    }
}

impl TestResult {
    pub(crate) fn passed(&self) -> bool {
        self.matched != Match::No
    }

    pub(crate) fn was_stopped(&self) -> bool {
        matches!(self.call.end, End::Stopped(_))
    }

    pub(crate) fn was_skipped(&self) -> bool {
        matches!(self.call.end, End::Stopped(Stop { reason: Reason::Skipped, .. }))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match &self.call.end {
            _ if self.passed() => Verdict::Passed,
            End::Returned(_) => Verdict::WrongAnswer,
            End::Raised(error) => verdict_of_exception(error),
            End::Stopped(stop) => verdict_of_stop(stop),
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
        Reason::Output | Reason::Drawing => Verdict::TooMuchOutput,
        _ => Verdict::RuntimeError,
    }
}
