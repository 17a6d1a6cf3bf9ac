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
    let column = |name: &str| {
        let own = cells.iter().filter(|it| it.name == name && !it.is_optional);
        Vec::from_iter(own.map(|it| &it.value))
    };
    json!(BTreeMap::from_iter(exercise.watched().iter().map(|name| (name, column(name)))))
        .to_string()
}

/// A column of the student's table, read from the top.
struct Column {
    texts: Vec<String>,
    /// How many of them have been read.
    read: usize,
    /// The value that the last of those stands for.
    latest: Option<String>,
}

impl Column {
    /// The next row that neither is empty nor repeats the latest value.
    fn next(&self, exercise: &Exercise) -> Option<usize> {
        let is_repeat = |typed: &str| {
            UNCHANGED.contains(&typed)
                || self.latest.as_ref().is_some_and(|it| is_same(exercise, it, typed))
        };
        (self.read..self.texts.len()).find(|at| !is_repeat(&self.texts[*at]))
    }

    /// Reads on to a value, if that comes next. One that is written like the one before, as `4.0` after `4`, needs no row.
    fn take(&mut self, exercise: &Exercise, value: &str) -> bool {
        let fits =
            |at: &usize| !self.texts[*at].is_empty() && is_same(exercise, value, &self.texts[*at]);
        let end = self.next(exercise).map_or(self.texts.len(), |at| at + 1);
        let found = (self.read..end).chain(self.read.checked_sub(1)).find(fits);
        if let Some(at) = found {
            (self.read, self.latest) = (at + 1, Some(value.into()));
        }
        // An empty text looks like an empty cell.
        found.is_some() || value == "''"
    }
}

pub(super) fn judge(
    exercise: &Exercise,
    cells: &[Cell],
    answer: &str,
) -> Result<Option<Wrong>, Fault> {
    let mut columns = read(exercise, answer)?;
    let wrong = |name: &str, row, before: &[Cell], message, texts: [&str; 2]| {
        let needed = |cells: &[Cell]| cells.iter().filter(|it| !it.is_optional).count();
        let number = before.iter().filter(|it| it.name == name && !it.is_optional).count() + 1;
        let title = messages::title_cell(name, number);
        let mut wrong = Wrong::new(message, format!("{name} {number}"), title, texts);
        wrong.report.score = needed(before) as f64 / needed(cells).max(needed(before) + 1) as f64;
        wrong.report.wrong_cell = Some(TraceCell { name: name.into(), row });
        Ok(Some(wrong))
    };
    let missed = cells.iter().enumerate().find(|(_, cell)| {
        let column = columns.get_mut(&cell.name).expect("every name has a column");
        !column.take(exercise, &cell.value) && !cell.is_optional
    });
    if let Some((done, Cell { name, value, .. })) = missed {
        let (column, before) = (&columns[name], &cells[..done]);
        let Some(row) = column.next(exercise) else {
            let row = column.texts.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1);
            return wrong(name, row, before, messages::cell_missing(name), [value, ""]);
        };
        let got = &column.texts[row];
        return wrong(name, row, before, messages::cell_wrong(name, brief(got)), [value, got]);
    }
    for name in exercise.watched() {
        if let Some(row) = columns[name].next(exercise) {
            return wrong(
                name,
                row,
                cells,
                messages::cell_extra(name),
                ["", &columns[name].texts[row]],
            );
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
        read: 0,
        latest: None,
    };
    Ok(table.into_iter().map(|(name, texts)| (name, column(texts))).collect())
}

/// A text needs no quotes, a list no outer brackets, and `True` only its first letter.
fn is_same(exercise: &Exercise, right: &str, typed: &str) -> bool {
    let Some(value) = parse_literal(right) else { return false };
    let is_shortened = match &value {
        Value::Str(text) => as_typed(text).trim() == typed,
        Value::Bool(_) => {
            return [right, &right[..1]].iter().any(|it| it.eq_ignore_ascii_case(typed));
        }
        Value::None => return right.eq_ignore_ascii_case(typed),
        Value::List(items) | Value::Tuple(items) if !items.is_empty() => {
            let bare = as_typed(right).replace(['\'', '"'], "");
            [&bare[..], &bare[1..bare.len() - 1]].iter().any(|it| words(it).eq(words(typed)))
        }
        _ => false,
    };
    let is_equal = |typed| {
        exercise.comparison().answers(&Answer::Value(value), &Answer::Value(typed)) != Match::No
    };
    is_shortened || parse_literal(typed).is_some_and(is_equal)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|it| !it.is_empty())
}
