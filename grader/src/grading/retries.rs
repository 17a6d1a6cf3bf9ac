//! Retries failed cases. No rule can always tell a student's answer from their own test code and pauses. So a case is
//! first run on the file as written and, if it fails, in other ways, such as with those parts left out.

use std::sync::Arc;

use pegboard_sandbox::{End, Load, Mode, Script};

use super::{Runner, TestResult, TestRun};
use crate::code;
use crate::exercise::TestSuite;
use crate::fault::Fault;
use crate::report::Verdict;
use crate::submission::Submission;

impl Runner<'_> {
    pub(super) fn retry_failures(
        &self,
        suite: &TestSuite,
        mode: Mode,
        mut run: TestRun,
    ) -> Result<TestRun, Fault> {
        if run.all_passed() {
            return Ok(run);
        }
        match self.exercise.tests_definitions() {
            true => self.retry_without_trials(suite, mode, &mut run)?,
            false => self.retry_without_pauses(suite, mode, &mut run)?,
        }
        self.forgive_ties(suite, &mut run);
        Ok(run)
    }

    /// Retries without pauses such as `input("Press Enter to finish")`, for which a test types no line.
    fn retry_without_pauses(
        &self,
        suite: &TestSuite,
        mode: Mode,
        run: &mut TestRun,
    ) -> Result<(), Fault> {
        let Some(source) = code::without_pauses(&self.submission.python) else { return Ok(()) };
        let lacked_input = |it: &TestResult| matches!(&it.call.end, End::Raised(error) if error.kind == "EOFError");
        // In a game, a pause takes one of the player's moves, so what follows it explains nothing.
        let is_paused_game = self.exercise.is_played() && source.to_lowercase().contains("press");
        let replaces_all =
            is_paused_game || run.results.iter().all(|it| it.passed() || lacked_input(it));
        let runner = Runner { submission: &Submission::of_python(source), ..*self };
        runner.retry(suite, mode, run, replaces_all, |_| {})
    }

    /// Where the reference rounds a number that lies halfway, either neighbour is right.
    fn forgive_ties(&self, suite: &TestSuite, run: &mut TestRun) {
        let is_wrong = |it: &TestResult| it.verdict() == Verdict::WrongAnswer;
        let mut wrong: Vec<_> =
            run.results.iter_mut().enumerate().filter(|it| is_wrong(it.1)).collect();
        let cases: Vec<_> = wrong.iter().map(|(at, _)| suite.cases[*at].clone()).collect();
        if cases.is_empty() {
            return;
        }
        let others = self.exercise.expected_with_ties_broken(self.sandbox, &cases);
        for (nth, (at, result)) in wrong.iter_mut().enumerate().filter(|_| !others.is_empty()) {
            let (mut expected, Some(got)) = (suite.expected[*at].clone(), &result.answer) else {
                continue;
            };
            for other in others.iter().filter_map(|answers| answers.get(nth)?.as_ref().ok()) {
                expected.adopt_numbers(other, got);
            }
            if expected != suite.expected[*at] {
                result.matched = self.exercise.comparison().answers(&expected, got);
            }
        }
    }

    /// Retries without the student's own trial calls, but with whatever else the top level sets up.
    fn retry_without_trials(
        &self,
        suite: &TestSuite,
        mode: Mode,
        run: &mut TestRun,
    ) -> Result<(), Fault> {
        // Only traces in files or turtles justify retrying a function. One that keeps state in a variable would also
        // keep it between the tests' calls, which is a mistake that the feedback names.
        let is_script = self.exercise.has_scripts();
        if !(is_script || run.top_level_left_traces) || self.worth_retrying(suite, run).is_empty() {
            return Ok(());
        }
        let source = &self.submission.python;
        let mut sources = self.exercise.without_trials(source, &suite.cases);
        // Drawing at the top level is a trial too, though it leaves the turtle somewhere else.
        if self.exercise.draws() {
            sources.extend(code::without_turtle_moves(sources.first().unwrap_or(source)));
        }
        for (nth, without) in sources.into_iter().enumerate() {
            let runner = Runner { submission: &Submission::of_python(without), ..*self };
            // The first retry replaces failures too, so that they are explained without the trial calls.
            runner.retry(suite, mode, run, nth == 0, |_| {})?;
        }
        if is_script && source.contains("__name__") {
            let as_program = |script: &mut Script| script.follows_program = true;
            Runner { load_fuel: self.budget.call, ..*self }
                .retry(suite, mode, run, false, as_program)?;
        }
        Ok(())
    }

    /// The indexes of the cases to run again. If one call of a function failed, all are, since they share an instance.
    fn worth_retrying(&self, suite: &TestSuite, run: &TestRun) -> Vec<usize> {
        let follows_program =
            |at: usize| suite.scripts.get(at).is_some_and(|it| it.follows_program);
        let finished = (0..run.results.len())
            .filter(|&at| !run.results[at].was_stopped() && !follows_program(at));
        let failed: Vec<_> = finished.clone().filter(|&at| !run.results[at].passed()).collect();
        if failed.is_empty() || self.exercise.function().is_none() {
            failed
        } else {
            finished.collect()
        }
    }

    /// Runs cases again, and replaces each failure that now passes or, with `replaces_all`, that was not stopped.
    fn retry(
        &self,
        suite: &TestSuite,
        mode: Mode,
        run: &mut TestRun,
        replaces_all: bool,
        change: impl Fn(&mut Script),
    ) -> Result<(), Fault> {
        let places = self.worth_retrying(suite, run);
        if places.is_empty() {
            return Ok(());
        }
        let mut cases = suite.select(places.iter().copied());
        cases.scripts.iter_mut().for_each(|script| change(Arc::make_mut(script)));
        let again = self.run_as_written(&cases, mode)?;
        let has_loaded = matches!(again.load, Load::Ready(_));
        for (at, result) in places.into_iter().zip(again.results).filter(|_| has_loaded) {
            if !run.results[at].passed()
                && (result.passed() || replaces_all && !result.was_stopped())
            {
                run.results[at] = result;
            }
        }
        Ok(())
    }
}
