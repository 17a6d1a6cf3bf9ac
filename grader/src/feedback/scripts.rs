//! Explains an error raised by a line of the test script, not by the student's code.

use pegboard_sandbox::Exception;

use super::errors::names::is_near;
use super::errors::{self, calls, nones, quoted_after};
use super::messages;
use crate::code;
use crate::grading::{Runner, TestRun};
use crate::report::Explanation;
use crate::submission::Submission;

/// `statement` is the script's statement that failed.
pub(super) fn explain(
    runner: &Runner,
    run: &TestRun,
    error: &Exception,
    statement: &str,
) -> Explanation {
    let (submission, text) = (runner.submission, error.text.as_str());
    let (name, part) =
        (quoted_after(text, "").unwrap_or_default(), quoted_after(text, "no attribute"));
    let guess =
        quoted_after(&error.summary, "Did you mean").filter(|it| is_near(it, part.unwrap_or(name)));
    let called = calls::function_name(text).unwrap_or_default();
    let (owns_class, owns_called, def_line) = code::with_tree(&submission.python, |tree| {
        let [class, function] = [name, called].map(|it| tree.definitions().contains(&it));
        (class, function, tree.only_function(called).map(|it| tree.line(&it.name)))
    });
    let (line, message) = match (error.kind.as_str(), part) {
        ("NameError", _) => return missing_name(runner, run, name, guess),
        ("TypeError", _) if let Some(advice) = errors::special_method(submission, error) => advice,
        ("AttributeError" | "TypeError", _) if text.contains("'NoneType'") => {
            let why = why_none(submission, statement).map(|it| format!(" {it}"));
            (None, messages::test_got_none() + &why.unwrap_or_default())
        }
        _ if let Some((line, message)) = misshapen_class(runner, error, statement) => {
            (Some(line), message)
        }
        ("AttributeError", Some(part)) => (
            None,
            match guess {
                _ if !owns_class => messages::test_got_other_kind(part, name),
                Some(guess) => messages::test_needs_other_attribute(part, name, guess),
                None => messages::test_needs_attribute(part, name),
            },
        ),
        ("TypeError", _) if owns_called && text.contains("takes no arguments") => {
            (None, messages::test_needs_init())
        }
        ("TypeError", _) if owns_called => (def_line, messages::test_call_does_not_fit(called)),
        ("FileNotFoundError", _) => (None, messages::test_needs_file(name)),
        (kind, _) => (None, messages::test_line_failed(kind)),
    };
    Explanation {
        traceback: Some(error.summary.trim_end().into()),
        ..submission.blame(line, message)
    }
}

/// Explains `def` written for `class`, a method outside its class, or a method hidden by an attribute.
fn misshapen_class(runner: &Runner, error: &Exception, statement: &str) -> Option<(u32, String)> {
    let text = error.text.as_str();
    code::with_tree(&runner.submission.python, |tree| {
        if let Some(part) = quoted_after(text, "no attribute") {
            let class = quoted_after(text, "").filter(|it| tree.definitions().contains(it))?;
            let method = tree.only_function(part).filter(|it| it.parameters.includes("self"))?;
            let at = tree.statement_at(tree.line(&method.name))?;
            let is_inside = tree.parent(at).is_some_and(|it| it.node.is_class_def_stmt());
            let line = tree.line(&method.name);
            return (!is_inside).then(|| (line, messages::method_outside_class(part, line, class)));
        }
        if text.ends_with("is not callable") {
            let kept = tree.expressions.iter().filter(|it| !it.is_read());
            let hiding = kept.filter_map(|it| it.node.as_attribute_expr()).find(|it| {
                tree.only_function(&it.attr).is_some()
                    && statement.contains(&format!(".{}(", it.attr))
            })?;
            let line = tree.line(hiding);
            return Some((line, messages::method_hidden(&hiding.attr, line)));
        }
        let name = &tree.only_function(calls::function_name(text)?)?.name;
        let reference = code::parse(runner.exercise.reference_source()?)?;
        let mut classes = reference.body.iter().filter_map(|it| it.as_class_def_stmt());
        classes
            .any(|it| it.name.id == name.id)
            .then(|| (tree.line(name), messages::test_needs_class(name)))
    })
}

/// Explains why a test's statement can get `None`, if it calls exactly one of the student's functions.
pub(super) fn why_none(submission: &Submission, statement: &str) -> Option<String> {
    code::with_tree(&submission.python, |own| {
        code::with_tree(statement, |test| {
            let is_own = |it: &&code::Expression| {
                let called = code::called_name(it.node);
                called.is_some_and(|it| own.only_function(it).is_some())
            };
            let mut calls = test.expressions.iter().filter(is_own);
            nones::why_none(own, calls.next().filter(|_| calls.next().is_none())?.node)
        })
    })
}

/// Explains a name that the script needs. If a top-level error came before its definition, explains that error instead.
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
