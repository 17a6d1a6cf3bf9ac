//! Finds where a function could keep a value from one call to the next.

use ruff_python_ast::Expr;

use super::messages;
use crate::code::{self, Tree, method, name};
use crate::report::Explanation;
use crate::submission::Submission;

const GROWS: [&str; 6] = ["append", "extend", "insert", "add", "update", "setdefault"];

/// The message, followed by the place that keeps state, if the code has exactly one.
pub(super) fn explain(submission: &Submission, message: String) -> Explanation {
    let mut places = code::with_tree(&submission.python, places);
    places.dedup();
    match &places[..] {
        [(line, cause)] => submission.blame(Some(*line), format!("{message} {cause}")),
        _ => Explanation::plain(message),
    }
}

fn places(tree: &Tree) -> Vec<(u32, String)> {
    let mut places = Vec::new();
    for it in tree.expressions.iter().filter(|it| it.statement.scope.is_some()) {
        let changed = match it.node {
            Expr::Subscript(part) if !it.is_read() => &part.value,
            _ if !it.is_read() => it.node,
            _ if let Some((owner, _)) = method(it.node).filter(|it| GROWS.contains(&it.1)) => owner,
            _ => continue,
        };
        let (Some(word), scope) = (name(changed), it.statement.scope) else { continue };
        let parameter = tree.function(scope).and_then(|it| it.parameters.find(word));
        if let Some(default) = parameter.and_then(|it| it.default.as_deref()) {
            let is_shared =
                default.is_list_expr() || default.is_dict_expr() || default.is_call_expr();
            let line = tree.line(default);
            places.extend(is_shared.then(|| (line, messages::shared_default(word, line))));
        } else if tree.is_global(word, scope) || !tree.variables(scope).contains(&word) {
            let outside = tree.uses_in(None, word).find(|it| !it.is_read());
            let line = outside.map(|it| tree.line(it.node));
            places.extend(line.map(|line| (line, messages::kept_outside(word, line))));
        }
    }
    places
}
