//! A line that runs too soon, too often or too seldom.

use ruff_python_ast::Stmt;
use ruff_python_ast::helpers::is_docstring_stmt;
use ruff_text_size::Ranged;

use super::{Kind, Slip};
use crate::code::{Statement, Tree, callee, literal, name, reindent};
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let returns = tree.statements.iter().copied().filter(|it| it.node.is_return_stmt());
    let returns = returns.filter_map(|it| in_loop(tree, it).or_else(|| before_more(tree, it)));
    let others = [reset_in_loop, parameter_overwritten, in_last_branch].into_iter();
    let others =
        others.flat_map(|find| tree.statements.iter().filter_map(move |&it| find(tree, it)));
    returns.chain(others).collect()
}

fn reset_in_loop<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let start = statement.node.as_assign_stmt().filter(|it| literal(&it.value).is_some())?;
    let (around, parent) = (tree.loop_around(statement)?, tree.parent(statement)?);
    let (word, line) = (name(&start.targets[0])?, tree.line(start));
    let (message, mend) = if around.id == parent.id {
        (messages::reset_in_loop(word, line), tree.moved(statement, around, false))
    } else {
        around.block[..around.place].iter().find(|it| tree.text(*it) == tree.text(start))?;
        (messages::reset_again(word, line), tree.edit(around, vec![tree.removal(statement)]))
    };
    Some(Slip::new(Kind::ResetInLoop, line, message, vec![mend]))
}

/// Finds assignments that overwrite a function's parameters before they are used.
fn parameter_overwritten<'a>(tree: &Tree<'a>, function: Statement<'a>) -> Option<Slip> {
    let scope = function.node.is_function_def_stmt().then_some(Some(function.id))?;
    let overwritten = |word| {
        let first = tree.uses_in(scope, word).next()?;
        let is_outermost = tree.parent(first.statement)?.id == function.id;
        let is_target = !first.is_read() && first.parent.is_none();
        (is_outermost && is_target && first.statement.node.is_assign_stmt())
            .then_some((word, first.statement))
    };
    let mut all: Vec<_> = tree.parameters(scope).into_iter().filter_map(overwritten).collect();
    all.sort_by_key(|(_, it)| it.id);
    all.dedup_by_key(|(_, it)| it.id);
    let (word, line) = all.first().map(|(word, it)| (word, tree.line(it.node)))?;
    let message = messages::parameter_overwritten(word, line);
    let mend = tree.edit(function, all.iter().map(|(_, it)| tree.removal(*it)).collect());
    Some(Slip::new(Kind::Overwritten, line, message, vec![mend]))
}

/// Finds an `if` chain whose only `print` ends its last branch. The mends unindent it, with up to two lines before it.
fn in_last_branch<'a>(tree: &Tree<'a>, chain: Statement<'a>) -> Option<Slip> {
    let body = &chain.node.as_if_stmt()?.elif_else_clauses.last()?.body;
    let last = tree.statement_of(body.last()?).filter(|it| tree.has_own_lines(*it))?;
    let mut prints = tree.inside(chain.node).filter(|it| callee(it.node) == Some("print"));
    prints.next().filter(|it| it.statement.id == last.id && prints.next().is_none())?;
    let moved_out = |first: &Stmt| {
        let lines = tree.lines(first).start..tree.lines(last.node).end;
        let code =
            reindent(&tree.source[lines.clone()], tree.indent(first), tree.indent(chain.node));
        tree.edit(chain, vec![(lines, code)])
    };
    let (line, mends) = (tree.line(last.node), body[1..].iter().rev().take(3).map(moved_out));
    Some(Slip::new(Kind::InLastBranch, line, messages::only_in_one_branch(line), mends.collect()))
}

/// Finds a `return` on the last line of a loop, unless it is the usual `if found: return`.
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
            let loops = tree.around(statement).filter(|it| it.is_loop());
            loops.map(|outer| tree.moved(statement, outer, true)).collect()
        }
    };
    let line = tree.line(statement.node);
    Some(Slip::new(Kind::ReturnInLoop, line, messages::return_in_loop(line), mends))
}

fn before_more<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let is_idle = |it: &&Stmt| is_docstring_stmt(it) || it.is_pass_stmt() || it.is_break_stmt();
    let unreached = statement.block[statement.place + 1..].iter().find(|it| !is_idle(it))?;
    let last = tree.statement_of(statement.block.last()?)?;
    let (line, after) = (tree.line(statement.node), tree.line(unreached));
    let mends = vec![tree.moved(statement, last, true)];
    Some(Slip::new(Kind::AfterReturn, line, messages::after_return(after, line), mends))
}
