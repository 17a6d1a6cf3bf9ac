//! Plain Python values: the only thing that crosses the sandbox's boundary.

mod literal;
pub(crate) mod marshal;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    None,
    Bool(bool),
    Int(BigInt),
    Float(f64),
    Str(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Anything else, by the name of its type. It is never a right answer.
    Opaque(String),
}

/// The arguments of one call, or the lines typed into one run of a program.
pub(crate) type Case = Vec<Value>;

impl Value {
    pub(crate) fn int(number: impl Into<BigInt>) -> Self {
        Self::Int(number.into())
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Str(text.into())
    }

    pub(crate) fn as_u64(&self) -> Option<u64> {
        match self {
            Self::Int(number) => number.to_u64(),
            _ => None,
        }
    }

    pub(crate) fn as_u32(&self) -> Option<u32> {
        self.as_u64()?.try_into().ok()
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list or a tuple.
    pub(crate) fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The integer that a number equals exactly, so 4 for both `4` and `4.0`.
    pub(crate) fn whole(&self) -> Option<BigInt> {
        match self {
            Self::Int(number) => Some(number.clone()),
            Self::Float(number) if number.fract() == 0.0 => BigInt::from_f64(*number),
            _ => None,
        }
    }

    pub(crate) fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => number.to_f64(),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether nothing in it is [`Value::Opaque`].
    pub(crate) fn is_plain(&self) -> bool {
        match self {
            Self::Opaque(_) => false,
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => {
                items.iter().all(Self::is_plain)
            }
            Self::Dict(pairs) => {
                pairs.iter().all(|(key, value)| key.is_plain() && value.is_plain())
            }
            _ => true,
        }
    }

    /// What a person would type to give this value to `input()`.
    pub(crate) fn typed(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }
}

#[cfg(test)]
pub(crate) mod strategy {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Quick, and the same on every run.
    pub(crate) fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1883),
            failure_persistence: None,
            ..ProptestConfig::default()
        }
    }

    pub(crate) fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::None),
            any::<bool>().prop_map(Value::Bool),
            (any::<i128>(), 0..128).prop_map(|(number, shift)| Value::int(number >> shift)),
            (-1e300..1e300).prop_map(Value::Float),
            any::<String>().prop_map(Value::Str),
        ];
        leaf.prop_recursive(3, 24, 4, |inner| {
            let items = || prop::collection::vec(inner.clone(), 0..4);
            prop_oneof![
                items().prop_map(Value::List),
                items().prop_map(Value::Tuple),
                items().prop_map(|items| Value::Dict((0..).map(Value::int).zip(items).collect())),
            ]
        })
    }
}
