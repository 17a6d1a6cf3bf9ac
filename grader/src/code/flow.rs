//! Control flow: whether execution can reach the end of a block.

use ruff_python_ast::{Expr, Stmt};

/// Whether execution can get past the last of these statements. False when in doubt.
pub(crate) fn can_reach_end(body: &[Stmt]) -> bool {
    body.iter().all(|statement| match statement {
        Stmt::Return(it) => it.value.is_none(),
        Stmt::Raise(_) | Stmt::Match(_) | Stmt::Try(_) => false,
        Stmt::With(it) => can_reach_end(&it.body),
        Stmt::While(it) => !matches!(&*it.test, Expr::BooleanLiteral(it) if it.value),
        Stmt::If(it) => {
            let clauses = &it.elif_else_clauses;
            clauses.iter().all(|it| it.test.is_some())
                || can_reach_end(&it.body)
                || clauses.iter().any(|it| can_reach_end(&it.body))
        }
        _ => true,
    })
}
