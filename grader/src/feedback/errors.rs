//! Puts an exception or a limit into plain words.

use std::fmt::Write;

use pegboard_sandbox::{Exception, Reason, Stop};

use super::{loops, messages, operands, pasted, syntax};
use crate::code::is_builtin;
use crate::grading::{verdict_of_exception, verdict_of_stop};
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
            submission.blame(line, messages::out_of_memory())
        }
        None => submission.blame(line, in_words(submission, error)),
    };
    explanation.traceback = (!submission.is_blocks()).then(|| traceback(submission, error));
    (verdict, explanation)
}

/// The last of the student's own lines that an exception came through.
pub(super) fn line_of(submission: &Submission, error: &Exception) -> Option<u32> {
    error.frames.iter().map(|frame| frame.line).rfind(|&line| submission.owns(line))
}

pub(super) fn in_words(submission: &Submission, error: &Exception) -> String {
    if submission.is_blocks() {
        return in_blocks(error);
    }
    let general = in_python(error);
    operands::explain(submission, error, &general).unwrap_or(general)
}

pub(crate) fn stopped(submission: &Submission, stop: &Stop) -> (Verdict, Explanation) {
    let verdict = verdict_of_stop(stop);
    let line = stop.line().filter(|&line| submission.line(line).is_some());
    let in_loop = line.and_then(|line| loops::around(submission, line).next());
    let (line, message) = match (verdict, &stop.reason, in_loop, line) {
        (Verdict::TooSlow, _, Some(_), _) if submission.is_blocks() => {
            (in_loop, messages::slow_loop_block())
        }
        (Verdict::TooSlow, _, Some(start), _) => (in_loop, loops::explain(submission, start)),
        (Verdict::TooSlow, _, None, Some(at)) if !submission.is_blocks() => {
            (line, messages::slow_line(at))
        }
        (Verdict::TooSlow, ..) => (line, messages::too_slow()),
        (Verdict::OutOfMemory, ..) => (line, messages::out_of_memory()),
        (_, Reason::Drawing, ..) => (in_loop.or(line), messages::too_much_drawing()),
        (_, Reason::Painting, ..) => (None, messages::too_much_paint()),
        (Verdict::TooMuchOutput, ..) => (in_loop.or(line), messages::too_much_output()),
        (_, Reason::Stack, ..) => (line, messages::too_deep()),
        (_, Reason::Unavailable, ..) => (line, messages::unavailable()),
        _ => (line, messages::crashed()),
    };
    (verdict, submission.blame(line, message))
}

/// The text between the first pair of single quotes after `mark`.
pub(super) fn quoted_after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.split_once(mark)?.1.split('\'').nth(1)
}

fn in_python(error: &Exception) -> String {
    let text = error.text.as_str();
    let has = |words: &str| text.contains(words);
    let name = quoted_after(text, "").unwrap_or_default();
    let guess = quoted_after(&error.summary, "Did you mean");
    match (error.kind.as_str(), guess) {
        (kind, _) if error.is_deliberate && kind != "SystemExit" => {
            messages::raised_on_purpose(kind)
        }
        ("NameError", _) if error.summary.contains("forget to import") => {
            messages::forgot_import(name)
        }
        ("NameError", _) if name.len() == 1 && is_upper_case(name) => {
            messages::name_needs_quotes(name)
        }
        ("NameError", Some(guess)) => messages::misspelt_name(name, guess),
        ("NameError", None) => messages::unknown_name(name),
        ("UnboundLocalError", _) if is_builtin(name) => messages::builtin_reused(name),
        ("UnboundLocalError", _) => messages::no_value_yet(name),
        ("RecursionError", _) => messages::endless_recursion(),
        ("ZeroDivisionError", _) => messages::divided_by_zero(),
        ("IndexError", _) if has("pop from empty") => messages::pop_from_empty(),
        ("IndexError", _) => messages::no_such_index(),
        ("KeyError", _) => messages::no_such_key(text),
        ("AttributeError" | "TypeError", _) if has("NoneType") => messages::used_none(),
        ("AttributeError" | "ImportError", Some(guess)) => messages::misspelt_part(guess),
        ("AttributeError", None) => messages::unknown_attribute(),
        ("ModuleNotFoundError", _) => messages::no_such_module(name),
        ("TypeError", _) if has("indices must be integers") && has("float") => {
            messages::float_index()
        }
        ("TypeError", _)
            if has("'float'")
                && (has("as an integer") || has("unsupported operand"))
                && !has("'str'") =>
        {
            messages::float_for_integer()
        }
        ("TypeError", _) if has("write() argument") => messages::write_needs_text(),
        ("TypeError", _) if has("not callable") => messages::not_a_function(),
        ("TypeError", _) if has("positional argument") => messages::wrong_arguments(),
        ("TypeError", _) if mixes_text_and_numbers(text) => messages::text_and_number(),
        ("TypeError", _) => messages::wrong_type(),
        ("ValueError", _) if is_not_a_number(text) => messages::not_a_number(name),
        ("ValueError", _) if has("4300 digits") => messages::too_many_digits(),
        ("ValueError", _) if has("closed file") => messages::file_is_closed(),
        ("OverflowError", _) if has("C ssize_t") || has("C long") || has("C int") => {
            messages::over_32_bits()
        }
        ("OverflowError", _) => messages::too_big_for_float(),
        ("EOFError", _) => messages::no_more_input(),
        ("SystemExit", _) => messages::exited(),
        ("AssertionError", _) => messages::assertion_failed(),
        ("FileNotFoundError", _) => messages::no_such_file(name),
        ("UnsupportedOperation", _) if has("not writable") => messages::file_not_writable(),
        ("UnsupportedOperation", _) if has("not readable") => messages::file_not_readable(),
        ("OSError", _) if has("No space left") => messages::files_too_big(),
        ("OSError", _) if has("Other programs") => messages::no_other_programs(),
        ("OSError", _) if has("No file descriptors") => messages::too_many_open_files(),
        ("OSError", _) if has("Directory not empty") => messages::folder_not_empty(),
        ("FileExistsError", _) => messages::file_exists(name),
        ("IsADirectoryError", _) => messages::is_a_folder(name),
        ("PermissionError", _) => messages::unavailable(),
        ("ZoneInfoNotFoundError", _) => messages::no_time_zones(),
        ("TurtleGraphicsError", _) if has("bad color") => messages::turtle_color(),
        ("TurtleGraphicsError", _) if has("clicks") => messages::turtle_events(),
        ("TurtleGraphicsError", _) if has("picture files") => messages::turtle_pictures(),
        (kind, _) => messages::other_error(kind),
    }
}

fn in_blocks(error: &Exception) -> String {
    let text = error.text.as_str();
    match error.kind.as_str() {
        "NameError" => messages::block_variable_not_set(),
        "ZeroDivisionError" => messages::divided_by_zero(),
        "EOFError" => messages::block_asks_again(),
        "ValueError" if is_not_a_number(text) => {
            messages::not_a_number(quoted_after(text, "").unwrap_or_default())
        }
        "ValueError" if text.contains("4300 digits") => messages::too_many_digits(),
        "TypeError" if mixes_text_and_numbers(text) => messages::block_text_and_number(),
        "OverflowError" => messages::block_number_too_big(),
        _ => messages::block_failed(),
    }
}

fn is_upper_case(name: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_uppercase())
}

fn mixes_text_and_numbers(text: &str) -> bool {
    ["'str'", "concatenate str", "string formatting"].iter().any(|words| text.contains(words))
}

fn is_not_a_number(text: &str) -> bool {
    text.to_lowercase().starts_with("invalid literal") || text.starts_with("could not convert")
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
