//! Judges a number or a few words.

use pegboard_sandbox::Value;

use super::{Wrong, as_typed, brief, messages};
use crate::answer::{Answer, Comparison, Match, numbers};
use crate::exercise::Exercise;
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
    let bare = got.trim_end_matches('.').trim_matches(['"', '\'', '`']);
    let is_same = |right: &str, got: &str| match number(right).zip(number(got)) {
        Some((right, got)) => {
            comparison.answers(&Answer::Value(right), &Answer::Value(got)) != Match::No
        }
        None => comparison.first_line(right, got).is_none(),
    };
    if accepted.clone().any(|right| is_same(right, got) || is_same(right, bare)) {
        return Ok(None);
    }
    if accepted.clone().all(|right| number(right).is_some()) && number(bare).is_none() {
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
