//! Judges a number or a few words.

use pegboard_sandbox::Value;

use super::{Wrong, as_typed, brief, messages};
use crate::answer::{Answer, Comparison, Match, Precision, numbers};
use crate::exercise::Exercise;
use crate::exercise::question::has_all_digits;
use crate::fault::Fault;

/// Each line of `printed` is a right answer.
pub(super) fn judge(
    exercise: &Exercise,
    printed: &str,
    answer: &str,
) -> Result<Option<Wrong>, Fault> {
    let (accepted, got) = (as_typed(printed), as_typed(answer));
    let (accepted, got) = (accepted.lines().map(str::trim).filter(|it| !it.is_empty()), got.trim());
    if got.contains('\n') {
        return Err(Fault::Malformed(messages::one_line()));
    }
    let comparison = match exercise.manifest.ignore.is_empty() {
        true => Comparison { ignores_case: true, ignores_spacing: true, ..exercise.comparison() },
        false => exercise.comparison(),
    };
    let exactly = Comparison { precision: Precision::Exact, ..comparison };
    let bare = got.trim_end_matches('.').trim_matches(['"', '\'', '`']);
    let is_same = |right: &str, got: &str| match quantity(right).zip(number(got)) {
        Some((value, got)) => {
            let is_exact = comparison.precision == Precision::Usual && !has_all_digits(right);
            let comparison = if is_exact { exactly } else { comparison };
            comparison.answers(&Answer::Value(value), &Answer::Value(got)) != Match::No
        }
        None => exactly.first_line(right, got).is_none(),
    };
    let is_right = |right: &str| {
        let same_digits = digits(right).zip(digits(bare)).is_some_and(|(right, got)| {
            let got = if right.starts_with('0') { &got } else { got.trim_start_matches('0') };
            exactly.first_line(&right, got).is_none()
        });
        is_same(right, got) || is_same(right, bare) || same_digits
    };
    if accepted.clone().any(is_right) {
        return Ok(None);
    }
    let is_understood = number(bare).is_some() || digits(bare).is_some();
    if accepted.clone().all(|right| number(right).is_some()) && !is_understood {
        return Err(Fault::Malformed(messages::only_a_number()));
    }
    // With other values, the same slip gives another answer.
    let (key, title) = match exercise.values().is_empty() {
        true => {
            (bare.to_lowercase().split_whitespace().collect(), messages::title_answers(brief(got)))
        }
        false => (String::new(), messages::title_wrong()),
    };
    Ok(Some(Wrong::new(messages::short_wrong(), key, title, [printed, got])))
}

/// The number, if the text is one number and nothing else.
fn number(text: &str) -> Option<Value> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let text = if text.starts_with('.') { format!("0{text}") } else { text.replace("-.", "-0.") };
    let numbers::Parts { words, numbers } = numbers::split(&text);
    let [only] = numbers[..] else { return None };
    numbers::parse(only).filter(|_| words.iter().all(|it| it.trim().is_empty()))
}

/// A right answer's number, unless its zeros at the front are part of the answer, as in `00101101`.
fn quantity(right: &str) -> Option<Value> {
    number(right).filter(|_| !matches!(right.as_bytes(), [b'0', b'0'..=b'9', ..]))
}

/// The digits of a binary or hexadecimal number, without a `0b` or `0x`, and without spaces between groups of bits.
fn digits(text: &str) -> Option<String> {
    let is_binary = |it: &str| it.bytes().all(|digit| b"01 ".contains(&digit));
    let bits = text.strip_prefix("0b").filter(|it| it.len() > 1 && is_binary(it));
    let text = text.strip_prefix("0x").or(bits).unwrap_or(text);
    let is_grouped =
        is_binary(text) && text.split(' ').skip(1).all(|it| [4, 8].contains(&it.len()));
    let text = if is_grouped { text.replace(' ', "") } else { text.into() };
    Some(text).filter(|it| !it.is_empty() && it.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
