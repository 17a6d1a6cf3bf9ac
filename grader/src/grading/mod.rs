//! Runs a submission on a test suite, and decides which of its answers are right.

mod judging;
mod retries;

use pegboard_sandbox::{
    Budget, Call, Case, End, Exception, Job, LOAD_FUEL, Load, Mode, Outcome, Reason, Sandbox,
    SharedBudget, Stop,
};

use crate::answer::{Answer, Match};
use crate::builtin::Rejection;
use crate::code::{self, WithoutTrialCalls};
use crate::exercise::reading::PrintedAnswer;
use crate::exercise::{Exercise, RESTARTS, TestSuite};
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
    pub(crate) budget: Budget,
    pub(crate) load_fuel: u64,
    /// The fuel that all of this runner's jobs share.
    pub(crate) shared: Option<&'a SharedBudget>,
}

/// What a submission did on a test suite.
pub(crate) struct TestRun {
    pub(crate) load: Load,
    pub(crate) top_level_error: Option<Exception>,
    pub(crate) load_fuel: u64,
    top_level_left_traces: bool,
    /// One for each case of the suite, up to the one at which the instance was stopped.
    pub(crate) results: Vec<TestResult>,
}

/// What a submission did on one case.
pub(crate) struct TestResult {
    /// For a script, `call.end` is how its first differing statement ended.
    pub(crate) call: Call,
    pub(crate) answer: Option<Answer>,
    /// How the answer was read from the output. Only a program that finished has this.
    pub(crate) printed: Option<Box<PrintedAnswer>>,
    pub(crate) matched: Match,
    pub(crate) rejection: Option<Box<Rejection>>,
}

impl<'a> Runner<'a> {
    /// A runner with the exercise's limits for each job, and no shared limit.
    pub(crate) fn new(
        sandbox: &'a Sandbox,
        exercise: &'a Exercise,
        submission: &'a Submission,
        seed: u64,
    ) -> Self {
        let (budget, load_fuel) = (exercise.budget, LOAD_FUEL);
        Self { sandbox, exercise, submission, seed, budget, load_fuel, shared: None }
    }

    /// A copy of this runner with a tenth of the fuel for each call.
    pub(crate) fn hasty(&self) -> Self {
        Self { budget: Budget { call: self.budget.call / 10, ..self.budget }, ..*self }
    }

    /// A copy of this runner that uses the files of case `at`.
    pub(crate) fn for_case(&self, suite: &TestSuite, at: usize) -> Self {
        Self { exercise: self.exercise.with_files(suite.folder(at)), ..*self }
    }

    /// Runs a suite, starting in a new instance. Where its files change, the source is loaded anew.
    pub(crate) fn run(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        if !suite.has_other_files() {
            return self.run_with_same_files(suite, mode);
        }
        let (mut whole, mut budget, mut done) = (None::<TestRun>, self.budget, 0);
        for piece in suite.pieces() {
            let run =
                Self { budget, ..self.for_case(&piece, 0) }.run_with_same_files(&piece, mode)?;
            budget.total =
                budget.total.saturating_sub(run.results.iter().map(|it| it.call.fuel).sum());
            match &mut whole {
                Some(whole) => {
                    let skipped = || TestResult::unjudged(Call::stopped(Reason::Skipped), None);
                    whole.results.resize_with(done, skipped);
                    whole.results.extend(run.results);
                }
                None => whole = Some(run),
            }
            done += piece.cases.len();
        }
        Ok(whole.expect("a suite with other files has a case"))
    }

    fn run_with_same_files(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        let run = self.run_as_written(suite, mode)?;
        self.retry_failures(suite, mode, run)
    }

    fn run_as_written(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        if self.exercise.is_played() {
            return self.play(suite, mode);
        }
        self.complete(suite, mode, self.sandbox.run(&self.job_from(suite, 0, mode))?)
    }

    /// Runs both suites. The hidden one is skipped if the source did not load. It is also skipped after a stop,
    /// except for scripts and where each case earns marks.
    pub(crate) fn run_visible_then_hidden(
        &self,
        visible: &TestSuite,
        hidden: &TestSuite,
    ) -> Result<(TestRun, Option<TestRun>), Fault> {
        let runs_apart =
            self.exercise.is_played() || visible.has_other_files() || hidden.has_other_files();
        let judge = |suite, mode, outcome| {
            self.retry_failures(suite, mode, self.complete(suite, mode, outcome)?)
        };
        let (first, second) = if runs_apart {
            (self.run(visible, Mode::Visible)?, None)
        } else {
            let (first, second) = self.sandbox.run_then_hidden(
                &self.job_from(visible, 0, Mode::Visible),
                &self.job_from(hidden, 0, Mode::Hidden),
            )?;
            (judge(visible, Mode::Visible, first)?, second)
        };
        let goes_on = matches!(first.load, Load::Ready(_))
            && !hidden.cases.is_empty()
            && (self.exercise.has_scripts()
                || self.exercise.gives_part_marks()
                || runs_apart && !first.was_stopped());
        let second = match second {
            Some(outcome) => Some(judge(hidden, Mode::Hidden, outcome)?),
            None => goes_on.then(|| self.run(hidden, Mode::Hidden)).transpose()?,
        };
        Ok((first, second))
    }

    /// The source without the student's own top-level calls. `None` for a program, whose top level is what is tested.
    pub(crate) fn without_trial_calls(&self) -> Option<WithoutTrialCalls> {
        let source = &self.submission.python;
        self.exercise.tests_definitions().then(|| code::without_trial_calls(source))?
    }

    /// Runs cases without checking the answers.
    pub(crate) fn execute(&self, cases: &[Case], mode: Mode) -> Result<Outcome, Fault> {
        let mut outcome = self.sandbox.run(&self.job(cases, mode))?;
        self.keep_compiled(&mut outcome);
        Ok(outcome)
    }

    /// The job for a suite's cases from index `first` on.
    pub(crate) fn job_from(&self, suite: &'a TestSuite, first: usize, mode: Mode) -> Job<'a> {
        let scripts = suite.scripts.get(first..).unwrap_or_default();
        Job { scripts, ..self.job(&suite.cases[first..], mode) }
    }

    /// Judges a suite's outcome. After a stop, it first runs what can still earn marks: the later groups of scripts,
    /// which may test other functions, and with part marks the next case.
    fn complete(
        &self,
        suite: &TestSuite,
        mode: Mode,
        mut outcome: Outcome,
    ) -> Result<TestRun, Fault> {
        self.keep_compiled(&mut outcome);
        let is_scored = !suite.groups.is_empty() && matches!(outcome.load, Load::Ready(_));
        if is_scored && self.exercise.gives_part_marks() {
            for _ in 0..RESTARTS {
                let next = outcome.calls.len();
                if next < suite.cases.len() {
                    self.resume(suite, next, mode, &mut outcome)?;
                }
            }
        }
        let goes_on = is_scored && self.exercise.has_scripts();
        for group in suite.groups.iter().skip(1).filter(|_| goes_on) {
            if outcome.calls.len() <= group.start {
                self.resume(suite, group.start, mode, &mut outcome)?;
            }
        }
        self.judge(suite, outcome)
    }

    /// Runs the cases from index `first` on in a new instance, on the fuel that is left.
    fn resume(
        &self,
        suite: &TestSuite,
        first: usize,
        mode: Mode,
        outcome: &mut Outcome,
    ) -> Result<(), Fault> {
        outcome.calls.resize_with(first, || Call::stopped(Reason::Skipped));
        let job = self.job_from(suite, first, mode);
        let spent = outcome.calls.iter().map(|call| call.fuel).sum();
        let budget = Budget { total: job.budget.total.saturating_sub(spent), ..job.budget };
        outcome.calls.extend(self.sandbox.run(&Job { budget, ..job })?.calls);
        Ok(())
    }

    /// Plays a game for each case.
    fn play(&self, suite: &TestSuite, mode: Mode) -> Result<TestRun, Fault> {
        let mut run = self.judge(suite, self.execute(&[], mode)?)?;
        let mut job = self.job(&[], mode);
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

    fn job(&self, cases: &'a [Case], mode: Mode) -> Job<'a> {
        let job = self.exercise.job(&self.submission.python, cases);
        Job {
            compiled: self.submission.compiled.get().map_or(&[], Vec::as_slice),
            // Code made from blocks can change no module, stream or file, so its cases share an instance.
            isolated: job.isolated && !self.submission.is_blocks(),
            mode,
            budget: self.budget,
            load_fuel: self.load_fuel,
            shared: self.shared,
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

    /// Whether the case was stopped by a limit shared with other cases and jobs, which says nothing about this case.
    pub(crate) fn was_cut_short(&self) -> bool {
        matches!(&self.call.end, End::Stopped(stop) if is_for_the_total(stop))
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

fn is_for_the_total(stop: &Stop) -> bool {
    matches!(stop.reason, Reason::TotalFuel | Reason::TotalOutput)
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
        Reason::Output | Reason::TotalOutput | Reason::Drawing | Reason::Painting => {
            Verdict::TooMuchOutput
        }
        _ => Verdict::RuntimeError,
    }
}
