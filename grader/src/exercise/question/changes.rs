//! The values that a program's variables take, from which a trace table is marked.

use std::collections::BTreeMap;

use pegboard_sandbox::{Job, Mode, Sandbox, Step};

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
}

/// Each change to these variables, in the order in which they happen.
fn changes(steps: &[Step], is_watched: impl Fn(&str) -> bool) -> Vec<Cell> {
    let (mut cells, mut latest) = (Vec::new(), BTreeMap::new());
    // Each call has variables of its own, so going back to the caller's is no change.
    let mut depths = BTreeMap::new();
    for step in steps {
        depths.retain(|(depth, _), _| *depth <= step.depth);
        let variables = step
            .locals
            .iter()
            .map(|it| (step.depth, it))
            .chain(step.globals.iter().map(|it| (0, it)));
        for (depth, variable) in variables.filter(|(_, it)| is_watched(&it.name)) {
            let (name, value) = (&variable.name, &variable.value);
            if depths.insert((depth, name), value) != Some(value)
                && latest.insert(name, value) != Some(value)
            {
                cells.push(Cell { name: name.clone(), value: value.clone() });
            }
        }
        if step.returned.is_some() {
            depths.retain(|(depth, _), _| *depth < step.depth);
        }
    }
    cells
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
    if let Some(Cell { name, value }) = cells.iter().find(|it| !can_be_typed(&it.value)) {
        let message = format!(
            "gives {name} the value {value}, which is too long to write or is no plain value"
        );
        return Err(exercise.fault(REFERENCE, None, message));
    }
    if cells.len() > MAX_CELLS {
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
    let (_, steps) =
        super::execute(sandbox, exercise, &file, inputs, |job| Job { mode: Mode::Replay, ..job })?;
    let cells = changes(&steps, |_| true);
    let values =
        |name: &str| Vec::from_iter(cells.iter().filter(|it| it.name == name).map(|it| &it.value));
    let mut names = Vec::new();
    for Cell { name, .. } in &cells {
        if !names.contains(name) && values(name).iter().all(|it| can_be_typed(it)) {
            names.push(name.clone());
        }
    }
    if names.iter().any(|name| values(name).len() > 1) {
        names.retain(|name| values(name).len() > 1);
    }
    Ok(names)
}
