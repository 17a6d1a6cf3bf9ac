//! Says what went wrong in a case that may not be shown. A student's code chooses an exception's
//! text and its class's name, and could put the case in either. So neither is passed on.

use pegboard_sandbox::{End, Exception};

use super::{errors, limits, messages};
use crate::code::{has_word, words};
use crate::grading::{Runner, TestResult};
use crate::report::{Explanation, Verdict};

/// Built-in exceptions that can be explained without their message. Those in `NAMED` are only named.
const EXPLAINED: &str =
    "ZeroDivisionError IndexError RecursionError TypeError AttributeError EOFError";
const NAMED: &str = "ValueError KeyError NameError UnboundLocalError OverflowError StopIteration \
    AssertionError RuntimeError FileNotFoundError ModuleNotFoundError SystemExit \
    NotImplementedError";

pub(super) fn explain(runner: &Runner, result: &TestResult, has_other_files: bool) -> Explanation {
    let submission = runner.submission;
    let mut explanation = match (&result.call.end, result.verdict()) {
        (End::Returned(_), _) if has_other_files => {
            return Explanation::plain(messages::hidden_wrong_answer_on_other_files());
        }
        (End::Returned(_), _) => return Explanation::plain(messages::hidden_wrong_answer()),
        (End::Raised(error), Verdict::OutOfMemory) => {
            submission.blame(errors::line_of(submission, error), messages::out_of_memory())
        }
        (End::Raised(error), _) => return raised(runner, error),
        (End::Stopped(stop), _) => limits::stopped(submission, stop).1,
    };
    explanation.message = format!("{} {}", explanation.message, messages::in_hidden_test());
    explanation
}

fn raised(runner: &Runner, error: &Exception) -> Explanation {
    let Runner { exercise, submission, .. } = *runner;
    let line = errors::line_of(submission, error);
    // An undefined name is shown only if the student can already see it, on their line or in the task.
    let readable = match line.and_then(|line| submission.line(line)) {
        Some(own) => vec![own],
        None => vec![exercise.statement(), exercise.starter()],
    };
    let mut words = readable.into_iter().flat_map(words);
    let name = errors::quoted_after(&error.text, "")
        .filter(|_| ["NameError", "UnboundLocalError"].contains(&error.kind.as_str()))
        .filter(|name| words.any(|word| word == *name));

    let advice = match (line, name) {
        (None, Some(name)) => messages::test_needs_name(name),
        (Some(_), _) if name.is_some() || has_word(EXPLAINED, &error.kind) => {
            let text = name.map(|name| format!("'{name}'")).unwrap_or_default();
            let bare = Exception { text, summary: String::new(), operation: None, ..error.clone() };
            errors::in_words(submission, &bare).message
        }
        _ => messages::think_of_unusual_cases(),
    };
    let kind = EXPLAINED.split(' ').chain(NAMED.split(' ')).find(|kind| *kind == error.kind);
    let what = match (kind, line.filter(|_| !submission.is_blocks())) {
        (Some(kind), Some(line)) => messages::hidden_error_on_line(line, kind),
        (Some(kind), None) if !submission.is_blocks() => messages::hidden_error(kind),
        _ => messages::hidden_other_error(),
    };
    submission.blame(line, format!("{what} {advice}"))
}
