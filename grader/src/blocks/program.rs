//! The Python written so far, what is known of its variables, and how it is put together.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::{Expr, Kind};
use super::names::Names;
use super::preamble::Dependency;
use super::refusal::{Refusal, excerpt};
use super::workspace::{Block, Workspace};
use super::{BlocksError, Translation};

/// What each variable can hold, by its Python name.
pub(super) type Kinds = BTreeMap<String, Kind>;

type Line = (String, Option<String>);

#[derive(Default)]
pub(super) struct Program {
    student_names: BTreeMap<String, String>,
    names: Names,
    pub kinds: Kinds,
    /// The variables that are sure to have a value at this point of the program.
    set: BTreeSet<String>,
    /// Variables that may be read before they are set. Maps the Python name to the student's name and the id of the
    /// first block that reads it.
    read_early: BTreeMap<String, (String, Option<String>)>,
    dependencies: BTreeSet<Dependency>,
    lines: Vec<Line>,
    indent: usize,
    /// How many loops this point of the program is inside.
    pub loops: usize,
}

impl Program {
    pub fn new(workspace: &Workspace, kinds: Kinds) -> Self {
        Self { student_names: workspace.variables.clone(), kinds, ..Self::default() }
    }

    pub fn require(&mut self, dependency: Dependency) {
        self.dependencies.insert(dependency);
        self.dependencies.extend(dependency.import());
    }

    /// A call of a function that `needs` defines.
    pub fn call(&mut self, needs: Dependency, name: &str, arguments: &[&Expr], kind: Kind) -> Expr {
        self.require(needs);
        Expr::call(name, arguments, kind)
    }

    pub fn line(&mut self, block: &Block, python: &str) {
        self.lines.push((format!("{}{python}", "    ".repeat(self.indent)), block.id.clone()));
    }

    /// Writes a heading and, indented below it, the stack in one of the block's inputs.
    pub fn nested(&mut self, block: &Block, heading: &str, input: &str) -> Result<(), BlocksError> {
        self.line(block, &format!("{heading}:"));
        self.indent += 1;
        if block.body(input).is_empty() {
            self.line(block, "pass");
        }
        self.conditionally(|program| {
            block.body(input).iter().try_for_each(|inner| program.statement(inner))
        })?;
        self.indent -= 1;
        Ok(())
    }

    /// Writes code that might not run, so what it sets cannot be counted on afterwards.
    pub fn conditionally<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let set = self.set.clone();
        let result = write(self);
        self.set = set;
        result
    }

    /// The Python name and the student's name of the block's variable.
    fn variable(&mut self, block: &Block) -> Result<(String, String), BlocksError> {
        let saved = block.variable()?;
        let id = saved.id.as_ref().or(saved.name.as_ref());
        let id = id.ok_or_else(|| block.refuse(Refusal::BadField))?;
        let name = self.student_names.get(id).or(saved.name.as_ref()).unwrap_or(id);
        Ok((self.names.python(id, name), excerpt(name)))
    }

    pub fn read(&mut self, block: &Block) -> Result<Expr, BlocksError> {
        let (python, name) = self.variable(block)?;
        if !self.set.contains(&python) {
            self.read_early.entry(python.clone()).or_insert((name, block.id.clone()));
        }
        let kind = self.kinds.get(&python).copied().unwrap_or(Kind::Whole);
        Ok(Expr::atom(python, kind))
    }

    /// Notes that the block's variable is given a value of this kind, and returns its Python name.
    pub fn assign(&mut self, block: &Block, kind: Kind) -> Result<String, BlocksError> {
        let (python, _) = self.variable(block)?;
        let known = self.kinds.entry(python.clone()).or_insert(kind);
        *known = known.or(kind);
        self.set.insert(python.clone());
        Ok(python)
    }

    pub fn finish(self) -> Result<Translation, BlocksError> {
        let lines_of = |dependency: &Dependency| {
            dependency.python().lines().map(|line| (line.to_owned(), None))
        };
        let (imports, functions): (Vec<Dependency>, Vec<Dependency>) =
            self.dependencies.iter().partition(|dependency| dependency.is_import());
        let mut sections: Vec<Vec<Line>> = vec![imports.iter().flat_map(lines_of).collect()];
        sections.extend(functions.iter().map(|dependency| lines_of(dependency).collect()));

        // As in Scratch, a variable that is read before it is set starts as 0 or empty text.
        let mut starts = Vec::new();
        for (python, (name, block)) in self.read_early {
            let start = match self.kinds.get(&python) {
                None => return Err(Refusal::NeverSet(name).at(block.as_deref())),
                Some(Kind::Text) => "\"\"",
                Some(_) => "0",
            };
            starts.push((format!("{python} = {start}  # until a block sets it"), None));
        }
        sections.extend([starts, self.lines]);
        sections.retain(|section| !section.is_empty());

        let (lines, blocks): (Vec<String>, _) =
            sections.join(&(String::new(), None)).into_iter().unzip();
        Ok(Translation { python: lines.into_iter().map(|line| line + "\n").collect(), blocks })
    }
}
