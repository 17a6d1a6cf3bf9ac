//! Judges a prediction of what a program prints.

use super::{Wrong, as_typed, brief, messages};
use crate::answer::Comparison;
use crate::exercise::Exercise;
use crate::exercise::question::Run;
use crate::exercise::reading::trimmed;

/// The output can be written down in several ways. A wrong answer is compared with the one that it follows furthest.
pub(super) fn judge(exercise: &Exercise, run: &Run, answer: &str) -> Option<Wrong> {
    let ways = run.screens.iter().chain([&run.printed]);
    let all: Option<Vec<_>> = ways.map(|printed| first_wrong(exercise, printed, answer)).collect();
    Some(all?.into_iter().max_by_key(|(line, _)| *line)?.1)
}

pub(super) fn first_wrong(
    exercise: &Exercise,
    printed: &str,
    answer: &str,
) -> Option<(usize, Wrong)> {
    let (expected, got) = (as_typed(printed), trimmed(&as_typed(answer)));
    let got = got.trim_start_matches('\n');
    let comparison = exercise.comparison();
    let [right, own] = comparison.first_line(&expected, got)?;
    let (line, lines) = (own + 1, (expected.lines().nth(right), got.lines().nth(own)));
    let message = match lines {
        (_, None) => messages::line_missing(line),
        (None, _) => messages::line_extra(line),
        (Some(right), Some(own)) => {
            let is_close = |by: Comparison, own: &str| by.first_line(right, own).is_none();
            if is_close(Comparison { ignores_spacing: true, ..comparison }, own) {
                messages::line_spaces(line)
            } else if is_close(Comparison { ignores_case: true, ..comparison }, own) {
                messages::line_capitals(line)
            } else if is_close(comparison, &own.replace(['"', '\''], "")) {
                messages::line_quotes(line)
            } else {
                messages::line_differs(line)
            }
        }
    };
    // With other values, the same slip gives another line.
    let (key, title) = match lines.1.filter(|_| exercise.values().is_empty()) {
        Some(own) => (format!("{line} {own}"), messages::title_line_is(line, brief(own))),
        None => (line.to_string(), messages::title_line(line)),
    };
    Some((line, Wrong::new(message, key, title, [printed, got])))
}
