//! Candidates for blocks. Each is made in the workspace, so that a child could make it too.

use std::collections::HashSet;

use pegboard_sandbox::Sandbox;
use serde_json::{Value, json};

use super::candidate::{Candidate, Tier, Topic};
use super::fuel_left;
use crate::blocks::to_python;
use crate::code::{Edit, Form};

/// Each candidate is a whole workspace, so a larger one is not searched.
const MAX_BYTES: usize = 16 * 1024;
/// What copying, writing and translating a workspace costs the host.
const FUEL_PER_BYTE: u64 = 400;

/// For each drop-down: its block, its field, and the choices that are tried.
const CHOICES: [(&str, &str, &str, Topic); 8] = [
    ("logic_compare", "OP", "EQ NEQ LT LTE GT GTE", Topic::Comparison),
    ("logic_operation", "OP", "AND OR", Topic::Condition),
    ("logic_boolean", "BOOL", "TRUE FALSE", Topic::Constant),
    ("math_arithmetic", "OP", "ADD MINUS MULTIPLY DIVIDE POWER", Topic::Arithmetic),
    ("math_round", "OP", "ROUND ROUNDUP ROUNDDOWN", Topic::Arithmetic),
    ("math_number_property", "PROPERTY", "EVEN ODD POSITIVE NEGATIVE", Topic::Condition),
    ("controls_whileUntil", "MODE", "WHILE UNTIL", Topic::Condition),
    ("text_prompt_ext", "TYPE", "NUMBER TEXT", Topic::Type),
];
/// Stands for the id of a block that an edit adds.
const NEW: &str = "new";

/// A block, with those stacked below it, that could replace an existing one.
type Replacement = (Tier, Topic, Value);

pub(super) fn propose(
    sandbox: &Sandbox,
    workspace: &str,
    python: &str,
    tier: Tier,
) -> Vec<Candidate> {
    let saved = (workspace.len() <= MAX_BYTES).then(|| serde_json::from_str::<Value>(workspace));
    let Some(Ok(saved)) = saved else { return Vec::new() };
    let mut paths = Vec::new();
    for top in 0..saved["blocks"]["blocks"].as_array().map_or(0, Vec::len) {
        collect(&saved, format!("/blocks/blocks/{top}"), &mut paths);
    }
    let blocks: Vec<_> = paths.iter().filter_map(|path| saved.pointer(path)).collect();
    let mut variables: Vec<_> =
        blocks.iter().filter_map(|block| block.pointer("/fields/VAR")).collect();
    variables.sort_by_cached_key(ToString::to_string);
    variables.dedup();
    let (mut candidates, mut seen) = (Vec::new(), HashSet::from([python.to_owned()]));
    for (path, block) in paths.iter().zip(&blocks) {
        let Some(id) = block["id"].as_str() else { continue };
        let all = fields(block, &variables)
            .into_iter()
            .chain(values(block, &variables))
            .chain(stack(block))
            .chain(additions(block, &variables));
        for (_, topic, mut new) in all.filter(|(its, ..)| *its == tier) {
            if fuel_left(sandbox) == 0 {
                return candidates;
            }
            sandbox.charge(FUEL_PER_BYTE * workspace.len() as u64);
            let mut edited = saved.clone();
            for position in ["x", "y"] {
                if let (Some(new), Some(value)) = (new.as_object_mut(), block.get(position)) {
                    new.insert(position.into(), value.clone());
                }
            }
            let Some(place) = edited.pointer_mut(path) else { continue };
            *place = new;
            let ids = format!("\"{}-", workspace.len());
            let workspace = edited.to_string().replace(&format!("\"{NEW}-"), &ids);
            if let Ok(program) = to_python(&workspace)
                && seen.insert(program.python.clone())
            {
                let edit =
                    Edit { range: 0..python.len(), text: program.python, form: Form::Program };
                let blocks = Some((id.into(), workspace));
                candidates.push(Candidate { blocks, ..Candidate::new(edit, topic, 1) });
            }
        }
    }
    candidates
}

/// The JSON pointer of this block, and of each that is in it or below it.
fn collect(saved: &Value, path: String, paths: &mut Vec<String>) {
    let Some(block) = saved.pointer(&path).filter(|it| it.is_object()) else { return };
    paths.push(path.clone());
    let inputs = block["inputs"].as_object().into_iter().flatten();
    let inputs = inputs.map(|(name, it)| (format!("inputs/{name}"), it));
    for (name, connection) in inputs.chain([("next".into(), &block["next"])]) {
        let plugged = if connection["block"].is_object() { "block" } else { "shadow" };
        collect(saved, format!("{path}/{name}/{plugged}"), paths);
    }
}

fn with(block: &Value, key: &str, name: &str, value: Value) -> Value {
    let mut block = block.clone();
    if !block[key].is_object() {
        block[key] = json!({});
    }
    block[key][name] = value;
    block
}

/// The block with `inner` plugged into one of its inputs.
fn with_input(block: &Value, input: &str, inner: &Value) -> Value {
    with(block, "inputs", input, json!({ "block": inner }))
}

fn plugged<'a>(block: &'a Value, input: &str) -> &'a Value {
    let connection = &block["inputs"][input];
    if connection["block"].is_object() { &connection["block"] } else { &connection["shadow"] }
}

fn fields(block: &Value, variables: &[&Value]) -> Vec<Replacement> {
    let mut all = Vec::new();
    let mut set = |tier, topic, field: &str, value| {
        all.push((tier, topic, with(block, "fields", field, value)))
    };
    for (_, field, choices, topic) in
        CHOICES.into_iter().filter(|(kind, ..)| block["type"] == *kind)
    {
        choices.split(' ').for_each(|choice| set(Tier::Likely, topic, field, choice.into()));
    }
    for field in ["NUM", "TIMES"] {
        let written = &block["fields"][field];
        if let Some(number) = written.as_i64().or_else(|| written.as_str()?.parse().ok()) {
            for other in [number.saturating_sub(1), number.saturating_add(1), 0, 1, 2] {
                set(Tier::Likely, Topic::Constant, field, other.into());
            }
        }
    }
    for &variable in variables.iter().filter(|_| block["fields"].get("VAR").is_some()) {
        set(Tier::Likely, Topic::Variable, "VAR", variable.clone());
    }
    all
}

/// Edits of a block that gives a number.
fn values(block: &Value, variables: &[&Value]) -> Vec<Replacement> {
    let kind = block["type"].as_str().unwrap_or_default();
    if !matches!(kind, "variables_get" | "math_arithmetic" | "math_number" | "math_modulo") {
        return Vec::new();
    }
    let number = |value: u8| json!({ "type": "math_number", "id": format!("{NEW}-number"), "fields": { "NUM": value } });
    let sum = |op: &str, value| {
        let inputs = json!({ "A": { "block": block }, "B": { "block": number(value) } });
        json!({ "type": "math_arithmetic", "id": format!("{NEW}-sum"), "fields": { "OP": op }, "inputs": inputs })
    };
    let mut all = Vec::new();
    if kind != "math_number" {
        let sums = [("MINUS", 1), ("ADD", 1), ("MULTIPLY", 2), ("DIVIDE", 2)];
        all.extend(sums.map(|(op, value)| (Tier::Possible, Topic::Arithmetic, sum(op, value))));
        all.extend([0, 1, 2].map(|value| (Tier::Remote, Topic::Value, number(value))));
    }
    for variable in variables {
        let get =
            json!({ "type": "variables_get", "id": block["id"], "fields": { "VAR": variable } });
        all.push((Tier::Possible, Topic::Value, get));
    }
    let [a, b] = ["A", "B"].map(|input| plugged(block, input));
    if a.is_object() && b.is_object() {
        let swapped = with_input(&with_input(block, "A", b), "B", a);
        all.extend([swapped, a.clone(), b.clone()].map(|it| (Tier::Likely, Topic::Arithmetic, it)));
    }
    all
}

/// Adds a block at the end of a stack: a missing count in a loop, or printing the answer.
fn additions(block: &Value, variables: &[&Value]) -> Vec<Replacement> {
    let added = |variable: &&Value| {
        let get = json!({ "type": "variables_get", "id": format!("{NEW}-get"), "fields": { "VAR": variable } });
        let say = json!({ "type": "text_print", "id": format!("{NEW}-say"), "inputs": { "TEXT": { "block": get } } });
        let count = |step: i8| {
            let step = json!({ "type": "math_number", "id": format!("{NEW}-step"), "fields": { "NUM": step } });
            json!({ "type": "math_change", "id": format!("{NEW}-count"), "fields": { "VAR": variable }, "inputs": { "DELTA": { "block": step } } })
        };
        [count(1), count(-1), say]
    };
    let is_last = stacks(block) && !block["next"]["block"].is_object();
    let below = |new| (Tier::Possible, Topic::MissingAfter, with(block, "next", "block", new));
    variables.iter().filter(|_| is_last).flat_map(added).map(below).collect()
}

/// Whether a block is a statement that stacks, rather than a value that plugs into a socket.
fn stacks(block: &Value) -> bool {
    let kind = block["type"].as_str().unwrap_or_default();
    matches!(kind, "variables_set" | "math_change" | "text_print" | "text_append")
        || kind.starts_with("controls_")
}

/// Edits of a stack at this block: remove it, reorder it, swap "set" and "change", or move blocks in or out of it.
fn stack(block: &Value) -> Vec<Replacement> {
    let below = |block: &Value, rest: Value| with(block, "next", "block", rest);
    let (next, mut all) = (&block["next"]["block"], Vec::new());
    let after_next = || next["next"]["block"].clone();
    if !stacks(block) {
        return all;
    }
    all.push((Tier::Possible, Topic::Needless, next.clone()));
    if next.is_object() {
        all.push((Tier::Possible, Topic::Place, below(next, below(block, after_next()))));
    }
    for (from, to, inputs) in [
        ("variables_set", "math_change", ["VALUE", "DELTA"]),
        ("math_change", "variables_set", ["DELTA", "VALUE"]),
    ] {
        if block["type"] == from {
            let mut other = block.clone();
            (other["type"], other["inputs"]) =
                (to.into(), json!({ inputs[1]: block["inputs"][inputs[0]] }));
            all.push((Tier::Likely, Topic::Value, other));
        }
    }
    let mut body: Vec<_> =
        std::iter::successors(Some(plugged(block, "DO")), |it| it.pointer("/next/block"))
            .filter(|it| it.is_object())
            .collect();
    let around = |body: &[&Value]| {
        let first = body.iter().rfold(Value::Null, |rest, inner| below(inner, rest));
        with_input(block, "DO", &first)
    };
    if let [first, .., last] = body[..] {
        all.push((Tier::Likely, Topic::Branching, below(first, around(&body[1..]))));
        let last_outside = below(&around(&body[..body.len() - 1]), below(last, next.clone()));
        all.push((Tier::Likely, Topic::Branching, last_outside));
    }
    if next.is_object() && block["inputs"].get("DO").is_some() {
        body.push(next);
        all.push((Tier::Likely, Topic::Branching, below(&around(&body), after_next())));
    }
    all
}
