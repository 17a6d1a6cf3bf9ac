//! Finds the calls of `input` whose answer is thrown away, as in `input("Press Enter to finish")`.

use ruff_python_ast::{Expr, Stmt};

use super::{name, span, with_tree};

/// Rewrites each `input` call whose answer is thrown away so that it does not wait. `None` if there is no such call.
pub(crate) fn without_pauses(source: &str) -> Option<String> {
    source.contains("input").then_some(())?;
    with_tree(source, |tree| {
        let is_never_read =
            |it: &Expr| name(it).is_some_and(|it| tree.uses(it).all(|it| !it.is_read()));
        let calls = tree.statements.iter().filter_map(|it| match it.node {
            Stmt::Expr(it) => it.value.as_call_expr(),
            // As in `start = input("Press Enter")`.
            Stmt::Assign(it) if tree.text(&*it.value).to_lowercase().contains("press") => {
                it.value.as_call_expr().filter(|_| it.targets.iter().all(is_never_read))
            }
            _ => None,
        });
        let names = calls.filter(|it| name(&it.func) == Some("input")).map(|it| span(&*it.func));
        // Padding with spaces keeps all other offsets valid.
        let changes: Vec<_> =
            names.map(|at| (at.clone(), format!("{:1$}", "str", at.len()))).collect();
        (!changes.is_empty()).then(|| tree.edit_all(changes).text)
    })
}
