//! Puts a syntax error into plain words.

use pegboard_sandbox::Exception;

use super::{messages, pasted};
use crate::report::Explanation;
use crate::submission::Submission;

const BLOCK_STARTERS: [&str; 10] =
    ["if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally"];

pub(super) fn explain(
    submission: &Submission,
    line: Option<u32>,
    error: &Exception,
) -> Explanation {
    if submission.is_blocks() {
        return submission.blame(line, messages::block_failed());
    }
    // Python gives no line for a NUL, and puts an error at the very end on the line after the last.
    let last = submission.python.trim_end().split('\n').count() as u32;
    let line = line.filter(|&line| line > 0).map(|line| line.min(last));
    if let Some(explanation) = pasted::explain(submission, 1..=line.unwrap_or(last)) {
        return explanation;
    }
    let Some(line) = line else { return submission.blame(None, messages::too_nested()) };
    match empty_heading(submission, line, error) {
        Some(heading) => submission.blame(Some(heading), messages::needs_body(heading)),
        None => submission.blame(Some(line), sentence(submission, line, error)),
    }
}

/// The line that ends in a colon, if no line follows that indenting could put under it.
fn empty_heading(submission: &Submission, line: u32, error: &Exception) -> Option<u32> {
    let after = error.text.strip_prefix("expected an indented block after")?;
    let heading = after.rsplit(' ').next()?.parse().ok()?;
    let (first, next) = (submission.line(heading)?, submission.line(line)?);
    let indent = |text: &str| text.len() - text.trim_start().len();
    let word = next.trim_start().split(|letter: char| !letter.is_alphabetic()).next();
    let goes_on = ["else", "elif", "except", "finally"].map(Some).contains(&word);
    let is_next_function = word == Some("def") && !first.trim_start().starts_with("class");
    let is_last = line <= heading || next.trim_start().starts_with('#');
    (is_last || goes_on || is_next_function || indent(next) < indent(first)).then_some(heading)
}

fn sentence(submission: &Submission, line: u32, error: &Exception) -> String {
    let has = |words: &str| error.text.contains(words);
    let code = submission.line(line).unwrap_or_default();
    let code = code.split('#').next().unwrap_or_default().trim();
    let first_word = code.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let indents_with = |mark| submission.python.lines().any(|text| text.starts_with(mark));
    let mixes_tabs = indents_with("\t") && indents_with(" ") || indents_with(" \t");
    let guess =
        error.summary.split_once("Did you mean '").and_then(|(_, rest)| rest.split('\'').next());

    match error.kind.as_str() {
        "TabError" => messages::mixed_tabs(line),
        "IndentationError" if has("expected an indented block") => messages::needs_indent(line),
        "IndentationError" if mixes_tabs => messages::mixed_tabs(line),
        "IndentationError" if has("unexpected indent") => messages::unexpected_indent(line),
        "IndentationError" => messages::uneven_indent(line),
        _ if code.starts_with("else if") => messages::else_if(line),
        _ if first_word == "else" && !code.starts_with("else:") && code != "else" => {
            messages::else_with_condition(line)
        }
        _ if has("expected ':'") => messages::missing_colon(line),
        _ if has("'=='") => messages::single_equals(line),
        _ if has("never closed") => messages::unclosed_bracket(line),
        _ if has("unmatched") || has("does not match opening") => messages::unmatched_bracket(line),
        _ if has("unterminated") => messages::unclosed_quote(line),
        _ if has("Missing parentheses") => messages::print_needs_brackets(line),
        _ if has("'return' outside") => messages::return_outside(line),
        _ if has("invalid decimal literal") => messages::number_touches_name(line),
        _ if has("forgot a comma") => messages::missing_comma(line),
        _ if has("invalid character") || has("non-printable") => messages::invalid_character(line),
        _ if let Some(guess) = guess => messages::misspelt_keyword(line, guess),
        _ if BLOCK_STARTERS.contains(&first_word) && !code.contains(':') => {
            messages::missing_colon(line)
        }
        _ => messages::invalid_syntax(line),
    }
}
