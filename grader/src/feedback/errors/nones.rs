//! Explains an exception caused by `None`, and where the `None` came from.

use pegboard_sandbox::Exception;
use ruff_python_ast::Expr;

use super::messages;
use super::site::{Site, class};
use crate::code::{self, Sort, Statement, Tree, is_builtin};
use crate::feedback::contrast::inline;
use crate::sentence::joined;

/// Functions and methods that change a collection in place and return `None`.
const IN_PLACE: [&str; 9] =
    ["append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "add", "update"];

pub(super) fn explain(site: &Site) -> String {
    let operands = site.error.operation.iter().flat_map(|it| &it.operands);
    let none = operands.clone().find(|it| class(it) == "NoneType");
    let mut calls = operands.filter(|it| it.class.is_none() && it.code.ends_with(')'));
    // A function that is given a list may have met the `None` inside that.
    let is_inside =
        site.says("operand") || site.says("between instances") || site.says("sequence item");
    let is_a_call =
        site.error.operation.as_ref().is_some_and(|it| matches!(&*it.kind, "call" | "method"));
    match (none, calls.next(), calls.next()) {
        (Some(none), ..) => {
            let origin = origin(site.tree, &none.code, site.error);
            joined(messages::variable_is_none(inline(&none.code)), origin)
        }
        (None, Some(call), None) if !(is_a_call && is_inside) => {
            let found = site.expressions().find(|it| site.tree.text(it.node) == call.code);
            let why = found.and_then(|it| why_none(site.tree, it.node));
            joined(messages::call_gave_none(inline(&call.code)), why)
        }
        _ => messages::used_none(),
    }
}

/// Says which call gave the variable its value, if there is only one candidate.
fn origin(tree: &Tree, variable: &str, error: &Exception) -> Option<String> {
    let (frame, callers) = error.frames.split_last()?;
    let here = tree.statement_at(frame.line)?;
    let end = tree.loop_around(here).map_or(frame.line - 1, |around| tree.last_line(around.node));
    let could_be_last = |it: &&Statement| {
        variable.contains('.') || (it.scope == here.scope && tree.line(it.node) <= end)
    };
    let assignments = tree.statements.iter().filter(could_be_last).filter_map(|it| {
        let set = it.node.as_assign_stmt()?;
        set.targets.iter().any(|target| tree.text(target) == variable).then_some((it, &*set.value))
    });
    let mut values: Vec<_> = assignments.collect();
    if values.is_empty() && tree.parameters(here.scope).contains(&variable) {
        return Some(messages::none_was_passed(callers.last()?.line));
    }
    // An assignment that always runs before this line overrides the earlier ones.
    let is_on_the_way = |(it, _): &(&Statement, _)| {
        let mut levels = [here].into_iter().chain(tree.around(here));
        levels.any(|level| std::ptr::eq(level.block, it.block) && it.place < level.place)
    };
    values.drain(..values.iter().rposition(is_on_the_way).unwrap_or(0));
    // A list or a sum is never `None`, and neither is the result of a built-in other than `print`.
    values.retain(|(_, value)| match code::callee(value) {
        Some(function) => function == "print" || !is_builtin(function),
        None => tree.sort(value, here.scope) == Sort::Unknown,
    });
    let [(_, call @ Expr::Call(_))] = values[..] else { return None };
    let came_from = messages::none_came_from(inline(tree.text(call)), tree.line(call));
    Some(joined(came_from, why_none(tree, call)))
}

/// Why a call gives `None`, where the code shows it.
pub(in crate::feedback) fn why_none(tree: &Tree, call: &Expr) -> Option<String> {
    let called = code::called_name(call)?;
    match (tree.only_function(called), called) {
        (Some(own), _) => {
            code::can_reach_end(&own.body).then(|| messages::ends_without_return(called))
        }
        (_, "get") => Some(messages::get_gives_none()),
        (_, "print") => Some(messages::print_gives_none()),
        _ => IN_PLACE.contains(&called).then(|| messages::changes_in_place(called)),
    }
}
