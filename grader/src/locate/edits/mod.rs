//! Candidates for Python: the small edits that beginners' programs tend to need.

mod borrowing;
mod calls;
mod insertions;
mod material;
mod names;
mod operators;
mod statements;
mod values;

use std::collections::HashSet;

use ruff_python_ast::{Expr, OperatorPrecedence};

use self::material::{Material, Snippet};
use super::candidate::{Candidate, Tier, Topic};
use super::cost;
use crate::code::{self, Change, Edit, Expression, Sort, Statement, Tree, name, span};
use crate::exercise::Exercise;
use crate::feedback::slips::{self, Kind};

/// More than a search has the fuel to try.
const MAX_CANDIDATES: usize = 8000;

/// Gathers the candidates of one tier, for one function or for the top level.
struct Proposer<'t, 'a> {
    tree: &'t Tree<'a>,
    exercise: &'t Exercise,
    material: &'t Material<'a>,
    tier: Tier,
    candidates: &'t mut Vec<Candidate>,
}

/// Proposes the edits of one tier. `reached` are the lines that run in the failing cases; only those can be at fault.
pub(crate) fn propose(
    exercise: &Exercise,
    source: &str,
    reached: Option<Vec<u32>>,
    tier: Tier,
) -> Vec<Candidate> {
    let Some(module) = code::parse(source) else { return Vec::new() };
    let tree = &Tree::new(source, &module);
    let runs = |first, last| {
        reached.as_ref().is_none_or(|all| all.iter().any(|it| (first..=last).contains(it)))
    };
    let mut candidates = Vec::new();

    let functions = tree.statements.iter().filter(|it| it.node.is_function_def_stmt());
    for scope in functions.map(|it| Some(it.id)).chain([None]) {
        let statements = || tree.statements.iter().copied().filter(|it| it.scope == scope);
        if !statements().any(|it| runs(tree.line(it.node), tree.line(it.node))) {
            continue;
        }
        let material = &Material::new(tree, exercise, scope);
        let mut proposer = Proposer { tree, exercise, material, tier, candidates: &mut candidates };
        proposer.unknown_names(scope);
        let is_run = |it: &Expression| runs(tree.line(it.root), tree.last_line(it.root));
        tree.in_scope(scope).filter(is_run).for_each(|at| proposer.expression(at));
        statements().for_each(|at| proposer.statement(at));
    }
    candidates.splice(..0, mends_of_slips(tree).into_iter().filter(|_| tier == Tier::Likely));
    let mut seen = HashSet::new();
    candidates
        .retain(|it| it.edit.text != source[it.edit.range.clone()] && seen.insert(it.edit.clone()));
    candidates
}

fn mends_of_slips(tree: &Tree) -> Vec<Candidate> {
    let each = slips::find(tree).into_iter().flat_map(|slip| {
        let topic = match slip.kind {
            Kind::ReturnInLoop | Kind::AfterReturn => Topic::ReturnPlace,
            Kind::Unreachable | Kind::ResetInLoop | Kind::InLastBranch => Topic::Place,
            Kind::Overwritten => Topic::Needless,
            Kind::ReturnForRaise => Topic::Result,
            Kind::PrintAssigned | Kind::NoBrackets => Topic::Call,
            Kind::Dropped => Topic::Dropped,
            Kind::PrintForReturn => Topic::Printed,
            Kind::Quotes | Kind::InputAsNumber => Topic::Type,
            Kind::EqualsPlus | Kind::CommaInNumber | Kind::Brackets => Topic::Arithmetic,
            Kind::NeverCalled => Topic::Branching,
            Kind::OrConstant => Topic::Condition,
            Kind::MissingSelf | Kind::BuiltinReused => Topic::UnknownName,
            Kind::SpecialMethod => Topic::Heading,
        };
        slip.mends.into_iter().map(move |edit| Candidate::new(edit, topic, slip.line))
    });
    each.map(|it| Candidate { cost: -cost::KNOWN_SLIP, ..it }).collect()
}

impl<'a> Proposer<'_, 'a> {
    fn expression(&mut self, at: Expression<'a>) {
        if self.candidates.len() < MAX_CANDIDATES {
            self.other_variables(at);
            if at.is_read() && !at.is_called() && !at.statement.is_idle() {
                self.operators(at);
                self.calls(at);
                self.values(at);
            }
        }
    }

    fn statement(&mut self, at: Statement<'a>) {
        if self.candidates.len() < MAX_CANDIDATES {
            self.rewrites(at);
            self.moves(at);
            self.insertions(at);
            self.borrowed_parts(at);
        }
    }

    fn sort(&self, node: &Expr) -> Sort {
        match name(node) {
            Some(word) => self.material.variable(word).map_or(Sort::Unknown, |it| it.sort),
            None => self.tree.sort(node, None),
        }
    }

    fn offer(&mut self, tier: Tier, topic: Topic, line: u32, edit: impl FnOnce() -> Option<Edit>) {
        if tier == self.tier {
            self.candidates.extend(edit().map(|edit| Candidate::new(edit, topic, line)));
        }
    }

    fn replace(
        &mut self,
        tier: Tier,
        topic: Topic,
        at: Expression<'a>,
        code: &str,
        binds: OperatorPrecedence,
    ) {
        let tree = self.tree;
        self.offer(tier, topic, tree.line(at.node), || Some(tree.replace(at, code, binds)));
    }

    fn replace_by(&mut self, tier: Tier, topic: Topic, at: Expression<'a>, snippets: &[Snippet]) {
        snippets.iter().for_each(|it| self.replace(tier, topic, at, &it.code, it.binds));
    }

    /// Proposes a change to part of an expression.
    fn change(&mut self, tier: Tier, topic: Topic, at: Expression<'a>, change: Change) {
        let tree = self.tree;
        self.offer(tier, topic, tree.line_at(change.0.start), || Some(tree.edit_at(at, change)));
    }

    /// Proposes replacing a statement with `code`, which is not indented.
    fn rewrite(&mut self, tier: Tier, topic: Topic, at: Statement<'a>, code: &str) {
        let tree = self.tree;
        self.offer(tier, topic, tree.line(at.node), || {
            let code = code.replace('\n', &format!("\n{}", tree.indent(at.node)));
            (tree.has_own_lines(at) || !code.contains('\n'))
                .then(|| tree.edit(at, vec![(span(at.node), code)]))
        });
    }
}
