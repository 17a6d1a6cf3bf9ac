//! Quotes that are missing or should not be there, and an f-string without its `f`.

use ruff_python_ast::Expr;

use super::{Kind, Slip};
use crate::code::{Expression, Tree, builtins, callee, is_builtin, span};
use crate::feedback::errors::names::is_near;
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let known: Vec<_> = tree.namings().iter().map(|it| it.name).collect();
    let values = tree.expressions.iter().copied().filter(|it| !it.statement.is_idle());
    values.filter_map(|at| slip(tree, at, &known)).collect()
}

fn slip<'a>(tree: &Tree<'a>, at: Expression<'a>, known: &[&str]) -> Option<Slip> {
    let (code, line) = (tree.text(at.node), tree.line(at.node));
    let (mended, message) = match at.node {
        Expr::StringLiteral(it) => match it.value.to_str() {
            word if known.contains(&word) && !at.parent.is_some_and(Expr::is_subscript_expr) => {
                (word.into(), messages::quoted_name(word, line))
            }
            digits if digits.parse::<u32>().is_ok_and(|it| it.to_string() == digits) => {
                (digits.into(), messages::quoted_number(digits, line))
            }
            text if text.contains('{') && code.starts_with(['"', '\'']) => {
                (format!("f{code}"), messages::needs_f(line))
            }
            _ => return None,
        },
        Expr::Name(_) if !known.contains(&code) && !is_builtin(code) && !at.is_called() => {
            // Skip conditions, and prints that no test reads, because any string would pass there.
            let is_read_as_text = match at.parent {
                Some(outer) if callee(outer) == Some("print") => at.statement.scope.is_none(),
                Some(Expr::Attribute(_) | Expr::BoolOp(_) | Expr::UnaryOp(_)) => false,
                Some(_) => true,
                None => at.statement.is_simple(),
            };
            let is_misspelt = known.iter().copied().chain(builtins()).any(|it| is_near(it, code));
            // The tests read what is returned, so they tell `return B` for `"B"` from a misspelt `b`.
            let is_returned = at.parent.is_none() && at.statement.node.is_return_stmt();
            (is_read_as_text && (is_returned || !is_misspelt))
                .then(|| (format!("\"{code}\""), messages::text_without_quotes(code, line)))?
        }
        _ => return None,
    };
    Some(Slip::new(Kind::Quotes, line, message, vec![tree.edit_at(at, (span(at.node), mended))]))
}
