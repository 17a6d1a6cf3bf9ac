//! Finds the calls of `print` with which a student watches their own function at work.

use super::{callee, span, with_tree};

/// The source without each `print` in a function that calls nothing else. `None` if there is no such `print`.
pub(crate) fn without_debugging_prints(source: &str) -> Option<String> {
    source.contains("print").then_some(())?;
    with_tree(source, |tree| {
        let only_prints = tree.statements.iter().filter(|it| {
            let calls = || tree.inside(it.node).filter(|it| it.node.is_call_expr());
            it.scope.is_some()
                && it.node.as_expr_stmt().is_some_and(|it| callee(&it.value) == Some("print"))
                && calls().count() == 1
                && !tree.text(it.node).contains('\n')
        });
        let changes: Vec<_> = only_prints.map(|it| (span(it.node), "pass".to_owned())).collect();
        (!changes.is_empty()).then(|| tree.edit_all(changes).text)
    })
}
