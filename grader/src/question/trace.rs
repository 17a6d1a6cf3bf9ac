//! Judges a trace table. Only the order of the values in each column counts, so rows may be laid out in any way.

use std::collections::BTreeMap;

use pegboard_sandbox::Value;
use serde_json::json;

use super::{Wrong, as_typed, brief, messages};
use crate::answer::{Answer, Match};
use crate::code::parse_literal;
use crate::exercise::Exercise;
use crate::exercise::question::Cell;
use crate::fault::Fault;
use crate::report::TraceCell;

/// What people write in a cell whose variable has not changed.
const UNCHANGED: [&str; 4] = ["", "-", "--", "\""];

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
