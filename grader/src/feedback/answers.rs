//! Explains an answer that came back and was wrong.

use pegboard_sandbox::{Case, Value};

use super::messages;
use crate::exercise::Exercise;
use crate::exercise::reading::PrintedAnswer;
use crate::grading::TestResult;
use crate::report::Explanation;

pub(super) fn wrong(
    exercise: &Exercise,
    case: &Case,
    expected: &Value,
    got: &Value,
    result: &TestResult,
) -> Explanation {
    let call = exercise.describe(case);
    let answer = (exercise.builtin.answer_in_words)(case, expected);
    let answer = answer.unwrap_or_else(|| messages::answer_is(expected.abbreviated()));
    let output = result.call.transcript.text();

    let sentences = match (&result.printed, &result.rejection) {
        (Some(PrintedAnswer { last_line: None, .. }), _) => vec![messages::said_nothing(call)],
        (Some(PrintedAnswer { value: None, last_line: Some(line), .. }), _) => {
            vec![messages::said_no_number(call, line)]
        }
        (None, _) if *got == Value::None && !output.trim().is_empty() => {
            vec![messages::printed_instead(call)]
        }
        (None, _) if *got == Value::None => vec![messages::returned_nothing(call)],
        (Some(_), Some(rejection)) => {
            vec![messages::program_rejected(call), rejection.message.clone()]
        }
        (None, Some(rejection)) => vec![messages::call_rejected(call), rejection.message.clone()],
        (Some(printed), None) => {
            let several = printed.last_line.as_ref().filter(|_| printed.several_numbers);
            let first = messages::program_said(call, got.abbreviated(), answer);
            [first].into_iter().chain(several.map(messages::several_numbers)).collect()
        }
        (None, None) => [messages::call_gave(call, got.abbreviated(), answer)]
            .into_iter()
            .chain(type_hint(expected, got))
            .collect(),
    };
    Explanation::plain(sentences.join(" "))
}

/// Names the wanted type if the answer has another, or points out wrong capitals.
fn type_hint(expected: &Value, got: &Value) -> Option<String> {
    let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::Float(_));
    Some(match (expected, got) {
        (Value::Str(wanted), Value::Str(text)) => {
            return (wanted.to_lowercase() == text.to_lowercase()).then(messages::wrong_capitals);
        }
        (Value::Int(_), Value::Float(_)) => messages::wanted_whole_number(),
        (_, Value::Str(_)) if is_number(expected) => messages::wanted_number_not_text(),
        (_, Value::Bool(_)) if is_number(expected) => messages::wanted_number_not_bool(),
        (Value::Str(_), _) if is_number(got) => messages::wanted_text(),
        (Value::List(_), Value::Tuple(_)) => messages::wanted_list(),
        (Value::Tuple(_), Value::List(_)) => messages::wanted_tuple(),
        (Value::Int(_) | Value::Float(_) | Value::Str(_), Value::List(_) | Value::Tuple(_)) => {
            messages::wanted_one_value()
        }
        (_, Value::Opaque(_)) => messages::wanted_plain_value(),
        _ => return None,
    })
}
