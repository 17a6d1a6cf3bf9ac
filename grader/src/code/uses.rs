//! Lists what a program uses, for an exercise's rules. None of the program is run.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::{Alias, CmpOp, Expr, Stmt};

use super::names::generators;
use super::receivers::{Owner, Receivers};
use super::scopes::{Binding, Scopes};
use super::{Expression, Statement, Tree, name, read, recursion};

/// Each name is recorded once for each `from … import *`, so only this many such imports are followed.
const MOST_STARRED: usize = 20;

/// What a program uses. A construct's key is its wording, like `while` or `import math`. A name's starts with a dot.
#[derive(Default)]
pub(crate) struct Uses {
    /// What the program certainly uses, each with the first line that uses it.
    certain: HashMap<String, u32>,
    /// What the program may use, where the code does not show whose method is called.
    possible: HashSet<String>,
}

impl Uses {
    /// `None` if the source is not Python. Code under the main guard counts only if `runs_as_main`.
    pub(crate) fn of(source: &str, given: &str, runs_as_main: bool) -> Option<Self> {
        read(source, |tree| {
            let counts = |statement: Statement| {
                let is_guarded = tree.outermost(statement).main_guard().is_some();
                statement.main_guard().is_none()
                    && !statement.node.is_type_alias_stmt()
                    && (runs_as_main || !is_guarded)
            };
            let expressions: Vec<_> =
                tree.expressions.iter().copied().filter(|it| counts(it.statement)).collect();
            let (receivers, mut uses) = (Receivers::new(Scopes::new(tree), given), Self::default());
            for statement in tree.statements.iter().filter(|it| counts(**it)) {
                uses.add(tree.line(statement.node), of_statement(statement.node));
            }
            let modules = Modules::of(tree);
            for &it in &expressions {
                uses.add(tree.line(it.node), constructs(it.node).split_whitespace());
                match it.node {
                    Expr::Attribute(used)
                        if matches!(receivers.owner(used, it), Owner::Unknown(_)) =>
                    {
                        uses.possible.insert(format!(".{}", used.attr));
                    }
                    _ => uses.add(tree.line(it.node), names(&receivers, &modules, it)),
                }
            }
            let [certain, perhaps] = recursion::first_lines(&receivers, &expressions);
            certain.into_iter().for_each(|line| uses.add(line, ["recursion"]));
            uses.possible.extend(perhaps.map(|_| "recursion".into()));
            uses
        })
    }

    fn add(&mut self, line: u32, uses: impl IntoIterator<Item = impl Into<String>>) {
        for it in uses {
            let first = self.certain.entry(it.into()).or_insert(line);
            *first = line.min(*first);
        }
    }

    /// The first line that certainly uses something.
    pub(crate) fn line_of(&self, used: &str) -> Option<u32> {
        self.certain.get(used).copied()
    }

    pub(crate) fn may_include(&self, used: &str) -> bool {
        self.certain.contains_key(used) || self.possible.contains(used)
    }
}

fn of_statement(statement: &Stmt) -> Vec<String> {
    let words = match statement {
        Stmt::Import(it) => return it.names.iter().flat_map(|it| imported(&it.name)).collect(),
        Stmt::ImportFrom(it) => {
            let module = it.module.as_deref().unwrap_or_default();
            let uses = |it: &str| [imported(&format!("{module}.{it}")), vec![format!(".{it}")]];
            return it.names.iter().flat_map(|it| uses(&it.name)).flatten().collect();
        }
        Stmt::For(_) => "for loop",
        Stmt::While(_) => "while loop",
        Stmt::Break(_) => "break",
        Stmt::Continue(_) => "continue",
        Stmt::If(_) => "if",
        Stmt::Match(_) => "match",
        Stmt::Try(_) => "try",
        Stmt::Raise(_) => "raise",
        Stmt::With(_) => "with",
        Stmt::FunctionDef(_) => "def",
        Stmt::Return(_) => "return",
        Stmt::ClassDef(_) => "class",
        Stmt::Global(_) => "global",
        Stmt::Delete(_) => "del",
        Stmt::Assert(_) => "assert",
        Stmt::AugAssign(it) => it.op.as_str(),
        _ => "",
    };
    words.split_whitespace().map(Into::into).collect()
}

/// The uses that importing a module counts as, including those of its parent packages.
fn imported(module: &str) -> Vec<String> {
    let ends = module.match_indices('.').map(|(at, _)| at).chain([module.len()]);
    let each =
        ends.flat_map(|end| [format!("import {}", &module[..end]), format!(".{}", &module[..end])]);
    // An import that is only for type hints does not count as using `import`.
    let is_for_hints =
        ["typing", "__future__"].contains(&module.split('.').next().unwrap_or(module));
    each.chain((!is_for_hints).then(|| "import".into())).collect()
}

/// The constructs that an expression uses, as space-separated words.
fn constructs(node: &Expr) -> &'static str {
    match node {
        Expr::If(_) => "if",
        Expr::Lambda(_) => "lambda",
        Expr::Yield(_) | Expr::YieldFrom(_) => "yield",
        Expr::Slice(_) => "slice",
        Expr::FString(_) => "f-string",
        Expr::BinOp(it) => it.op.as_str(),
        Expr::BoolOp(it) => it.op.as_str(),
        Expr::UnaryOp(it) if it.op.is_not() => "not",
        Expr::Compare(it) if it.ops.contains(&CmpOp::NotIn) => "not in",
        Expr::Compare(it) if it.ops.contains(&CmpOp::In) => "in",
        _ => match generators(node) {
            [] => "",
            clauses if clauses.iter().all(|it| it.ifs.is_empty()) => "comprehension for loop",
            _ => "comprehension for loop if",
        },
    }
}

/// The modules that a program imports with `as`, and with `from … import *`.
#[derive(Default)]
struct Modules<'a> {
    renamed: HashMap<&'a str, &'a str>,
    starred: Vec<&'a str>,
}

impl<'a> Modules<'a> {
    fn of(tree: &Tree<'a>) -> Self {
        let mut modules = Self::default();
        let renaming = |it: &'a Alias| Some((it.asname.as_deref()?, it.name.as_str()));
        for statement in &tree.statements {
            match statement.node {
                Stmt::Import(it) => modules.renamed.extend(it.names.iter().filter_map(renaming)),
                Stmt::ImportFrom(it)
                    if &it.names[0].name == "*" && modules.starred.len() < MOST_STARRED =>
                {
                    modules.starred.extend(it.module.as_deref());
                }
                _ => {}
            }
        }
        modules
    }
}

/// The names that an expression uses, unless they are the student's own: a variable may be called
/// `max`, and a method `sort`.
fn names<'a>(receivers: &Receivers<'a>, modules: &Modules, it: Expression<'a>) -> Vec<String> {
    let (used, owners) = match it.node {
        Expr::Name(used) if it.is_read() => match receivers.scopes.find(&used.id, it.statement) {
            // `sorted = sorted(xs)` still calls the built-in.
            Some((_, Binding::Variable)) if it.is_called() => {
                (used.id.as_str(), modules.starred.clone())
            }
            None | Some((_, Binding::Import)) => (used.id.as_str(), modules.starred.clone()),
            Some(_) => return Vec::new(),
        },
        Expr::Attribute(used)
            if it.is_read() && matches!(receivers.owner(used, it), Owner::Foreign) =>
        {
            let owner = name(&used.value).map(|it| *modules.renamed.get(it).unwrap_or(&it));
            (used.attr.as_str(), Vec::from_iter(owner))
        }
        _ => return Vec::new(),
    };
    owners.iter().map(|owner| format!(".{owner}.{used}")).chain([format!(".{used}")]).collect()
}
