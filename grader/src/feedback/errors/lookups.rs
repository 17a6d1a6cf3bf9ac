//! Explains a missing index, key or attribute.

use pegboard_sandbox::Operand;
use ruff_python_ast::Stmt;

use super::site::{Site, class, is_function};
use super::{messages, quoted_after, suggestion};
use crate::code::name;
use crate::feedback::contrast::inline;
use crate::sentence::joined;

pub(super) fn index(site: &Site) -> String {
    if site.says("from empty") || site.says("from an empty") {
        return site.with_values(messages::takes_from_empty());
    }
    if site.says("pop index") {
        return site.with_values(messages::pop_takes_a_position());
    }
    let in_general = || site.with_values(messages::no_such_index());
    let [list, index] = site.operands("subscript") else { return in_general() };
    let Some(sentence) = no_such_index(list, index) else { return in_general() };
    let is_next_place = list.length == Some(0) && index.value.as_deref() == Some("0");
    let cause = item_for_place(site)
        .or_else(|| (is_next_place && site.says("assignment")).then(messages::append_to_grow));
    joined(sentence, cause)
}

fn no_such_index(list: &Operand, index: &Operand) -> Option<String> {
    let (length, code) = (list.length?, inline(&list.code));
    let place = index.value.as_ref().and_then(|it| it.parse::<i128>().ok());
    // An index that is in range is not the one that failed. It was read from an outer variable that has the same name
    // as a comprehension's.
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

/// Explains an item used as an index: `for mark in marks`, and then `marks[mark]`.
pub(super) fn item_for_place(site: &Site) -> Option<String> {
    let (tree, [list, index]) = (site.tree, site.operands("subscript")) else { return None };
    let heading = tree.around(site.statement()?).find(|it| {
        matches!(it.node, Stmt::For(it) if tree.text(&*it.iter) == list.code && name(&it.target) == Some(&index.code))
    })?;
    Some(messages::item_for_place(tree.line(heading.node), &index.code, inline(&list.code)))
}

pub(super) fn key(site: &Site) -> String {
    let key = inline(&site.error.text);
    let holder = site.operands("subscript").first().or(site.owner());
    match holder.map(|it| (inline(&it.code), class(it), it.keys.as_deref())) {
        _ if site.says("from an empty set") || site.says("dictionary is empty") => {
            site.with_values(messages::takes_from_empty())
        }
        Some((code, _, Some(""))) => messages::no_keys(key, code),
        Some((code, _, Some(keys))) => messages::has_other_keys(key, code, inline(keys)),
        Some((code, "set", _)) => site.with(messages::not_in_set(key, code), holder),
        _ => messages::no_such_key(key),
    }
}

pub(super) fn attribute(site: &Site) -> String {
    match quoted_after(&site.error.text, "has no attribute") {
        // An attribute that is not in the student's source comes from a library, so it is not named.
        Some(part) if site.tree.source.contains(&format!(".{part}")) => {
            no_such_attribute(site, part)
        }
        _ => site.with_values(messages::wrong_values()),
    }
}

fn no_such_attribute(site: &Site, part: &str) -> String {
    let (tree, class) = (site.tree, site.quoted());
    let mut set = tree.targets().filter(|it| !it.statement.node.is_aug_assign_stmt());
    let is_own = tree.defines(class) && site.says(" object ");
    let set = set.find(|it| it.node.as_attribute_expr().is_some_and(|it| it.attr == *part));
    let advice = match (class, part) {
        _ if is_function(class) => None,
        ("list", "add" | "push") => Some(messages::adds_otherwise("append")),
        ("set", "append" | "push") => Some(messages::adds_otherwise("add")),
        ("list" | "str" | "tuple" | "dict" | "set", "len" | "length" | "size") => {
            Some(messages::length_is_len())
        }
        ("list", "join") => Some(messages::join_other_way()),
        ("list", "find") => Some(messages::find_is_for_text()),
        ("str", "append") => Some(messages::text_grows_by_plus()),
        _ if is_own && let Some(it) = set => Some(messages::attribute_not_set(tree.line(it.node))),
        _ => suggestion(site.error, part).map(messages::did_you_mean),
    };
    joined(site.with(messages::no_such_attribute(part), site.owner()), advice)
}
