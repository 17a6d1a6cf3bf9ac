//! Edits of comparisons, conditions and arithmetic.

use ruff_python_ast::OperatorPrecedence::{
    self, AddSub, And, CallAttribute, ComparisonsMembershipIdentity, Not, Or,
};
use ruff_python_ast::{CmpOp, Expr, ExprBinOp, ExprBoolOp, ExprCompare};
use ruff_text_size::Ranged;

use super::Proposer;
use super::material::{Role, is_used, role};
use crate::code::{Change, Expression, Sort, span, whole_number};
use crate::locate::candidate::Tier::{self, Likely, Possible, Remote};
use crate::locate::candidate::Topic;

const ORDERS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
pub(super) const SIGNS: [&str; 7] = ["+", "-", "*", "//", "/", "%", "**"];

impl<'a> Proposer<'_, 'a> {
    pub(super) fn operators(&mut self, at: Expression<'a>) {
        match at.node {
            Expr::Compare(it) => self.comparison(at, it),
            Expr::BinOp(it) => self.arithmetic(at, it),
            Expr::BoolOp(it) => self.and_or(at, it),
            Expr::UnaryOp(it) => {
                let topic = if it.op.is_not() { Topic::Condition } else { Topic::Arithmetic };
                self.keep_only(Likely, topic, at, &it.operand);
            }
            _ => {}
        }
        if role(at) == Role::Condition {
            self.condition(at);
        } else if is_used(at) {
            self.off_by_one(at);
        }
    }

    /// Replaces an expression with one of its parts.
    pub(super) fn keep_only(&mut self, tier: Tier, topic: Topic, at: Expression<'a>, part: &Expr) {
        if !part.is_starred_expr() && !part.is_generator_expr() {
            let code = self.tree.operand(part, OperatorPrecedence::None);
            self.replace(tier, topic, at, &code, part.precedence());
        }
    }

    /// Replaces the operator between two operands with each of `others`.
    fn sign(
        &mut self,
        (tier, topic): (Tier, Topic),
        at: Expression<'a>,
        sides: [&Expr; 2],
        old: &str,
        others: &[&str],
    ) {
        let gap = span(sides[0]).end..span(sides[1]).start;
        let Some(offset) = self.tree.source[gap.clone()].find(old) else { return };
        let place = gap.start + offset..gap.start + offset + old.len();
        for &new in others {
            let space = |is_tight: bool| {
                if is_tight && new.starts_with(char::is_alphabetic) { " " } else { "" }
            };
            let spaced =
                [space(place.start == gap.start), new, space(place.end == gap.end)].concat();
            self.change(tier, topic, at, (place.clone(), spaced));
        }
    }

    pub(super) fn swap(&mut self, tier: Tier, topic: Topic, at: Expression<'a>, two: [&Expr; 2]) {
        let code = self.tree.changed(span(at.node), self.swapped(two));
        self.change(tier, topic, at, (span(at.node), code));
    }

    pub(super) fn swapped(&self, [left, right]: [&Expr; 2]) -> Vec<Change> {
        vec![(span(left), self.tree.text(right).into()), (span(right), self.tree.text(left).into())]
    }

    fn comparison(&mut self, at: Expression<'a>, it: &ExprCompare) {
        let sides: Vec<_> = [&*it.left].into_iter().chain(&it.comparators).collect();
        for (op, two) in it.ops.iter().zip(sides.windows(2)) {
            let (two, members) = ([two[0], two[1]], ["in", "not in"]);
            let is_collection = || self.sort(two[1]) == Sort::Collection;
            let (likely, possible): (&[&str], &[&str]) = match op {
                CmpOp::In | CmpOp::NotIn => (&members, &ORDERS[4..]),
                CmpOp::Eq | CmpOp::NotEq if is_collection() => {
                    (&["==", "!=", "in", "not in"], &ORDERS[..4])
                }
                _ => (&ORDERS, &members),
            };
            self.sign((Likely, Topic::Comparison), at, two, op.as_str(), likely);
            self.sign((Possible, Topic::Comparison), at, two, op.as_str(), possible);
            if matches!(op, CmpOp::In | CmpOp::NotIn) {
                self.swap(Possible, Topic::Comparison, at, two);
            }
        }
        // `items == []` misses an empty tuple, and `items == None` misses both.
        if let [left, right] = sides[..]
            && matches!(self.tree.text(right), "[]" | "()" | "None" | "False" | "0" | "{}")
        {
            let code = self.tree.operand(left, Not);
            self.replace(Likely, Topic::Condition, at, &format!("not {code}"), Not);
            self.replace(Likely, Topic::Condition, at, &code, left.precedence());
        }
    }

    fn arithmetic(&mut self, at: Expression<'a>, it: &ExprBinOp) {
        let (sides, old) = ([&*it.left, &*it.right], it.op.as_str());
        let near: &[&str] = match old {
            "+" | "-" => &SIGNS[..2],
            "^" | "*" => &["**", "+"],
            _ => &["//", "/", "%", "*"],
        };
        self.sign((Likely, Topic::Arithmetic), at, sides, old, near);
        self.sign((Possible, Topic::Arithmetic), at, sides, old, &SIGNS);
        self.swap(Possible, Topic::Arithmetic, at, sides);
        for side in sides {
            self.keep_only(Likely, Topic::Arithmetic, at, side);
        }
        // `a + b / 2` for `(a + b) / 2`, and `2 ** n - 1` for `2 ** (n - 1)`.
        for inner in sides.into_iter().filter_map(Expr::as_bin_op_expr) {
            let whole = span(at.node);
            let group = if inner.start() == it.left.start() {
                span(&*inner.right).start..whole.end
            } else {
                whole.start..span(&*inner.left).end
            };
            let code = &self.tree.source[group.clone()];
            if !self.tree.text(at.node).contains(['(', ')']) {
                self.change(Possible, Topic::Arithmetic, at, (group, format!("({code})")));
            }
        }
    }

    fn and_or(&mut self, at: Expression<'a>, it: &ExprBoolOp) {
        for two in it.values.windows(2) {
            let sides = [&two[0], &two[1]];
            self.sign((Likely, Topic::Condition), at, sides, it.op.as_str(), &["and", "or"]);
            self.swap(Likely, Topic::Condition, at, sides);
        }
        let binds = at.node.precedence();
        for dropped in 0..it.values.len() {
            let rest = it.values.iter().enumerate().filter(|&(place, _)| place != dropped);
            let rest: Vec<_> = rest.map(|(_, value)| self.tree.operand(value, binds)).collect();
            self.replace(Likely, Topic::Condition, at, &rest.join(&format!(" {} ", it.op)), binds);
        }
    }

    fn condition(&mut self, at: Expression<'a>) {
        let tree = self.tree;
        if !at.node.is_compare_expr() && !at.node.is_unary_op_expr() {
            self.negate(Likely, Topic::Condition, at);
        }
        let (either, both) = (tree.operand(at.node, Or), tree.operand(at.node, And));
        for name in self.material.collections().filter(|_| at.parent.is_none()) {
            self.replace(Possible, Topic::MissingCase, at, &format!("not {name} or {either}"), Or);
            self.replace(Possible, Topic::MissingCase, at, &format!("{name} and {both}"), And);
            self.replace(Possible, Topic::Condition, at, &format!("not {name}"), Not);
        }
        let others = self.material.expressions(Role::Condition);
        self.replace_by(Possible, Topic::Condition, at, &others);
        for other in others.iter().filter(|_| at.parent.is_none()) {
            let wider = format!("{either} or {}", other.operand(Or));
            self.replace(Remote, Topic::Condition, at, &wider, Or);
            let narrower = format!("{} and {both}", other.operand(And));
            self.replace(Remote, Topic::Condition, at, &narrower, And);
        }
        if self.tier == Remote {
            self.plain_comparisons(at);
        }
    }

    pub(super) fn negate(&mut self, tier: Tier, topic: Topic, at: Expression<'a>) {
        self.replace(tier, topic, at, &format!("not {}", self.tree.operand(at.node, Not)), Not);
    }

    /// Conditions that compare each pair of variables, or test whether one is in a collection.
    fn plain_comparisons(&mut self, at: Expression<'a>) {
        let variables = self.material.variables.iter().take(6);
        let binds = ComparisonsMembershipIdentity;
        for left in variables.clone().filter(|it| it.sort != Sort::Collection) {
            for right in variables.clone().filter(|it| it.name != left.name) {
                let signs: &[&str] = match right.sort {
                    Sort::Collection => &["in", "not in"],
                    _ => &["<", "<=", "=="],
                };
                for sign in signs {
                    let code = format!("{} {sign} {}", left.name, right.name);
                    self.replace(Remote, Topic::Condition, at, &code, binds);
                }
            }
        }
    }

    fn off_by_one(&mut self, at: Expression<'a>) {
        let sort = self.sort(at.node);
        let is_stepped = |it: &Expr| matches!(it, Expr::BinOp(it) if (it.op.is_add() || it.op.is_sub()) && whole_number(&it.right).is_some());
        let is_owner = matches!(at.parent, Some(outer @ (Expr::Attribute(_) | Expr::Subscript(_))) if outer.start() == at.node.start());
        let is_plain = at.node.is_literal_expr() || whole_number(at.node).is_some();
        if matches!(sort, Sort::Collection | Sort::Truth)
            || is_plain
            || is_owner
            || is_stepped(at.node)
            || at.parent.is_some_and(is_stepped)
            || at.node.precedence() < AddSub
        {
            return;
        }
        let tier = if sort == Sort::Number || role(at) == Role::Result { Likely } else { Possible };
        let topic = self.topic_of(at, Topic::Arithmetic);
        for step in ["+ 1", "- 1"] {
            self.replace(tier, topic, at, &format!("{} {step}", self.tree.text(at.node)), AddSub);
        }
        if sort == Sort::Number {
            let negated = format!("-{}", self.tree.operand(at.node, CallAttribute));
            self.replace(Remote, topic, at, &negated, AddSub);
        }
    }
}
