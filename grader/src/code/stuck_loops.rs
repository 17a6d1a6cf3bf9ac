//! `while` loops that cannot end, because nothing in them changes their condition.

use std::collections::BTreeMap;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::{Expression, Tree, callee, method, name, parse};

/// Built-ins that change none of their arguments.
const HARMLESS: &str = "abs bin divmod float int len max min print range round str";

/// The first line of each, with the variables of its condition. Two names are taken for two things.
pub(crate) fn stuck_loops(source: &str) -> BTreeMap<u32, Vec<String>> {
    let Some(module) = parse(source) else { return BTreeMap::new() };
    let tree = Tree::new(source, &module);
    let assigned = tree.expressions.iter().filter(|it| !it.is_read());
    let mut own = tree.definitions();
    own.extend(assigned.filter_map(|it| name(it.node)));
    own.extend(tree.statements.iter().flat_map(|it| tree.parameters(Some(it.id))));
    let harmless: Vec<_> = HARMLESS.split(' ').filter(|it| !own.contains(it)).collect();

    let stuck = tree.statements.iter().filter_map(|&statement| {
        let looping = statement.node.as_while_stmt()?;
        let mut variables = Vec::new();
        for part in tree.inside(&*looping.test).filter(|it| !it.is_called()) {
            variables.extend(name(part.node).filter(|it| !variables.contains(it)));
        }
        let mut inside =
            tree.statements.iter().filter(|it| looping.range.contains(it.node.start()));
        let is_stuck = inside.all(|it| stays_in_the_loop(it.node))
            && !tree.around(statement).any(|it| it.node.is_try_stmt())
            && !tree.inside(looping).any(|it| may_change(it, &variables, &harmless));
        is_stuck.then(|| (tree.line(looping), variables.into_iter().map(Into::into).collect()))
    });
    stuck.collect()
}

fn stays_in_the_loop(statement: &Stmt) -> bool {
    use Stmt::{Assign, AugAssign, Continue, Expr, For, If, Pass, While};
    matches!(
        statement,
        Assign(_) | AugAssign(_) | Expr(_) | If(_) | For(_) | While(_) | Pass(_) | Continue(_)
    )
}

fn may_change(part: Expression, variables: &[&str], harmless: &[&str]) -> bool {
    let is_another = |node| name(node).is_some_and(|it| !variables.contains(&it));
    match part.node {
        Expr::Name(_) => !part.is_read() && !is_another(part.node),
        Expr::Attribute(_) | Expr::Subscript(_) => !part.is_read(),
        Expr::Call(_) => match method(part.node) {
            Some((list, method)) => method != "append" || !is_another(list),
            None => !callee(part.node).is_some_and(|it| harmless.contains(&it)),
        },
        Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Await(_) => true,
        _ => false,
    }
}
