//! A result that is dropped, `x == 1 or 2`, and typed text that is taken for a number.

use ruff_python_ast::{CmpOp, Expr, Stmt};

use super::{Kind, Slip};
use crate::code::{self, Expression, Sort, Statement, Tree, callee, has_word, name, span};
use crate::feedback::contrast::inline;
use crate::feedback::messages;

/// Built-in functions and methods that return a new value and change nothing.
const PURE: &str = "sorted reversed int float str list abs round len max min sum upper lower \
    title capitalize strip lstrip rstrip replace split join";

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let slips = |&it| [dropped, or_constant, always_true, equals_plus].map(|find| find(tree, it));
    tree.expressions.iter().flat_map(slips).flatten().chain(input_as_number(tree)).collect()
}

fn dropped<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    (at.parent.is_none() && at.statement.node.is_expr_stmt()).then_some(())?;
    let (code, line) = (tree.text(at.node), tree.line(at.node));
    let instead = |code: String| tree.edit(at.statement, vec![(span(at.statement.node), code)]);
    if let Expr::Compare(it) = at.node
        && let ([CmpOp::Eq], [value]) = (&*it.ops, &*it.comparators)
        && matches!(*it.left, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_))
    {
        let mend = instead(format!("{} = {}", tree.text(&*it.left), tree.text(value)));
        return Some(Slip::new(Kind::Dropped, line, messages::compares_only(line), vec![mend]));
    }
    let called = code::called_name(at.node);
    let gives_a_value = match called {
        Some(called) if has_word(PURE, called) => true,
        Some(called) => at.statement.scope.is_some() && returns_a_value(tree, called),
        None => at.node.is_bin_op_expr() || at.node.is_compare_expr(),
    };
    gives_a_value.then_some(())?;
    let is_variable = |it: &Expression| {
        (it.node.is_name_expr() || it.node.is_attribute_expr()) && !it.is_called()
    };
    let variables = tree.inside(at.node).filter(is_variable).take(2);
    let kept = variables.map(|it| format!("{} = {code}", tree.text(it.node)));
    let (given, message) = match at.statement.scope {
        Some(_) => (format!("return {code}"), messages::dropped(line, inline(code))),
        None => (format!("print({code})"), messages::dropped_at_top(line, inline(code))),
    };
    let mends = kept.chain([given]).map(instead).collect();
    Some(Slip::new(Kind::Dropped, line, message, mends))
}

fn returns_a_value(tree: &Tree, function: &str) -> bool {
    tree.statements.iter().any(|it| {
        matches!(it.node, Stmt::Return(it) if it.value.is_some())
            && tree.function_name(it.scope) == Some(function)
    })
}

fn or_constant<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let joined = at.node.as_bool_op_expr()?;
    let mut pairs = joined.values.windows(2);
    let pair = pairs.position(|two| two[0].is_compare_expr() && is_constant(&two[1]))?;
    let (comparison, bare) = (joined.values[pair].as_compare_expr()?, &joined.values[pair + 1]);
    let [op] = *comparison.ops else { return None };
    let start = format!("{} {op} ", tree.text(&*comparison.left));
    let later = joined.values[pair..].iter().filter(|it| is_constant(it));
    let changes = later.map(|it| (span(it), start.clone() + tree.text(it)));
    let spelt = tree.changed(span(at.node), changes.collect());
    let both = (op == CmpOp::NotEq && joined.op.is_or()).then(|| spelt.replace(" or ", " and "));
    let mends = both.into_iter().chain([spelt]).map(|code| tree.edit_at(at, (span(at.node), code)));
    let (line, bare) = (tree.line(bare), inline(tree.text(bare)));
    let message = messages::or_constant(line, joined.op, &bare, inline(&start) + &bare);
    Some(Slip::new(Kind::OrConstant, line, message, mends.collect()))
}

/// `n != 1 or n != 4`.
fn always_true<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let joined = at.node.as_bool_op_expr().filter(|it| it.op.is_or())?;
    let sides = |test: &'a Expr| match test.as_compare_expr()? {
        it if *it.ops == [CmpOp::NotEq] && is_constant(&it.comparators[0]) => {
            Some([tree.text(&*it.left), tree.text(&it.comparators[0])])
        }
        _ => None,
    };
    let ([subject, one], [same, other]) = (sides(&joined.values[0])?, sides(&joined.values[1])?);
    (subject == same && one != other).then_some(())?;
    let (line, both) =
        (tree.line(at.node), joined.values.iter().map(|it| format!("({})", tree.text(it))));
    let mend = tree.edit_at(at, (span(at.node), Vec::from_iter(both).join(" and ")));
    Some(Slip::new(
        Kind::OrConstant,
        line,
        messages::always_true(line, inline(subject)),
        vec![mend],
    ))
}

/// `total =+ 1`, which Python reads as `total = +1`.
fn equals_plus<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let (start, line) = (span(at.node).start, tree.line(at.node));
    let is_value = at.parent.is_none() && at.statement.node.is_assign_stmt();
    let sign = match tree.source.get(start.checked_sub(2).filter(|_| is_value)?..start + 2)? {
        " =- " => "-",
        text if text.get(1..3) == Some("=+") => "+",
        _ => return None,
    };
    let mend = tree.edit(at.statement, vec![(start - 1..start + 1, format!("{sign}="))]);
    Some(Slip::new(Kind::EqualsPlus, line, messages::equals_plus(line, sign), vec![mend]))
}

fn is_constant(node: &Expr) -> bool {
    node.is_number_literal_expr() || node.is_string_literal_expr()
}

/// One slip for all the `input` results that are used as numbers, since mending one is seldom enough.
fn input_as_number(tree: &Tree) -> Option<Slip> {
    let questions = tree.expressions.iter().copied().filter(|it| callee(it.node) == Some("input"));
    let first_use = |question: Expression| match (question.parent, question.statement.node) {
        (None, Stmt::Assign(it)) => {
            let variable = name(it.targets.first()?)?;
            // With `int(age)` on a line of its own, the slip is the dropped result.
            let converts = |it: &Statement| {
                ["int", "float"].iter().any(|to| tree.text(it.node) == format!("{to}({variable})"))
            };
            (!tree.statements.iter().any(converts)).then_some(())?;
            let mut uses = tree.uses_in(question.statement.scope, variable);
            uses.find(|&it| is_used_as_number(tree, it)).map(|it| tree.line(it.node))
        }
        _ => is_used_as_number(tree, question).then(|| tree.line(question.node)),
    };
    let found: Vec<_> = questions.filter_map(|it| Some((it, first_use(it)?))).collect();
    let &(first, line) = found.first()?;
    let converted = |function: &str| {
        let wrap = |(it, _): &(Expression, u32)| {
            (span(it.node), format!("{function}({})", tree.text(it.node)))
        };
        tree.edit_all(found.iter().map(wrap).collect())
    };
    let message = messages::input_is_text(tree.line(first.node), line);
    let slip =
        Slip::new(Kind::InputAsNumber, line, message, ["int", "float"].map(converted).into());
    Some(slip.causing(&[
        "'str' and 'int'",
        "'int' and 'str'",
        "'str' and 'float'",
        "'float' and 'str'",
        "'str' and 'str'",
        "'str' object cannot be interpreted as an integer",
        "can't multiply sequence",
        "during string formatting",
    ]))
}

fn is_used_as_number(tree: &Tree, at: Expression) -> bool {
    let scope = at.statement.scope;
    let may_be_number =
        |other: &Expr| std::ptr::eq(other, at.node) || tree.sort(other, scope) != Sort::Collection;
    match (at.parent, at.statement.node) {
        (Some(Expr::Compare(it)), _) => {
            may_be_number(&it.left) && it.comparators.iter().all(may_be_number)
        }
        (Some(Expr::BinOp(it)), _) => may_be_number(&it.left) && may_be_number(&it.right),
        (Some(outer), _) => callee(outer) == Some("range"),
        (None, Stmt::AugAssign(it)) => may_be_number(&it.target) && may_be_number(&it.value),
        (None, _) => false,
    }
}
