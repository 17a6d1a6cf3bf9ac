//! Turns a failure into something that a student can act on.
//!
//! The submission is run again for everything that is shown. The run of the hidden groups gives
//! only a verdict and, if no probe fails, a case to start shrinking from.

mod alignment;
pub(crate) mod answers;
pub(crate) mod cases;
mod contrast;
mod difference;
pub(crate) mod errors;
mod hidden;
pub(crate) mod loading;
pub(crate) mod messages;
pub(crate) mod mistakes;
mod operators;
mod pasted;
pub(crate) mod rules;
mod scripts;
mod shrink;
mod syntax;

use pegboard_sandbox::{Case, End, Load, Mode, Reason, Stop};

use self::answers::Wrong;
use crate::answer::Answer;
use crate::exercise::{Kind, Probes, TestSuite};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{
    AnswerCell, AnswerRow, CaseResult, Counterexample, Explanation, NamedMistake, Verdict,
};
use crate::submission::{Language, Submission};

/// The first case that a submission failed.
pub(crate) struct Failure<'a> {
    pub(crate) case: &'a Case,
    /// `None` if the code broke the harness, and the case was never answered.
    pub(crate) result: Option<&'a TestResult>,
}

impl Failure<'_> {
    fn verdict(&self) -> Verdict {
        self.result.map_or(Verdict::RuntimeError, TestResult::verdict)
    }

    fn is_too_slow_in_total(&self) -> bool {
        let end = self.result.map(|result| &result.call.end);
        matches!(end, Some(End::Stopped(Stop { reason: Reason::TotalFuel, .. })))
    }
}

/// The part of a report that says what happened.
pub(crate) struct Diagnosis {
    pub(crate) verdict: Verdict,
    pub(crate) explanation: Explanation,
    pub(crate) mistake: Option<NamedMistake>,
    pub(crate) counterexample: Option<Counterexample>,
}

impl Diagnosis {
    pub(crate) fn new(verdict: Verdict, explanation: Explanation) -> Self {
        Self { verdict, explanation, mistake: None, counterexample: None }
    }
}

/// Runs the probes to name the mistake, then finds the smallest failing case and explains that.
pub(crate) fn diagnose(runner: &Runner, failure: &Failure) -> Result<Diagnosis, Fault> {
    let probes = mistakes::probes(runner.sandbox, runner.exercise)?;
    let probe_run = runner.run(&probes.suite, Mode::Hidden)?;
    let mistake = mistakes::recognise(runner.exercise, probes, &probe_run);
    let search = Search { runner, probes, probe_run };

    let diagnosis = if failure.is_too_slow_in_total() {
        Diagnosis::new(failure.verdict(), Explanation::plain(messages::too_slow_in_total()))
    } else {
        search.run_alone(search.smallest_failure(failure)?, mistake.is_some())?
    };
    Ok(Diagnosis { mistake, ..diagnosis })
}

/// The search for a counterexample, which starts from what the submission did on the probes.
struct Search<'a> {
    runner: &'a Runner<'a>,
    probes: &'a Probes,
    probe_run: TestRun,
}

struct SmallestFailure {
    case: Case,
    verdict: Verdict,
    /// Its index among the probes, if it is one of the author's small cases.
    small_probe: Option<usize>,
}

impl Search<'_> {
    /// The first small case that fails, whatever its verdict. Failing that, it shrinks a probe with
    /// the failure's verdict, or else the failure's own case.
    fn smallest_failure(&self, failure: &Failure) -> Result<SmallestFailure, Fault> {
        let (cases, results) = (&self.probes.suite.cases, &self.probe_run.results);
        let mut failed = (0..results.len())
            .filter(|&at| !results[at].passed() && !self.runner.exercise.is_secret(&cases[at]));
        let (small, verdict) = (self.probes.small, failure.verdict());
        let probe = failed.find(|&at| at < small || results[at].verdict() == verdict);
        if let Some(at) = probe.filter(|&at| at < small) {
            let (case, verdict) = (cases[at].clone(), results[at].verdict());
            return Ok(SmallestFailure { case, verdict, small_probe: Some(at) });
        }
        let start = probe.map_or(failure.case, |at| &cases[at]);
        let case = shrink::shrink(self.runner, start, verdict)?;
        Ok(SmallestFailure { case, verdict, small_probe: None })
    }

    /// Runs the case in an instance of its own. If it fails there too, it is the counterexample.
    fn run_alone(&self, smallest: SmallestFailure, has_mistake: bool) -> Result<Diagnosis, Fault> {
        let Runner { sandbox, exercise, .. } = *self.runner;
        let SmallestFailure { case, verdict, small_probe } = smallest;
        let without_case = |message| Ok(Diagnosis::new(verdict, Explanation::plain(message)));

        let suite = exercise.suite(sandbox, vec![case])?;
        let run = self.runner.run(&suite, Mode::Visible)?;
        let result = match run.results.first() {
            None => return without_case(messages::hidden_wrong_answer()),
            Some(result) if result.passed() => return without_case(self.passes_alone(small_probe)),
            Some(result) => result,
        };
        let Some(shown) = cases::for_student(exercise, &suite, 0, Some(result)) else {
            return Ok(Diagnosis::new(result.verdict(), hidden::explain(self.runner, result)));
        };

        let mut explanation = explain(self.runner, &suite, &run, result);
        if let Some(line) = self.spoiling_call(&suite, result)? {
            let message = format!("{} {}", explanation.message, messages::remembers_own_call(line));
            explanation = self.runner.submission.blame(Some(line), message);
        } else if !has_mistake {
            operators::add_hint(self.runner, [&suite, &self.probes.suite], &mut explanation)?;
        }
        let picture = result.rejection.as_ref().and_then(|rejection| rejection.picture.clone());
        let picture = picture.or_else(|| (exercise.builtin.picture)(&suite.cases[0]));
        let picture = picture.or_else(|| cases::picture(exercise, &suite.expected[0], result));
        let counterexample = Some(Counterexample { case: shown, picture, row: self.answer_row() });
        Ok(Diagnosis { counterexample, ..Diagnosis::new(result.verdict(), explanation) })
    }

    /// The line of the student's own trial call, if the answer is right without it.
    fn spoiling_call(&self, suite: &TestSuite, result: &TestResult) -> Result<Option<u32>, Fault> {
        let is_wrong = result.verdict() == Verdict::WrongAnswer;
        let Some((line, source)) =
            loading::without_top_level_calls(self.runner).filter(|_| is_wrong)
        else {
            return Ok(None);
        };
        let Ok(submission) = &Submission::new(Language::Python, &source)? else { return Ok(None) };
        let run = Runner { submission, ..*self.runner }.run(suite, Mode::Hidden)?;
        Ok(run.results.first().is_some_and(TestResult::passed).then_some(line))
    }

    /// The message for a case that failed after other calls, but passes on its own.
    fn passes_alone(&self, small_probe: Option<usize>) -> String {
        match small_probe.and_then(|at| self.show_probe(at)) {
            Some(probe) => messages::keeps_state_in_call(probe.call, probe.expected, probe.got),
            None => messages::keeps_state(),
        }
    }

    /// The student's answers to a series of small cases, if one of them is wrong.
    fn answer_row(&self) -> Option<AnswerRow> {
        let small =
            self.probes.suite.cases[..self.probes.small].iter().zip(&self.probe_run.results);
        let tried: Vec<_> = small.map(|(case, result)| (case, result.passed())).collect();
        let plan = (self.runner.exercise.builtin.row)(&tried)?;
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

/// Explains how the only case of a suite failed.
fn explain(runner: &Runner, suite: &TestSuite, run: &TestRun, result: &TestResult) -> Explanation {
    let Runner { exercise, submission, .. } = *runner;
    let (case, expected) = (&suite.cases[0], &suite.expected[0]);
    let def_line = if let Load::Ready(line) = run.load { line } else { None };
    let focus = cases::focus(exercise, expected, Some(result));
    let wrong = Wrong { exercise, case, expected, result, focus: &focus };
    let (mut explanation, more) = match (&result.call.end, exercise.kind()) {
        (End::Returned(_), _) => return Explanation::plain(wrong.message()),
        (End::Stopped(stop), _) => (errors::stopped(submission, stop).1, None),
        (End::Raised(error), Kind::Script) if error.frames.is_empty() => {
            (scripts::explain(runner, run, error), None)
        }
        (End::Raised(error), kind) => {
            if let Some(explanation) = loading::wrong_parameters(runner, case, error, def_line) {
                return explanation;
            }
            let more = match &focus.expected {
                Answer::Raised(wanted) => Some(messages::should_raise_another(wanted)),
                _ if error.kind != "EOFError" || submission.is_blocks() => None,
                _ if kind == Kind::Program => Some(messages::asks_too_often()),
                _ => Some(messages::values_come_as_parameters()),
            };
            (errors::raised(submission, error).1, more)
        }
    };
    let sentences = [Some(explanation.message), more, wrong.when()];
    explanation.message = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    explanation
}
