//! Edits that put another value in an expression's place, or convert the one that is there.

use ruff_python_ast::OperatorPrecedence::{self, Atomic, CallAttribute, PosNegBitNot};
use ruff_python_ast::{Expr, ExprSubscript, Stmt};

use super::Proposer;
use super::material::{Role, Snippet, is_used, role};
use crate::code::{Expression, Sort, callee, name, span, whole_number};
use crate::locate::candidate::Tier::{self, Likely, Possible, Remote};
use crate::locate::candidate::Topic;

const EMPTY: [&str; 5] = ["[]", "()", "\"\"", "{}", "set()"];

impl<'a> Proposer<'_, 'a> {
    pub(super) fn values(&mut self, at: Expression<'a>) {
        if !is_used(at) {
            return;
        }
        self.constants(at);
        if let Expr::Subscript(it) = at.node {
            self.subscript(at, it);
        }
        match role(at) {
            Role::Condition => {}
            Role::Sequence => self.sequence(at),
            role => {
                self.conversions(at, role);
                self.replacements(at, role);
            }
        }
    }

    /// Picks the topic from where an expression stands, which says more than the kind of expression does.
    pub(super) fn topic_of(&self, at: Expression, otherwise: Topic) -> Topic {
        match at.parent {
            _ if at.statement.node.is_for_stmt() => Topic::Turns,
            Some(Expr::Subscript(_) | Expr::Slice(_)) => Topic::Index,
            Some(Expr::Compare(_)) => Topic::Comparison,
            None if at.statement.node.is_return_stmt() => Topic::Result,
            _ => otherwise,
        }
    }

    fn constants(&mut self, at: Expression<'a>) {
        let (topic, text) = (self.topic_of(at, Topic::Constant), self.tree.text(at.node));
        match at.node {
            _ if at.parent.and_then(whole_number).is_some() => {}
            _ if let Some(number) = whole_number(at.node) => {
                for (tier, other) in [
                    (Likely, number.saturating_sub(1)),
                    (Likely, number.saturating_add(1)),
                    (Possible, 0),
                    (Possible, 1),
                    (Possible, -1),
                ] {
                    let binds = if other < 0 { PosNegBitNot } else { Atomic };
                    self.replace(tier, topic, at, &other.to_string(), binds);
                }
                self.replace_by(Possible, topic, at, &self.material.numbers);
            }
            Expr::NumberLiteral(_) => self.replace_by(Likely, topic, at, &self.material.numbers),
            Expr::BooleanLiteral(it) => {
                self.replace(Likely, topic, at, if it.value { "False" } else { "True" }, Atomic)
            }
            _ if EMPTY.contains(&text) => {
                EMPTY.iter().for_each(|it| self.replace(Likely, Topic::Type, at, it, Atomic))
            }
            Expr::StringLiteral(it) => {
                self.replace_by(Likely, topic, at, &self.material.texts);
                let inside = it.value.to_str();
                if inside.parse::<u32>().is_ok()
                    || matches!(inside, "True" | "False")
                    || self.material.variable(inside).is_some()
                {
                    self.replace(Likely, Topic::Type, at, inside, Atomic);
                } else if inside.contains('{') && text.starts_with(['"', '\'']) {
                    self.replace(Likely, Topic::Type, at, &format!("f{text}"), Atomic);
                }
            }
            Expr::List(it) if let [only] = &it.elts[..] => {
                self.keep_only(Likely, Topic::Type, at, only);
                let tuple = format!("({},)", self.tree.text(only));
                self.replace(Likely, Topic::Type, at, &tuple, Atomic);
            }
            Expr::Tuple(it) => {
                let items: Vec<_> = it.elts.iter().map(|it| self.tree.text(it)).collect();
                self.replace(Likely, Topic::Type, at, &format!("[{}]", items.join(", ")), Atomic);
                match &it.elts[..] {
                    [only] => self.keep_only(Likely, Topic::Type, at, only),
                    [first, second] => self.swap(Likely, Topic::Value, at, [first, second]),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn subscript(&mut self, at: Expression<'a>, it: &ExprSubscript) {
        self.keep_only(Likely, Topic::Index, at, &it.value);
        let (place, index) = (span(&*it.slice), self.tree.text(&*it.slice));
        let Expr::Slice(slice) = &*it.slice else {
            self.keep_only(Likely, Topic::Index, at, &it.slice);
            for slice in [format!(":{index}"), format!("{index}:")] {
                self.change(Possible, Topic::Index, at, (place.clone(), slice));
            }
            return;
        };
        for bound in [&slice.lower, &slice.upper].into_iter().flatten() {
            let bound = self.tree.text(&**bound);
            for other in
                [format!(":{bound}"), format!("{bound}:"), format!("-{bound}:"), bound.into()]
            {
                self.change(Possible, Topic::Index, at, (place.clone(), other));
            }
        }
    }

    fn sequence(&mut self, at: Expression<'a>) {
        if callee(at.node) == Some("range") {
            self.wrap(Likely, Topic::Turns, at, &["reversed(#)"]);
        } else {
            self.wrap(Likely, Topic::Turns, at, &["range(len(#))", "enumerate(#)", "range(#)"]);
            self.wrap(Likely, Topic::Turns, at, &["#[:]", "#[::-1]", "#[1:]"]);
            self.wrap(Likely, Topic::Turns, at, &["sorted(#)", "#.items()"]);
        }
        for name in self.material.collections() {
            self.replace(Likely, Topic::Turns, at, name, Atomic);
            self.replace(Likely, Topic::Turns, at, &format!("range(len({name}))"), Atomic);
        }
        self.replace_by(Likely, Topic::Turns, at, &self.material.expressions(Role::Sequence));
    }

    /// Wraps the expression in each pattern, in which `#` stands for the expression.
    fn wrap(&mut self, tier: Tier, topic: Topic, at: Expression<'a>, patterns: &[&str]) {
        if tier != self.tier {
            return;
        }
        for pattern in patterns {
            let binds =
                if pattern.starts_with('#') { CallAttribute } else { OperatorPrecedence::None };
            let code = pattern.replace('#', &self.tree.operand(at.node, binds));
            self.replace(tier, topic, at, &code, CallAttribute);
        }
    }

    fn conversions(&mut self, at: Expression<'a>, role: Role) {
        if at.node.is_literal_expr() || at.node.is_lambda_expr() || at.node.is_generator_expr() {
            return;
        }
        let sort = self.sort(at.node);
        let is_added = matches!(at.parent, Some(Expr::BinOp(it)) if it.op.is_add())
            || matches!(at.statement.node, Stmt::AugAssign(_)) && at.parent.is_none();
        let [near, far] = if role == Role::Part { [Possible, Remote] } else { [Likely, Possible] };
        if is_added {
            self.wrap(Likely, Topic::Type, at, &["[#]", "(#,)", "str(#)", "int(#)"]);
        }
        if callee(at.node) == Some("input") {
            self.wrap(Likely, Topic::Type, at, &["int(#)", "float(#)", "#.lower()", "#.strip()"]);
        }
        if matches!(sort, Sort::Collection | Sort::Unknown) {
            self.wrap(near, Topic::Type, at, &["list(#)", "len(#)"]);
            self.wrap(near, self.topic_of(at, Topic::Value), at, &["#[::-1]", "sorted(#)"]);
            self.wrap(Possible, Topic::Index, at, &["#[0]", "#[1]"]);
            self.wrap(far, Topic::Index, at, &["#[-1]", "#[1:]", "#[:-1]"]);
            self.wrap(Remote, Topic::Type, at, &["tuple(#)", "max(#)", "min(#)", "sum(#)"]);
            self.wrap(Remote, Topic::Type, at, &["#.lower()", "#.upper()", "\"\".join(#)"]);
        }
        if sort != Sort::Collection {
            self.wrap(far, Topic::Type, at, &["int(#)", "[#]"]);
            let rarer = ["str(#)", "float(#)", "abs(#)", "round(#)", "bool(#)"];
            self.wrap(Remote, Topic::Type, at, &rarer);
        }
        if sort == Sort::Truth || (role == Role::Result && sort == Sort::Unknown) {
            self.negate(far, Topic::Result, at);
        }
        // Fixes an index used for its item, an item used for its index, and a list that needs slicing.
        for other in self.material.variables.iter().filter(|it| name(at.node) != Some(it.name)) {
            match (sort, other.sort) {
                (Sort::Number | Sort::Unknown, Sort::Collection) if at.node.is_name_expr() => {
                    self.wrap(Possible, Topic::Index, at, &[&format!("{}[#]", other.name)]);
                    self.wrap(far, Topic::Index, at, &[&format!("{}.index(#)", other.name)]);
                }
                (Sort::Collection, Sort::Number | Sort::Unknown) => {
                    self.wrap(far, Topic::Index, at, &[&format!("#[{}]", other.name)]);
                    self.wrap(far, Topic::Index, at, &[&format!("#[:{}]", other.name)]);
                }
                _ => {}
            }
        }
    }

    fn replacements(&mut self, at: Expression<'a>, role: Role) {
        let topic = self.topic_of(at, Topic::Value);
        let others: &[Role] = match role {
            Role::Result => {
                self.replace_by(Likely, topic, at, &self.results());
                &[Role::Assigned, Role::Part, Role::Condition]
            }
            Role::Assigned => &[Role::Assigned, Role::Result, Role::Part],
            _ => &[Role::Part],
        };
        let tier = if role == Role::Part { Remote } else { Possible };
        for &other in others {
            self.replace_by(tier, topic, at, &self.material.expressions(other));
        }
        if !at.node.is_name_expr() {
            for variable in &self.material.variables {
                self.replace(Possible, topic, at, variable.name, Atomic);
            }
        }
        if role != Role::Result && !at.node.is_literal_expr() {
            ["0", "1", "[]"].iter().for_each(|it| self.replace(tier, topic, at, it, Atomic));
        }
    }

    /// What a function is likely to give back.
    pub(super) fn results(&self) -> Vec<Snippet> {
        let variables = self.material.variables.iter().map(|it| it.name);
        let plain = variables.chain(["0", "1", "True", "False", "[]"]).map(Snippet::atom);
        self.material.expressions(Role::Result).into_iter().chain(plain).collect()
    }
}
