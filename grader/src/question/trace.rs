//! Judges a trace table. Only the order of the values in each column counts, so rows may be laid out in any way.

use std::collections::BTreeMap;

use pegboard_sandbox::{Job, Mode, Sandbox, Step, Value};
use serde_json::json;

use super::{Wrong, as_typed, brief, messages, program};
use crate::answer::{Answer, Match};
use crate::code::parse_literal;
use crate::exercise::{AuthorFile, Exercise, MANIFEST, REFERENCE};
use crate::fault::Fault;
use crate::report::TraceCell;

const MAX_CELLS: usize = 100;
/// What people write in a cell whose variable has not changed.
const UNCHANGED: [&str; 4] = ["", "-", "--", "\""];

/// A variable gets a new value.
#[derive(PartialEq)]
pub(super) struct Cell {
    name: String,
    /// As Python writes it.
    value: String,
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
    let (_, steps) = program::execute(sandbox, exercise, &file, inputs, |job| Job {
        mode: Mode::Replay,
        ..job
    })?;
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

pub(super) fn right_answer(exercise: &Exercise, cells: &[Cell]) -> String {
    let column =
        |name: &str| Vec::from_iter(cells.iter().filter(|it| it.name == name).map(|it| &it.value));
    json!(BTreeMap::from_iter(exercise.watched().iter().map(|name| (name, column(name)))))
        .to_string()
}

/// A column of the student's table, read from the top.
struct Column {
    texts: Vec<String>,
    next: usize,
}

pub(super) fn judge(
    exercise: &Exercise,
    cells: &[Cell],
    answer: &str,
) -> Result<Option<Wrong>, Fault> {
    let mut columns = read(exercise, answer)?;
    let is = |right: &str, typed: &str| is_same(exercise, right, typed);
    let wrong = |name: &str, row, done: usize, message, expected: &str, got: &str| {
        let number = cells[..done].iter().filter(|it| it.name == name).count() + 1;
        let title = messages::title_cell(name, number);
        let mut wrong = Wrong::new(message, format!("{name} {number}"), title, [expected, got]);
        wrong.report.score = done as f64 / cells.len().max(done + 1) as f64;
        wrong.report.wrong_cell = Some(TraceCell { name: name.into(), row });
        Ok(Some(wrong))
    };
    let mut latest = BTreeMap::<&str, &str>::new();
    let is_repeat = |typed: &str, latest: Option<&&str>| {
        UNCHANGED.contains(&typed) || latest.is_some_and(|it| is(it, typed))
    };
    for (done, Cell { name, value }) in cells.iter().enumerate() {
        let Column { texts, next } = columns.get_mut(name).expect("every name has a column");
        let is_new = |at: &usize| {
            !texts[*at].is_empty() && is(value, &texts[*at])
                || !is_repeat(&texts[*at], latest.get(&**name))
        };
        match (*next..texts.len()).find(is_new) {
            Some(at) if is(value, &texts[at]) => *next = at + 1,
            // An empty text looks like an empty cell.
            _ if value == "''" => {}
            Some(at) => {
                return wrong(
                    name,
                    at,
                    done,
                    messages::cell_wrong(name, brief(&texts[at])),
                    value,
                    &texts[at],
                );
            }
            None => {
                let row = texts.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1);
                return wrong(name, row, done, messages::cell_missing(name), value, "");
            }
        }
        latest.insert(name, value);
    }
    for name in exercise.watched() {
        let Column { texts, next } = &columns[name];
        if let Some(at) =
            (*next..texts.len()).find(|at| !is_repeat(&texts[*at], latest.get(&**name)))
        {
            return wrong(name, at, cells.len(), messages::cell_extra(name), "", &texts[at]);
        }
    }
    Ok(None)
}

fn read(exercise: &Exercise, answer: &str) -> Result<BTreeMap<String, Column>, Fault> {
    let names = exercise.watched();
    let table = serde_json::from_str::<BTreeMap<String, Vec<String>>>(answer).ok();
    let table = table
        .filter(|it| it.len() == names.len() && names.iter().all(|name| it.contains_key(name)));
    let table = table.ok_or_else(|| Fault::Malformed(messages::not_a_table(names.join(", "))))?;
    if table.values().flatten().all(|text| text.trim().is_empty()) {
        return Err(Fault::Malformed(messages::empty()));
    }
    let column = |texts: Vec<String>| Column {
        texts: texts.iter().map(|it| as_typed(it).trim().into()).collect(),
        next: 0,
    };
    Ok(table.into_iter().map(|(name, texts)| (name, column(texts))).collect())
}

/// A text may be written without its quotes, and `True` in any case.
fn is_same(exercise: &Exercise, right: &str, typed: &str) -> bool {
    match (parse_literal(right), parse_literal(typed)) {
        (Some(Value::Str(text)), _) if as_typed(&text).trim() == typed => true,
        (Some(Value::Bool(_) | Value::None), _) => right.eq_ignore_ascii_case(typed),
        (Some(right), Some(typed)) => {
            exercise.comparison().answers(&Answer::Value(right), &Answer::Value(typed)) != Match::No
        }
        _ => false,
    }
}
