//! Explains an exception by the values with which its operation failed.

use pegboard_sandbox::{Exception, Operand};
use ruff_python_ast::Expr;

use super::contrast::inline;
use super::messages;
use crate::code::{self, Sort, Statement, Tree, is_builtin, method};
use crate::submission::Submission;

/// These change a list, or the like, and give nothing back.
const IN_PLACE: [&str; 9] =
    ["append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "add", "update"];

/// `None` where the values add nothing to `general`, which is what is said without them.
pub(super) fn explain(submission: &Submission, error: &Exception, general: &str) -> Option<String> {
    let operation = error.operation.as_ref().filter(|_| !error.is_deliberate)?;
    let (text, operands) = (error.text.as_str(), &operation.operands[..]);
    let sentences = match (error.kind.as_str(), operation.kind.as_str(), operands) {
        ("IndexError", "subscript", [list, index]) => vec![no_such_index(list, index)?],
        ("KeyError", "subscript", [dictionary, _]) => {
            let (code, key) = (inline(&dictionary.code), inline(text));
            vec![match dictionary.keys.as_deref()? {
                "" => messages::no_keys(key, code),
                keys => messages::has_other_keys(key, code, inline(keys)),
            }]
        }
        ("TypeError", "call", [function, ..]) if text.contains("not callable") => {
            not_callable(function)?
        }
        ("TypeError" | "AttributeError", ..) if text.contains("NoneType") => {
            let none = operands.iter().find(|it| it.class.as_deref() == Some("NoneType"));
            let mut calls =
                operands.iter().filter(|it| it.class.is_none() && it.code.ends_with(')'));
            match (none, calls.next(), calls.next()) {
                (Some(none), ..) => was_none(submission, error, &none.code),
                (None, Some(call), None) => {
                    vec![messages::call_gave_none(inline(&call.code)), why_none(&call.code)]
                }
                _ => return None,
            }
        }
        ("TypeError", "call", _) if text.contains("positional argument") => return None,
        ("TypeError" | "ValueError" | "IndexError", "call", [_, given @ ..]) => {
            with_values(general, given)?
        }
        ("TypeError" | "AttributeError", ..) => with_values(general, operands)?,
        ("ZeroDivisionError", "operator", [_, divisor]) => {
            with_values(general, std::slice::from_ref(divisor))?
        }
        _ => return None,
    };
    Some(sentences.join(" "))
}

fn no_such_index(list: &Operand, index: &Operand) -> Option<String> {
    let (length, code) = (list.length?, inline(&list.code));
    let place = index.value.as_ref().and_then(|it| it.parse::<i128>().ok());
    // A comprehension's own variable is gone by now, and another may have its name.
    let place = place.filter(|it| !(-i128::from(length)..i128::from(length)).contains(it));
    let asked =
        format!("{code}[{}]", place.map_or_else(|| inline(&index.code), |it| it.to_string()));
    Some(match (length, list.class.as_deref()) {
        (0, _) => messages::index_in_empty(code, asked),
        (1, Some("str")) => messages::index_past_one_character(code, asked),
        (1, _) => messages::index_past_one_item(code, asked),
        (_, Some("str")) => messages::index_past_characters(code, length, asked, length - 1),
        _ => messages::index_past_items(code, length, asked, length - 1),
    })
}

fn not_callable(function: &Operand) -> Option<Vec<String>> {
    let advice = match function.class.as_deref()? {
        _ if is_builtin(&function.code) => messages::builtin_reused(&function.code),
        "int" | "float" if !function.code.contains('.') => messages::not_callable(),
        "list" | "tuple" | "dict" | "str" => messages::round_for_square(),
        _ => messages::not_a_function(),
    };
    Some(value_of(function).into_iter().chain([advice]).collect())
}

fn with_values(general: &str, operands: &[Operand]) -> Option<Vec<String>> {
    let values: Vec<_> = operands.iter().filter_map(value_of).take(3).collect();
    (!values.is_empty()).then(|| [general.to_owned()].into_iter().chain(values).collect())
}

fn value_of(operand: &Operand) -> Option<String> {
    let (code, class) = (inline(&operand.code), operand.class.as_deref()?);
    let value = inline(operand.value.as_deref()?);
    let is_literal = code.replace('"', "'") == value;
    Some(match class {
        "function" | "method" | "builtin_function_or_method" => messages::is_function(code),
        "type" | "module" => return None,
        _ if value.starts_with('<') => messages::is_object(code, class),
        "str" if is_literal => messages::literal_text(code),
        "int" | "float" if is_literal => messages::literal_number(code),
        _ if is_literal => return None,
        "str" => messages::is_text(code, value),
        "int" | "float" => messages::is_number(code, value),
        "list" => messages::is_list(code, value),
        "tuple" => messages::is_tuple(code, value),
        "dict" => messages::is_dictionary(code, value),
        _ => messages::is_value(code, value),
    })
}

fn was_none(submission: &Submission, error: &Exception, variable: &str) -> Vec<String> {
    let module = code::parse(&submission.python);
    let tree = module.as_ref().map(|module| Tree::new(&submission.python, module));
    let origin = tree.and_then(|tree| origin(&tree, variable, error));
    let origin = origin.unwrap_or_else(|| vec![messages::find_the_none()]);
    [vec![messages::variable_is_none(inline(variable))], origin].concat()
}

/// Says from which call a variable has its value, if only one can be it.
fn origin(tree: &Tree, variable: &str, error: &Exception) -> Option<Vec<String>> {
    let (frame, callers) = error.frames.split_last()?;
    let here = tree.statement_at(frame.line)?;
    let end = tree.loop_around(here).map_or(frame.line - 1, |around| tree.last_line(around.node));
    let could_be_last = |it: &&Statement| {
        variable.contains('.') || (it.scope == here.scope && tree.line(it.node) <= end)
    };
    let mut values: Vec<_> = tree
        .statements
        .iter()
        .filter(could_be_last)
        .filter_map(|it| {
            let set = it.node.as_assign_stmt()?;
            set.targets
                .iter()
                .any(|target| tree.text(target) == variable)
                .then_some((it, &*set.value))
        })
        .collect();
    if values.is_empty() && tree.parameters(here.scope).contains(&variable) {
        return Some(vec![messages::none_was_passed(callers.last()?.line)]);
    }
    // One that always runs on the way here replaces those before it.
    let is_on_the_way = |(it, _): &(&Statement, _)| {
        let mut levels = [here].into_iter().chain(tree.around(here));
        levels.any(|level| std::ptr::eq(level.block, it.block) && it.place < level.place)
    };
    values.drain(..values.iter().rposition(is_on_the_way).unwrap_or(0));
    // A list or a sum is never None, and neither is what Python's own functions make.
    values.retain(|(_, value)| match code::callee(value) {
        Some(function) => function == "print" || !is_builtin(function),
        None => tree.sort(value, here.scope) == Sort::Unknown,
    });
    let [(_, call @ Expr::Call(_))] = values[..] else { return None };
    Some(vec![
        messages::none_came_from(inline(tree.text(call)), tree.line(call)),
        why_none(tree.text(call)),
    ])
}

fn why_none(call: &str) -> String {
    let module = code::parse(call);
    let call = module.as_ref().and_then(|it| it.body.first()?.as_expr_stmt()).map(|it| &*it.value);
    match (call.and_then(method), call.and_then(code::callee)) {
        (Some((_, name)), _) if IN_PLACE.contains(&name) => messages::changes_in_place(name),
        (Some((_, "get")), _) => messages::get_gives_none(),
        (_, Some("print")) => messages::print_gives_none(),
        _ => messages::ends_without_return(),
    }
}
