//! Makes up inputs that are near the tested ones, and near the constants of the right answer.

use std::collections::HashSet;

use num_bigint::BigInt;
use pegboard_sandbox::{Case, Value};

use crate::code::{self, span};
use crate::exercise::CaseForm;

/// How many tested cases, constants, and items of one list are varied.
const SEEDS: usize = 12;
const CONSTANTS: usize = 12;
const ITEMS: usize = 4;
/// An input that is offered to the author has to be short enough to read.
const MAX_BYTES: usize = 400;
const MAX_INPUTS: usize = 1000;

/// Untested inputs that differ from one of `starts` in one value. Those within the tested range of numbers come first.
pub(crate) fn near(form: CaseForm, starts: &[&Case], tested: &[&Case], source: &str) -> Vec<Case> {
    let text = |case: &Case| case.iter().map(Value::as_input).collect::<Vec<_>>().join("\n");
    let seeds = starts.iter().filter(|it| text(it).len() <= MAX_BYTES).take(SEEDS);
    let seeds: Vec<_> = seeds.map(|case| as_values(form, case)).collect();
    let all: Vec<_> = tested.iter().flat_map(|case| values_in(form, case)).collect();
    let known: Vec<_> = all.iter().flat_map(numbers_in).collect();
    let (least, most) = (known.iter().min(), known.iter().max());
    let has_negatives = least.is_some_and(|least| **least < BigInt::ZERO);
    let cares_for_sign = ["< 0", ">= 0", "abs("].iter().any(|it| source.contains(it));
    let mut constants: Vec<_> = literals(source).into_iter().map(|(_, value)| value).collect();
    constants.dedup();
    constants.truncate(CONSTANTS);
    let neighbours = Neighbours { constants, allows_negatives: has_negatives || cares_for_sign };

    let each: Vec<_> = seeds.iter().map(|case| neighbours.of_case(form, case)).collect();
    let longest = each.iter().map(Vec::len).max().unwrap_or(0);
    let in_turns = (0..longest).flat_map(|turn| each.iter().filter_map(move |it| it.get(turn)));
    let mut seen: HashSet<_> = tested.iter().map(|case| text(case)).collect();
    let mut inputs: Vec<_> = in_turns.filter(|it| seen.insert(text(it))).cloned().collect();
    inputs.truncate(MAX_INPUTS);
    inputs.sort_by_cached_key(|case| {
        let is_outside = |number| Some(&number) < least || Some(&number) > most;
        values_in(form, case).iter().flat_map(numbers_in).any(is_outside)
    });
    inputs
}

/// Turns a program's typed lines that are whole numbers into integers, so that they are varied as numbers.
fn as_values(form: CaseForm, case: &Case) -> Case {
    let number =
        |line: &Value| line.as_str()?.parse().ok().filter(|_| form == CaseForm::TypedLines);
    case.iter().map(|it| number(it).map_or_else(|| it.clone(), Value::Int)).collect()
}

fn values_in(form: CaseForm, case: &Case) -> Vec<Value> {
    match (form, &case[..]) {
        (CaseForm::Script, [Value::Str(script)]) => {
            literals(script).into_iter().map(|it| it.1).collect()
        }
        _ => as_values(form, case),
    }
}

fn numbers_in(value: &Value) -> Vec<&BigInt> {
    match value {
        Value::Int(number) => vec![number],
        other => other.items().unwrap_or_default().iter().flat_map(numbers_in).collect(),
    }
}

/// The outermost plain values that are written in some Python, without its docstrings.
fn literals(source: &str) -> Vec<(std::ops::Range<usize>, Value)> {
    code::with_tree(source, |tree| {
        let outermost = tree.expressions.iter().filter(|it| {
            !it.statement.is_idle()
                && it.parent.is_none_or(|parent| code::literal(parent).is_none())
        });
        outermost.filter_map(|it| Some((span(it.node), code::literal(it.node)?))).collect()
    })
}

struct Neighbours {
    constants: Vec<Value>,
    allows_negatives: bool,
}

impl Neighbours {
    fn of_case(&self, form: CaseForm, case: &Case) -> Vec<Case> {
        let (CaseForm::Script, [Value::Str(script)]) = (form, &case[..]) else {
            return self.with_one_changed(case);
        };
        let all = literals(script);
        let changed = all.iter().flat_map(|(range, value)| {
            let (start, end) = (&script[..range.start], &script[range.end..]);
            let alike = all.iter().map(|it| &it.1).filter(|it| is_same_type(it, value));
            let others = alike.take(ITEMS).cloned().chain(self.of(value));
            others.map(move |it| vec![Value::text(format!("{start}{it}{end}"))])
        });
        changed.collect()
    }

    /// Copies of `items` in which one item is varied, or is set equal to the item before it.
    fn with_one_changed(&self, items: &[Value]) -> Vec<Vec<Value>> {
        let each = items.iter().enumerate().take(ITEMS).flat_map(|(at, item)| {
            let before = items[..at].last().filter(|it| is_same_type(it, item));
            let others = before.cloned().into_iter().chain(self.of(item));
            others.map(move |other| [&items[..at], &[other], &items[at + 1..]].concat())
        });
        each.collect()
    }

    fn of(&self, value: &Value) -> Vec<Value> {
        match value {
            Value::Bool(truth) => vec![Value::Bool(!truth)],
            Value::Int(number) => self.numbers(number).into_iter().map(Value::Int).collect(),
            Value::Float(number) => {
                let constants = self.constants.iter().filter_map(Value::as_f64);
                let all = constants.chain([number + 0.5, number.round(), number + 1.0, 0.0]);
                all.map(Value::Float).collect()
            }
            Value::Str(text) => self.texts(text).into_iter().map(Value::Str).collect(),
            Value::List(items) => {
                let all = rearranged(items).into_iter().chain(self.with_one_changed(items));
                all.map(Value::List).collect()
            }
            Value::Tuple(items) => {
                self.with_one_changed(items).into_iter().map(Value::Tuple).collect()
            }
            Value::Set(items) => shorter(items).into_iter().map(Value::Set).collect(),
            Value::Dict(pairs) => shorter(pairs).into_iter().map(Value::Dict).collect(),
            _ => Vec::new(),
        }
    }

    fn numbers(&self, number: &BigInt) -> Vec<BigInt> {
        let mut all = vec![number + 1, number - 1, number + 2, number - 2];
        for constant in self.constants.iter().flat_map(numbers_in).take(CONSTANTS) {
            all.extend([constant.clone(), constant - 1, constant + 1]);
            if *constant > BigInt::from(1) {
                let multiple = number / constant * constant;
                all.extend([&multiple + constant, &multiple - constant, multiple]);
            }
        }
        all.extend([0.into(), 1.into(), 2.into(), number * 2, -number]);
        all.retain(|it| self.allows_negatives || *it >= BigInt::ZERO);
        all
    }

    fn texts(&self, text: &str) -> Vec<String> {
        let letters: Vec<char> = text.chars().collect();
        let mut all = vec![text.to_uppercase(), text.to_lowercase()];
        for constant in self.constants.iter().filter_map(Value::as_str) {
            all.push(constant.into());
            all.extend(constant.chars().take(CONSTANTS).map(|letter| format!("{text}{letter}")));
        }
        all.extend(rearranged(&letters).into_iter().map(String::from_iter));
        // A line break would split one typed line into two.
        all.retain(|it| text.contains('\n') || !it.contains(['\n', '\r']));
        all
    }
}

pub(super) fn is_same_type(a: &Value, b: &Value) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b)
}

fn rearranged<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let reversed: Vec<_> = items.iter().rev().cloned().collect();
    let repeated = [items, &items[..items.len().min(1)]].concat();
    [reversed, repeated].into_iter().chain(shorter(items)).collect()
}

/// Four shorter lists: without the first item, without the last, the first alone, and the empty list.
fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let Some(last) = items.len().checked_sub(1) else { return Vec::new() };
    [&items[1..], &items[..last], &items[..1], &[]].map(<[T]>::to_vec).into()
}
