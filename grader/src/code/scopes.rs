//! What each name in a program stands for, by Python's rules of scope.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::names::defined_by;
use super::{Statement, Tree, name};

/// The id of a `def` or a `class`. `None` for the top level.
pub(super) type Scope = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binding {
    /// With the id of its `def`, or of the assignment of its `lambda`.
    Function(usize),
    Class(usize),
    Parameter,
    Variable,
    Import,
}

pub(super) struct Scopes<'a> {
    pub(super) tree: &'a Tree<'a>,
    bindings: HashMap<(Scope, &'a str), Binding>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(tree: &'a Tree<'a>) -> Self {
        let mut scopes = Self { tree, bindings: HashMap::new() };
        for it in &tree.expressions {
            let scope = scopes.of(it.statement);
            if let Some(variable) = name(it.node).filter(|_| !it.is_read()) {
                scopes.bindings.insert((scope, variable), Binding::Variable);
            }
            let parameters = it.node.as_lambda_expr().and_then(|it| it.parameters.as_ref());
            for parameter in parameters.into_iter().flat_map(|all| all.iter()) {
                scopes.bindings.insert((scope, parameter.name().as_str()), Binding::Variable);
            }
        }
        for (id, &statement) in tree.statements.iter().enumerate() {
            let (binding, names) = match statement.node {
                Stmt::Assign(it) if it.value.is_lambda_expr() => {
                    (Binding::Function(id), it.targets.iter().filter_map(name).collect())
                }
                Stmt::FunctionDef(it) => (Binding::Function(id), vec![it.name.as_str()]),
                Stmt::ClassDef(it) => (Binding::Class(id), vec![it.name.as_str()]),
                other => (Binding::Import, defined_by(other)),
            };
            let scope = scopes.of(statement);
            scopes.bindings.extend(names.into_iter().map(|name| ((scope, name), binding)));
            let parameters = tree.parameters(Some(id)).into_iter();
            scopes.bindings.extend(parameters.map(|name| ((Some(id), name), Binding::Parameter)));
        }
        scopes
    }

    /// The scope in which a statement's names are bound.
    pub(super) fn of(&self, statement: Statement) -> Scope {
        let class = self.tree.around(statement).find(|outer| outer.node.is_class_def_stmt());
        class.map(|it| it.id).or(statement.scope)
    }

    /// Where a name that a statement reads is bound, and to what. `None` if the program does not
    /// bind it, as for a built-in. A class's names are not seen from its methods.
    pub(super) fn find(&self, name: &'a str, statement: Statement) -> Option<(Scope, Binding)> {
        let outer = |scope: &Scope| Some(self.tree.statements[(*scope)?].scope);
        let found = std::iter::successors(Some(self.of(statement)), outer)
            .find_map(|scope| Some((scope, *self.bindings.get(&(scope, name))?)))?;
        // The top level reads Python's own name until it gets to its `def`.
        let is_too_early = matches!(found, (None, Binding::Function(id))
            if statement.scope.is_none() && statement.node.end() <= self.tree.statements[id].node.start());
        (!is_too_early).then_some(found)
    }

    /// The class of the method that a statement is in.
    pub(super) fn class_around(&self, statement: Statement) -> Option<usize> {
        let mut outer = std::iter::successors(Some(statement), |&it| self.tree.parent(it));
        outer.find(|it| it.node.is_class_def_stmt()).map(|it| it.id)
    }

    /// The `def` of a class's method, which may be inherited from another class of the program.
    pub(super) fn method(&self, mut class: usize, name: &'a str) -> Option<usize> {
        loop {
            if let Some(&Binding::Function(id)) = self.bindings.get(&(Some(class), name)) {
                return Some(id);
            }
            class = self.base(class)?;
        }
    }

    /// The first of a class's bases that the program has defined before it.
    pub(super) fn base(&self, class: usize) -> Option<usize> {
        let statement = self.tree.statements[class];
        let own = |base: &'a Expr| match self.find(name(base)?, statement)? {
            (_, Binding::Class(id)) if id < class => Some(id),
            _ => None,
        };
        statement.node.as_class_def_stmt()?.bases().iter().find_map(own)
    }

    /// Each name that the body of a class binds, with that class.
    pub(super) fn members(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let members = self.bindings.keys().filter_map(|&(scope, name)| Some((scope?, name)));
        members.filter(|&(id, _)| self.tree.statements[id].node.is_class_def_stmt())
    }
}
