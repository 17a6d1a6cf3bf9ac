//! Tests of the translation, and short ways to spell the blocks that they need.

mod behaviour;
mod reading;
mod refusals;

use serde_json::{Map, Value, json};

use super::{BlocksError, Translation, to_python};

/// A block whose id is its type, unless a test gives it another.
fn block(kind: &str, fields: Value, inputs: &[(&str, Value)]) -> Value {
    let plug = |(name, inner): &(&str, Value)| ((*name).to_owned(), json!({ "block": inner }));
    json!({ "type": kind, "id": kind, "fields": fields, "inputs": inputs.iter().map(plug).collect::<Map<_, _>>() })
}

fn with(mut block: Value, key: &str, value: Value) -> Value {
    block[key] = value;
    block
}

fn stack(blocks: impl IntoIterator<Item = Value, IntoIter: DoubleEndedIterator>) -> Value {
    blocks
        .into_iter()
        .rev()
        .reduce(|below, above| with(above, "next", json!({ "block": below })))
        .unwrap()
}

fn number(value: impl Into<Value>) -> Value {
    block("math_number", json!({ "NUM": value.into() }), &[])
}

fn text(words: &str) -> Value {
    block("text", json!({ "TEXT": words }), &[])
}

/// The variable's name is its id, as the workspace lists no other.
fn variable(name: &str) -> Value {
    json!({ "VAR": { "id": name } })
}

fn get(name: &str) -> Value {
    block("variables_get", variable(name), &[])
}

fn set(name: &str, value: Value) -> Value {
    block("variables_set", variable(name), &[("VALUE", value)])
}

fn change(name: &str, by: Value) -> Value {
    block("math_change", variable(name), &[("DELTA", by)])
}

fn say(value: Value) -> Value {
    block("text_print", json!({}), &[("TEXT", value)])
}

fn ask(kind: &str) -> Value {
    block("text_prompt_ext", json!({ "TYPE": kind }), &[("TEXT", text("How many?"))])
}

fn sum(left: Value, operator: &str, right: Value) -> Value {
    block("math_arithmetic", json!({ "OP": operator }), &[("A", left), ("B", right)])
}

fn compare(left: Value, operator: &str, right: Value) -> Value {
    block("logic_compare", json!({ "OP": operator }), &[("A", left), ("B", right)])
}

fn repeat(times: Value, body: Value) -> Value {
    block("controls_repeat_ext", json!({}), &[("TIMES", times), ("DO", body)])
}

fn workspace(tops: &[Value]) -> String {
    json!({ "blocks": { "blocks": tops } }).to_string()
}

fn translate(tops: &[Value]) -> Result<Translation, BlocksError> {
    to_python(&workspace(tops))
}

fn python(tops: &[Value]) -> String {
    translate(tops).unwrap().python
}
