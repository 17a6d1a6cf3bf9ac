//! Reads cases as authors write them, in the manifest or in `cases.py`.

use pegboard_sandbox::{Case, Value};
use serde::Deserialize;

use super::Exercise;
use super::manifest::Group;
use crate::code;

pub(super) const ONE_SCRIPT: &str = "each case of a script is one string of statements";

/// One of a group's `calls`: the function's name and its arguments, or why the text is no such call.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct Call {
    parsed: Result<(String, Case), &'static str>,
}

impl From<String> for Call {
    fn from(text: String) -> Self {
        Self { parsed: code::literal_call(text.trim()) }
    }
}

impl Exercise {
    /// The case that a call stands for, or what is wrong with it.
    pub(super) fn called(&self, call: &Call) -> Result<Case, String> {
        match (self.manifest.function(), &call.parsed) {
            (None, _) => Err("calls are for an exercise that names its function".into()),
            (Some(wanted), Ok((name, case))) if name == wanted => Ok(case.clone()),
            (Some(wanted), Ok((name, _))) => {
                Err(format!("this calls {name}, but the function to test is {wanted}"))
            }
            (Some(wanted), Err(advice)) => Err(advice.replace("NAME", wanted)),
        }
    }

    /// A group's `cases` and then its `calls`, each with what is wrong with it if it is unusable.
    pub(crate) fn written(&self, group: &Group) -> Vec<Result<Case, String>> {
        let checked = |case| if self.fits(&case) { Ok(case) } else { Err(ONE_SCRIPT.into()) };
        let cases = self.listed(&group.cases).map(checked);
        cases.chain(group.calls.iter().map(|call| self.called(call))).collect()
    }

    /// Makes a case from its arguments. A script is dedented, since in a long string it is often indented as a whole.
    pub(super) fn case(&self, arguments: Case) -> Case {
        match &arguments[..] {
            [Value::Str(script)] if self.has_scripts() => vec![Value::text(dedent(script))],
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
        // An empty case of SQL leaves the data as it is.
        let may_be_empty = !self.tests_python();
        !self.has_scripts()
            || matches!(&case[..], [Value::Str(script)] if may_be_empty || !script.is_empty())
    }
}

fn dedent(script: &str) -> String {
    let lines = || script.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let first = lines().next().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// In `cases.py`, a tuple holds a case's arguments. Any other value is a single argument.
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
