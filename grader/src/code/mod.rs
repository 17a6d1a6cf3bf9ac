//! A program's syntax tree as flat lists of statements and expressions, each linked to its parent.

mod broken;
mod comments;
mod copies;
mod edit;
mod flow;
mod interface;
mod likeness;
mod literals;
mod main_guard;
mod names;
mod pauses;
mod prints;
mod receivers;
mod recursion;
mod rounding;
mod scopes;
mod sentences;
mod set_order;
mod stuck_loops;
mod trial_calls;
mod uses;

use std::ops::{Range, RangeInclusive};

use ruff_python_ast::helpers::{is_compound_statement, is_docstring_stmt};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ModModule, Stmt, StmtFunctionDef};
use ruff_python_parser::{Mode, lexer, parse_module};
use ruff_text_size::Ranged;

pub(crate) use self::broken::{BrokenSource, Token};
pub(crate) use self::comments::without_comments;
pub(crate) use self::copies::has_copy_of;
pub(crate) use self::edit::{Change, Edit, Form, reindent};
pub(crate) use self::flow::can_reach_end;
pub(crate) use self::interface::{Interface, free_names};
pub use self::likeness::Likeness;
pub(crate) use self::literals::{literal, literal_call, parse_literal};
pub(crate) use self::main_guard::without_main_guard;
pub use self::names::is_builtin;
pub(crate) use self::names::{
    Naming, Sort, builtins, called_name, callee, defines, has_word, method, name, whole_number,
    words,
};
pub(crate) use self::pauses::without_pauses;
pub(crate) use self::prints::without_debugging_prints;
pub(crate) use self::rounding::with_ties_broken;
pub(crate) use self::sentences::place_of_sentence;
pub(crate) use self::set_order::with_sets_reversed;
pub(crate) use self::stuck_loops::stuck_loops;
pub(crate) use self::trial_calls::{
    WithoutTrialCalls, reuses_a_name, with_trial_calls, without_own_tests, without_trial_calls,
    without_trials, without_turtle_moves,
};
pub(crate) use self::uses::Uses;

/// Walking and dropping a tree are recursive, so these limits bound the stack space that a source can use.
const MAX_TOKENS: usize = 5000;
const MAX_DEPTH: usize = 100;
const STACK_PER_SOURCE_BYTE: usize = 512;

/// `None` for a source that is not Python, or is too long to be a beginner's.
pub(crate) fn parse(source: &str) -> Option<ModModule> {
    Some(is_short(source).then(|| parse_module(source))?.ok()?.into_syntax())
}

/// Calls `reader` with the source's tree, which is empty if [`parse`] refuses the source.
pub(crate) fn with_tree<T>(source: &str, reader: impl FnOnce(&Tree) -> T) -> T {
    let module = parse(source).or_else(|| parse("")).expect("an empty source is Python");
    reader(&Tree::new(source, &module))
}

fn is_short(source: &str) -> bool {
    let mut tokens = lexer::lex(source, Mode::Module);
    (0..MAX_TOKENS).any(|_| tokens.next_token() == TokenKind::EndOfFile)
}

/// Parses a source of any length, growing the stack to fit, and calls `reader`. `None` if it is not Python.
fn read<T>(source: &str, reader: impl FnOnce(&Tree) -> T) -> Option<T> {
    with_stack_for(source, || {
        Some(reader(&Tree::new(source, &parse_module(source).ok()?.into_syntax())))
    })
}

/// Where each token of these kinds starts, outside f-strings. Empty if the source is not Python.
pub(crate) fn token_starts(source: &str, kinds: [TokenKind; 2]) -> Vec<usize> {
    with_stack_for(source, || {
        let Ok(parsed) = parse_module(source) else { return Vec::new() };
        let (mut starts, mut open_strings) = (Vec::new(), 0);
        for token in parsed.tokens().iter() {
            match token.kind() {
                TokenKind::FStringStart | TokenKind::TStringStart => open_strings += 1,
                TokenKind::FStringEnd | TokenKind::TStringEnd => open_strings -= 1,
                kind if open_strings == 0 && kinds.contains(&kind) => {
                    starts.push(span(token).start)
                }
                _ => {}
            }
        }
        starts
    })
}

fn with_stack_for<T>(source: &str, work: impl FnOnce() -> T) -> T {
    let room = STACK_PER_SOURCE_BYTE * (source.len() + 1000);
    stacker::maybe_grow(room, room, work)
}

pub(crate) struct Tree<'a> {
    pub(crate) source: &'a str,
    /// In source order, with each statement before those nested in it.
    pub(crate) statements: Vec<Statement<'a>>,
    pub(crate) expressions: Vec<Expression<'a>>,
    line_starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub(crate) node: &'a Stmt,
    /// Its index in [`Tree::statements`].
    pub(crate) id: usize,
    /// The block that contains this statement, and the statement's index in it.
    pub(crate) block: &'a [Stmt],
    pub(crate) place: usize,
    parent: Option<usize>,
    /// The id of the `def` that it is in. `None` at the top level.
    pub(crate) scope: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Expression<'a> {
    pub(crate) node: &'a Expr,
    pub(crate) parent: Option<&'a Expr>,
    /// The outermost expression that it is in, or itself.
    pub(crate) root: &'a Expr,
    pub(crate) statement: Statement<'a>,
}

pub(crate) fn span(node: impl Ranged) -> Range<usize> {
    node.range().into()
}

impl<'a> Tree<'a> {
    pub(crate) fn new(source: &'a str, module: &'a ModModule) -> Self {
        let ends = source.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(ends).collect();
        let tree = Self { source, statements: Vec::new(), expressions: Vec::new(), line_starts };
        let mut walker = Walker { tree, statements: Vec::new(), expressions: Vec::new() };
        walker.visit_body(&module.body);
        walker.tree
    }

    pub(crate) fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[span(node)]
    }

    /// The source with each chosen expression wrapped in a call to `function`.
    fn with_calls_around(&self, function: &str, is_chosen: impl Fn(&Expression) -> bool) -> String {
        let chosen = self.expressions.iter().filter(|it| is_chosen(it)).map(|it| span(it.node));
        let wrap =
            |Range { start, end }| [(start..start, format!("{function}(")), (end..end, ")".into())];
        self.changed(0..self.source.len(), chosen.flat_map(wrap).collect())
    }

    /// The line on which a node starts, counted from 1.
    pub(crate) fn line(&self, node: impl Ranged) -> u32 {
        self.line_at(span(node).start)
    }

    pub(crate) fn last_line(&self, node: impl Ranged) -> u32 {
        self.line_at(span(node).end)
    }

    /// The numbers of the lines that a node is on.
    pub(crate) fn line_numbers(&self, node: impl Ranged + Copy) -> RangeInclusive<u32> {
        self.line(node)..=self.last_line(node)
    }

    pub(crate) fn line_at(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The whole lines that a node is on, with the last one's line break.
    pub(crate) fn lines(&self, node: impl Ranged + Copy) -> Range<usize> {
        let end = self.line_starts.get(self.last_line(node) as usize);
        self.line_starts[self.line(node) as usize - 1]..end.copied().unwrap_or(self.source.len())
    }

    pub(crate) fn indent(&self, node: impl Ranged + Copy) -> &'a str {
        let lines = &self.source[self.lines(node)];
        &lines[..lines.len() - lines.trim_start_matches([' ', '\t']).len()]
    }

    /// The program's unit of indentation.
    pub(crate) fn step(&self) -> &'a str {
        let mut indents = self.statements.iter().map(|it| self.indent(it.node));
        indents.find(|it| !it.is_empty()).unwrap_or("    ")
    }

    pub(crate) fn statement_of(&self, node: &Stmt) -> Option<Statement<'a>> {
        let first = self.statements.partition_point(|it| it.node.start() < node.start());
        self.statements.get(first).copied()
    }

    pub(crate) fn parent(&self, statement: Statement) -> Option<Statement<'a>> {
        Some(self.statements[statement.parent?])
    }

    /// Whether the statement is directly in the body of a class.
    pub(crate) fn is_member(&self, statement: Statement) -> bool {
        self.parent(statement).is_some_and(|it| it.node.is_class_def_stmt())
    }

    /// The statements that enclose `statement`, innermost first, up to but not including its `def`.
    pub(crate) fn around(&self, statement: Statement) -> impl Iterator<Item = Statement<'a>> {
        std::iter::successors(self.parent(statement), |&inner| self.parent(inner))
            .take_while(|outer| !outer.node.is_function_def_stmt())
    }

    pub(crate) fn loop_around(&self, statement: Statement) -> Option<Statement<'a>> {
        self.around(statement).find(|outer| outer.is_loop())
    }

    pub(crate) fn function(&self, scope: Option<usize>) -> Option<&'a StmtFunctionDef> {
        self.statements[scope?].node.as_function_def_stmt()
    }

    pub(crate) fn function_name(&self, scope: Option<usize>) -> Option<&'a str> {
        Some(self.function(scope)?.name.as_str())
    }

    /// A statement, followed by all those that are nested in it.
    pub(crate) fn within(&self, outer: Statement) -> impl Iterator<Item = &Statement<'a>> {
        let end = outer.node.end();
        self.statements[outer.id..].iter().take_while(move |it| it.node.end() <= end)
    }

    /// The expressions that are not read, such as those that are assigned to.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &Expression<'a>> {
        self.expressions.iter().filter(|it| !it.is_read())
    }

    /// The expressions that are written inside a node.
    pub(crate) fn inside(&self, node: impl Ranged) -> impl Iterator<Item = Expression<'a>> {
        let range = node.range();
        self.expressions.iter().copied().filter(move |it| range.contains_range(it.node.range()))
    }

    pub(crate) fn in_scope(&self, scope: Option<usize>) -> impl Iterator<Item = Expression<'a>> {
        self.expressions.iter().copied().filter(move |it| it.statement.scope == scope)
    }

    /// The top-level statement that contains `statement`, which may be `statement` itself.
    fn outermost(&self, statement: Statement<'a>) -> Statement<'a> {
        self.parent(statement).map_or(statement, |outer| self.outermost(outer))
    }

    /// The innermost statement that a line is part of.
    pub(crate) fn statement_at(&self, line: u32) -> Option<Statement<'a>> {
        self.statements.iter().rfind(|it| self.line_numbers(it.node).contains(&line)).copied()
    }
}

impl<'a> Statement<'a> {
    pub(crate) fn next(self) -> Option<&'a Stmt> {
        self.block.get(self.place + 1)
    }

    pub(crate) fn previous(self) -> Option<&'a Stmt> {
        self.block.get(self.place.checked_sub(1)?)
    }

    /// Whether it is the `def` of a function with this name.
    pub(crate) fn is_def_of(self, name: &str) -> bool {
        self.node.as_function_def_stmt().is_some_and(|it| it.name == *name)
    }

    pub(crate) fn is_loop(self) -> bool {
        self.node.is_for_stmt() || self.node.is_while_stmt()
    }

    /// Whether the statement is a bare string, such as a docstring.
    pub(crate) fn is_idle(self) -> bool {
        is_docstring_stmt(self.node)
    }

    /// The condition, if this statement is `if __name__ == "__main__":`.
    fn main_guard(self) -> Option<&'a Expr> {
        let test = &*self.node.as_if_stmt()?.test;
        let compared = test.as_compare_expr()?;
        let mut sides = compared.comparators.iter().chain([&*compared.left]);
        let is_guard = sides.any(|it| name(it) == Some("__name__")) && compared.ops[0].is_eq();
        is_guard.then_some(test)
    }

    /// Whether it has no statements inside it.
    pub(crate) fn is_simple(self) -> bool {
        !is_compound_statement(self.node)
    }
}

impl Expression<'_> {
    /// Whether this expression is called, as `f` is in `f(x)`.
    pub(crate) fn is_called(self) -> bool {
        matches!(self.parent, Some(Expr::Call(call)) if std::ptr::eq(&*call.func, self.node))
    }

    /// Whether the expression is evaluated, rather than assigned to or deleted.
    pub(crate) fn is_read(self) -> bool {
        match self.node {
            Expr::Name(it) => it.ctx.is_load(),
            Expr::Attribute(it) => it.ctx.is_load(),
            Expr::Subscript(it) => it.ctx.is_load(),
            Expr::Tuple(it) => it.ctx.is_load(),
            Expr::List(it) => it.ctx.is_load(),
            Expr::Slice(_) | Expr::Starred(_) => false,
            _ => true,
        }
    }
}

/// Builds a [`Tree`], keeping stacks of the statements and expressions that enclose the current node.
struct Walker<'a> {
    tree: Tree<'a>,
    statements: Vec<Statement<'a>>,
    expressions: Vec<&'a Expr>,
}

impl<'a> Visitor<'a> for Walker<'a> {
    fn visit_body(&mut self, block: &'a [Stmt]) {
        let outer = self.statements.last().copied();
        let parent = outer.map(|it| it.id);
        let scope =
            outer.and_then(|it| if it.node.is_function_def_stmt() { parent } else { it.scope });
        for (place, node) in block.iter().enumerate() {
            let id = self.tree.statements.len();
            let statement = Statement { node, id, block, place, parent, scope };
            self.tree.statements.push(statement);
            self.statements.push(statement);
            if self.statements.len() < MAX_DEPTH {
                walk_stmt(self, node);
            }
            self.statements.pop();
        }
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        let Some(&statement) = self.statements.last() else { return };
        let parent = self.expressions.last().copied();
        let root = self.expressions.first().copied().unwrap_or(node);
        self.tree.expressions.push(Expression { node, parent, root, statement });
        self.expressions.push(node);
        if self.expressions.len() < MAX_DEPTH {
            walk_expr(self, node);
        }
        self.expressions.pop();
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}
}
