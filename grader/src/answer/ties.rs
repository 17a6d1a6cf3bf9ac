//! Chooses, number by number, between two right answers that differ only in how ties are rounded.

use pegboard_sandbox::Value;

use super::{Answer, numbers};

impl Answer {
    /// Copies each number from `other` into this answer, where `got` has that number in the same place.
    pub(crate) fn adopt_numbers(&mut self, other: &Self, got: &Self) {
        match (self, other, got) {
            (Self::Value(own), Self::Value(other), Self::Value(got)) => in_value(own, other, got),
            (Self::Printed(own), Self::Printed(other), Self::Printed(got)) => {
                in_text(own, other, got);
            }
            (Self::Script(own), Self::Script(other), Self::Script(got)) => {
                for ((own, other), got) in own.iter_mut().zip(other).zip(got) {
                    own.result.adopt_numbers(&other.result, &got.result);
                    in_text_if_any(&mut own.printed, &other.printed, &got.printed);
                }
            }
            (Self::Written(own), Self::Written(other), Self::Written(got)) => {
                if let (Some(own), Some(other), Some(got)) =
                    (&mut own.printed, &other.printed, &got.printed)
                {
                    own.adopt_numbers(other, got);
                }
                for ((own, other), got) in own.files.iter_mut().zip(&other.files).zip(&got.files) {
                    in_text_if_any(&mut own.1, &other.1, &got.1);
                }
            }
            _ => {}
        }
    }
}

fn in_value(own: &mut Value, other: &Value, got: &Value) {
    match (own, other, got) {
        (Value::Str(own), Value::Str(other), Value::Str(got)) => in_text(own, other, got),
        (Value::List(own), Value::List(other), Value::List(got))
        | (Value::Tuple(own), Value::Tuple(other), Value::Tuple(got)) => {
            for ((own, other), got) in own.iter_mut().zip(other).zip(got) {
                in_value(own, other, got);
            }
        }
        (Value::Dict(own), Value::Dict(other), Value::Dict(got)) => {
            for (((_, own), (_, other)), (_, got)) in own.iter_mut().zip(other).zip(got) {
                in_value(own, other, got);
            }
        }
        (own, other, got) if are_equal(other, got) => *own = other.clone(),
        _ => {}
    }
}

fn are_equal(other: &Value, got: &Value) -> bool {
    other == got || other.as_f64().is_some_and(|it| got.as_f64() == Some(it))
}

fn in_text_if_any(own: &mut Option<String>, other: &Option<String>, got: &Option<String>) {
    if let (Some(own), Some(other), Some(got)) = (own, other, got) {
        in_text(own, other, got);
    }
}

fn in_text(own: &mut String, other: &str, got: &str) {
    let [mut parts, other, got] = [own, other, got].map(numbers::split);
    for ((own, other), got) in parts.numbers.iter_mut().zip(other.numbers).zip(got.numbers) {
        let values = numbers::parse(other).zip(numbers::parse(got));
        if values.is_some_and(|(other, got)| are_equal(&other, &got)) {
            *own = other;
        }
    }
    let pieces = parts.words.iter().zip(parts.numbers.iter().chain([&""]));
    *own = pieces.flat_map(|(words, number)| [*words, *number]).collect();
}
