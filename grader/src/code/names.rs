//! The names that a program defines, and the likely types of its variables.

use std::collections::BTreeSet;

use ruff_python_ast::{Comprehension, Expr, Number, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::{Expression, Statement, Tree};

const BUILTINS: &str = "len range list tuple set dict str int float bool print input sum min max \
    abs round sorted reversed enumerate zip map filter any all type isinstance open ord chr pow \
    divmod bin hex oct next iter format repr id super object exit quit slice True False None";

/// The built-in names that beginners meet.
pub(crate) fn builtins<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.split(' ')
}

pub fn is_builtin(name: &str) -> bool {
    has_word(BUILTINS, name)
}

/// Whether `word` is one of the space-separated `words`.
pub(crate) fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// Splits a text at each character that cannot be part of a name. A piece may be empty.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
}

pub(crate) fn name(node: &Expr) -> Option<&str> {
    Some(node.as_name_expr()?.id.as_str())
}

/// For a call like `len(x)`, the function's name.
pub(crate) fn callee(node: &Expr) -> Option<&str> {
    name(&node.as_call_expr()?.func)
}

/// For a call like `x.sort()`, the receiver and the method's name.
pub(crate) fn method(node: &Expr) -> Option<(&Expr, &str)> {
    let attribute = node.as_call_expr()?.func.as_attribute_expr()?;
    Some((&attribute.value, attribute.attr.as_str()))
}

/// For a call, the name of the function or method.
pub(crate) fn called_name(node: &Expr) -> Option<&str> {
    callee(node).or(method(node).map(|(_, name)| name))
}

pub(crate) fn whole_number(node: &Expr) -> Option<i64> {
    match node {
        Expr::NumberLiteral(it) if let Number::Int(number) = &it.value => number.as_i64(),
        Expr::UnaryOp(it) if it.op.is_u_sub() && it.operand.is_number_literal_expr() => {
            Some(-whole_number(&it.operand)?)
        }
        _ => None,
    }
}

/// The `for` clauses of a comprehension. Any other expression has none.
pub(super) fn generators(node: &Expr) -> &[Comprehension] {
    match node {
        Expr::ListComp(it) => &it.generators,
        Expr::SetComp(it) => &it.generators,
        Expr::DictComp(it) => &it.generators,
        Expr::Generator(it) => &it.generators,
        _ => &[],
    }
}

/// The names that a `def`, a `class` or an `import` binds.
pub(super) fn defined_by(statement: &Stmt) -> Vec<&str> {
    let imported = match statement {
        Stmt::FunctionDef(it) => return vec![it.name.as_str()],
        Stmt::ClassDef(it) => return vec![it.name.as_str()],
        Stmt::Import(it) => &it.names[..],
        Stmt::ImportFrom(it) => &it.names,
        _ => &[],
    };
    let imported = imported.iter().map(|it| it.asname.as_ref().unwrap_or(&it.name));
    imported.filter_map(|it| it.as_str().split('.').next()).collect()
}

/// Whether it is a `def`, a `class` or an `import`.
pub(crate) fn defines(statement: &Stmt) -> bool {
    !defined_by(statement).is_empty()
}

/// A place where a name is given its value.
pub(crate) struct Naming<'a> {
    pub(crate) name: &'a str,
    pub(crate) line: u32,
    pub(crate) statement: Statement<'a>,
    /// The id of the `def` that the name is local to. `None` for a top-level or `global` name.
    pub(crate) scope: Option<usize>,
    /// Whether it belongs to a class.
    pub(crate) is_member: bool,
}

/// A guess at a value's type, from how the program writes and uses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sort {
    Number,
    /// A list, a text, or anything else that holds items.
    Collection,
    Truth,
    Unknown,
}

impl<'a> Tree<'a> {
    pub(crate) fn parameters(&self, scope: Option<usize>) -> Vec<&'a str> {
        let all = self.function(scope).into_iter().flat_map(|it| it.parameters.iter());
        all.map(|parameter| parameter.name().as_str()).collect()
    }

    /// Every expression that is this name, in any scope.
    pub(crate) fn uses(&self, word: &str) -> impl Iterator<Item = Expression<'a>> + Clone {
        self.expressions.iter().copied().filter(move |it| name(it.node) == Some(word))
    }

    /// Every expression in one scope that is this name.
    pub(crate) fn uses_in(
        &self,
        scope: Option<usize>,
        word: &str,
    ) -> impl Iterator<Item = Expression<'a>> {
        self.in_scope(scope).filter(move |it| name(it.node) == Some(word))
    }

    /// Whether a function declares the name `global`.
    pub(crate) fn is_global(&self, word: &str, scope: Option<usize>) -> bool {
        let own = self.statements.iter().filter(|it| it.scope == scope);
        own.filter_map(|it| it.node.as_global_stmt()).flat_map(|it| &it.names).any(|it| it == word)
    }

    /// The parameters and the variables of a function, or the variables of the top level.
    pub(crate) fn variables(&self, scope: Option<usize>) -> Vec<&'a str> {
        let mut names = self.parameters(scope);
        for assigned in self.in_scope(scope).filter(|it| !it.is_read()) {
            names.extend(name(assigned.node).filter(|it| !names.contains(it)));
        }
        names
    }

    /// The assignments whose values are overwritten, or are read only by other unused assignments.
    pub(crate) fn unused_assignments(&self) -> Vec<Statement<'a>> {
        let mut unused: Vec<Statement> = Vec::new();
        for &statement in self.statements.iter().rev() {
            let Stmt::Assign(assignment) = statement.node else { continue };
            let is_unread = |variable: &str| {
                let uses = self.uses(variable);
                let mut uses = uses.filter(|it| unused.iter().all(|own| own.id != it.statement.id));
                let next = uses.clone().find(|it| it.statement.id > statement.id);
                let is_overwritten = next.is_some_and(|it| {
                    !it.is_read()
                        && it.statement.node.is_assign_stmt()
                        && std::ptr::eq(it.statement.block, statement.block)
                });
                is_overwritten || uses.all(|it| !it.is_read())
            };
            let is_unused = |target| name(target).is_some_and(is_unread);
            if !self.is_member(statement) && assignment.targets.iter().all(is_unused) {
                unused.push(statement);
            }
        }
        unused
    }

    /// Every place where a name is given a value, in line order. A comprehension's own variables are left out.
    pub(crate) fn namings(&self) -> Vec<Naming<'a>> {
        let mut all = Vec::new();
        let mut add = |name: &'a str, statement: Statement<'a>, scope: Option<usize>| {
            let is_member = scope == statement.scope && self.is_member(statement);
            let scope = scope.filter(|_| !self.is_global(name, scope));
            all.push(Naming { name, line: self.line(statement.node), statement, scope, is_member });
        };
        for &it in &self.statements {
            defined_by(it.node).into_iter().for_each(|name| add(name, it, it.scope));
            self.parameters(Some(it.id)).into_iter().for_each(|name| add(name, it, Some(it.id)));
        }
        for it in self.targets() {
            let root = Expression { node: it.root, ..*it };
            let is_target = !root.is_read() || it.parent.is_some_and(Expr::is_named_expr);
            if is_target
                && !it.statement.node.is_delete_stmt()
                && let Some(name) = name(it.node)
            {
                add(name, it.statement, it.statement.scope);
            }
        }
        all.sort_by_key(|it| it.line);
        all
    }

    /// The `def` of this name, if there is just one.
    pub(crate) fn only_function(&self, name: &str) -> Option<&'a StmtFunctionDef> {
        let mut named = self.statements.iter().filter(|it| it.is_def_of(name));
        named.next().filter(|_| named.next().is_none())?.node.as_function_def_stmt()
    }

    /// All names that are bound by a `def`, a `class` or an `import`.
    pub(crate) fn definitions(&self) -> Vec<&'a str> {
        self.statements.iter().flat_map(|it| defined_by(it.node)).collect()
    }

    /// Whether a `def`, a `class` or an `import` binds this name.
    pub(crate) fn defines(&self, word: &str) -> bool {
        self.definitions().contains(&word)
    }

    /// The names that are defined or assigned anywhere in the program.
    pub(super) fn bound_names(&self) -> BTreeSet<&'a str> {
        self.targets().filter_map(|it| name(it.node)).chain(self.definitions()).collect()
    }

    pub(crate) fn sort(&self, node: &Expr, scope: Option<usize>) -> Sort {
        let Some(variable) = name(node) else { return written_sort(node) };
        let mut sorts =
            self.uses_in(scope, variable).map(|it| match (it.parent, it.statement.node) {
                (Some(Expr::Subscript(outer)), _) if outer.start() != it.node.start() => {
                    Sort::Number
                }
                (Some(Expr::Subscript(_) | Expr::Attribute(_)), _) => Sort::Collection,
                (Some(outer), _) if matches!(callee(outer), Some("len" | "enumerate")) => {
                    Sort::Collection
                }
                (Some(outer), _) if callee(outer) == Some("range") => Sort::Number,
                (None, Stmt::For(_)) if it.is_read() => Sort::Collection,
                (None, Stmt::For(outer)) if callee(&outer.iter) == Some("range") => Sort::Number,
                (None, Stmt::Assign(outer)) if !it.is_read() => written_sort(&outer.value),
                _ => Sort::Unknown,
            });
        sorts.find(|&sort| sort != Sort::Unknown).unwrap_or(Sort::Unknown)
    }
}

fn written_sort(node: &Expr) -> Sort {
    match node {
        Expr::NumberLiteral(_) => Sort::Number,
        Expr::BooleanLiteral(_) | Expr::Compare(_) | Expr::BoolOp(_) => Sort::Truth,
        Expr::UnaryOp(it) if it.op.is_not() => Sort::Truth,
        Expr::UnaryOp(_) => Sort::Number,
        Expr::BinOp(it) if it.op.is_add() || it.op.is_mult() => match written_sort(&it.right) {
            Sort::Unknown if !it.left.is_bin_op_expr() => written_sort(&it.left),
            sort => sort,
        },
        Expr::BinOp(_) => Sort::Number,
        Expr::Subscript(it) if it.slice.is_slice_expr() => Sort::Collection,
        Expr::Call(_) => match called_name(node) {
            Some("len" | "int" | "float" | "sum" | "abs" | "round" | "count" | "index") => {
                Sort::Number
            }
            Some("list" | "tuple" | "set" | "dict" | "sorted" | "range" | "enumerate") => {
                Sort::Collection
            }
            _ => Sort::Unknown,
        },
        Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) | Expr::Dict(_) | Expr::ListComp(_) => {
            Sort::Collection
        }
        Expr::StringLiteral(_) | Expr::FString(_) => Sort::Collection,
        _ => Sort::Unknown,
    }
}
