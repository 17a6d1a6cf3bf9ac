//! Says what went wrong in a case that may not be shown. A student's code chooses an exception's
//! text and its class's name, and could put the case in either. So neither is passed on.

use pegboard_sandbox::{End, Exception};

use super::{errors, messages, scripts};
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{Explanation, Verdict};

/// Python's own exceptions. The first have an explanation that needs nothing of their text.
const EXPLAINED: [&str; 6] = [
    "ZeroDivisionError",
    "IndexError",
    "RecursionError",
    "TypeError",
    "AttributeError",
    "EOFError",
];
const NAMED: [&str; 12] = [
    "ValueError",
    "KeyError",
    "NameError",
    "UnboundLocalError",
    "OverflowError",
    "StopIteration",
    "AssertionError",
    "RuntimeError",
    "FileNotFoundError",
    "ModuleNotFoundError",
    "SystemExit",
    "NotImplementedError",
];

pub(super) fn explain(runner: &Runner, run: &TestRun, result: &TestResult) -> Explanation {
    let mut explanation = match &result.call.end {
        End::Returned(_) => return Explanation::plain(messages::hidden_wrong_answer()),
        End::Raised(error) => return raised(runner, run, error, result.verdict()),
        End::Stopped(stop) => errors::stopped(runner.submission, stop).1,
    };
    explanation.message = format!("{} {}", explanation.message, messages::in_hidden_test());
    explanation
}

fn raised(runner: &Runner, run: &TestRun, error: &Exception, verdict: Verdict) -> Explanation {
    let Runner { exercise, submission, .. } = *runner;
    let line = errors::line_of(submission, error);
    let blank = |text: String| Exception {
        text,
        summary: String::new(),
        frames: Vec::new(),
        ..error.clone()
    };
    let name = errors::quoted_after(&error.text, "").unwrap_or_default();
    let has_name = |text: &str| {
        !name.is_empty()
            && text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
    };
    let is_unknown_name = ["NameError", "UnboundLocalError"].contains(&error.kind.as_str());

    if is_unknown_name
        && line.is_none()
        && [exercise.statement(), exercise.starter()].into_iter().any(has_name)
    {
        return scripts::missing_name(runner, run, name, None);
    }
    let kind = EXPLAINED.iter().chain(&NAMED).find(|kind| **kind == error.kind);
    let what = match (kind, line.filter(|_| !submission.is_blocks())) {
        _ if verdict == Verdict::OutOfMemory => {
            format!("{} {}", messages::out_of_memory(), messages::in_hidden_test())
        }
        (Some(kind), Some(line)) => messages::hidden_error_on_line(line, kind),
        (Some(kind), None) if !submission.is_blocks() => messages::hidden_error(kind),
        _ => messages::hidden_other_error(),
    };
    let is_on_the_line = line.and_then(|line| submission.line(line)).is_some_and(has_name);
    let advice = match line {
        Some(_) if EXPLAINED.contains(&error.kind.as_str()) => {
            errors::in_words(submission, &blank(String::new()))
        }
        Some(_) if is_unknown_name && is_on_the_line => {
            errors::in_words(submission, &blank(format!("'{name}'")))
        }
        _ => messages::think_of_unusual_cases(),
    };
    submission.blame(line, format!("{what} {advice}"))
}
