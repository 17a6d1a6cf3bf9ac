//! `while` loops that cannot end, because nothing in them changes their condition.

use std::collections::BTreeMap;

use ruff_python_ast::{Expr, Stmt, StmtWhile};
use ruff_text_size::Ranged;

use super::{Expression, Tree, callee, literal, method, name, parse};

/// Built-ins that change none of their arguments.
const HARMLESS: &str = "abs bin divmod float int len max min print range round str";
/// Turtle commands, which change nothing but the turtle.
const TURTLE: &str = "forward backward left right fd bk lt rt penup pendown circle goto dot color";

/// Maps the first line of each stuck loop to the variables of its condition.
///
/// If `busy` is empty, a loop must be stuck on every path through it. Otherwise `busy` lists the lines that were seen
/// to run repeatedly, and the loop is stuck if they change nothing that could send it down another path.
pub(crate) fn stuck_loops(source: &str, busy: &[u32]) -> BTreeMap<u32, Vec<String>> {
    let Some(module) = parse(source) else { return BTreeMap::new() };
    let tree = Tree::new(source, &module);
    let parameters: Vec<_> =
        tree.statements.iter().flat_map(|it| tree.parameters(Some(it.id))).collect();
    let mut own = tree.bound_names();
    own.extend(&parameters);
    let harmless: Vec<_> =
        HARMLESS.split(' ').chain(TURTLE.split(' ')).filter(|it| !own.contains(it)).collect();

    let stuck = tree.statements.iter().filter_map(|&statement| {
        let looping = statement.node.as_while_stmt()?;
        let lines = tree.line_numbers(looping);
        busy.iter().all(|line| lines.contains(line)).then_some(())?;
        let runs = |line: u32| busy.is_empty() || busy.contains(&line);
        let parts = || tree.inside(looping).filter(|it| tree.line_numbers(it.root).any(runs));
        let decides = |it: &Expression| match busy {
            [] => std::ptr::eq(it.root, &*looping.test),
            _ => !it.statement.is_simple(),
        };
        let mut variables = Vec::new();
        for part in parts().filter(|it| decides(it) && !it.is_called()) {
            variables.extend(name(part.node).filter(|it| !variables.contains(it)));
        }
        let may_be_shared =
            |grown| parameters.contains(&grown) || !has_one_name(&tree, looping, grown, &harmless);
        let is_stuck = tree
            .within(statement)
            .filter(|it| runs(tree.line(it.node)))
            .all(|it| stays_in_the_loop(it.node))
            && !tree.around(statement).any(|it| it.node.is_try_stmt())
            && !parts().any(|it| may_change(it, &variables, &harmless))
            && (variables.is_empty() || !parts().filter_map(grown).any(may_be_shared));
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
            Some((owner, method)) => {
                !is_another(owner) || method != "append" && !harmless.contains(&method)
            }
            None => !callee(part.node).is_some_and(|it| harmless.contains(&it)),
        },
        Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Await(_) => true,
        _ => false,
    }
}

/// The variable whose list `part` may change in place, which would also change every alias of that list.
fn grown(part: Expression<'_>) -> Option<&str> {
    match part.statement.node {
        Stmt::AugAssign(it) if !part.is_read() => {
            let counts = it.value.is_number_literal_expr() && !it.op.is_mult();
            name(part.node).filter(|_| !counts)
        }
        _ => name(method(part.node).filter(|(_, method)| *method == "append")?.0),
    }
}

/// Whether a variable has no aliases: it is only ever set to a literal, and is not shared with another name.
fn has_one_name(tree: &Tree, looping: &StmtWhile, variable: &str, harmless: &[&str]) -> bool {
    let starts_it = |it: Expression| {
        matches!(it.statement.node, Stmt::Assign(assignment)
            if it.parent.is_none() && assignment.targets.len() == 1 && literal(&assignment.value).is_some())
    };
    let keeps_it = |it: Expression| match (it.statement.node, it.parent) {
        (statement, _) if !it.is_read() => starts_it(it) || statement.is_aug_assign_stmt(),
        (Stmt::Return(_), _) | (_, Some(Expr::Attribute(_))) => true,
        (_, Some(call)) if callee(call).is_some_and(|it| harmless.contains(&it)) => true,
        _ => looping.range.contains_range(it.node.range()),
    };
    tree.uses(variable).any(starts_it) && tree.uses(variable).all(keeps_it)
}
