//! Turns a failure into something that a student can act on.
//!
//! The submission is run again for everything that is shown. The run of the hidden groups gives
//! only a verdict and, if no probe fails, a case to start shrinking from.

mod alignment;
pub(crate) mod answers;
pub(crate) mod behaviour;
pub(crate) mod cases;
mod contrast;
mod difference;
pub(crate) mod errors;
mod hidden;
pub(crate) mod loading;
pub(crate) mod loops;
pub(crate) mod messages;
pub(crate) mod mistakes;
mod operands;
mod operators;
mod pasted;
pub(crate) mod rules;
mod scripts;
mod shrink;
pub(crate) mod slips;
mod syntax;

use pegboard_sandbox::{Case, End, Exception, Load, Mode, Reason, Stop};

use self::answers::Wrong;
use self::slips::{Evidence, Slip};
use crate::answer::Answer;
use crate::code;
use crate::exercise::{Kind, Probes, TestSuite};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{
    AnswerCell, AnswerRow, CaseResult, Counterexample, Explanation, NamedMistake, Verdict,
};
use crate::submission::Submission;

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
    /// `None` unless the program was run, and failed.
    pub(crate) behaviour: Option<String>,
}

impl Diagnosis {
    pub(crate) fn new(verdict: Verdict, explanation: Explanation) -> Self {
        Self { verdict, explanation, mistake: None, counterexample: None, behaviour: None }
    }
}

/// Runs the probes to name the mistake, then finds the smallest failing case and explains that.
pub(crate) fn diagnose(runner: &Runner, failure: &Failure) -> Result<Diagnosis, Fault> {
    let probes = mistakes::probes(runner.sandbox, runner.exercise)?;
    let probe_run = runner.run(&probes.suite, Mode::Hidden)?;
    let mistake = mistakes::recognise(runner.exercise, probes, &probe_run);
    let search = Search { runner, probes, probe_run };

    let mut diagnosis = if failure.is_too_slow_in_total() {
        let explanation = Explanation::plain(messages::too_slow_in_total());
        Diagnosis { mistake, ..Diagnosis::new(failure.verdict(), explanation) }
    } else {
        search.run_alone(search.smallest_failure(failure)?, mistake)?
    };
    if !search.probe_run.all_passed() {
        let results = probes.suite.cases.iter().zip(&search.probe_run.results);
        diagnosis.behaviour = Some(behaviour::fingerprint(results));
    }
    Ok(diagnosis)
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
    fn run_alone(
        &self,
        smallest: SmallestFailure,
        mistake: Option<NamedMistake>,
    ) -> Result<Diagnosis, Fault> {
        let Runner { sandbox, exercise, .. } = *self.runner;
        let SmallestFailure { case, verdict, small_probe } = smallest;
        let suite = exercise.suite(sandbox, vec![case])?;
        let mut run = self.runner.run(&suite, Mode::Visible)?;
        loops::blame_in_test(self.runner, &suite.cases, &mut run)?;
        let Some(result) = run.results.first().filter(|result| !result.passed()) else {
            let message = if run.results.is_empty() {
                messages::hidden_wrong_answer()
            } else {
                self.passes_alone(small_probe)
            };
            return Ok(Diagnosis {
                mistake,
                ..Diagnosis::new(verdict, Explanation::plain(message))
            });
        };

        let shown = cases::for_student(exercise, &suite, 0, Some(result));
        let explanation = match shown {
            Some(_) => explain(self.runner, &suite, &run, result),
            None => hidden::explain(self.runner, result),
        };
        let mut diagnosis = Diagnosis {
            mistake,
            counterexample: shown.map(|case| self.counterexample(case, &suite, result)),
            behaviour: Some(behaviour::fingerprint(suite.cases.iter().zip([result]))),
            ..Diagnosis::new(result.verdict(), explanation)
        };
        self.add_cause(&suite, result, &mut diagnosis)?;
        Ok(diagnosis)
    }

    fn counterexample(
        &self,
        case: CaseResult,
        suite: &TestSuite,
        result: &TestResult,
    ) -> Counterexample {
        let exercise = self.runner.exercise;
        let picture = result.rejection.as_ref().and_then(|rejection| rejection.picture.clone());
        let picture = picture.or_else(|| (exercise.builtin.picture)(&suite.cases[0]));
        let picture = picture.or_else(|| cases::picture(exercise, &suite.expected[0], result));
        Counterexample { case, picture, row: self.answer_row() }
    }

    /// Looks in the code for what made the only case of `suite` fail.
    fn add_cause(
        &self,
        suite: &TestSuite,
        result: &TestResult,
        diagnosis: &mut Diagnosis,
    ) -> Result<(), Fault> {
        let Self { runner, probes, probe_run } = self;
        let evidence = Evidence { case: suite, result, probes: &probes.suite, probe_run };
        let explanation = &mut diagnosis.explanation;
        if let Some(slip) = slips::culprit(runner, &evidence, explanation.line)? {
            self.tell_slip(&slip, diagnosis);
        } else if let Some(line) = self.spoiling_call(suite, result)? {
            let message = format!("{} {}", explanation.message, messages::remembers_own_call(line));
            *explanation = runner.submission.blame(Some(line), message);
        } else if diagnosis.mistake.is_none() && diagnosis.counterexample.is_some() {
            operators::add_hint(runner, [suite, &probes.suite], explanation)?;
        }
        Ok(())
    }

    /// A slip is seen in the code, so it outranks a mistake that the program only behaves like.
    fn tell_slip(&self, slip: &Slip, diagnosis: &mut Diagnosis) {
        let Runner { exercise, submission, .. } = *self.runner;
        let cause =
            if submission.is_blocks() { &messages::unreachable_block() } else { &slip.message };
        let Explanation { message, traceback, .. } = std::mem::take(&mut diagnosis.explanation);
        // The usual words for an error guess at a cause, and this one is known.
        let message = match &diagnosis.counterexample {
            Some(_) if traceback.is_some() => cause.clone(),
            _ => format!("{message} {cause}"),
        };
        diagnosis.explanation =
            Explanation { traceback, ..submission.blame(Some(slip.line), message) };
        diagnosis.mistake.take_if(|mistake| {
            let samples = exercise.mistakes().iter().filter(|sample| sample.name == mistake.name);
            let mut theirs = samples
                .filter_map(|it| Submission::new(exercise.language(), &it.source).ok()?.ok());
            !theirs
                .any(|it| slips::in_source(&it.python).iter().any(|other| other.kind == slip.kind))
        });
    }

    /// The line of the student's own trial call, if the answer is right without it.
    fn spoiling_call(&self, suite: &TestSuite, result: &TestResult) -> Result<Option<u32>, Fault> {
        let is_wrong = result.verdict() == Verdict::WrongAnswer;
        let Some(without) = is_wrong.then(|| self.runner.without_trial_calls()).flatten() else {
            return Ok(None);
        };
        let submission = &Submission::of_python(without.source);
        let run = Runner { submission, ..*self.runner }.run(suite, Mode::Hidden)?;
        Ok(run.results.first().is_some_and(TestResult::passed).then_some(without.lines[0].0))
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
                _ if asks_for_a_value(submission, error) => {
                    Some(messages::values_come_as_parameters())
                }
                _ => Some(messages::asks_in_a_test()),
            };
            (errors::raised(submission, error).1, more)
        }
    };
    let sentences = [Some(explanation.message), more, wrong.when()];
    explanation.message = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    explanation
}

/// Whether the question that found no answer was for a value: no pause, and no menu's.
fn asks_for_a_value(submission: &Submission, error: &Exception) -> bool {
    let (source, line) = (&submission.python, errors::line_of(submission, error));
    let (Some(module), Some(line)) = (code::parse(source), line) else { return false };
    let tree = code::Tree::new(source, &module);
    tree.statement_at(line).is_some_and(|it| {
        let is_kept = it.node.is_assign_stmt() || it.node.is_return_stmt();
        let is_for_a_parameter = !tree.parameters(it.scope).is_empty()
            && !tree.text(it.node).to_lowercase().contains("press");
        is_kept && is_for_a_parameter && tree.loop_around(it).is_none()
    })
}
