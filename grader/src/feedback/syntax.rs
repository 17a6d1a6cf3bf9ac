//! Puts a syntax error into plain words.

use super::{pasted, say};
use crate::Explanation;
use crate::sandbox::Exception;
use crate::submission::Submission;

const BLOCK_STARTERS: [&str; 10] =
    ["if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally"];

pub(super) fn explain(
    submission: &Submission,
    line: Option<u32>,
    error: &Exception,
) -> Explanation {
    if submission.is_blocks() {
        return submission.blame(line, say::block_failed());
    }
    // Python gives no line for a NUL, and puts an error at the very end on the line after the last.
    let last = submission.python.trim_end().split('\n').count() as u32;
    let line = line.filter(|&line| line > 0).map(|line| line.min(last));
    if let Some(explanation) = pasted::explain(submission, 1..=line.unwrap_or(last)) {
        return explanation;
    }
    let Some(line) = line else { return submission.blame(None, say::too_tangled()) };
    submission.blame(Some(line), sentence(submission, line, error))
}

fn sentence(submission: &Submission, line: u32, error: &Exception) -> String {
    let has = |words: &str| error.text.contains(words);
    let code = submission.line(line).unwrap_or_default();
    let code = code.split('#').next().unwrap_or_default().trim();
    let first_word = code.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let indents_with = |mark| submission.python.lines().any(|text| text.starts_with(mark));
    let mixes_tabs = indents_with("\t") && indents_with(" ") || indents_with(" \t");
    let guess =
        error.last_words.split_once("Did you mean '").and_then(|(_, rest)| rest.split('\'').next());

    match error.kind.as_str() {
        "TabError" => say::mixed_tabs(line),
        "IndentationError" if has("expected an indented block") => say::needs_indent(line),
        "IndentationError" if mixes_tabs => say::mixed_tabs(line),
        "IndentationError" if has("unexpected indent") => say::unexpected_indent(line),
        "IndentationError" => say::uneven_indent(line),
        _ if code.starts_with("else if") => say::else_if(line),
        _ if first_word == "else" && !code.starts_with("else:") && code != "else" => {
            say::else_with_condition(line)
        }
        _ if has("expected ':'") => say::missing_colon(line),
        _ if has("'=='") => say::single_equals(line),
        _ if has("never closed") => say::unclosed_bracket(line),
        _ if has("unmatched") || has("does not match opening") => say::stray_bracket(line),
        _ if has("unterminated") => say::unclosed_quote(line),
        _ if has("Missing parentheses") => say::print_needs_brackets(line),
        _ if has("'return' outside") => say::return_outside(line),
        _ if has("invalid decimal literal") => say::number_touches_name(line),
        _ if has("forgot a comma") => say::missing_comma(line),
        _ if has("invalid character") || has("non-printable") => say::stray_character(line),
        _ if let Some(guess) = guess => say::misspelt_keyword(line, guess),
        _ if BLOCK_STARTERS.contains(&first_word) && !code.contains(':') => {
            say::missing_colon(line)
        }
        _ => say::unreadable(line),
    }
}
