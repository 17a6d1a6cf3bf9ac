//! What edits are made from: the student's own names and expressions, and short pieces of the
//! author's solutions, written with the student's names.

use ruff_python_ast::{Expr, OperatorPrecedence, Stmt};
use ruff_text_size::Ranged;

use crate::code::{self, Expression, Sort, Statement, Tree, name, span};
use crate::exercise::Exercise;

const MAX_PIECE_BYTES: usize = 48;
/// The most renamings tried for one piece, and the most pieces kept of each kind.
const MAX_NAMINGS: usize = 12;
const MAX_PIECES: usize = 60;
const MAX_PART_LINES: u32 = 5;
const MAX_SOLUTIONS: usize = 4;
/// A solution with at most this many statements counts as very short.
const SHORT_SOLUTION: usize = 2;

#[derive(Clone, PartialEq)]
pub(super) struct Snippet {
    pub(super) code: String,
    pub(super) binds: OperatorPrecedence,
}

impl Snippet {
    pub(super) fn atom(code: impl Into<String>) -> Self {
        Self { code: code.into(), binds: OperatorPrecedence::Atomic }
    }

    /// The code, in brackets unless it binds at least as tightly as `binds`.
    pub(super) fn operand(&self, binds: OperatorPrecedence) -> String {
        if self.binds < binds { format!("({})", self.code) } else { self.code.clone() }
    }
}

/// What an expression is there for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Condition,
    /// What a `for` goes through.
    Sequence,
    /// What is returned or printed.
    Result,
    Assigned,
    Part,
}

/// Whether an expression's value is used. It is not if the expression is a whole statement.
pub(super) fn is_used(at: Expression) -> bool {
    at.parent.is_some() || !at.statement.node.is_expr_stmt()
}

pub(super) fn role(at: Expression) -> Role {
    match (at.parent, at.statement.node) {
        (None, Stmt::If(_) | Stmt::While(_)) => Role::Condition,
        (Some(Expr::BoolOp(_)), _) => Role::Condition,
        _ if at.node.is_compare_expr() && at.parent.is_some() => Role::Condition,
        (None, Stmt::For(_)) => Role::Sequence,
        (None, Stmt::Return(_)) => Role::Result,
        (Some(outer), _) if code::callee(outer) == Some("print") => Role::Result,
        (None, Stmt::Assign(_) | Stmt::AugAssign(_) | Stmt::AnnAssign(_)) => Role::Assigned,
        _ => Role::Part,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    pub(super) sort: Sort,
    /// Its place among the parameters, if it is one.
    pub(super) parameter: Option<usize>,
    pub(super) is_loops: bool,
}

#[derive(Default)]
pub(super) struct Material<'a> {
    pub(super) variables: Vec<Variable<'a>>,
    expressions: Vec<(Role, Snippet)>,
    /// Whole statements of the solutions: simple ones, and `if`s around one.
    pub(super) statements: Vec<String>,
    /// Runs of a few consecutive statements from the solutions, not indented.
    pub(super) parts: Vec<String>,
    pub(super) numbers: Vec<Snippet>,
    pub(super) texts: Vec<Snippet>,
    /// The functions and methods that the solutions call.
    pub(super) called: Vec<String>,
}

fn variables<'a>(tree: &Tree<'a>, scope: Option<usize>) -> Vec<Variable<'a>> {
    let parameters = tree.parameters(scope);
    let variable = |word: &'a str| {
        let uses = || tree.uses_in(scope, word);
        Variable {
            name: word,
            sort: uses().next().map_or(Sort::Unknown, |it| tree.sort(it.node, scope)),
            parameter: parameters.iter().position(|it| *it == word),
            is_loops: uses().any(|it| {
                !it.is_read() && (it.statement.node.is_for_stmt() || it.root.is_list_comp_expr())
            }),
        }
    };
    tree.variables(scope).into_iter().take(MAX_PIECES).map(variable).collect()
}

fn add<T: PartialEq>(pieces: &mut Vec<T>, piece: T, most: usize) {
    if pieces.len() < most && !pieces.contains(&piece) {
        pieces.push(piece);
    }
}

impl<'a> Material<'a> {
    pub(super) fn new(tree: &Tree<'a>, exercise: &Exercise, scope: Option<usize>) -> Self {
        let mut material = Self { variables: variables(tree, scope), ..Self::default() };
        // A function inside another can use that one's variables.
        if let Some(outer) = scope.and_then(|id| tree.statements[id].scope) {
            let more = variables(tree, Some(outer)).into_iter();
            material.variables.extend(more.map(|it| Variable { parameter: None, ..it }));
        }
        for at in tree.in_scope(scope) {
            material.take(at, vec![tree.text(at.node).into()]);
        }
        let solutions = exercise.solutions().iter().map(|it| it.source.as_str());
        for source in exercise.reference_source().into_iter().chain(solutions).take(MAX_SOLUTIONS) {
            code::with_tree(source, |solution| {
                material.borrow(solution, tree.function_name(scope))
            });
        }
        material
    }

    pub(super) fn expressions(&self, role: Role) -> Vec<Snippet> {
        self.expressions.iter().filter(|(its, _)| *its == role).map(|(_, it)| it.clone()).collect()
    }

    pub(super) fn one_line_statements(&self) -> impl Iterator<Item = &String> {
        self.statements.iter().filter(|it| !it.contains('\n'))
    }

    pub(super) fn variable(&self, name: &str) -> Option<&Variable<'a>> {
        self.variables.iter().find(|it| it.name == name)
    }

    /// The names of the variables that may hold a collection.
    pub(super) fn collections(&self) -> impl Iterator<Item = &str> {
        let all = self.variables.iter();
        all.filter(|it| it.sort == Sort::Collection || it.parameter.is_some()).map(|it| it.name)
    }

    fn take(&mut self, at: Expression, namings: Vec<String>) {
        if let Some(called) = code::called_name(at.node) {
            add(&mut self.called, called.into(), MAX_PIECES);
        }
        let is_value = at.is_read() && !at.is_called() && is_used(at);
        let is_bare =
            matches!(at.node, Expr::Tuple(it) if !it.parenthesized) || at.node.is_generator_expr();
        for code in namings.into_iter().filter(|it| is_value && !is_bare && !it.contains('\n')) {
            let (role, snippet) = (role(at), Snippet { code, binds: at.node.precedence() });
            match at.node {
                Expr::NumberLiteral(_) => add(&mut self.numbers, snippet.clone(), MAX_PIECES),
                Expr::StringLiteral(_) => add(&mut self.texts, snippet.clone(), MAX_PIECES),
                _ => {}
            }
            let is_plain = at.node.is_name_expr() || at.node.is_literal_expr();
            if snippet.code.len() <= MAX_PIECE_BYTES && !(is_plain && role == Role::Part) {
                add(&mut self.expressions, (role, snippet), 4 * MAX_PIECES);
            }
        }
    }

    /// Takes pieces from a solution's function of this name, or from all of it if it has none.
    fn borrow(&mut self, solution: &Tree, function: Option<&str>) {
        let mut scopes: Vec<_> = solution.statements.iter().map(|it| it.scope).collect();
        scopes.sort_unstable();
        scopes.dedup();
        if scopes.iter().any(|&scope| solution.function_name(scope) == function) {
            scopes.retain(|&scope| solution.function_name(scope) == function);
        }
        for scope in scopes {
            let theirs = variables(solution, scope);
            // A line of a very short solution is the answer, so only its small parts are taken.
            let lines = solution.statements.iter().filter(|it| it.scope == scope && !it.is_idle());
            let is_short = lines.clone().count() <= SHORT_SOLUTION;
            let is_part = |at: &Expression| {
                at.node.is_literal_expr() || 2 * span(at.node).len() <= span(at.root).len()
            };
            let brief = solution.in_scope(scope).filter(|at| is_brief(at.node));
            for at in brief.filter(|at| !is_short || is_part(at)) {
                self.take(at, self.namings(solution, &theirs, at.node));
            }
            for at in lines.clone().filter(|it| !is_short && is_piece(it.node) && is_brief(it.node))
            {
                for code in self.namings(solution, &theirs, at.node) {
                    add(&mut self.statements, code, MAX_PIECES);
                }
            }
            lines.for_each(|first| self.borrow_parts(solution, &theirs, *first));
        }
    }

    /// Takes each run of statements that starts at `first` and fits in a few lines. Variables that a run creates may
    /// keep the author's names.
    fn borrow_parts(&mut self, solution: &Tree, theirs: &[Variable], first: Statement) {
        let line = solution.line(first.node);
        for last in first.block[first.place..].iter().take_while(|it| !code::defines(it)) {
            let part = first.node.range().cover(last.range());
            if solution.last_line(last) >= line + MAX_PART_LINES {
                break;
            }
            let is_made_inside = |it: &Variable| {
                let first_use =
                    || solution.inside(part).find(|used| name(used.node) == Some(it.name));
                it.parameter.is_none() && first_use().is_some_and(assigns)
            };
            let outer: Vec<_> = theirs.iter().copied().filter(|it| !is_made_inside(it)).collect();
            for code in [theirs, &outer].map(|it| self.namings(solution, it, part)).concat() {
                add(&mut self.parts, code, MAX_PIECES);
            }
        }
    }

    /// A piece of a solution, not indented, once for each way of renaming the author's variables to the student's.
    fn namings(
        &self,
        solution: &Tree,
        theirs: &[Variable],
        piece: impl Ranged + Copy,
    ) -> Vec<String> {
        let uses: Vec<_> =
            solution.inside(piece).filter_map(|it| Some((span(it.node), name(it.node)?))).collect();
        let mut ways: Vec<Vec<(&str, &str)>> = vec![Vec::new()];
        for their in theirs.iter().filter(|it| uses.iter().any(|(_, word)| *word == it.name)) {
            let fits = |own: &&Variable| match their.parameter {
                Some(_) => own.parameter == their.parameter,
                None => own.parameter.is_none() && own.is_loops == their.is_loops,
            };
            let longer = ways.iter().flat_map(|way| {
                let fitting = self.variables.iter().filter(fits);
                let free = fitting.filter(|own| way.iter().all(|(_, it)| *it != own.name));
                free.map(move |own| [&way[..], &[(their.name, own.name)]].concat())
            });
            ways = longer.take(MAX_NAMINGS).collect();
        }
        let line_start = format!("\n{}", solution.indent(piece));
        let named = |way: &Vec<(&str, &str)>| {
            let own = |word: &str| {
                way.iter().find(|(their, _)| *their == word).map(|(_, own)| (*own).to_owned())
            };
            let changes = uses.iter().filter_map(|(at, word)| Some((at.clone(), own(word)?)));
            solution.changed(span(piece), changes.collect()).replace(&line_start, "\n")
        };
        ways.iter().map(named).collect()
    }
}

fn is_brief(piece: impl Ranged) -> bool {
    span(piece).len() <= 2 * MAX_PIECE_BYTES
}

fn is_piece(node: &Stmt) -> bool {
    let is_plain = |it: &Stmt| matches!(it, Stmt::Expr(_) | Stmt::Assign(_) | Stmt::AugAssign(_));
    match node {
        Stmt::If(it) if let ([only], []) = (&it.body[..], &it.elif_else_clauses[..]) => {
            is_plain(only) || only.is_return_stmt() || only.is_raise_stmt()
        }
        other => is_plain(other),
    }
}

/// Whether this use of a variable gives it a value without reading the old one.
pub(super) fn assigns(at: Expression) -> bool {
    !at.is_read() && !at.statement.node.is_aug_assign_stmt()
}
