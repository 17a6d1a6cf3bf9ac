//! Turns a failure into something that a student can act on.
//!
//! Nothing that is shown comes from the run of the hidden groups. That gives only a verdict and, if
//! no probe fails, a case to start shrinking from.

mod alignment;
pub(crate) mod answers;
pub(crate) mod behaviour;
pub(crate) mod cases;
mod causes;
mod contrast;
pub(crate) mod difference;
pub(crate) mod errors;
mod failing_case;
mod hidden;
pub(crate) mod limits;
pub(crate) mod loading;
pub(crate) mod loops;
mod memory;
pub(crate) mod messages;
pub(crate) mod mistakes;
mod operators;
pub(crate) mod rules;
mod scripts;
mod shrink;
pub(crate) mod slips;
mod syntax;
mod tables;

use pegboard_sandbox::{Budget, Mode, SharedBudget};

use self::slips::Evidence;
use crate::exercise::{Probes, TestSuite};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{
    AnswerCell, AnswerRow, CaseResult, Counterexample, Explanation, NamedMistake, Verdict,
};

/// The first case that a submission failed.
pub(crate) struct Failure<'a> {
    pub(crate) suite: &'a TestSuite,
    pub(crate) at: usize,
    /// `None` if the code broke the harness, and the case was never answered.
    pub(crate) result: Option<&'a TestResult>,
}

impl Failure<'_> {
    fn verdict(&self) -> Verdict {
        self.result.map_or(Verdict::RuntimeError, TestResult::verdict)
    }

    fn was_cut_short(&self) -> bool {
        self.result.is_some_and(TestResult::was_cut_short)
    }
}

/// The part of a report that says what happened.
pub(crate) struct Diagnosis {
    pub(crate) verdict: Verdict,
    pub(crate) explanation: Explanation,
    pub(crate) mistake: Option<NamedMistake>,
    pub(crate) counterexample: Option<Counterexample>,
    /// Empty unless the program was run, and failed.
    pub(crate) keys: behaviour::Keys,
}

impl Diagnosis {
    pub(crate) fn new(verdict: Verdict, explanation: Explanation) -> Self {
        Self { verdict, explanation, mistake: None, counterexample: None, keys: Default::default() }
    }
}

/// Runs the probes to name the mistake, then finds the smallest failing case and explains that.
/// The search has a budget, and the report holds what it found until that ran out.
pub(crate) fn diagnose(
    runner: &Runner,
    visible: &TestSuite,
    visible_run: &TestRun,
    failure: &Failure,
) -> Result<Diagnosis, Fault> {
    if failure.was_cut_short() && failure.verdict() == Verdict::TooMuchOutput {
        let explanation = Explanation::plain(messages::prints_too_much_in_total());
        return Ok(Diagnosis::new(failure.verdict(), explanation));
    }
    let shared = SharedBudget::new(runner.budget.total.max(Budget::TEST.total));
    let runner = &Runner { shared: Some(&shared), ..*runner };
    let probes = &mistakes::probes(runner.sandbox, runner.exercise)?;
    let explain = |probe_run: &TestRun| Search { runner, probes, probe_run }.explain(failure);
    // Reuse the visible run unless it was stopped: a script then goes on to its next group, and probes do not.
    if visible.cases == probes.suite.cases && !visible_run.was_stopped() {
        return explain(visible_run);
    }
    // Try less fuel first, so that an endless probe does not use its full fuel twice. Running it alone confirms it.
    if failure.verdict() == Verdict::TooSlow && !failure.was_cut_short() {
        let hasty = run_probes(&runner.hasty(), probes)?;
        let first = hasty.results.iter().take(probes.small).find(|result| !result.passed());
        if first.is_some_and(|result| result.verdict() == Verdict::TooSlow) {
            let diagnosis = explain(&hasty)?;
            if diagnosis.verdict == Verdict::TooSlow && diagnosis.counterexample.is_some() {
                return Ok(diagnosis);
            }
        }
    }
    explain(&run_probes(runner, probes)?)
}

/// Says how a visible case fails, without looking for a smaller one, a named mistake or a cause.
pub(crate) fn describe(runner: &Runner, failure: &Failure) -> Result<Diagnosis, Fault> {
    let (suite, exercise) = (failure.suite.select([failure.at]), runner.exercise);
    let run = runner.run(&suite, Mode::Visible)?;
    let result = run.results.first().filter(|result| !result.passed());
    let Some((result, case)) = result.zip(cases::for_student(exercise, &suite, 0, result)) else {
        return Ok(Diagnosis::new(
            failure.verdict(),
            Explanation::plain(messages::an_example_fails()),
        ));
    };
    let picture = cases::picture(exercise, &suite, result);
    Ok(Diagnosis {
        counterexample: Some(Counterexample { case, picture, row: None }),
        ..Diagnosis::new(result.verdict(), failing_case::explain(runner, &suite, &run))
    })
}

/// Runs the probes until the budget runs out.
fn run_probes(runner: &Runner, probes: &Probes) -> Result<TestRun, Fault> {
    let mut run = runner.run(&probes.suite, Mode::Hidden)?;
    run.results.pop_if(|last| last.was_cut_short());
    Ok(run)
}

/// The search for a counterexample, which starts from what the submission did on the probes.
struct Search<'a> {
    runner: &'a Runner<'a>,
    probes: &'a Probes,
    probe_run: &'a TestRun,
}

impl Search<'_> {
    fn explain(&self, failure: &Failure) -> Result<Diagnosis, Fault> {
        let mistake = mistakes::recognise(self.runner, self.probes, self.probe_run)?;
        let mut diagnosis = if failure.was_cut_short() {
            let explanation = Explanation::plain(messages::too_slow_in_total());
            Diagnosis { mistake, ..Diagnosis::new(failure.verdict(), explanation) }
        } else {
            self.run_alone(failure, mistake)?
        };
        if !self.probe_run.all_passed() {
            let results = self.probes.suite.cases.iter().zip(&self.probe_run.results);
            diagnosis.keys = behaviour::keys(results);
        }
        Ok(diagnosis)
    }

    /// Picks the first small probe that fails, whatever its verdict. If none does, shrinks a probe that has the
    /// failure's verdict, or else the failing case itself. Gives a suite of that one case, and the small probe's index.
    fn smallest_failure(&self, failure: &Failure) -> Result<(TestSuite, Option<usize>), Fault> {
        let (probes, results) = (&self.probes.suite, &self.probe_run.results);
        let is_secret = |at| self.runner.for_case(probes, at).exercise.is_secret(&probes.cases[at]);
        let mut failed = (0..results.len()).filter(|&at| !results[at].passed() && !is_secret(at));
        let (small, verdict) = (self.probes.small, failure.verdict());
        let start = match failed.find(|&at| at < small || results[at].verdict() == verdict) {
            Some(at) if at < small => return Ok((probes.select([at]), Some(at))),
            Some(at) => probes.select([at]),
            None => failure.suite.select([failure.at]),
        };
        let tested: Vec<_> = probes.cases.iter().chain(&failure.suite.cases).collect();
        Ok((shrink::shrink(self.runner, start, &tested, verdict)?, None))
    }

    /// Runs the smallest failing case in an instance of its own. If it fails there too, it is the counterexample.
    fn run_alone(
        &self,
        failure: &Failure,
        mistake: Option<NamedMistake>,
    ) -> Result<Diagnosis, Fault> {
        let Self { runner, probes, probe_run } = *self;
        let (suite, small_probe) = self.smallest_failure(failure)?;
        let verdict = small_probe.map_or(failure.verdict(), |at| probe_run.results[at].verdict());
        let exercise = runner.exercise;
        // This case gets a full budget, however much the search has used.
        let alone = Runner { shared: None, ..*runner };
        let stuck = match verdict {
            Verdict::TooSlow => loops::run_if_stuck(&alone, &suite)?,
            _ => None,
        };
        let mut run = stuck.map_or_else(|| alone.run(&suite, Mode::Visible), Ok)?;
        loops::blame_in_test(&alone, &suite, &mut run)?;
        let Some(result) = run.results.first().filter(|result| !result.passed()) else {
            let explanation = match run.results.is_empty() {
                true => Explanation::plain(messages::hidden_wrong_answer()),
                false => self.passes_alone(verdict, small_probe),
            };
            return Ok(Diagnosis { mistake, ..Diagnosis::new(verdict, explanation) });
        };

        // The hint has to be true of the case that is shown beside it, which may be no probe.
        let is_new = !result.was_stopped() && !probes.suite.includes(&suite, 0);
        let mistake = match mistake {
            Some(it) if is_new && !mistakes::is_alike_on(&alone, &it.name, &suite)? => None,
            mistake => mistake,
        };
        let shown = cases::for_student(exercise, &suite, 0, Some(result));
        let mut explanation = match shown {
            Some(_) => failing_case::explain(runner, &suite, &run),
            None => hidden::explain(runner, result, suite.folder(0).is_some()),
        };
        // A `while` loop that cannot finish even a small case is endless, not slow.
        let is_small = small_probe.is_some()
            && (exercise.manifest.feedback.small.is_some() || exercise.manifest.curve.is_none());
        explanation.endless |= is_small && loops::ran_out_in_a_while(runner.submission, result);
        let counterexample = shown.map(|case| {
            let picture = cases::picture(exercise, &suite, result);
            Counterexample { case, picture, row: self.answer_row() }
        });
        let mut diagnosis = Diagnosis {
            mistake,
            counterexample,
            keys: behaviour::keys(suite.cases.iter().zip([result])),
            ..Diagnosis::new(result.verdict(), explanation)
        };
        let evidence = Evidence { runner, case: &suite, result, probes: &probes.suite, probe_run };
        causes::add(&evidence, &mut diagnosis)?;
        Ok(diagnosis)
    }

    /// Explains a case that failed after other calls, but passes on its own.
    fn passes_alone(&self, verdict: Verdict, small_probe: Option<usize>) -> Explanation {
        let message = match (verdict, small_probe.and_then(|at| self.show_probe(at))) {
            (Verdict::TooSlow, _) => return Explanation::plain(messages::too_slow_in_total()),
            (Verdict::TooMuchOutput, _) => {
                return Explanation::plain(messages::too_much_output_in_total());
            }
            (Verdict::OutOfMemory, _) => messages::out_of_memory_in_total(),
            (_, Some(probe)) => {
                messages::keeps_state_in_call(probe.call, probe.expected, probe.got)
            }
            (_, None) => messages::keeps_state(),
        };
        memory::explain(self.runner.submission, message)
    }

    /// The student's answers to a series of small cases, if one of them is wrong.
    fn answer_row(&self) -> Option<AnswerRow> {
        let Self { runner, probes, probe_run } = *self;
        let small = probes.suite.cases[..probes.small].iter().zip(&probe_run.results);
        let tried: Vec<_> = small.map(|(case, result)| (case, result.passed())).collect();
        let plan = (runner.exercise.builtin()?.row)(&tried)?;
        let cell = |(at, label): (usize, String)| {
            let CaseResult { expected, got, passed, .. } = self.show_probe(at)?;
            Some(AnswerCell { label, expected, got, passed })
        };
        let cells: Vec<_> = plan.cells.into_iter().filter_map(cell).collect();
        let is_useful = cells.len() > 2 && cells.iter().any(|cell| !cell.passed);
        is_useful.then_some(AnswerRow { caption: plan.caption, heading: plan.heading, cells })
    }

    fn show_probe(&self, at: usize) -> Option<CaseResult> {
        let result = self.probe_run.results.get(at);
        cases::for_student(self.runner.exercise, &self.probes.suite, at, result)
    }
}
