//! Explains an error in a script's own line, outside any of the student's.

use pegboard_sandbox::Exception;

use super::errors::{self, quoted_after};
use super::messages;
use crate::grading::{Runner, TestRun};
use crate::report::Explanation;

pub(super) fn explain(runner: &Runner, run: &TestRun, error: &Exception) -> Explanation {
    let text = error.text.as_str();
    let name = quoted_after(text, "").unwrap_or_default();
    let guess = quoted_after(&error.summary, "Did you mean");
    let message = match (error.kind.as_str(), quoted_after(text, "no attribute")) {
        ("NameError", _) => return missing_name(runner, run, name, guess),
        ("AttributeError" | "TypeError", _) if text.contains("'NoneType'") => {
            messages::test_got_none()
        }
        ("AttributeError", Some(part)) => match guess {
            Some(guess) => messages::test_needs_other_attribute(part, name, guess),
            None => messages::test_needs_attribute(part, name),
        },
        ("TypeError", _) if text.contains("takes no arguments") => messages::test_needs_init(),
        ("TypeError", _) if text.contains(" argument") => messages::test_call_does_not_fit(),
        ("FileNotFoundError", _) => messages::test_needs_file(name),
        (kind, _) => messages::test_line_failed(kind),
    };
    Explanation { traceback: Some(error.summary.trim_end().into()), ..Explanation::plain(message) }
}

/// If the top level stopped before it got to the name, that error is the one to mend.
fn missing_name(runner: &Runner, run: &TestRun, name: &str, guess: Option<&str>) -> Explanation {
    let submission = runner.submission;
    match (&run.top_level_error, guess) {
        (Some(error), _) if submission.python.contains(name) && error.kind == "EOFError" => {
            submission
                .blame(errors::line_of(submission, error), messages::asked_before_function(name))
        }
        (Some(error), _) if submission.python.contains(name) => errors::raised(submission, error).1,
        (_, Some(guess)) => Explanation::plain(messages::test_needs_other_name(name, guess)),
        (_, None) => Explanation::plain(messages::test_needs_name(name)),
    }
}
