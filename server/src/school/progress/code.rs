//! Students' code made fit for a teacher to read: as Python, as a diff, or without their name.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use pegboard_grader::{Exercise, Kind, Language, blocks, is_builtin};
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffableStr};

use crate::school::match_key;

const EXCERPT_CHARS: usize = 2000;
const CONTEXT_LINES: usize = 2;
/// Past this, the diff is still right but may be longer than it need be.
const DIFF_TIME: Duration = Duration::from_millis(50);

/// An answer as text to read. It is shown unchanged if the exercise's files were never stored, or it is malformed.
pub(crate) fn readable(exercise: Option<&Exercise>, source: &str) -> String {
    let as_written = || source.replace("\r\n", "\n");
    let Some(exercise) = exercise else { return as_written() };
    let readable = match (exercise.kind(), exercise.language()) {
        (Kind::Choice, _) => {
            serde_json::from_str::<Vec<String>>(source).ok().map(|it| it.join("\n"))
        }
        (Kind::Trace, _) => {
            serde_json::from_str::<BTreeMap<String, Vec<String>>>(source).ok().map(|table| {
                let mut columns = Vec::from_iter(table);
                columns
                    .sort_by_key(|(name, _)| exercise.watched().iter().position(|it| it == name));
                let line = |(name, mut texts): (String, Vec<String>)| {
                    texts.retain(|it| !it.is_empty());
                    format!("{name}: {}\n", texts.join(" → "))
                };
                columns.into_iter().map(line).collect()
            })
        }
        (_, Language::Blocks) => Some(match blocks::to_python(source) {
            Ok(translation) => translation.python,
            Err(error) => format!("# These blocks do not make a program yet.\n# {}", error.message),
        }),
        (_, Language::Blanks) => exercise.program(source).ok().map(Into::into),
        _ => None,
    };
    readable.unwrap_or_else(as_written)
}

pub(crate) fn excerpt(code: &str) -> String {
    cut(code.trim_end(), EXCERPT_CHARS)
}

pub(crate) fn cut(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Hides the student's name, which children put in comments and in variables' names. Python's own names stay.
pub(crate) fn without_name(code: &str, name: &str) -> String {
    let is_break = |c: char| !c.is_alphabetic();
    let words = name.split(is_break).filter(|word| word.chars().count() > 1);
    let hidden: Vec<_> = words.map(match_key).collect();
    let pieces = code.split_inclusive(is_break).map(|piece| {
        let word = piece.trim_end_matches(is_break);
        if hidden.contains(&match_key(word)) && !is_builtin(word) {
            piece.replacen(word, "…", 1)
        } else {
            piece.to_owned()
        }
    });
    pieces.collect()
}

pub(crate) type DiffLine = (ChangeTag, String);

/// The changed stretches, each with a few lines around it. Empty when nothing changed.
pub(crate) fn diff(old: &str, new: &str) -> Vec<Vec<DiffLine>> {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{}\n", new.trim_end()));
    let (old, new) = (old.tokenize_lines(), new.tokenize_lines());
    // `TextDiff` does the same, but would have every algorithm of the library compiled many times.
    let mut steps = Compact::new(Replace::new(Capture::new()), &old, &new);
    let deadline = Some(Instant::now() + DIFF_TIME);
    let Ok(()) = myers::diff_deadline(&mut steps, &old, 0..old.len(), &new, 0..new.len(), deadline);
    let stretches = steps.into_inner().into_inner().into_grouped_ops(CONTEXT_LINES);
    let stretches = stretches.into_iter().map(|steps| {
        let changes = steps.iter().flat_map(|step| step.iter_changes(&old, &new));
        let lines =
            changes.map(|change| (change.tag(), change.value().trim_end_matches('\n').to_owned()));
        lines.collect()
    });
    stretches.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_hidden_however_it_is_spelt() {
        let code = "# by ZOE müller\nzoe_total = zoetrope";
        assert_eq!(without_name(code, "Zoë Müller"), "# by … …\n…_total = zoetrope");
        assert_eq!(without_name("max(1, 2)  # Max", "Max Green"), "max(1, 2)  # …");
    }

    #[test]
    fn a_diff_shows_the_changed_line_and_ignores_the_last_line_break() {
        assert!(diff("a\nb", "a\nb\n").is_empty());
        let lines = diff("a\nb", "a\nc").remove(0);
        let expected =
            [(ChangeTag::Equal, "a"), (ChangeTag::Delete, "b"), (ChangeTag::Insert, "c")];
        assert_eq!(lines, expected.map(|(change, text)| (change, text.to_owned())));
    }
}
