//! Finds the calls of `input` whose answer is thrown away, as in `input("Press Enter to finish")`.

use super::{name, span, with_tree};

/// Rewrites each `input` call whose answer is thrown away so that it does not wait. `None` if there is no such call.
pub(crate) fn without_pauses(source: &str) -> Option<String> {
    source.contains("input").then_some(())?;
    with_tree(source, |tree| {
        let calls =
            tree.statements.iter().filter_map(|it| it.node.as_expr_stmt()?.value.as_call_expr());
        let names = calls.filter(|it| name(&it.func) == Some("input")).map(|it| span(&*it.func));
        // Padding with spaces keeps all other offsets valid.
        let changes: Vec<_> =
            names.map(|at| (at.clone(), format!("{:1$}", "str", at.len()))).collect();
        (!changes.is_empty()).then(|| tree.edit_all(changes).text)
    })
}
