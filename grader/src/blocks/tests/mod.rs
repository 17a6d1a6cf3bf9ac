//! Tests of the translation, and helpers that build blocks, which the tests of `run` use too.

mod reading;
mod refusals;

use serde_json::{Map, Value, json};

pub(crate) use super::names::Names;
pub(crate) use super::statements::MAX_LOOPS;
pub(crate) use super::workspace::{MAX_DEPTH, MAX_PARTS};
use super::{BlocksError, Translation, to_python};

/// A block whose id is its type, unless a test gives it another.
pub(crate) fn block(kind: &str, fields: Value, inputs: &[(&str, Value)]) -> Value {
    let plug = |(name, inner): &(&str, Value)| ((*name).to_owned(), json!({ "block": inner }));
    json!({ "type": kind, "id": kind, "fields": fields, "inputs": inputs.iter().map(plug).collect::<Map<_, _>>() })
}

pub(crate) fn with(mut block: Value, key: &str, value: Value) -> Value {
    block[key] = value;
    block
}

pub(crate) fn stack(
    blocks: impl IntoIterator<Item = Value, IntoIter: DoubleEndedIterator>,
) -> Value {
    blocks
        .into_iter()
        .rev()
        .reduce(|below, above| with(above, "next", json!({ "block": below })))
        .unwrap()
}

pub(crate) fn number(value: impl Into<Value>) -> Value {
    block("math_number", json!({ "NUM": value.into() }), &[])
}

pub(crate) fn text(words: &str) -> Value {
    block("text", json!({ "TEXT": words }), &[])
}

/// The variable's name is its id, as the workspace lists no other.
pub(crate) fn variable(name: &str) -> Value {
    json!({ "VAR": { "id": name } })
}

pub(crate) fn get(name: &str) -> Value {
    block("variables_get", variable(name), &[])
}

pub(crate) fn set(name: &str, value: Value) -> Value {
    block("variables_set", variable(name), &[("VALUE", value)])
}

pub(crate) fn change(name: &str, by: Value) -> Value {
    block("math_change", variable(name), &[("DELTA", by)])
}

pub(crate) fn say(value: Value) -> Value {
    block("text_print", json!({}), &[("TEXT", value)])
}

pub(crate) fn ask(kind: &str) -> Value {
    block("text_prompt_ext", json!({ "TYPE": kind }), &[("TEXT", text("How many?"))])
}

pub(crate) fn sum(left: Value, operator: &str, right: Value) -> Value {
    block("math_arithmetic", json!({ "OP": operator }), &[("A", left), ("B", right)])
}

pub(crate) fn compare(left: Value, operator: &str, right: Value) -> Value {
    block("logic_compare", json!({ "OP": operator }), &[("A", left), ("B", right)])
}

pub(crate) fn repeat(times: Value, body: Value) -> Value {
    block("controls_repeat_ext", json!({}), &[("TIMES", times), ("DO", body)])
}

pub(crate) fn workspace(tops: &[Value]) -> String {
    json!({ "blocks": { "blocks": tops } }).to_string()
}

pub(crate) fn translate(tops: &[Value]) -> Result<Translation, BlocksError> {
    to_python(&workspace(tops))
}

pub(crate) fn python(tops: &[Value]) -> String {
    translate(tops).unwrap().python
}
