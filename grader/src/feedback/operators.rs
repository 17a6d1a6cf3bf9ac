//! Spots an operator that Python accepts but that is not the one meant, so there is no error to go by.

use super::say;
use super::tokens::{Part, classify};
use crate::exercise::Sheet;
use crate::grading::Candidate;
use crate::sandbox::Audience;
use crate::submission::Submission;
use crate::{Explanation, Fault, Language};

/// Points at a `^` that follows a plain 2 or 10, or else at a `^` or a `/` if `**` or `//` in its
/// place passes every probe and the failing case.
pub(super) fn point_out(
    candidate: &Candidate,
    sheets: [&Sheet; 2],
    explanation: &mut Explanation,
) -> Result<(), Fault> {
    if candidate.submission.is_blocks() {
        return Ok(());
    }
    let source = &candidate.submission.python;
    let (powers, divisions) = (Swap::of(source, '^', "**"), Swap::of(source, '/', "//"));
    let (line, sentence) = if let Some(line) = powers.after_a_base {
        (line, say::caret_is_not_power(line))
    } else if let Some(line) = powers.cures(candidate, sheets)? {
        (line, say::caret_is_not_power(line))
    } else if let Some(line) = divisions.cures(candidate, sheets)? {
        (line, say::slash_is_not_whole(line))
    } else {
        return Ok(());
    };
    explanation.message = format!("{} {sentence}", explanation.message);
    explanation.line.get_or_insert(line);
    Ok(())
}

/// A source with one operator swapped for another, wherever it is code.
#[derive(Default)]
struct Swap {
    source: String,
    first_line: Option<u32>,
    /// The first line on which it follows a plain 2 or 10.
    after_a_base: Option<u32>,
}

impl Swap {
    fn of(source: &str, operator: char, meant: &str) -> Self {
        let (mut swap, mut line) = (Self::default(), 1);
        for run in classify(source).chunk_by(PartialEq::eq) {
            if run == [(operator, Part::Code)] {
                let mut words =
                    swap.source.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_');
                let is_base = matches!(words.next(), Some("2" | "10"));
                swap.after_a_base = swap.after_a_base.or(is_base.then_some(line));
                swap.first_line.get_or_insert(line);
                swap.source.push_str(meant);
            } else {
                line += if run[0].0 == '\n' { run.len() as u32 } else { 0 };
                swap.source.extend(run.iter().map(|(character, _)| character));
            }
        }
        swap
    }

    /// The first line that was changed, if the changed source passes every case.
    fn cures(&self, candidate: &Candidate, sheets: [&Sheet; 2]) -> Result<Option<u32>, Fault> {
        let (Some(line), Ok(Ok(submission))) =
            (self.first_line, Submission::new(Language::Python, &self.source))
        else {
            return Ok(None);
        };
        for sheet in sheets {
            let sitting =
                Candidate { submission: &submission, ..*candidate }.sit(sheet, Audience::Hidden)?;
            if sitting.trials.len() < sheet.cases.len() || sitting.first_failure().is_some() {
                return Ok(None);
            }
        }
        Ok(Some(line))
    }
}
