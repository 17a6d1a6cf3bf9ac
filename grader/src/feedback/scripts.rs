//! Explains an error raised by a line of the test script, not by the student's code.

use pegboard_sandbox::Exception;

use super::errors::{self, calls, nones, quoted, quoted_after, suggestion};
use super::messages;
use super::syntax::Cause;
use crate::code::{self, Tree};
use crate::grading::{Runner, TestRun};
use crate::report::Explanation;
use crate::sentence::joined;

/// `statement` is the script's statement that failed.
pub(super) fn explain(
    runner: &Runner,
    run: &TestRun,
    error: &Exception,
    statement: &str,
) -> Explanation {
    if error.kind == "NameError" {
        return missing_name(runner, run, error);
    }
    let explain = |tree: &Tree| cause(runner, tree, error, statement);
    let (line, message) = code::with_tree(&runner.submission.python, explain);
    let traceback = Some(error.summary.trim_end().into());
    Explanation { traceback, ..runner.submission.blame(line, message) }
}

/// The line to blame, and what is wrong.
fn cause(
    runner: &Runner,
    tree: &Tree,
    error: &Exception,
    statement: &str,
) -> (Option<u32>, String) {
    let text = error.text.as_str();
    let name = quoted(error);
    let called = calls::function_name(text).unwrap_or_default();
    let message = match (error.kind.as_str(), quoted_after(text, "no attribute")) {
        ("TypeError", _) if let Some(advice) = calls::special_method(tree, error) => return advice,
        ("AttributeError" | "TypeError", _) if text.contains("'NoneType'") => {
            joined(messages::test_got_none(), why_none(tree.source, statement))
        }
        _ if let Some((line, message)) = misshapen_class(runner, tree, text, statement) => {
            return (Some(line), message);
        }
        ("AttributeError", Some(part)) if tree.defines(name) => {
            let guess = suggestion(error, part).map(messages::is_it_called);
            let advice = guess.unwrap_or_else(|| messages::how_to_add(part));
            joined(messages::test_needs_attribute(part, name), [advice])
        }
        ("AttributeError", Some(part)) => messages::test_got_other_kind(part, name),
        ("TypeError", _) if tree.defines(called) && text.contains("takes no arguments") => {
            messages::test_needs_init()
        }
        ("TypeError", _) if tree.defines(called) => {
            let line = tree.only_function(called).map(|it| tree.line(&it.name));
            return (line, messages::test_call_does_not_fit(called));
        }
        ("FileNotFoundError", _) => messages::test_needs_file(name),
        (kind, _) => messages::test_line_failed(kind),
    };
    (None, message)
}

/// Explains `def` written for `class`, a method outside its class, or a method hidden by an attribute.
fn misshapen_class(runner: &Runner, tree: &Tree, text: &str, statement: &str) -> Option<Cause> {
    if let Some(part) = quoted_after(text, "no attribute") {
        let class = quoted_after(text, "").filter(|it| tree.defines(it))?;
        let method = tree.only_function(part).filter(|it| it.parameters.includes("self"))?;
        let line = tree.line(&method.name);
        let is_inside = tree.is_member(tree.statement_at(line)?);
        return (!is_inside).then(|| (line, messages::method_outside_class(part, line, class)));
    }
    if text.ends_with("is not callable") {
        let hiding = tree.targets().filter_map(|it| it.node.as_attribute_expr()).find(|it| {
            tree.only_function(&it.attr).is_some() && statement.contains(&format!(".{}(", it.attr))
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
}

/// Explains why a test's statement can get `None`, if it calls exactly one of the student's functions.
pub(super) fn why_none(source: &str, statement: &str) -> Option<String> {
    code::with_tree(source, |own| {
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
fn missing_name(runner: &Runner, run: &TestRun, error: &Exception) -> Explanation {
    let submission = runner.submission;
    let name = quoted(error);
    let earlier = run.top_level_error.as_ref().filter(|_| submission.python.contains(name));
    match earlier {
        Some(error) if error.kind == "EOFError" => {
            let line = errors::line_of(submission, error);
            submission.blame(line, messages::asked_before_function(name))
        }
        Some(error) => errors::raised(submission, error).1,
        None => {
            let guess = suggestion(error, name).map(messages::is_it_called);
            Explanation::plain(joined(messages::test_needs_name(name), guess))
        }
    }
}
