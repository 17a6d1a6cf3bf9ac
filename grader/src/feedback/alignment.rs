//! Rewrites a wrong value so that, when printed, it first differs from the right value at the actual mistake.

use std::collections::HashMap;

use pegboard_sandbox::Value;

use crate::answer::{Comparison, Match};

/// `got`, with the parts that are right written and ordered as in `expected`.
pub(super) fn aligned(comparison: Comparison, expected: &Value, got: &Value) -> Value {
    let beside = |expected: Option<&Value>, got: &Value| match expected {
        Some(expected) => aligned(comparison, expected, got),
        None => got.clone(),
    };
    let items = |expected: &[Value], got: &[Value]| {
        got.iter().enumerate().map(|(at, got)| beside(expected.get(at), got)).collect()
    };
    match (expected, got) {
        (Value::List(expected), Value::List(got)) => Value::List(items(expected, got)),
        (Value::Tuple(expected), Value::Tuple(got)) => Value::Tuple(items(expected, got)),
        (Value::Set(expected), Value::Set(got)) => {
            let (index_of, mut got) = (indexed(expected), got.clone());
            got.sort_by_cached_key(index_of);
            Value::Set(got)
        }
        (Value::Dict(expected), Value::Dict(got)) => {
            let (index_of, mut got) = (indexed(expected.iter().map(|(key, _)| key)), got.clone());
            got.sort_by_cached_key(|(key, _)| index_of(key));
            for (key, value) in &mut got {
                *value = beside(index_of(key).map(|at| &expected[at].1), value);
            }
            Value::Dict(got)
        }
        _ if comparison.values(expected, got) != Match::No => expected.clone(),
        _ => got.clone(),
    }
}

fn indexed<'a>(keys: impl IntoIterator<Item = &'a Value>) -> impl Fn(&Value) -> Option<usize> {
    let indices: HashMap<_, _> = keys.into_iter().map(Value::to_string).zip(0..).collect();
    move |key| indices.get(&key.to_string()).copied()
}
