//! Edits of a program's text, which leave the rest of its layout and its comments as they are.

use std::ops::Range;

use ruff_python_ast::{Expr, OperatorPrecedence, Stmt};
use ruff_text_size::Ranged;

use super::{Expression, Statement, Tree, span};

/// A byte range of the source, and its replacement.
pub(crate) type Change = (Range<usize>, String);

/// A replacement for a complete piece of syntax, so that several edits can be tried as variants in one program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// The condition of an `if` or a `while`, or the iterable of a `for`.
    Heading,
    /// Whole lines of whole statements, all in one block. The old or the new text may be empty.
    Statements,
    Program,
}

impl Edit {
    pub(crate) fn apply(&self, source: &str) -> String {
        [&source[..self.range.start], &self.text, &source[self.range.end..]].concat()
    }
}

/// Replaces the indentation `from` with `to` on each line.
pub(crate) fn reindent(lines: &str, from: &str, to: &str) -> String {
    let moved = |line: &str| match line.strip_prefix(from) {
        Some(rest) if !line.trim().is_empty() => format!("{to}{rest}"),
        _ => line.to_owned(),
    };
    lines.split_inclusive('\n').map(moved).collect()
}

/// Returns `part` of the source with the changes applied. They must lie inside it and not overlap.
pub(super) fn with_changes(source: &str, part: Range<usize>, mut changes: Vec<Change>) -> String {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut text, mut done) = (String::new(), part.start);
    for (range, new) in changes {
        text.extend([&source[done..range.start.max(done)], &new]);
        done = range.end.max(done);
    }
    text + &source[done.min(part.end)..part.end]
}

impl<'a> Tree<'a> {
    pub(crate) fn changed(&self, part: Range<usize>, changes: Vec<Change>) -> String {
        with_changes(self.source, part, changes)
    }

    /// Makes an edit from changes to a statement, and to any other statements in its block.
    pub(crate) fn edit(&self, statement: Statement<'a>, changes: Vec<Change>) -> Edit {
        let (statement, form) = match self.parent(statement) {
            _ if self.has_own_lines(statement) => (statement, Form::Statements),
            Some(parent) => return self.edit(parent, changes),
            None => (statement, Form::Program),
        };
        let mut range = self.lines(statement.node);
        let touched = |lines: &Range<usize>| {
            changes.iter().any(|(it, _)| it.start < lines.end && it.end > lines.start)
        };
        let others = statement.block.iter().map(|node| self.lines(node)).filter(touched);
        for part in others.chain(changes.iter().map(|(range, _)| range.clone())) {
            range = range.start.min(part.start)..range.end.max(part.end);
        }
        Edit { text: self.changed(range.clone(), changes), range, form }
    }

    /// Makes an edit from changes anywhere in the program.
    pub(crate) fn edit_all(&self, changes: Vec<Change>) -> Edit {
        let range = 0..self.source.len();
        Edit { text: self.changed(range.clone(), changes), range, form: Form::Program }
    }

    /// Makes an edit from a change inside the outermost expression that contains `at`.
    pub(crate) fn edit_at(&self, at: Expression<'a>, change: Change) -> Edit {
        let is_heading = match at.statement.node {
            Stmt::If(_) | Stmt::While(_) => true,
            Stmt::For(it) => std::ptr::eq(&*it.iter, at.root),
            _ => false,
        };
        if !is_heading {
            return self.edit(at.statement, vec![change]);
        }
        let range = span(at.root);
        Edit { text: self.changed(range.clone(), vec![change]), range, form: Form::Heading }
    }

    /// Replaces an expression with `code`, adding brackets if `code` binds too loosely for that position.
    pub(crate) fn replace(
        &self,
        at: Expression<'a>,
        code: &str,
        binds: OperatorPrecedence,
    ) -> Edit {
        let range = span(at.node);
        let is_first = at.parent.is_some_and(|parent| parent.start() == at.node.start());
        let is_too_loose = match at.parent {
            Some(outer @ (Expr::BinOp(_) | Expr::BoolOp(_))) if is_first => {
                binds < outer.precedence()
            }
            Some(
                outer @ (Expr::BinOp(_) | Expr::BoolOp(_) | Expr::UnaryOp(_) | Expr::Compare(_)),
            ) => binds <= outer.precedence(),
            Some(Expr::Call(_) | Expr::Attribute(_) | Expr::Subscript(_)) if is_first => {
                binds < OperatorPrecedence::CallAttribute || code.starts_with(char::is_numeric)
            }
            _ => false,
        };
        let is_bracketed =
            self.source[..range.start].ends_with('(') && self.source[range.end..].starts_with(')');
        let needs_brackets =
            is_too_loose || code.contains('\n') || binds < OperatorPrecedence::Starred;
        let code = if needs_brackets && !is_bracketed { format!("({code})") } else { code.into() };
        // `if(a)>b:` has no space after its keyword.
        let touches = self.source[..range.start].ends_with(char::is_alphanumeric);
        self.edit_at(at, (range, if touches { format!(" {code}") } else { code }))
    }

    /// A node's text, in brackets unless it binds at least as tightly as `binds`.
    pub(crate) fn operand(&self, node: &Expr, binds: OperatorPrecedence) -> String {
        let is_bare_tuple = matches!(node, Expr::Tuple(it) if !it.parenthesized);
        let text = self.text(node);
        if node.precedence() < binds || is_bare_tuple { format!("({text})") } else { text.into() }
    }

    /// Inserts unindented `code` before or after a statement, at that statement's indentation.
    pub(crate) fn insert(&self, beside: Statement<'a>, is_after: bool, code: &str) -> Option<Edit> {
        let lines = self.lines(beside.node);
        let at = if is_after { lines.end } else { lines.start };
        let text = reindent(&format!("{code}\n"), "", self.indent(beside.node));
        self.has_own_lines(beside).then_some(Edit { range: at..at, text, form: Form::Statements })
    }

    /// Removes a statement, and its `else` clause too if that holds nothing more.
    pub(crate) fn removal(&self, statement: Statement<'a>) -> Change {
        let clauses = self.parent(statement).and_then(|it| it.node.as_if_stmt());
        let last = clauses.and_then(|it| it.elif_else_clauses.last());
        match last.filter(|it| it.test.is_none() && std::ptr::eq(&*it.body, statement.block)) {
            Some(clause) if statement.block.len() == 1 => (self.lines(clause), String::new()),
            _ if statement.block.len() > 1 && self.has_own_lines(statement) => {
                (self.lines(statement.node), String::new())
            }
            _ => (span(statement.node), "pass".into()),
        }
    }

    /// Moves a statement to just before or after `to`, which encloses it or is in the same block.
    pub(crate) fn moved(
        &self,
        statement: Statement<'a>,
        to: Statement<'a>,
        is_after: bool,
    ) -> Edit {
        let (lines, indent) = (self.lines(to.node), self.indent(to.node));
        let at = if is_after { lines.end } else { lines.start };
        let own = self.indent(statement.node);
        let code = format!("{own}{}\n", self.text(statement.node));
        self.edit(to, vec![self.removal(statement), (at..at, reindent(&code, own, indent))])
    }

    /// Whether the statement shares its lines with no other code. False in `if x: return` and in `a = 1; b = 2`.
    pub(crate) fn has_own_lines(&self, statement: Statement) -> bool {
        let (lines, own) = (self.lines(statement.node), span(statement.node));
        let after = self.source[own.end..lines.end].trim_start();
        self.source[lines.start..own.start].trim().is_empty()
            && (after.is_empty() || after.starts_with('#'))
    }
}
