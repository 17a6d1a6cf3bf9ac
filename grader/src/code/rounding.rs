//! Rewrites a program so that a float which lies halfway is rounded up, or else down. Which way
//! 11.055 goes depends on its last digits, and those differ between right formulas.

use ruff_python_ast::Expr;

use super::{Expression, Tree, callee, method, read, span};

/// The source with each tie rounded down, and with each rounded up. Empty if it never rounds.
pub(crate) fn with_ties_broken(source: &str) -> Vec<String> {
    let both = |tree: &Tree| {
        if !tree.expressions.iter().any(|it| is_rounded(tree, it)) {
            return Vec::new();
        }
        let nudged = |sign: &str| {
            let one = format!("x * (1 {sign} 1e-12) if type(x) is float else x");
            let each =
                format!("(lambda x: tuple({one} for x in x) if type(x) is tuple else {one})");
            tree.with_calls_around(&each, |it| is_rounded(tree, it))
        };
        vec![nudged("-"), nudged("+")]
    };
    read(source, both).unwrap_or_default()
}

fn is_rounded(tree: &Tree, it: &Expression) -> bool {
    let is_it = |other: &Expr| std::ptr::eq(other, it.node);
    let has_places = |format: &Expr| tree.text(format).contains('.');
    let may_be_a_float = !matches!(it.node, Expr::Generator(_) | Expr::Starred(_));
    may_be_a_float
        && match it.parent {
            Some(Expr::FString(_)) => {
                let after = &tree.source[span(it.node).end..];
                let format = after.split('}').next().unwrap_or_default();
                format.contains(':') && format.contains('.')
            }
            Some(Expr::BinOp(operation)) if operation.op.is_mod() && is_it(&operation.right) => {
                operation.left.is_string_literal_expr() && has_places(&operation.left)
            }
            Some(outer @ Expr::Call(call)) => match (callee(outer), method(outer)) {
                (Some("round" | "format"), _) => call.arguments.args.first().is_some_and(is_it),
                (_, Some((format, "format"))) => !is_it(&call.func) && has_places(format),
                _ => false,
            },
            _ => false,
        }
}
