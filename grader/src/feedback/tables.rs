//! Spots a program that lists its answers one by one, where the task needs a rule.

use pegboard_sandbox::{Case, End};
use ruff_python_ast::{CmpOp, Expr};

use crate::code::{self, name};
use crate::grading::TestResult;

/// Fewer entries than this are taken as special cases, which a general solution may need too.
const LEAST_ENTRIES: usize = 3;

/// Whether the function is a table, and this case is not in it.
pub(super) fn lacks(source: &str, function: &str, case: &Case, result: &TestResult) -> bool {
    code::with_tree(source, |tree| {
        let Some(definition) = tree.statements.iter().find(|it| it.is_def_of(function)) else {
            return false;
        };
        let (scope, [argument]) = (Some(definition.id), &case[..]) else { return false };
        let works_things_out = tree.in_scope(scope).any(|it| it.is_called())
            || tree.statements.iter().any(|it| it.scope == scope && it.is_loop());
        let parameter = tree.parameters(scope).first().copied();
        match &result.call.end {
            _ if works_things_out => false,
            End::Raised(error) if matches!(error.kind.as_str(), "IndexError" | "KeyError") => {
                tree.expressions.iter().any(|it| entries(it.node) >= LEAST_ENTRIES)
            }
            End::Returned(_) => {
                let tests = tree.in_scope(scope).filter_map(|it| it.node.as_compare_expr());
                let listed = tests.map(|it| match (&*it.ops, &*it.comparators) {
                    ([CmpOp::Eq], [value])
                        if name(&it.left) == parameter && value.is_literal_expr() =>
                    {
                        Some(tree.text(value).replace('"', "'"))
                    }
                    _ => None,
                });
                let listed = listed.collect::<Option<Vec<_>>>().unwrap_or_default();
                listed.len() >= LEAST_ENTRIES && !listed.contains(&argument.to_string())
            }
            _ => false,
        }
    })
}

fn entries(node: &Expr) -> usize {
    match node {
        Expr::List(it) => it.len(),
        Expr::Tuple(it) => it.len(),
        Expr::Dict(it) => it.len(),
        _ => 0,
    }
}
