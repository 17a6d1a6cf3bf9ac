//! Explains the exceptions of numbers, recursion, files and the turtle.

use ruff_python_ast::{Expr, Stmt};

use super::names::module_like;
use super::site::Site;
use super::{messages, suggestion};
use crate::code::callee;
use crate::sentence::joined;

pub(super) fn explain(site: &Site) -> String {
    let (has, name) = (|words| site.says(words), site.quoted());
    match site.error.kind.as_str() {
        "ValueError" => unsuitable_value(site),
        "RecursionError" => recursion(site).unwrap_or_else(messages::deep_recursion),
        "ZeroDivisionError" => {
            let divisor = site.operands("operator").get(1..).filter(|_| !has("power"));
            site.with(messages::divided_by_zero(), divisor.unwrap_or_default())
        }
        "OverflowError" if has("C ssize_t") || has("C long") || has("C int") => {
            messages::over_32_bits()
        }
        "OverflowError" if has("division result") => messages::too_big_after_slash(),
        "OverflowError" => messages::too_big_for_float(),
        "ModuleNotFoundError" if let Some(guess) = module_like(name) => {
            messages::misspelt_name(name, guess)
        }
        "ModuleNotFoundError" => messages::no_such_module(name),
        "ImportError" if has("cannot import name") => {
            let guess = suggestion(site.error, name).map(messages::did_you_mean);
            joined(messages::not_in_module(name), guess)
        }
        "EOFError" => messages::no_more_input(),
        "SystemExit" => messages::exited(),
        "AssertionError" => messages::assertion_failed(),
        "FileNotFoundError" => messages::no_such_file(name),
        "UnsupportedOperation" if has("not writable") => messages::file_not_writable(),
        "UnsupportedOperation" if has("not readable") => messages::file_not_readable(),
        "OSError" if has("No space left") => messages::files_too_big(),
        "OSError" if has("Other programs") => messages::no_other_programs(),
        "OSError" if has("No file descriptors") => messages::too_many_open_files(),
        "OSError" if has("Directory not empty") => messages::folder_not_empty(),
        "FileExistsError" => messages::file_exists(name),
        "IsADirectoryError" => messages::is_a_folder(name),
        "PermissionError" => crate::feedback::messages::unavailable(),
        "ZoneInfoNotFoundError" => messages::no_time_zones(),
        "TurtleGraphicsError" if has("bad color") => messages::turtle_color(),
        "TurtleGraphicsError" if has("clicks") => messages::turtle_events(),
        "TurtleGraphicsError" if has("picture files") => messages::turtle_pictures(),
        kind => messages::other_error(kind),
    }
}

pub(super) fn is_not_a_number(text: &str) -> bool {
    text.to_lowercase().starts_with("invalid literal") || text.starts_with("could not convert")
}

fn unsuitable_value(site: &Site) -> String {
    let (has, text) = (|words| site.says(words), site.quoted());
    let is_decimal = text.contains('.') && text.trim().parse::<f64>().is_ok();
    site.with_values(match is_not_a_number(&site.error.text) {
        true if let Some(function) = converts_the_question(site) => {
            return messages::converts_the_question(function);
        }
        true if site.error.text.ends_with("''") => messages::no_digits(),
        true if is_decimal && has("base 10") => messages::not_whole(text),
        true if !text.contains(|it: char| it.is_numeric()) => messages::no_number_at_all(text),
        true => messages::not_a_number(text),
        _ if has("4300 digits") => return messages::too_many_digits(),
        _ if has("closed file") => {
            return closed_file(site).unwrap_or_else(messages::file_is_closed);
        }
        _ if has("not in list") || has("not in tuple") || has("substring not found") => {
            messages::not_in_list()
        }
        _ if has("values to unpack")
            && let Some(dictionary) = looped_without_items(site) =>
        {
            return messages::loop_needs_items(dictionary);
        }
        _ if has("values to unpack") => messages::uneven_unpacking(),
        _ => messages::unsuitable_value(),
    })
}

/// The dictionary in `for key, value in prices:`, unless the program sets that name to something else.
fn looped_without_items<'a>(site: &Site<'a>) -> Option<&'a str> {
    let heading = site.statement()?.node.as_for_stmt().filter(|it| it.target.is_tuple_expr())?;
    // Python counts the items of a list or a tuple, and not those of a text, such as a key.
    let dictionary = crate::code::name(&heading.iter).filter(|_| site.says("(expected 2)"))?;
    let is_another_kind = site.tree.uses(dictionary).any(|it| {
        !it.is_read()
            && !matches!(it.statement.node.as_assign_stmt(), Some(it) if it.value.is_dict_expr())
    });
    (!is_another_kind).then_some(dictionary)
}

/// Finds a conversion of the prompt instead of the answer: the `int` in `input(int("Age? "))`.
fn converts_the_question<'a>(site: &Site<'a>) -> Option<&'a str> {
    site.expressions().filter(|it| it.parent.and_then(callee) == Some("input")).find_map(|it| {
        let question = it.node.as_call_expr()?.arguments.args.first()?.as_string_literal_expr()?;
        callee(it.node).filter(|_| question.value.to_str() == site.quoted())
    })
}

/// Explains a file that is used after its `with` block has ended.
fn closed_file(site: &Site) -> Option<String> {
    let (tree, line) = (site.tree, site.line?);
    let is_used = |file: &Expr| site.expressions().any(|it| tree.text(it.node) == tree.text(file));
    let opened = tree.statements.iter().filter_map(|it| it.node.as_with_stmt()).rfind(|it| {
        tree.line(*it) < line
            && it.items.iter().filter_map(|it| it.optional_vars.as_deref()).any(is_used)
    })?;
    (tree.last_line(opened) < line).then(|| messages::closed_by_with(tree.line(opened)))
}

/// Explains a recursive function that has no branch, and so no base case.
fn recursion(site: &Site) -> Option<String> {
    let (tree, scope) = (site.tree, site.statement()?.scope);
    let name = tree.function_name(scope)?;
    let mut own = tree.statements.iter().filter(|it| it.scope == scope);
    let can_choose = |node: &Expr| {
        matches!(node, Expr::If(_) | Expr::BoolOp(_) | Expr::ListComp(_) | Expr::Generator(_))
    };
    let decides = own.any(|it| !it.is_simple() || matches!(it.node, Stmt::Assert(_)))
        || tree.in_scope(scope).any(|it| can_choose(it.node));
    let calls_itself = tree.in_scope(scope).any(|it| callee(it.node) == Some(name));
    (calls_itself && !decides).then(|| messages::recursion_without_end(name))
}
