//! Explains a `TypeError` by the types of the values.

use ruff_python_ast::{Expr, Stmt};

use super::site::{Site, class, is_function, is_number};
use super::{calls, lookups, messages};
use crate::code::{Expression, name};
use crate::sentence::joined;

pub(super) fn explain(site: &Site) -> String {
    calls::explain(site).unwrap_or_else(|| {
        let sentence = operator(site).or_else(|| operation(site));
        site.with_values(sentence.unwrap_or_else(messages::wrong_values))
    })
}

/// The operator that failed, and the types of its two operands.
pub(super) fn sign_and_types(text: &str) -> Option<(&str, &str, &str)> {
    let quoted: Vec<_> = text.split(['\'', '"']).skip(1).step_by(2).collect();
    let after = |start: &str| text.strip_prefix(start)?.split([' ', ':']).next();
    Some(match quoted[..] {
        [left, right] if let Some(sign) = after("unsupported operand type(s) for ") => {
            (sign, left, right)
        }
        [sign, left, right] if text.contains(" not supported between ") => (sign, left, right),
        [right] if let Some(left) = after("can only concatenate ") => ("+", left, right),
        _ => return None,
    })
}

fn operator(site: &Site) -> Option<String> {
    let (sign, left, right) = match site.operands("operator") {
        [left, right] if site.says("can't multiply sequence") => ("*", class(left), class(right)),
        [left, right] if site.says("during string formatting") => ("%", class(left), class(right)),
        _ => sign_and_types(&site.error.text)?,
    };
    Some(match (sign.trim_end_matches('='), left, right) {
        ("^", ..) if is_number(left) && is_number(right) => messages::caret_for_power(),
        ("%", "str", _) if site.values()[0].code.starts_with(['"', '\'']) => return None,
        ("+", "str", "int") if site.values().get(1).is_some_and(|it| it.code.contains("ord(")) => {
            messages::code_needs_chr()
        }
        ("-" | "/" | "//" | "**", "str", other) | ("-" | "/" | "//" | "**", other, "str")
            if is_number(other) && !site.values().is_empty() && !has_digits(site) =>
        {
            messages::sign_needs_numbers(sign)
        }
        (_, "str", other) | (_, other, "str") if is_number(other) => messages::text_and_number(),
        ("*", "str", "str") if !has_digits(site) => messages::text_times_text(),
        ("-" | "*" | "/" | "//" | "%" | "**", "str", "str") if has_digits(site) => {
            messages::sums_with_text(sign)
        }
        ("+", "list", other) if is_number(other) || other == "str" => messages::list_plus_item(),
        ("&" | "|" | "<<" | ">>", "float", "int") | ("&" | "|" | "<<" | ">>", "int", "float") => {
            needs_whole_number(site, messages::float_for_integer())
        }
        _ => messages::sign_does_not_fit(sign),
    })
}

fn operation(site: &Site) -> Option<String> {
    let (has, class) = (|words| site.says(words), site.quoted());
    Some(match class {
        "str" if has("item assignment") || has("item deletion") => messages::text_is_fixed(),
        "tuple" if has("item assignment") || has("item deletion") => messages::tuple_is_fixed(),
        _ if has("not subscriptable") && (is_function(class) || has("type '")) => {
            messages::square_for_round()
        }
        _ if has("not subscriptable") => messages::has_no_places(),
        "int" if has("not iterable") && !site.operands("loop").is_empty() => {
            messages::loop_needs_range()
        }
        _ if has("not iterable") || has("non-iterable") || has("can only join") => {
            messages::needs_items()
        }
        _ if has("has no len()") => messages::has_no_length(),
        _ if has("indices must be integers") => match lookups::item_for_place(site) {
            Some(sentence) => sentence,
            None if has("float") => needs_whole_number(site, messages::float_index()),
            None => messages::index_is_no_number(),
        },
        "float" if has("as an integer") => needs_whole_number(site, messages::float_for_integer()),
        _ if has("as an integer") && is_range_of_items(site) => messages::range_of_items(),
        _ if has_digits(site)
            && (has("as an integer") || has("real number") || has("__round__")) =>
        {
            messages::text_for_number()
        }
        _ if has("write() argument") || has("write() takes") => messages::write_needs_text(),
        _ if has("expected str instance") => messages::join_needs_text(),
        _ if has("unhashable type") => messages::key_can_change(),
        _ if has("requires string as left operand") => messages::in_text_needs_text(),
        _ => return None,
    })
}

/// Whether some operands are strings, and all of those strings could be read as numbers.
fn has_digits(site: &Site) -> bool {
    let mut texts = site.values().iter().filter(|it| class(it) == "str").peekable();
    let is_number = |value: &String| value.trim_matches('\'').trim().parse::<f64>().is_ok();
    texts.peek().is_some() && texts.all(|it| it.value.as_ref().is_some_and(is_number))
}

fn is_range_of_items(site: &Site) -> bool {
    site.operands("call").first().is_some_and(|it| it.code == "range")
        && site.values().iter().any(|it| it.length.is_some())
        && !has_digits(site)
}

/// Adds where the float may have come from: a `/` on this line, or in an assignment to one of its variables.
fn needs_whole_number(site: &Site, sentence: String) -> String {
    let tree = site.tree;
    let floats: Vec<_> = site.values().iter().filter(|it| class(it) == "float").collect();
    let is_float = |code: &str| floats.iter().any(|it| it.code == code);
    let mut assigned = tree.targets().filter(|it| name(it.node).is_some_and(is_float));
    let divides = |node: &Expr| matches!(node, Expr::BinOp(it) if it.op.is_div());
    let here = site.expressions().find(|it| {
        divides(it.node) && floats.iter().any(|float| float.code.contains(tree.text(it.node)))
    });
    let is_a_quotient = |it: &&Expression| match it.statement.node {
        Stmt::AugAssign(it) => it.op.is_div(),
        Stmt::Assign(it) => divides(&it.value),
        _ => false,
    };
    let division = here.or_else(|| assigned.find(is_a_quotient).copied());
    joined(sentence, division.map(|it| messages::slash_makes_points(tree.line(it.node))))
}
