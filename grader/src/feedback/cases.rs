//! Writes a case and its result for display.

use pegboard_sandbox::{End, Value};

use super::messages;
use crate::exercise::reading::PrintedAnswer;
use crate::exercise::{Exercise, TestSuite};
use crate::grading::TestResult;
use crate::report::{CaseResult, Verdict};

/// `None` if the case is secret. Every case in a student's report comes from here.
pub(crate) fn for_student(
    exercise: &Exercise,
    suite: &TestSuite,
    at: usize,
    result: Option<&TestResult>,
) -> Option<CaseResult> {
    (!exercise.is_secret(&suite.cases[at])).then(|| for_teacher(exercise, suite, at, result))
}

/// Any case of a suite. It has no result if it was never reached.
pub(crate) fn for_teacher(
    exercise: &Exercise,
    suite: &TestSuite,
    at: usize,
    result: Option<&TestResult>,
) -> CaseResult {
    let case = &suite.cases[at];
    CaseResult {
        call: exercise.describe(case),
        args: case.iter().map(Value::to_string).collect(),
        expected: suite.expected[at].abbreviated(),
        got: result.map_or_else(messages::got_not_run, got),
        passed: result.is_some_and(TestResult::passed),
        output: result.map(|result| result.call.transcript.text()).unwrap_or_default(),
    }
}

/// What came back, in a few words.
fn got(result: &TestResult) -> String {
    match (&result.call.end, &result.printed) {
        (End::Returned(_), Some(PrintedAnswer { value: None, last_line, .. })) => last_line
            .as_ref()
            .map_or_else(messages::got_nothing, |line| Value::text(line).abbreviated()),
        (End::Returned(value), _) => value.abbreviated(),
        (End::Raised(error), _) => error.kind.clone(),
        (End::Stopped(_), _) => match result.verdict() {
            Verdict::TooSlow => messages::got_too_slow(),
            Verdict::OutOfMemory => messages::got_out_of_memory(),
            Verdict::TooMuchOutput => messages::got_too_much_output(),
            _ => messages::got_stopped(),
        },
    }
}
