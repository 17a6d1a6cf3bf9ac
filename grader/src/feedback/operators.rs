//! Spots `^` written for `**`, and `/` for `//`. Python accepts both, so neither gives an error.

use pegboard_sandbox::Mode;

use super::messages;
use crate::exercise::TestSuite;
use crate::fault::Fault;
use crate::grading::Runner;
use crate::report::Explanation;
use crate::submission::{Language, Submission};
use crate::tokens::{Role, classify};

/// Points at a `^` that follows a plain 2 or 10, or else at a `^` or a `/` if `**` or `//` in its
/// place passes every probe and the failing case.
pub(super) fn add_hint(
    runner: &Runner,
    suites: [&TestSuite; 2],
    explanation: &mut Explanation,
) -> Result<(), Fault> {
    if runner.submission.is_blocks() {
        return Ok(());
    }
    let source = &runner.submission.python;
    let (powers, divisions) =
        (Replacement::of(source, '^', "**"), Replacement::of(source, '/', "//"));
    let (line, sentence) = if let Some(line) = powers.line_after_base {
        (line, messages::caret_is_not_power(line))
    } else if let Some(line) = powers.line_if_fixed(runner, suites)? {
        (line, messages::caret_is_not_power(line))
    } else if let Some(line) = divisions.line_if_fixed(runner, suites)? {
        (line, messages::slash_is_not_whole(line))
    } else {
        return Ok(());
    };
    // An error's own words may have said it.
    if !explanation.message.contains("`**`") && !explanation.message.contains("`//`") {
        explanation.message = format!("{} {sentence}", explanation.message);
    }
    explanation.line.get_or_insert(line);
    Ok(())
}

/// A source with one operator replaced by another, outside strings and comments.
#[derive(Default)]
struct Replacement {
    source: String,
    first_line: Option<u32>,
    /// The first line on which it follows a plain 2 or 10.
    line_after_base: Option<u32>,
}

impl Replacement {
    fn of(source: &str, operator: char, meant: &str) -> Self {
        let (mut replaced, mut line) = (Self::default(), 1);
        for run in classify(source).chunk_by(PartialEq::eq) {
            if run == [(operator, Role::Code)] {
                let mut words =
                    replaced.source.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_');
                let is_base = matches!(words.next(), Some("2" | "10"));
                replaced.line_after_base = replaced.line_after_base.or(is_base.then_some(line));
                replaced.first_line.get_or_insert(line);
                replaced.source.push_str(meant);
            } else {
                line += if run[0].0 == '\n' { run.len() as u32 } else { 0 };
                replaced.source.extend(run.iter().map(|(character, _)| character));
            }
        }
        replaced
    }

    /// The first line that was changed, if the changed source passes every case.
    fn line_if_fixed(
        &self,
        runner: &Runner,
        suites: [&TestSuite; 2],
    ) -> Result<Option<u32>, Fault> {
        let (Some(line), Ok(Ok(submission))) =
            (self.first_line, Submission::new(Language::Python, &self.source))
        else {
            return Ok(None);
        };
        for suite in suites {
            let run = Runner { submission: &submission, ..*runner }.run(suite, Mode::Hidden)?;
            if run.results.len() < suite.cases.len() || !run.all_passed() {
                return Ok(None);
            }
        }
        Ok(Some(line))
    }
}
