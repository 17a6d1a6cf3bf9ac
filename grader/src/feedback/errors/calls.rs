//! Explains a call that could not be made.

use pegboard_sandbox::{Exception, Operand};

use super::messages;
use super::site::{Advice, Site, class, is_literal, is_number, value_of};
use crate::code::{Tree, can_reach_end, is_builtin, name};
use crate::feedback::contrast::inline;

pub(super) fn explain(site: &Site) -> Option<String> {
    if site.says("not callable") {
        return Some(not_callable(site).unwrap_or_else(messages::not_a_function));
    }
    let called = function_name(&site.error.text)?;
    if let Some(keyword) = super::quoted_after(&site.error.text, "unexpected keyword argument") {
        return Some(messages::no_such_parameter(called, keyword));
    }
    let own = site.tree.only_function(called).filter(|_| site.says("positional argument"));
    let function = site.operands("call").first().or(site.operands("method").first());
    Some(match own {
        _ if site.says("takes no arguments") && site.tree.defines(called) => {
            messages::class_needs_init(called)
        }
        Some(it) if site.says(" missing ") => {
            messages::too_few_for_own(called, site.tree.line(&it.name))
        }
        Some(it) => messages::too_many_for_own(called, site.tree.line(&it.name)),
        None => match function?.code.rsplit('.').next()? {
            "input" => messages::input_takes_one(),
            written if written == called && called != "write" => {
                messages::wrong_number_of_values(called)
            }
            _ => return None,
        },
    })
}

/// The function's name, if the error says that it was given the wrong arguments.
pub(in crate::feedback) fn function_name(text: &str) -> Option<&str> {
    let (start, rest) = text.split_once(' ')?;
    let counts = ["takes ", "missing ", "expected ", "got "].iter().any(|it| rest.starts_with(it));
    start.trim_end_matches("()").rsplit('.').next().filter(|_| counts && rest.contains("argument"))
}

fn not_callable(site: &Site) -> Option<String> {
    let (function, given): (&Operand, _) = match (site.operands("call"), site.operands("method")) {
        ([function, given @ ..], _) | (_, [function, _, given @ ..]) => (function, given),
        _ => return None,
    };
    let code = &function.code;
    let advice = match (class(function), given) {
        ("module", _) => return Some(messages::module_is_called(code)),
        _ if is_builtin(code) => messages::builtin_reused(code),
        _ if site.tree.only_function(code.rsplit('.').next()?).is_some() => {
            messages::own_function_reused(code)
        }
        (_, []) => messages::needs_no_brackets(),
        (class, [only]) if is_number(class) && !matches!(self::class(only), "str" | "list") => {
            messages::implied_times()
        }
        ("list" | "tuple" | "dict" | "str", [only])
            if !is_literal(function) && !only.code.is_empty() =>
        {
            messages::round_for_square()
        }
        _ => messages::followed_by_brackets(),
    };
    Some(format!("{} {advice}", value_of(function)?))
}

/// Explains a class used in place of an object: `t = turtle.Turtle`, and then `t.forward(5)`.
pub(super) fn class_for_object(site: &Site) -> Option<Advice> {
    let tree = site.tree;
    // The class may be in the given code. Python then names it: "Animal.feed() missing 1 required…".
    if let Some((called, _)) =
        site.error.text.split_once("() missing").filter(|_| site.says("'self'"))
        && let Some((class, _)) = called.split_once('.')
        && site.expressions().any(|it| tree.text(it.node) == called)
    {
        return Some((None, messages::method_of_class(class)));
    }
    let owner = site.owner().filter(|it| class(it) == "type")?;
    let given = tree.statements.iter().filter_map(|it| it.node.as_assign_stmt()).rfind(|it| {
        it.targets.iter().any(|it| tree.text(it) == owner.code)
            && (name(&it.value).is_some() || it.value.is_attribute_expr())
    });
    let (line, class) = (tree.line(given?), inline(tree.text(&*given?.value)));
    Some((Some(line), messages::class_without_brackets(line, &owner.code, class)))
}

/// Explains a special method, such as `__str__`, that returned the wrong type.
pub(in crate::feedback) fn special_method(tree: &Tree, error: &Exception) -> Option<Advice> {
    let (start, rest) = error.text.split_once(' ')?;
    let has_no_length = || tree.only_function("__len__").is_some_and(|it| can_reach_end(&it.body));
    let method = match start.trim_end_matches("()") {
        "iter" if rest.starts_with("returned non-iterator") => "__iter__",
        "'NoneType'" if rest.ends_with("as an integer") && has_no_length() => "__len__",
        method if method.starts_with("__") && rest.contains("return") => method,
        _ => return None,
    };
    // `str` falls back on `__repr__`, and Python still blames `__str__`.
    let method = if method == "__str__" && !tree.defines(method) { "__repr__" } else { method };
    let line = tree.only_function(method).map(|it| tree.line(&it.name));
    let message = match method {
        _ if !tree.defines(method) => return None,
        "__str__" | "__repr__" if rest.contains("NoneType") => messages::must_return_text(method),
        "__str__" | "__repr__" if rest.contains("tuple") => messages::returns_several(method),
        "__str__" | "__repr__" => messages::returns_no_text(method),
        "__len__" => messages::must_return_length(),
        "__init__" => messages::init_returns(),
        _ => messages::returns_wrong_kind(method),
    };
    Some((line, message))
}
