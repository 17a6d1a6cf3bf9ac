//! The form's small tables: values, options and the rubric. A row that is still empty is left out.

use pegboard_grader::{Choice, Criterion};
use serde::{Deserialize, Serialize};
use toml_edit::{InlineTable, Item, Table, TableLike, Value};
use utoipa::ToSchema;

use super::Form;
use super::document::{Entry, set_entries};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormValue {
    name: String,
    python: String,
}

/// The tables of an array, whether written as `[[key]]` or inline.
fn tables<'a>(root: &'a Table, key: &'a str) -> impl Iterator<Item = &'a dyn TableLike> {
    (0..).map_while(move |at: usize| root.get(key)?.get(at)?.as_table_like())
}

fn text(table: &dyn TableLike, key: &str) -> String {
    table.get(key).and_then(Item::as_str).unwrap_or_default().into()
}

pub(super) fn values(root: &Table) -> Vec<FormValue> {
    let all = root.get("values").and_then(Item::as_table_like).into_iter();
    all.flat_map(|table| {
        table.iter().map(|(name, _)| FormValue { name: name.into(), python: text(table, name) })
    })
    .collect()
}

pub(super) fn options(root: &Table) -> Vec<Choice> {
    let is_right = |it: &dyn TableLike| it.get("right").and_then(Item::as_bool) == Some(true);
    tables(root, "options")
        .map(|it| Choice { text: text(it, "text"), right: is_right(it), hint: text(it, "hint") })
        .collect()
}

pub(super) fn rubric(root: &Table) -> Vec<Criterion> {
    let points = |it: &dyn TableLike| it.get("points")?.as_integer()?.try_into().ok();
    tables(root, "rubric")
        .map(|it| Criterion { name: text(it, "name"), points: points(it).unwrap_or(0) })
        .collect()
}

pub(super) fn write(root: &mut Table, old: &Form, new: &Form) {
    if old.values != new.values {
        let named = new
            .values
            .iter()
            .filter(|it| !(it.name.trim().is_empty() && it.python.trim().is_empty()));
        let table = InlineTable::from_iter(named.map(|it| (it.name.trim(), &it.python)));
        root.remove("values");
        root.extend(
            (!table.is_empty())
                .then_some(("values", table))
                .map(|(key, it)| (key, Value::from(it))),
        );
    }
    if old.options != new.options {
        set_options(root, &new.options);
    }
    if old.rubric != new.rubric {
        let row = |it: &Criterion| {
            vec![("name", Value::from(&it.name)), ("points", i64::from(it.points).into())]
        };
        set_rows(
            root,
            "rubric",
            new.rubric.iter().filter(|it| !it.name.trim().is_empty()).map(row),
        );
    }
}

pub(in super::super) fn set_options(root: &mut Table, options: &[Choice]) {
    let row = |it: &Choice| {
        let hint = (!it.hint.is_empty()).then(|| ("hint", Value::from(&it.hint)));
        [Some(("text", Value::from(&it.text))), it.right.then(|| ("right", true.into())), hint]
            .into_iter()
            .flatten()
            .collect()
    };
    set_rows(
        root,
        "options",
        options.iter().filter(|it| !it.text.trim().is_empty() || !it.hint.is_empty()).map(row),
    );
}

fn set_rows(root: &mut Table, key: &str, rows: impl Iterator<Item = Vec<(&'static str, Value)>>) {
    if root.get(key).is_some_and(Item::is_array_of_tables) {
        root.remove(key);
    }
    set_entries(
        root,
        key,
        &Vec::from_iter(rows.map(|row| Entry::new(InlineTable::from_iter(row).into(), None))),
    );
}
