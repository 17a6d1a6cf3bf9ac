//! Explains the failure of a case that the student may see.

use pegboard_sandbox::{End, Exception, Load};

use super::answers::Wrong;
use super::difference::Focus;
use super::{errors, limits, loading, messages, scripts};
use crate::answer::Answer;
use crate::code;
use crate::exercise::{CaseForm, TestSuite};
use crate::grading::{Runner, TestRun};
use crate::report::Explanation;
use crate::sentence::joined;
use crate::submission::Submission;

/// `suite` holds only the failing case, and `run` has its result.
pub(super) fn explain(runner: &Runner, suite: &TestSuite, run: &TestRun) -> Explanation {
    let Runner { exercise, submission, .. } = *runner;
    let (case, expected) = (&suite.cases[0], &suite.expected[0]);
    let result = &run.results[0];
    let def_line = if let Load::Ready(line) = run.load { line } else { None };
    let focus = Focus::new(exercise, expected, Some(result));
    let wrong = Wrong { exercise, submission, case, expected, result, focus: &focus };
    let (mut explanation, more) = match (&result.call.end, exercise.case_form()) {
        (End::Returned(_), _) => return Explanation::plain(wrong.message()),
        (End::Stopped(stop), _) => (limits::stopped(submission, stop).1, None),
        (End::Raised(error), CaseForm::Script) if error.frames.is_empty() => {
            (scripts::explain(runner, run, error, &wrong.full_call()), None)
        }
        (End::Raised(error), form) => {
            if let Some(explanation) = loading::wrong_parameters(runner, case, error, def_line) {
                return explanation;
            }
            let more = match &focus.expected {
                Answer::Raised(wanted, _) => Some(messages::should_raise_another(wanted)),
                _ if error.kind != "EOFError" || submission.is_blocks() => None,
                _ if form == CaseForm::TypedLines && asks_in_a_while(submission, error) => {
                    Some(messages::loop_asks_again())
                }
                _ if form == CaseForm::TypedLines => Some(messages::asks_too_often()),
                _ if asks_for_a_value(submission, error) => {
                    Some(messages::values_come_as_parameters())
                }
                _ => Some(messages::asks_in_a_test()),
            };
            (errors::raised(submission, error).1, more)
        }
    };
    explanation.message = wrong.with_case(joined(explanation.message, more));
    explanation
}

/// Whether the failed `input` call is in a `while` loop.
fn asks_in_a_while(submission: &Submission, error: &Exception) -> bool {
    let Some(line) = errors::line_of(submission, error) else { return false };
    code::with_tree(&submission.python, |tree| {
        let Some(it) = tree.statement_at(line) else { return false };
        [it].into_iter().chain(tree.around(it)).any(|it| it.node.is_while_stmt())
    })
}

/// Whether the failed `input` call asked for a parameter's value, and was not a pause or a menu.
fn asks_for_a_value(submission: &Submission, error: &Exception) -> bool {
    let Some(line) = errors::line_of(submission, error) else { return false };
    code::with_tree(&submission.python, |tree| {
        let Some(it) = tree.statement_at(line) else { return false };
        let is_kept = it.node.is_assign_stmt() || it.node.is_return_stmt();
        let is_for_a_parameter = !tree.parameters(it.scope).is_empty()
            && !tree.text(it.node).to_lowercase().contains("press");
        is_kept && is_for_a_parameter && tree.loop_around(it).is_none()
    })
}
