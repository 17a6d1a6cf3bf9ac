//! Scores how close a result is to the right one. The search prefers edits that raise the score.

use pegboard_sandbox::{End, Value};

use crate::answer::{Answer, Comparison, Match};
use crate::grading::TestResult;

pub(crate) type Score = u8;

pub(crate) const PASSED: Score = 100;
/// The score for an answer of the right type. One that starts right, or is near in size, gets up to `NEARNESS` more.
pub(super) const RIGHT_TYPE: Score = 40;
const NEARNESS: usize = 20;
const OTHER_TYPE: Score = 30;
const NOTHING: Score = 24;
pub(super) const RAISED: Score = 12;
pub(super) const ENDLESS: Score = 8;
const UNKNOWN_NAME: Score = 4;

pub(super) fn score(comparison: Comparison, expected: &Answer, result: &TestResult) -> Score {
    match (&result.call.end, &result.answer) {
        _ if result.passed() => PASSED,
        (_, Some(got @ Answer::Script(_))) | (End::Returned(_), Some(got)) => {
            nearness(comparison, expected, got).min(PASSED - 1)
        }
        (End::Returned(_), None) => OTHER_TYPE,
        (End::Raised(error), _) => of_exception(&error.kind),
        (End::Stopped(_), _) => ENDLESS,
    }
}

fn of_exception(kind: &str) -> Score {
    match kind {
        "NameError" | "UnboundLocalError" | "AttributeError" => UNKNOWN_NAME,
        "OutOfSteps" | "RecursionError" => ENDLESS,
        _ => RAISED,
    }
}

fn nearness(comparison: Comparison, expected: &Answer, got: &Answer) -> Score {
    match (expected, got) {
        (Answer::Script(expected), Answer::Script(got)) => {
            let each = expected.iter().zip(got).map(|(expected, got)| {
                let printed = expected.printed.as_deref().zip(got.printed.as_deref());
                let printed = printed.filter(|(a, b)| comparison.first_line(a, b).is_some());
                match comparison.answers(&expected.result, &got.result) {
                    Match::No => nearness(comparison, &expected.result, &got.result),
                    _ => printed.map_or(PASSED, |(a, b)| by_start(a.as_bytes(), b.as_bytes())),
                }
            });
            (each.map(usize::from).sum::<usize>() / expected.len().max(1)) as Score
        }
        (_, Answer::Raised(kind, _)) => of_exception(kind),
        (_, Answer::Value(Value::None)) => NOTHING,
        (Answer::Printed(expected), Answer::Printed(got)) => {
            by_start(expected.as_bytes(), got.as_bytes())
        }
        (Answer::Written(expected), Answer::Written(got)) => {
            by_start(expected.text().as_bytes(), got.text().as_bytes())
        }
        (Answer::Value(expected), Answer::Value(got)) => match (expected, got) {
            (Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b)) => by_start(a, b),
            (Value::List(a), Value::Tuple(b)) | (Value::Tuple(a), Value::List(b)) => {
                by_start(a, b) - 8
            }
            (Value::Str(a), Value::Str(b)) => by_start(a.as_bytes(), b.as_bytes()),
            (Value::Int(_), Value::Int(_)) | (Value::Float(_), Value::Float(_)) => {
                by_size(expected, got)
            }
            (a, b) if std::mem::discriminant(a) == std::mem::discriminant(b) => RIGHT_TYPE,
            _ => OTHER_TYPE,
        },
        _ => RIGHT_TYPE,
    }
}

fn by_start<T: PartialEq>(expected: &[T], got: &[T]) -> Score {
    let same = expected.iter().zip(got).take_while(|(a, b)| a == b).count();
    let (short, long) = (expected.len().min(got.len()), expected.len().max(got.len()).max(1));
    RIGHT_TYPE + (NEARNESS * (same + short) / (2 * long)) as Score
}

/// Coarse, since a number that is a little nearer is seldom a step towards the right one.
fn by_size(expected: &Value, got: &Value) -> Score {
    let ratio = expected.as_f64().zip(got.as_f64()).map_or(0.0, |(expected, got)| got / expected);
    RIGHT_TYPE + if (0.5..=2.0).contains(&ratio) { NEARNESS as Score / 2 } else { 0 }
}
