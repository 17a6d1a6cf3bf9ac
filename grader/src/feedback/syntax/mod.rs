//! Puts a syntax error into plain words. A cause is named only if the tokens show it, or if the
//! parser gets past the line once it is mended.

mod brackets;
mod indentation;
mod mends;
mod messages;
pub(super) mod pasted;
mod quotes;
mod statement;

use pegboard_sandbox::Exception;

use self::statement::Statement;
use crate::code::BrokenSource;
use crate::report::Explanation;
use crate::submission::Submission;

/// A line, and what is wrong with it.
pub(super) type Cause = (u32, String);

const CURRENCIES: [&str; 4] = ["£", "$", "€", "¥"];

pub(super) fn explain(
    submission: &Submission,
    line: Option<u32>,
    error: &Exception,
) -> Explanation {
    if submission.is_blocks() {
        return submission.blame(line, super::errors::messages::block_failed());
    }
    // Python gives no line for a NUL, and puts an error at the very end on the line after the last.
    let last = submission.python.trim_end().split('\n').count() as u32;
    let line = line.filter(|&line| line > 0).map(|line| line.min(last));
    if let Some(explanation) = pasted::explain(submission, 1..=line.unwrap_or(last)) {
        return explanation;
    }
    let Some(line) = line else { return submission.blame(None, messages::too_nested()) };
    let (line, message) =
        cause(submission, line, error).unwrap_or_else(|| (line, messages::cannot_read(line)));
    submission.blame(Some(line), message)
}

fn cause(submission: &Submission, line: u32, error: &Exception) -> Option<Cause> {
    if let Some(message) = what_python_found(submission, line, error) {
        return Some((line, message));
    }
    let source = format!("{}\n", submission.python);
    let broken = BrokenSource::new(&source)?;
    if matches!(error.kind.as_str(), "IndentationError" | "TabError") {
        return indentation::cause(submission, &broken, line, error);
    }
    let statement = Statement::at(&broken, line)?;
    brackets::cause(&statement, error).or_else(|| mends::cause(&statement))
}

/// Explains the errors for which Python's own message is reliable.
fn what_python_found(submission: &Submission, line: u32, error: &Exception) -> Option<String> {
    let has = |words: &str| error.text.contains(words);
    let quoted = super::errors::quoted(error);
    let mut above = submission.python.lines().take(line as usize);
    Some(match () {
        () if has("'return' outside") && above.any(|it| it.trim_start().starts_with("def ")) => {
            messages::return_below_function(line)
        }
        () if has("'return' outside") => messages::return_without_function(line),
        () if has("outside loop") || has("not properly in loop") => {
            messages::outside_loop(quoted, line)
        }
        () if has("expected 'except'") => messages::try_needs_except(line),
        () if has("leading zeros") => messages::leading_zero(line),
        () if has("invalid character") && !CURRENCIES.contains(&quoted) => {
            messages::stray_character(line, quoted)
        }
        () if has("non-printable") => messages::invisible_character(line),
        () if has("after line continuation") => messages::stray_character(line, '\\'),
        () if has("duplicate argument") => messages::parameter_twice(line, quoted),
        () if has("is parameter and global") => messages::parameter_is_global(line, quoted),
        () if has("global declaration") => messages::global_too_late(line, quoted),
        () if has("unicodeescape") => messages::backslash_in_text(line),
        () => return None,
    })
}
