//! Sums that Python reads in another way than a child does: a comma in a number, and a bracket that is missing or
//! in the wrong place.

use ruff_python_ast::Expr;

use super::{Kind, Slip};
use crate::code::{Expression, Tree, callee, span};
use crate::feedback::contrast::inline;
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let slips =
        |&it| [comma_in_number, sum_outside_brackets, sum_inside_len].map(|find| find(tree, it));
    tree.expressions.iter().flat_map(slips).flatten().collect()
}

/// `40,000`.
fn comma_in_number<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let (start, line) = (span(at.node.as_number_literal_expr()?).start, tree.line(at.node));
    let rest = Some(&tree.source[start..]).filter(|_| !tree.source[..start].ends_with(','))?;
    let length = rest.find(|it: char| !it.is_ascii_digit() && it != ',')?;
    let written = rest[..length].trim_end_matches(',');
    let (first, others) = written.split_once(',')?;
    (first.len() <= 3 && others.split(',').all(|it| it.len() == 3)).then_some(())?;
    let meant = written.replace(',', "");
    let message = messages::comma_in_number(line, written, &meant);
    let mend = tree.edit(at.statement, vec![(start..start + written.len(), meant)]);
    Some(Slip::new(Kind::CommaInNumber, line, message, vec![mend]))
}

/// `"*" * n - 1`.
fn sum_outside_brackets<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let sum = at.node.as_bin_op_expr().filter(|it| it.op.is_sub() || it.op.is_add())?;
    let is_text = |it: &Expr| it.is_string_literal_expr();
    // In `a + "*" * n - 1`, the product is the last part of what stands before the sign.
    let last =
        sum.left.as_bin_op_expr().filter(|it| it.op.is_add()).map_or(&*sum.left, |it| &it.right);
    let product = last.as_bin_op_expr().filter(|it| it.op.is_mult() && is_text(&it.left))?;
    (!is_text(&sum.right)).then_some(())?;
    let count = format!("({} {} {})", tree.text(&*product.right), sum.op, tree.text(&*sum.right));
    let mended = format!("{} * {count}", tree.text(&*product.left));
    Some(brackets(tree, at, span(last).start, mended))
}

/// `len(word - 1)`.
fn sum_inside_len<'a>(tree: &Tree<'a>, at: Expression<'a>) -> Option<Slip> {
    let [Expr::BinOp(sum)] = &*at.node.as_call_expr()?.arguments.args else { return None };
    (callee(at.node) == Some("len") && sum.right.is_number_literal_expr()).then_some(())?;
    let mended = format!("len({}) {} {}", tree.text(&*sum.left), sum.op, tree.text(&*sum.right));
    Some(brackets(tree, at, span(at.node).start, mended))
}

/// The slip that is mended by writing `mended` from `start` to the end of the expression.
fn brackets<'a>(tree: &Tree<'a>, at: Expression<'a>, start: usize, mended: String) -> Slip {
    let line = tree.line(at.node);
    let message = messages::needs_brackets(line, inline(&mended));
    let mend = tree.edit(at.statement, vec![(start..span(at.node).end, mended)]);
    let symptoms = ["'str' and 'int'", "'list' and 'int'", "(not \"int\")"];
    Slip::new(Kind::Brackets, line, message, vec![mend]).causing(&symptoms)
}
