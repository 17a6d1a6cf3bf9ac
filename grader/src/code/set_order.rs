//! Rewrites a program to iterate over each set in reverse. If its answer then changes, the answer depends on set order,
//! and another right program may give a different one.

use ruff_python_ast::{Expr, Stmt};

use super::names::generators;
use super::{Expression, Tree, callee, method, read};

/// A Python function that reverses a set's items, and returns any other value unchanged.
const REVERSED: &str = "(lambda it: [*it][::-1] if isinstance(it, (type({0}), frozenset)) else it)";
/// The functions and methods that iterate over an argument.
const FUNCTIONS: &str = "list tuple iter enumerate zip map filter sorted min max Counter deque";
const METHODS: &str = "join extend fromkeys writelines";

/// `None` for a source that is not Python.
pub(crate) fn with_sets_reversed(source: &str) -> Option<String> {
    read(source, |tree: &Tree| tree.with_calls_around(REVERSED, is_gone_through))
}

fn is_gone_through(it: &Expression) -> bool {
    let is_among =
        |names: &str, name: Option<&str>| name.is_some_and(|it| super::has_word(names, it));
    let is_it = |other: &Expr| std::ptr::eq(other, it.node);
    let may_be_a_set = !matches!(it.node, Expr::Generator(_) | Expr::Starred(_) | Expr::Tuple(_));
    may_be_a_set
        && it.is_read()
        && match (it.parent, it.statement.node) {
            (Some(Expr::Starred(_)), _) => true,
            (Some(outer @ Expr::Call(call)), _) => {
                let takes_items = is_among(FUNCTIONS, callee(outer))
                    || is_among(METHODS, method(outer).map(|it| it.1));
                takes_items && call.arguments.args.iter().any(is_it)
            }
            (Some(outer), _) => generators(outer).iter().any(|clause| is_it(&clause.iter)),
            (None, Stmt::For(_)) => true,
            (None, Stmt::Assign(assignment)) => assignment.targets.iter().all(Expr::is_tuple_expr),
            _ => false,
        }
}
