//! The values that a program's variables take, from which a trace table is marked.

use std::collections::{BTreeMap, BTreeSet};

use pegboard_sandbox::{Job, Mode, Sandbox, Step, Variable};

use crate::code::parse_literal;
use crate::exercise::{AuthorFile, Exercise, MANIFEST, REFERENCE};
use crate::fault::Fault;

const MAX_CELLS: usize = 100;

/// A variable gets a new value.
#[derive(PartialEq)]
pub(crate) struct Cell {
    pub(crate) name: String,
    /// As Python writes it.
    pub(crate) value: String,
    /// True if a call has only returned to its caller's variable, which some people write down and some do not.
    pub(crate) is_optional: bool,
    /// The function whose variable it is.
    scope: Option<String>,
}

/// Each change to these variables, in the order in which they happen.
fn changes(steps: &[Step], is_watched: impl Fn(&str) -> bool) -> Vec<Cell> {
    let (mut cells, mut latest, mut latest_needed) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    // Each call has variables of its own.
    let mut by_depth = BTreeMap::new();
    for step in steps {
        by_depth.retain(|(depth, _), _| *depth <= step.depth);
        let own = step.locals.iter().map(|it| (step.depth, step.function.as_ref(), it));
        let variables = own.chain(step.globals.iter().map(|it| (0, None, it)));
        for (depth, scope, Variable { name, value }) in
            variables.filter(|it| is_watched(&it.2.name))
        {
            let is_needed = by_depth.insert((depth, name), value) != Some(value)
                && latest_needed.insert(name, value) != Some(value);
            if latest.insert(name, value) != Some(value) || is_needed {
                let (name, value, scope) = (name.clone(), value.clone(), scope.cloned());
                cells.push(Cell { name, value, is_optional: !is_needed, scope });
            }
        }
        if step.returned.is_some() {
            by_depth.retain(|(depth, _), _| *depth < step.depth);
        }
    }
    cells
}

/// Whether one name stands for several variables, so that nobody can tell what its column is for.
fn is_ambiguous(cells: &[Cell], name: &str) -> bool {
    BTreeSet::from_iter(cells.iter().filter(|it| it.name == name).map(|it| &it.scope)).len() > 1
}

pub(super) fn cells(exercise: &Exercise, steps: &[Step]) -> Result<Vec<Cell>, Fault> {
    let cells = changes(steps, |name| exercise.watched().iter().any(|it| it == name));
    let unset = exercise.watched().iter().find(|name| cells.iter().all(|it| it.name != **name));
    if let Some(name) = unset {
        let at = exercise.manifest.watch.as_ref().expect("a name is watched");
        return Err(Fault::Exercise(
            exercise.manifest_problem(at, format!("the program has no variable {name}")),
        ));
    }
    if let Some(name) = exercise.watched().iter().find(|name| is_ambiguous(&cells, name)) {
        let message = format!(
            "has several variables called {name}, in different functions or outside them; rename all but one"
        );
        return Err(exercise.fault(REFERENCE, None, message));
    }
    if let Some(Cell { name, value, .. }) = cells.iter().find(|it| !can_be_typed(&it.value)) {
        let message = format!(
            "gives {name} the value {value}, which is too long to write or is no plain value"
        );
        return Err(exercise.fault(REFERENCE, None, message));
    }
    if cells.iter().filter(|it| !it.is_optional).count() > MAX_CELLS {
        return Err(exercise.fault(
            MANIFEST,
            None,
            format!("the table would have more than {MAX_CELLS} values"),
        ));
    }
    Ok(cells)
}

/// The stepper shortens a long value with dots.
fn can_be_typed(value: &str) -> bool {
    !value.contains("...") && parse_literal(value).is_some()
}

/// The variables of a program that are worth a column: those that change, or else all.
pub(crate) fn changing_names(
    sandbox: &Sandbox,
    exercise: &Exercise,
    source: &str,
    inputs: &[String],
) -> Result<Vec<String>, Fault> {
    let file = AuthorFile::new(REFERENCE, source.into());
    let (.., steps) =
        super::execute(sandbox, exercise, &file, inputs, |job| Job { mode: Mode::Replay, ..job })?;
    let cells = changes(&steps, |_| true);
    let values =
        |name: &str| Vec::from_iter(cells.iter().filter(|it| it.name == name).map(|it| &it.value));
    let mut names = Vec::new();
    for Cell { name, .. } in &cells {
        if !names.contains(name)
            && !is_ambiguous(&cells, name)
            && values(name).iter().all(|it| can_be_typed(it))
        {
            names.push(name.clone());
        }
    }
    if names.iter().any(|name| values(name).len() > 1) {
        names.retain(|name| values(name).len() > 1);
    }
    Ok(names)
}
