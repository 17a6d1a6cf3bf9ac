//! Reads cases as authors write them, in the manifest or in `cases.py`.

use pegboard_sandbox::{Case, Value};

use super::{Exercise, Kind};

impl Exercise {
    /// A script may be indented as a whole, as it often is in a long string.
    pub(super) fn case(&self, arguments: Case) -> Case {
        match (self.kind(), &arguments[..]) {
            (Kind::Script, [Value::Str(script)]) => vec![Value::text(dedent(script))],
            _ => arguments,
        }
    }

    pub(super) fn listed<'a>(&'a self, cases: &'a [toml::Value]) -> impl Iterator<Item = Case> {
        cases.iter().map(|case| match from_toml(case) {
            Value::List(arguments) => self.case(arguments),
            only => self.case(vec![only]),
        })
    }

    /// Whether a case has the shape that this kind of exercise needs.
    pub(super) fn fits(&self, case: &Case) -> bool {
        self.kind() != Kind::Script
            || matches!(&case[..], [Value::Str(script)] if !script.is_empty())
    }
}

fn dedent(script: &str) -> String {
    let lines = || script.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let first = lines().next().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// In `cases.py`, a tuple holds a case's arguments and anything else is its only one.
pub(super) fn arguments(case: Value) -> Case {
    match case {
        Value::Tuple(arguments) => arguments,
        only => vec![only],
    }
}

fn from_toml(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => Value::text(text),
        toml::Value::Integer(number) => Value::int(*number),
        toml::Value::Float(number) => Value::Float(*number),
        toml::Value::Boolean(flag) => Value::Bool(*flag),
        toml::Value::Datetime(date) => Value::text(date.to_string()),
        toml::Value::Array(items) => Value::List(items.iter().map(from_toml).collect()),
        toml::Value::Table(table) => Value::Dict(
            table.iter().map(|(key, item)| (Value::text(key), from_toml(item))).collect(),
        ),
    }
}
