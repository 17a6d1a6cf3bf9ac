//! What the top level of a student's file sets up counts, and their own trials of their functions do
//! not. No rule tells the two apart in every program. So a case is first run with the whole top
//! level, and one that fails is run again in the other ways in which the file could be meant.

use std::sync::Arc;

use pegboard_sandbox::{Load, Mode, Script};

use super::{Runner, TestRun};
use crate::exercise::{Kind, TestSuite};
use crate::fault::Fault;
use crate::submission::Submission;

impl Runner<'_> {
    pub(super) fn retry_failures(
        &self,
        suite: &TestSuite,
        mode: Mode,
        mut run: TestRun,
    ) -> Result<TestRun, Fault> {
        // A function that remembers a trial in a variable would remember the tests' calls too. That
        // is a mistake, and is named as one.
        let is_script = self.exercise.kind() == Kind::Script;
        if !(is_script || run.top_level_left_traces) || self.worth_retrying(suite, &run).is_empty()
        {
            return Ok(run);
        }
        let source = &self.submission.python;
        for (nth, without) in
            self.exercise.without_trials(source, &suite.cases).into_iter().enumerate()
        {
            let runner = Runner { submission: &Submission::of_python(without), ..*self };
            // A failure is explained as it is without the trial calls.
            runner.retry(suite, mode, &mut run, nth == 0, |_| {})?;
        }
        if is_script && source.contains("__name__") {
            let as_program = |script: &mut Script| script.follows_program = true;
            Runner { load_fuel: self.budget.call, ..*self }
                .retry(suite, mode, &mut run, false, as_program)?;
        }
        Ok(run)
    }

    /// The places of the cases to run again. A function's calls all are, as they share an instance.
    fn worth_retrying(&self, suite: &TestSuite, run: &TestRun) -> Vec<usize> {
        let follows_program =
            |at: usize| suite.scripts.get(at).is_some_and(|it| it.follows_program);
        let finished = (0..run.results.len())
            .filter(|&at| !run.results[at].was_stopped() && !follows_program(at));
        let failed: Vec<_> = finished.clone().filter(|&at| !run.results[at].passed()).collect();
        if failed.is_empty() || self.exercise.kind() == Kind::Script {
            failed
        } else {
            finished.collect()
        }
    }

    /// Puts each new result that passes in the place of one that failed, or with `replaces_all`, each
    /// one that came to an end.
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
