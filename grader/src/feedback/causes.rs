//! Looks in the code for what made a case fail, and adds it to the diagnosis.

use pegboard_sandbox::Mode;

use super::slips::{self, Evidence, Slip};
use super::{Diagnosis, messages, operators, tables};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult};
use crate::report::{Explanation, Verdict};
use crate::submission::Submission;

pub(super) fn add(evidence: &Evidence, diagnosis: &mut Diagnosis) -> Result<(), Fault> {
    let is_unexplained = diagnosis.mistake.is_none() && diagnosis.counterexample.is_some();
    let explanation = &mut diagnosis.explanation;
    if let Some(slip) = slips::culprit(evidence, explanation.line)? {
        tell_slip(evidence.runner, &slip, diagnosis);
    } else if let Some(line) = spoiling_call(evidence)? {
        let message = format!("{} {}", explanation.message, messages::remembers_own_call(line));
        *explanation = evidence.runner.submission.blame(Some(line), message);
    } else if is_unexplained && is_past_a_table(evidence) {
        explanation.message = format!("{} {}", explanation.message, messages::not_in_table());
    } else if is_unexplained {
        operators::add_hint(evidence, explanation)?;
    }
    Ok(())
}

/// Explains a slip. It is seen in the code, so it replaces a mistake that was matched only by behaviour.
fn tell_slip(runner: &Runner, slip: &Slip, diagnosis: &mut Diagnosis) {
    let Runner { exercise, submission, .. } = *runner;
    let cause = if submission.is_blocks() { &messages::unreachable_block() } else { &slip.message };
    let Explanation { message, traceback, endless, .. } =
        std::mem::take(&mut diagnosis.explanation);
    // Once an error's cause is known, describing the error itself would only distract.
    let message = match &diagnosis.counterexample {
        Some(_) if traceback.is_some() && slip.is_an_errors_cause() || message.contains(cause) => {
            cause.clone()
        }
        _ => format!("{message} {cause}"),
    };
    diagnosis.explanation =
        Explanation { traceback, endless, ..submission.blame(Some(slip.line), message) };
    diagnosis.mistake.take_if(|mistake| {
        let samples = exercise.mistakes().iter().filter(|sample| sample.name == mistake.name);
        let mut theirs =
            samples.filter_map(|it| Submission::new(exercise.language(), &it.source).ok()?.ok());
        !theirs.any(|it| slips::in_source(&it.python).iter().any(|other| other.kind == slip.kind))
    });
}

/// The line of the student's own trial call, if the answer is right without it.
fn spoiling_call(evidence: &Evidence) -> Result<Option<u32>, Fault> {
    let Evidence { runner, case, result, .. } = *evidence;
    let without = (result.verdict() == Verdict::WrongAnswer).then(|| runner.without_trial_calls());
    let Some(without) = without.flatten().filter(|it| it.can_remember) else { return Ok(None) };
    let submission = &Submission::of_python(without.source);
    let run = Runner { submission, ..*runner }.run(case, Mode::Hidden)?;
    Ok(run.results.first().is_some_and(TestResult::passed).then_some(*without.lines[0].start()))
}

/// Whether the code is a lookup table that lacks this case, in an exercise whose cases are random.
fn is_past_a_table(evidence: &Evidence) -> bool {
    let Evidence { runner: Runner { exercise, submission, .. }, case, result, .. } = *evidence;
    let lacks = |function| tables::lacks(&submission.python, function, &case.cases[0], result);
    exercise.is_drawn_by_chance()
        && evidence.probe_run.results.iter().any(TestResult::passed)
        && exercise.function().is_some_and(lacks)
}
