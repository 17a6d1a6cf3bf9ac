//! Puts an exception into plain words. A cause is named only if the code or the values show it.

pub(super) mod calls;
mod lookups;
pub(super) mod messages;
pub(crate) mod names;
pub(super) mod nones;
mod others;
mod site;
mod types;

use std::fmt::Write;

use pegboard_sandbox::Exception;

use self::site::{Advice, Site};
use super::syntax::{self, pasted};
use crate::code;
use crate::grading::verdict_of_exception;
use crate::report::{Explanation, Verdict};
use crate::submission::Submission;

/// How many different frames of a traceback are shown, from its end.
const FRAMES_SHOWN: usize = 6;

pub(crate) fn compile_error(submission: &Submission, error: &Exception) -> (Verdict, Explanation) {
    let line = error.frames.first().map(|frame| frame.line);
    let mut explanation = syntax::explain(submission, line, error);
    explanation.traceback = (!submission.is_blocks()).then(|| error.summary.trim_end().into());
    (Verdict::SyntaxError, explanation)
}

pub(crate) fn raised(submission: &Submission, error: &Exception) -> (Verdict, Explanation) {
    let line = line_of(submission, error);
    let verdict = verdict_of_exception(error);
    let pasted = line.filter(|_| error.kind == "NameError");
    let mut explanation = match pasted.and_then(|line| pasted::explain(submission, line..=line)) {
        Some(explanation) => explanation,
        None if verdict == Verdict::OutOfMemory => {
            let endless = line.and_then(|line| super::loops::endless(submission, line, &[]));
            endless.unwrap_or_else(|| submission.blame(line, super::messages::out_of_memory()))
        }
        None => in_words(submission, error),
    };
    explanation.traceback = (!submission.is_blocks()).then(|| traceback(submission, error));
    (verdict, explanation)
}

/// The last of the student's own lines that an exception came through.
pub(super) fn line_of(submission: &Submission, error: &Exception) -> Option<u32> {
    error.frames.iter().map(|frame| frame.line).rfind(|&line| submission.owns(line))
}

pub(super) fn in_words(submission: &Submission, error: &Exception) -> Explanation {
    let line = line_of(submission, error);
    if submission.is_blocks() {
        return submission.blame(line, in_blocks(error));
    }
    let (elsewhere, message) =
        code::with_tree(&submission.python, |tree| advice(&Site { error, tree, line }));
    submission.blame(elsewhere.or(line), message)
}

fn advice(site: &Site) -> Advice {
    let message = match site.error.kind.as_str() {
        kind if site.error.is_deliberate && kind != "SystemExit" => {
            messages::raised_on_purpose(kind)
        }
        "NameError" | "UnboundLocalError" => names::explain(site),
        "TypeError" if let Some(advice) = calls::special_method(site.tree, site.error) => {
            return advice;
        }
        "TypeError" | "AttributeError" if let Some(advice) = calls::class_for_object(site) => {
            return advice;
        }
        "TypeError" | "AttributeError" if site.says("NoneType") => nones::explain(site),
        "TypeError" => types::explain(site),
        "AttributeError" => lookups::attribute(site),
        "IndexError" => lookups::index(site),
        "KeyError" => lookups::key(site),
        _ => others::explain(site),
    };
    (None, message)
}

/// Python's "Did you mean", if `written` could be a typo of it.
pub(super) fn suggestion<'a>(error: &'a Exception, written: &str) -> Option<&'a str> {
    quoted_after(&error.summary, "Did you mean").filter(|it| names::is_near(it, written))
}

/// The first thing in single quotes in an exception's text.
pub(super) fn quoted(error: &Exception) -> &str {
    quoted_after(&error.text, "").unwrap_or_default()
}

/// The text between the first pair of single quotes after `mark`.
pub(super) fn quoted_after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.split_once(mark)?.1.split('\'').nth(1)
}

fn in_blocks(error: &Exception) -> String {
    let text = error.text.as_str();
    match error.kind.as_str() {
        "NameError" => messages::block_variable_not_set(),
        "ZeroDivisionError" => messages::divided_by_zero(),
        "EOFError" => messages::block_asks_again(),
        "ValueError"
            if others::is_not_a_number(text) && quoted(error).contains(char::is_alphabetic) =>
        {
            messages::block_got_words(quoted(error))
        }
        "ValueError" if others::is_not_a_number(text) => messages::not_a_number(quoted(error)),
        "ValueError" if text.contains("4300 digits") => messages::too_many_digits(),
        "TypeError" if mixes_text_and_numbers(text) => messages::block_text_and_number(),
        "OverflowError" => messages::block_number_too_big(),
        _ => messages::block_failed(),
    }
}

fn mixes_text_and_numbers(text: &str) -> bool {
    matches!(types::sign_and_types(text), Some((_, "str", other) | (_, other, "str")) if site::is_number(other))
}

/// Python's traceback. The host writes it, so that a thousand frames of recursion cost no fuel.
fn traceback(submission: &Submission, error: &Exception) -> String {
    let runs: Vec<_> = error.frames.chunk_by(PartialEq::eq).collect();
    let mut report = String::new();
    if !runs.is_empty() {
        report.push_str("Traceback (most recent call last):\n");
    }
    if runs.len() > FRAMES_SHOWN {
        report.push_str("  …\n");
    }
    for run in &runs[runs.len().saturating_sub(FRAMES_SHOWN)..] {
        let (line, function) = (run[0].line, &run[0].function);
        let code: String =
            submission.line(line).unwrap_or_default().trim().chars().take(200).collect();
        let _ = writeln!(report, "  File \"main.py\", line {line}, in {function}\n    {code}");
        if run.len() > 1 {
            let _ = writeln!(report, "  [Previous line repeated {} more times]", run.len() - 1);
        }
    }
    report + error.summary.trim_end()
}
