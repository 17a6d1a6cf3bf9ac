//! The form's list of cases, and the groups of the manifest that hold them.

use pegboard_grader::Kind;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, Item, Table, TableLike, Value};
use utoipa::ToSchema;

use super::document::{Entry, set, set_entries};
use crate::school::{Error, Result};

/// The keys under which a group lists cases, in the order in which they are run.
pub(super) const KEYS: [&str; 2] = ["cases", "calls"];
const MAX_CASES: usize = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormCase {
    /// A call, the lines that are typed, a script, or the arguments of a game's player.
    pub(in super::super) text: String,
    pub(in super::super) hidden: bool,
    /// Which of the manifest's cases this is, so that it keeps its group and comments. Null for a new one.
    pub(super) origin: Option<usize>,
}

/// A case as the manifest has it.
struct Listed {
    group: usize,
    key: &'static str,
    entry: Entry,
    text: String,
    hidden: bool,
}

/// The manifest's groups, whether written as `[[groups]]` or inline.
pub(super) fn groups(root: &Table) -> Vec<&dyn TableLike> {
    let each = (0..).map_while(|at: usize| root.get("groups")?.get(at));
    each.map_while(Item::as_table_like).collect()
}

pub(super) fn group_mut(root: &mut Table, at: usize) -> Option<&mut dyn TableLike> {
    root.get_mut("groups")?.get_mut(at)?.as_table_like_mut()
}

pub(super) fn is_hidden(group: &dyn TableLike) -> bool {
    group.get("hidden").and_then(Item::as_bool).unwrap_or(true)
}

fn listed(root: &Table, kind: Kind, function: &str) -> Vec<Listed> {
    let mut all = Vec::new();
    for (group, table) in groups(root).into_iter().enumerate() {
        for key in KEYS {
            for entry in Entry::all(table.get(key)) {
                let case = &entry.value;
                let text = if key == "calls" { typed(case) } else { text_of(kind, function, case) };
                all.push(Listed { group, key, entry, text, hidden: is_hidden(table) });
            }
        }
    }
    all
}

pub(super) fn read(root: &Table, kind: Kind, function: &str) -> Vec<FormCase> {
    let all = listed(root, kind, function).into_iter().enumerate();
    all.map(|(at, Listed { text, hidden, .. })| FormCase { text, hidden, origin: Some(at) })
        .collect()
}

fn text_of(kind: Kind, function: &str, case: &Value) -> String {
    let parts: Vec<_> = case.as_array().map_or_else(|| vec![case], |all| all.iter().collect());
    let joined = |write: fn(&Value) -> String, gap| {
        parts.iter().map(|it| write(it)).collect::<Vec<_>>().join(gap)
    };
    match kind {
        Kind::Function => format!("{function}({})", joined(python, ", ")),
        Kind::Game => joined(python, ", "),
        Kind::Script => {
            let script = joined(typed, "\n");
            script.strip_suffix('\n').unwrap_or(&script).to_owned()
        }
        Kind::Program
        | Kind::Predict
        | Kind::Trace
        | Kind::Short
        | Kind::Choice
        | Kind::Written => joined(typed, "\n"),
    }
}

/// Turns a case from the form into its manifest key (`cases` or `calls`) and value.
fn encode(kind: Kind, text: &str) -> Result<(&'static str, Value)> {
    Ok(match kind {
        Kind::Function => ("calls", text.into()),
        Kind::Game => {
            return Err(Error::invalid("A game’s cases are changed in exercise.toml."));
        }
        Kind::Predict | Kind::Trace | Kind::Short | Kind::Choice | Kind::Written => {
            return Err(Error::invalid("A question has no cases."));
        }
        Kind::Script if text.contains('\n') => ("cases", format!("{text}\n").into()),
        Kind::Script => ("cases", text.into()),
        Kind::Program => {
            ("cases", Array::from_iter(text.split('\n').filter(|_| !text.is_empty())).into())
        }
    })
}

fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| python(value), str::to_owned)
}

fn python(value: &Value) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        Value::String(text) => quoted(text.value()),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => format!("{:?}", number.value()),
        Value::Boolean(truth) => if *truth.value() { "True" } else { "False" }.into(),
        Value::Datetime(date) => quoted(&date.value().to_string()),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(python)).join(", ")),
        Value::InlineTable(table) => {
            let pairs =
                table.iter().map(|(key, item)| format!("{}: {}", quoted(key), python(item)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
    }
}

/// A case stays in its group unless its `hidden` has changed. A group that loses its last case is removed.
pub(super) fn write(
    root: &mut Table,
    [old_kind, kind]: [Kind; 2],
    is_sql: bool,
    function: &str,
    cases: &[FormCase],
) -> Result<()> {
    if cases.len() > MAX_CASES {
        return Err(Error::TooLarge(format!("The form can hold {MAX_CASES} cases.")));
    }
    let old = listed(root, old_kind, function);
    let mut placed = Vec::new();
    for case in cases {
        let origin = case.origin.and_then(|at| old.get(at));
        let (key, value) = match origin.filter(|it| it.text == case.text && old_kind == kind) {
            Some(same) => (same.key, same.entry.value.clone()),
            // A blank case stands for a program that is given no input, or for SQL on the data as it is given.
            None if case.text.trim().is_empty() && kind != Kind::Program && !is_sql => continue,
            None => encode(kind, &case.text)?,
        };
        let own_group = origin.filter(|it| it.hidden == case.hidden).map(|it| it.group);
        let group = own_group.unwrap_or_else(|| group_for(root, case.hidden));
        placed.push((group, key, Entry::new(value, origin.map(|it| &it.entry))));
    }
    for at in (0..groups(root).len()).rev() {
        let Some(group) = group_mut(root, at) else { continue };
        for key in KEYS {
            let own = placed.iter().filter(|it| (it.0, it.1) == (at, key));
            set_entries(group, key, &Vec::from_iter(own.map(|it| it.2.clone())));
        }
        let is_emptied = old.iter().any(|it| it.group == at) && placed.iter().all(|it| it.0 != at);
        if is_emptied && !group.contains_key("generate") {
            remove_group(root, at);
        }
    }
    Ok(())
}

/// The folder that the first hidden group has in place of `files/`. Empty if it has none.
pub(super) fn hidden_files(root: &Table) -> String {
    let first = groups(root).into_iter().find(|it| is_hidden(*it));
    first.and_then(|it| it.get("files")?.as_str()).unwrap_or_default().into()
}

/// Sets the `files` folder of every hidden group, or clears it if `folder` is empty. A hidden group is added if there
/// is none, and is removed again if clearing leaves it with only its name.
pub(super) fn set_hidden_files(root: &mut Table, folder: &str) {
    if !folder.is_empty() {
        group_for(root, true);
    }
    for at in (0..groups(root).len()).rev() {
        let Some(group) = group_mut(root, at).filter(|it| is_hidden(&**it)) else { continue };
        set(group, "files", (!folder.is_empty()).then(|| folder.into()));
        if group.len() == 1 {
            remove_group(root, at);
        }
    }
}

/// The index of the first group whose `hidden` matches. Adds such a group if there is none.
fn group_for(root: &mut Table, hidden: bool) -> usize {
    let all = groups(root);
    if let Some(at) = all.iter().position(|it| is_hidden(*it) == hidden) {
        return at;
    }
    let count = all.len();
    let is_taken =
        |name: &String| all.iter().any(|it| it.get("name").and_then(Item::as_str) == Some(name));
    let mut name = String::from(if hidden { "Hidden tests" } else { "Examples" });
    while is_taken(&name) {
        name += " again";
    }
    let mut group = Table::new();
    set(&mut group, "name", Some(name.into()));
    // When there are hidden cases too, examples earn nothing but have to pass.
    if !hidden {
        set(&mut group, "hidden", Some(false.into()));
        set(&mut group, "weight", (count > 0).then(|| 0.into()));
    } else if let Some(examples) =
        group_mut(root, 0).filter(|it| count == 1 && !it.contains_key("weight"))
    {
        set(examples, "weight", Some(0.into()));
    }
    match root.entry("groups").or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(all) => all.push(group),
        Item::Value(Value::Array(all)) => all.push(group.into_inline_table()),
        _ => {}
    }
    count
}

/// If only groups that earn nothing are left, the last of them earns the marks.
fn remove_group(root: &mut Table, at: usize) {
    match root.get_mut("groups") {
        Some(Item::ArrayOfTables(all)) => drop(all.remove(at)),
        Some(Item::Value(Value::Array(all))) => drop(all.remove(at)),
        _ => {}
    }
    let left = groups(root);
    let earns_nothing =
        left.iter().all(|it| it.get("weight").and_then(Item::as_integer) == Some(0));
    let earner = left.len().checked_sub(1).filter(|_| earns_nothing);
    if let Some(last) = earner.and_then(|at| group_mut(root, at)) {
        set(last, "weight", None);
    }
}
