//! Explains an answer that came back and was wrong.

use super::say;
use crate::Explanation;
use crate::grading::reading::Said;
use crate::grading::{Candidate, Trial};
use crate::value::{Case, Value};

pub(super) fn wrong(
    candidate: &Candidate,
    case: &Case,
    expected: &Value,
    got: &Value,
    trial: &Trial,
) -> Explanation {
    let exercise = candidate.exercise;
    let call = exercise.describe(exercise.function(), case);
    let truth = (exercise.builtin.truth)(case, expected);
    let truth = truth.unwrap_or_else(|| say::truth_is(expected.shown()));
    let printed = trial.call.transcript.text();

    let sentences = match (&trial.said, &trial.objection) {
        (Some(Said { last_line: None, .. }), _) => vec![say::said_nothing(call)],
        (Some(Said { value: None, last_line: Some(line), .. }), _) => {
            vec![say::said_no_number(call, line)]
        }
        (None, _) if *got == Value::None && !printed.trim().is_empty() => {
            vec![say::printed_instead(call)]
        }
        (None, _) if *got == Value::None => vec![say::returned_nothing(call)],
        (Some(_), Some(objection)) => vec![say::program_refused(call), objection.message.clone()],
        (None, Some(objection)) => vec![say::call_refused(call), objection.message.clone()],
        (Some(said), None) => {
            let several = said.last_line.as_ref().filter(|_| said.several_numbers);
            let first = say::program_said(call, got.shown(), truth);
            [first].into_iter().chain(several.map(say::several_numbers)).collect()
        }
        (None, None) => [say::call_gave(call, got.shown(), truth)]
            .into_iter()
            .chain(kind(expected, got))
            .collect(),
    };
    Explanation { message: sentences.join(" "), ..Explanation::default() }
}

/// Where the answer is the wrong kind of thing, says which kind is wanted.
fn kind(expected: &Value, got: &Value) -> Option<String> {
    let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::Float(_));
    Some(match (expected, got) {
        (Value::Str(wanted), Value::Str(text)) => {
            return (wanted.to_lowercase() == text.to_lowercase()).then(say::wrong_capitals);
        }
        (Value::Int(_), Value::Float(_)) => say::wanted_whole_number(),
        (_, Value::Str(_)) if is_number(expected) => say::wanted_number_not_text(),
        (_, Value::Bool(_)) if is_number(expected) => say::wanted_number_not_truth(),
        (Value::Str(_), _) if is_number(got) => say::wanted_text(),
        (Value::List(_), Value::Tuple(_)) => say::wanted_list(),
        (Value::Tuple(_), Value::List(_)) => say::wanted_tuple(),
        (Value::Int(_) | Value::Float(_) | Value::Str(_), Value::List(_) | Value::Tuple(_)) => {
            say::wanted_one_value()
        }
        (_, Value::Opaque(_)) => say::wanted_plain_value(),
        _ => return None,
    })
}
