//! A `return` that comes too soon, and a starting value that is given on every turn.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use super::{Kind, Slip};
use crate::code::{Statement, Tree, literal, name};
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let returns = tree.statements.iter().copied().filter(|it| it.node.is_return_stmt());
    let returns = returns.filter_map(|it| in_loop(tree, it).or_else(|| before_more(tree, it)));
    returns.chain(tree.statements.iter().filter_map(|&it| reset_in_loop(tree, it))).collect()
}

fn reset_in_loop<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let start = statement.node.as_assign_stmt().filter(|it| literal(&it.value).is_some())?;
    let around = tree
        .loop_around(statement)
        .filter(|it| Some(it.id) == tree.parent(statement).map(|it| it.id))?;
    let (word, line) = (name(&start.targets[0])?, tree.line(start));
    let mends = vec![tree.moved(statement, around, false)];
    Some(Slip::new(Kind::ResetInLoop, line, messages::reset_in_loop(word, line), mends))
}

/// The last line of a loop, unless it is the usual `if found: return`.
fn in_loop<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let (around, parent) = (tree.loop_around(statement)?, tree.parent(statement)?);
    let last = parent.node.as_if_stmt().and_then(|it| it.elif_else_clauses.last());
    let is_in_else =
        last.is_some_and(|it| it.test.is_none() && it.start() < statement.node.start());
    let is_guarded = parent.id != around.id && statement.block.len() == 1 && !is_in_else;
    if is_guarded || statement.node.end() != around.node.end() {
        return None;
    }
    let mends = match around.next() {
        Some(Stmt::Return(_)) => vec![tree.edit(around, vec![tree.removal(statement)])],
        _ => {
            let loops = tree
                .around(statement)
                .filter(|it| it.node.is_for_stmt() || it.node.is_while_stmt());
            loops.map(|outer| tree.moved(statement, outer, true)).collect()
        }
    };
    let line = tree.line(statement.node);
    Some(Slip::new(Kind::ReturnInLoop, line, messages::return_in_loop(line), mends))
}

fn before_more<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let is_idle = |it: &&Stmt| match it {
        Stmt::Expr(it) => it.value.is_string_literal_expr(),
        other => other.is_pass_stmt() || other.is_break_stmt(),
    };
    let unreached = statement.block[statement.place + 1..].iter().find(|it| !is_idle(it))?;
    let last = tree.statement_of(statement.block.last()?)?;
    let (line, after) = (tree.line(statement.node), tree.line(unreached));
    let mends = vec![tree.moved(statement, last, true)];
    Some(Slip::new(Kind::AfterReturn, line, messages::after_return(after, line), mends))
}
