//! The names that a reference defines for its test scripts, and the names that a script needs.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt};

use super::names::defined_by;
use super::{Expression, Statement, Tree, name, read};

#[derive(Default)]
pub(crate) struct Interface {
    /// The names that the reference has when it is imported, without those from the given code.
    pub(crate) names: BTreeSet<String>,
    /// The functions and methods that never return or yield a value.
    pub(crate) procedures: BTreeSet<String>,
    /// Whether the reference can print, other than to a file.
    pub(crate) prints: bool,
}

impl Interface {
    pub(crate) fn of(reference: &str) -> Self {
        read(reference, |tree| Self {
            names: names(tree),
            procedures: procedures(tree),
            prints: prints(tree),
        })
        .unwrap_or_default()
    }
}

fn names(tree: &Tree) -> BTreeSet<String> {
    let counts = |statement: Statement| {
        let is_from_given =
            matches!(statement.node, Stmt::ImportFrom(it) if it.module.as_deref() == Some("given"));
        let outermost = tree.outermost(statement);
        let is_inside = outermost.main_guard().is_some() || outermost.node.is_class_def_stmt();
        statement.scope.is_none() && !is_from_given && (!is_inside || outermost.id == statement.id)
    };
    let variables = tree.targets().filter(|it| counts(it.statement));
    let defined =
        tree.statements.iter().filter(|it| counts(**it)).flat_map(|it| defined_by(it.node));
    variables.filter_map(|it| name(it.node)).chain(defined).map(str::to_owned).collect()
}

fn prints(tree: &Tree) -> bool {
    let is_to_a_file = |it: &Expression| {
        let call = it.parent.and_then(Expr::as_call_expr);
        call.is_some_and(|call| call.arguments.find_keyword("file").is_some())
    };
    tree.expressions.iter().any(|it| {
        let attribute = it.node.as_attribute_expr().map(|it| it.attr.as_str());
        let word = name(it.node).or(attribute).unwrap_or_default();
        word == "stdout" || word.contains("print") && !is_to_a_file(it)
    })
}

fn procedures(tree: &Tree) -> BTreeSet<String> {
    let is_giving = |it: &&Statement| matches!(it.node, Stmt::Return(it) if it.value.is_some());
    let returns = tree.statements.iter().filter(is_giving);
    let yields =
        tree.expressions.iter().filter(|it| matches!(it.node, Expr::Yield(_) | Expr::YieldFrom(_)));
    let giving: BTreeSet<_> =
        returns.chain(yields.map(|it| &it.statement)).map(|it| it.scope).collect();
    let (mut procedures, mut others) = (BTreeSet::new(), BTreeSet::new());
    for statement in &tree.statements {
        let Stmt::FunctionDef(function) = statement.node else { continue };
        let is_wrapped = function.decorator_list.iter().any(|it| {
            !["staticmethod", "classmethod", "abstractmethod"].contains(&tree.text(&it.expression))
        });
        let may_give = is_wrapped || function.is_async || giving.contains(&Some(statement.id));
        if may_give { &mut others } else { &mut procedures }.insert(function.name.to_string());
    }
    &procedures - &others
}

/// The names that a script reads and does not define.
pub(crate) fn free_names(script: &str) -> Vec<String> {
    let free = |tree: &Tree| {
        let names = tree.expressions.iter().filter_map(|it| name(it.node)).collect::<BTreeSet<_>>();
        names.difference(&tree.bound_names()).map(|&it| it.to_owned()).collect()
    };
    read(script, free).unwrap_or_default()
}
