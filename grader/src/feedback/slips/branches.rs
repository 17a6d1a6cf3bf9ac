//! Finds a branch that is never reached, because earlier conditions already cover all its values.

use ruff_python_ast::stmt_if::if_elif_branches;
use ruff_python_ast::{CmpOp, Expr, Number, OperatorPrecedence, Stmt};

use super::{Kind, Slip};
use crate::code::{Statement, Tree, span, whole_number};
use crate::feedback::messages;

/// Limits on the search, because comparing each condition with all earlier ones is slow.
const MAX_IFS: usize = 40;
const MAX_CONDITIONS: usize = 24;
const MAX_CONSTANTS: usize = 24;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let mut slips = Vec::new();
    for &statement in tree.statements.iter().filter(|it| it.node.is_if_stmt()).take(MAX_IFS) {
        let mut before = leaving_conditions(statement);
        for test in conditions(statement.node) {
            if (1..MAX_CONDITIONS).contains(&before.len()) {
                slips.extend(shadowed(tree, statement, &before, test));
            }
            before.push(test);
        }
    }
    slips
}

fn conditions(statement: &Stmt) -> Vec<&Expr> {
    statement.as_if_stmt().into_iter().flat_map(if_elif_branches).map(|it| it.test).collect()
}

/// The conditions of the `if`s just before this one, all of whose branches return.
fn leaving_conditions(statement: Statement<'_>) -> Vec<&Expr> {
    let returns = |body: &[Stmt]| body.last().is_some_and(Stmt::is_return_stmt);
    let leaves = |it: &&Stmt| {
        it.as_if_stmt().is_some_and(|it| {
            returns(&it.body) && it.elif_else_clauses.iter().all(|clause| returns(&clause.body))
        })
    };
    let earlier = statement.block[..statement.place].iter().rev().take_while(leaves);
    earlier.take(MAX_CONDITIONS).flat_map(conditions).collect()
}

fn shadowed<'a>(tree: &Tree<'a>, at: Statement<'a>, before: &[&Expr], test: &Expr) -> Option<Slip> {
    let mut subject = None;
    let mut holds = |test: &Expr, value| Some(evaluate(tree, test, &mut subject, value)? != 0.0);
    holds(test, 0.0)?;
    let mut takers: Vec<&Expr> = Vec::new();
    for value in samples(tree, before, test) {
        if holds(test, value)? {
            let taking = before.iter().filter(|earlier| holds(earlier, value) == Some(true));
            let taking: Vec<_> = taking.collect();
            taking.first()?;
            takers.extend(taking);
            takers.sort_by_key(|it| span(it).start);
            takers.dedup_by_key(|it| span(*it));
        }
    }
    let (line, first) = (tree.line(test), tree.line(takers.first()?));
    let yielding = |earlier: &&Expr| {
        let own = tree.operand(earlier, OperatorPrecedence::And);
        (span(earlier), format!("{own} and not ({})", tree.text(test)))
    };
    let mends = vec![tree.edit(at, takers.iter().map(yielding).collect())];
    Some(Slip::new(Kind::Unreachable, line, messages::unreachable(line, first), mends))
}

/// Values to try: numbers at and around each constant, 0 to 63, and the products of any two constants.
fn samples(tree: &Tree, before: &[&Expr], test: &Expr) -> Vec<f64> {
    let parts = [test].into_iter().chain(before.iter().copied()).flat_map(|it| tree.inside(it));
    let constants: Vec<_> = parts.filter_map(|it| constant(it.node)).take(MAX_CONSTANTS).collect();
    let near =
        constants.iter().flat_map(|it| [0.0, -1.0, 1.0, -0.001, 0.001].map(|step| it + step));
    let products = constants.iter().flat_map(|a| constants.iter().map(move |b| a * b));
    near.chain((0..64).map(f64::from)).chain(products).collect()
}

fn constant(node: &Expr) -> Option<f64> {
    match node {
        Expr::NumberLiteral(it) if let Number::Float(number) = it.value => Some(number),
        _ => whole_number(node).map(|number| number as f64),
    }
}

/// Evaluates a condition, with `value` in place of its subject: its one non-constant part. `None` if it has a second.
fn evaluate<'a>(
    tree: &Tree<'a>,
    node: &Expr,
    subject: &mut Option<&'a str>,
    value: f64,
) -> Option<f64> {
    if let Some(number) = constant(node) {
        return Some(number);
    }
    let mut part = |node: &Expr| evaluate(tree, node, subject, value);
    let holds = match node {
        Expr::BinOp(it) if it.op.is_mod() => {
            return Some(part(&it.left)?.rem_euclid(constant(&it.right)?));
        }
        Expr::UnaryOp(it) if it.op.is_not() => part(&it.operand)? == 0.0,
        Expr::BoolOp(it) => {
            let parts: Vec<_> = it.values.iter().map(part).collect::<Option<_>>()?;
            if it.op.is_and() { !parts.contains(&0.0) } else { parts.iter().any(|&it| it != 0.0) }
        }
        Expr::Compare(it) => {
            let sides: Vec<_> =
                [&*it.left].into_iter().chain(&it.comparators).map(part).collect::<Option<_>>()?;
            let each =
                it.ops.iter().zip(sides.windows(2)).map(|(&op, two)| compare(two[0], op, two[1]));
            !each.collect::<Option<Vec<_>>>()?.contains(&false)
        }
        _ => return (*subject.get_or_insert(tree.text(node)) == tree.text(node)).then_some(value),
    };
    Some(f64::from(holds))
}

fn compare(left: f64, op: CmpOp, right: f64) -> Option<bool> {
    Some(match op {
        CmpOp::Eq => left == right,
        CmpOp::NotEq => left != right,
        CmpOp::Lt => left < right,
        CmpOp::LtE => left <= right,
        CmpOp::Gt => left > right,
        CmpOp::GtE => left >= right,
        _ => return None,
    })
}
