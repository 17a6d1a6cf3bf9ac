//! Edits that put a few lines of a solution in the place of a loop, a choice or an unwritten body.

use ruff_python_ast::Stmt;

use super::Proposer;
use crate::code::{Statement, reindent};
use crate::locate::candidate::Tier::{Likely, Whole};
use crate::locate::candidate::Topic;

/// The most lines replaced. It exceeds the limit on changed lines, since some may be the same in the solution.
const MAX_LINES: u32 = 6;

impl<'a> Proposer<'_, 'a> {
    pub(super) fn borrowed_parts(&mut self, at: Statement<'a>) {
        let tree = self.tree;
        let does_nothing = |it: &Stmt| match it {
            Stmt::Return(it) => it.value.is_none(),
            Stmt::Expr(it) => it.value.is_literal_expr(),
            other => other.is_pass_stmt(),
        };
        let is_a_body = tree.parent(at).is_some_and(|it| it.node.is_function_def_stmt());
        let next = at.next().and_then(|it| tree.statement_of(it));
        let (tier, topic) = match at.node {
            _ if !tree.has_own_lines(at) || at.is_idle() => return,
            _ if is_a_body && at.block.iter().all(does_nothing) => (Likely, Topic::Unwritten),
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => return,
            _ if at.is_simple() && next.is_none_or(Statement::is_simple) => return,
            _ => (Whole, Topic::Part),
        };
        let (start, line) = (tree.lines(at.node).start, tree.line(at.node));
        let lasts =
            at.block[at.place..].iter().take_while(|it| tree.last_line(*it) < line + MAX_LINES);
        let is_wanted = tier == self.tier;
        for last in lasts.filter(|_| is_wanted) {
            for part in &self.material.parts {
                let lines = reindent(&format!("{part}\n"), "", tree.indent(at.node));
                let change = (start..tree.lines(last).end, lines);
                self.offer(tier, topic, line, || Some(tree.edit(at, vec![change])));
            }
        }
    }
}
