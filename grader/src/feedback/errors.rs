//! Puts an exception or a limit into plain words.

use std::fmt::Write;

use super::{pasted, say, syntax};
use crate::sandbox::{Exception, Reason, Stop};
use crate::submission::Submission;
use crate::{Explanation, Verdict};

/// How many different frames of a traceback are shown, from its end.
const FRAMES_SHOWN: usize = 6;

pub(crate) fn verdict_of_exception(error: &Exception) -> Verdict {
    // Past 2³¹ items, Python refuses before it tries. A desktop would try, and run out of memory.
    let too_many = ["index-sized integer", "too long", "too many digits"];
    let too_many = error.kind == "OverflowError" && too_many.iter().any(|w| error.text.contains(w));
    if too_many || error.kind == "MemoryError" {
        Verdict::OutOfMemory
    } else {
        Verdict::RuntimeError
    }
}

pub(crate) fn verdict_of_stop(stop: &Stop) -> Verdict {
    match stop.reason {
        Reason::Fuel | Reason::TotalFuel => Verdict::TooSlow,
        Reason::Memory => Verdict::OutOfMemory,
        Reason::Output => Verdict::TooMuchOutput,
        _ => Verdict::RuntimeError,
    }
}

/// Source that does not compile.
pub(crate) fn unreadable(submission: &Submission, error: &Exception) -> (Verdict, Explanation) {
    let line = error.frames.first().map(|place| place.line);
    let mut explanation = syntax::explain(submission, line, error);
    explanation.traceback = (!submission.is_blocks()).then(|| error.last_words.trim_end().into());
    (Verdict::SyntaxError, explanation)
}

pub(crate) fn raised(submission: &Submission, error: &Exception) -> (Verdict, Explanation) {
    let line = error.frames.iter().map(|place| place.line).rfind(|&line| submission.owns(line));
    let verdict = verdict_of_exception(error);
    let pasted = line.filter(|_| error.kind == "NameError");
    let mut explanation = match pasted.and_then(|line| pasted::explain(submission, line..=line)) {
        Some(explanation) => explanation,
        None if verdict == Verdict::OutOfMemory => submission.blame(line, say::out_of_memory()),
        None if submission.is_blocks() => submission.blame(line, in_blocks(error)),
        None => submission.blame(line, in_python(error)),
    };
    explanation.traceback = (!submission.is_blocks()).then(|| traceback(submission, error));
    (verdict, explanation)
}

pub(crate) fn stopped(submission: &Submission, stop: &Stop) -> (Verdict, Explanation) {
    let verdict = verdict_of_stop(stop);
    let line = stop.line.filter(|&line| submission.line(line).is_some());
    let in_loop = line.and_then(|line| enclosing_loop(submission, line));
    let (line, message) = match (verdict, &stop.reason, in_loop, line) {
        (Verdict::TooSlow, _, Some(_), _) if submission.is_blocks() => {
            (in_loop, say::slow_loop_block())
        }
        (Verdict::TooSlow, _, Some(start), _) => (in_loop, say::slow_loop(start)),
        (Verdict::TooSlow, _, None, Some(at)) if !submission.is_blocks() => {
            (line, say::slow_line(at))
        }
        (Verdict::TooSlow, ..) => (line, say::too_slow()),
        (Verdict::OutOfMemory, ..) => (line, say::out_of_memory()),
        (Verdict::TooMuchOutput, ..) => (in_loop.or(line), say::too_much_output()),
        (_, Reason::Stack, ..) => (line, say::too_deep()),
        (_, Reason::Unavailable, ..) => (line, say::unavailable()),
        _ => (line, say::crashed()),
    };
    (verdict, submission.blame(line, message))
}

/// The first line of the innermost loop around a line, within its function.
fn enclosing_loop(submission: &Submission, line: u32) -> Option<u32> {
    let lines: Vec<_> = submission.python.split('\n').take(line as usize).collect();
    let mut depth = usize::MAX;
    for (index, text) in lines.iter().enumerate().rev() {
        let code = text.trim_start();
        let indent = text.len() - code.len();
        if code.is_empty() || code.starts_with('#') || indent >= depth {
            continue;
        }
        match code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next() {
            Some("while" | "for") => return Some(index as u32 + 1),
            Some("def") => return None,
            _ => depth = indent,
        }
    }
    None
}

/// The text between the first pair of single quotes after `mark`.
fn quoted_after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.split_once(mark)?.1.split('\'').nth(1)
}

fn in_python(error: &Exception) -> String {
    let text = error.text.as_str();
    let has = |words: &str| text.contains(words);
    let name = quoted_after(text, "").unwrap_or_default();
    let guess = quoted_after(&error.last_words, "Did you mean");
    match (error.kind.as_str(), guess) {
        ("NameError", _) if error.last_words.contains("forget to import") => {
            say::forgot_import(name)
        }
        ("NameError", _) if name.len() == 1 && has_capitals(name) => say::name_needs_quotes(name),
        ("NameError", Some(guess)) => say::misspelt_name(name, guess),
        ("NameError", None) => say::unknown_name(name),
        ("UnboundLocalError", _) => say::no_value_yet(name),
        ("RecursionError", _) => say::endless_recursion(),
        ("ZeroDivisionError", _) => say::divided_by_zero(),
        ("IndexError", _) if has("pop from empty") => say::pop_from_empty(),
        ("IndexError", _) => say::no_such_index(),
        ("KeyError", _) => say::no_such_key(text),
        ("AttributeError" | "TypeError", _) if has("NoneType") => say::used_none(),
        ("AttributeError" | "ImportError", Some(guess)) => say::misspelt_part(guess),
        ("AttributeError", None) => say::unknown_attribute(),
        ("ModuleNotFoundError", _) => say::no_such_module(name),
        ("TypeError", _) if has("indices must be integers") && has("float") => say::float_index(),
        ("TypeError", _)
            if has("'float'")
                && (has("as an integer") || has("unsupported operand"))
                && !has("'str'") =>
        {
            say::float_for_integer()
        }
        ("TypeError", _) if has("not callable") => say::not_callable(),
        ("TypeError", _) if has("positional argument") => say::wrong_arguments(),
        ("TypeError", _) if mixes_text_and_numbers(text) => say::text_and_number(),
        ("TypeError", _) => say::wrong_type(),
        ("ValueError", _) if is_not_a_number(text) => say::not_a_number(name),
        ("ValueError", _) if has("4300 digits") => say::too_many_digits(),
        ("OverflowError", _) if has("C ssize_t") || has("C long") || has("C int") => {
            say::over_32_bits()
        }
        ("OverflowError", _) => say::too_big_for_float(),
        ("EOFError", _) => say::nobody_to_ask(),
        ("SystemExit", _) => say::exited(),
        ("AssertionError", _) => say::assertion_failed(),
        ("OSError" | "FileNotFoundError" | "PermissionError", _) => say::unavailable(),
        (kind, _) => say::other_error(kind),
    }
}

fn in_blocks(error: &Exception) -> String {
    let text = error.text.as_str();
    match error.kind.as_str() {
        "NameError" => say::block_variable_not_set(),
        "ZeroDivisionError" => say::divided_by_zero(),
        "EOFError" => say::block_asks_again(),
        "ValueError" if is_not_a_number(text) => {
            say::not_a_number(quoted_after(text, "").unwrap_or_default())
        }
        "ValueError" if text.contains("4300 digits") => say::too_many_digits(),
        "TypeError" if mixes_text_and_numbers(text) => say::block_text_and_number(),
        "OverflowError" => say::block_number_too_big(),
        _ => say::block_failed(),
    }
}

fn has_capitals(name: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_uppercase())
}

fn mixes_text_and_numbers(text: &str) -> bool {
    ["'str'", "concatenate str", "string formatting"].iter().any(|words| text.contains(words))
}

fn is_not_a_number(text: &str) -> bool {
    text.to_lowercase().starts_with("invalid literal") || text.starts_with("could not convert")
}

/// Python's report, written here so that a thousand frames of recursion cost nothing.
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
    report + error.last_words.trim_end()
}
