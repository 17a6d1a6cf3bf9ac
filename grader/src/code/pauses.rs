//! Finds the calls of `input` whose answer is thrown away, as in `input("Press Enter to finish")`.

use ruff_python_ast::Stmt;

use super::{Tree, callee, parse, span};

/// Rewrites each `input` call whose answer is thrown away so that it does not wait. `None` if there is no such call.
pub(crate) fn without_pauses(source: &str) -> Option<String> {
    let module = source.contains("input").then(|| parse(source))??;
    let mut rewritten = source.to_owned();
    for statement in Tree::new(source, &module).statements {
        if let Stmt::Expr(it) = statement.node
            && callee(&it.value) == Some("input")
            && let Some(call) = it.value.as_call_expr()
        {
            // Padding with spaces keeps all other offsets valid.
            let name = span(&*call.func);
            rewritten.replace_range(name.clone(), &format!("{:1$}", "str", name.len()));
        }
    }
    (rewritten != source).then_some(rewritten)
}
