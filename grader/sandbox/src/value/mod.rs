//! Plain Python values: the only thing that crosses the sandbox's boundary.

mod literal;
pub(crate) mod marshal;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(BigInt),
    Float(f64),
    Str(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Any other value, known only by the name of its type.
    Opaque(String),
    /// Any other value in a script, with more detail than `Opaque`.
    Object(Box<Object>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub class: String,
    /// `None` unless it has a `repr` of its own.
    pub repr: Option<String>,
    /// Its public attributes that are numbers, texts, booleans or `None`.
    pub attributes: Vec<(Value, Value)>,
}

/// The arguments of one call, or the lines typed into one run of a program.
pub type Case = Vec<Value>;

impl Value {
    pub fn int(number: impl Into<BigInt>) -> Self {
        Self::Int(number.into())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Str(text.into())
    }

    pub fn as_u64(&self) -> Option<u64> {
        match self {
            Self::Int(number) => number.to_u64(),
            _ => None,
        }
    }

    pub fn as_u32(&self) -> Option<u32> {
        self.as_u64()?.try_into().ok()
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list or a tuple.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The integer that a number equals exactly, so 4 for both `4` and `4.0`.
    pub fn as_whole_number(&self) -> Option<BigInt> {
        match self {
            Self::Int(number) => Some(number.clone()),
            Self::Float(number) if number.fract() == 0.0 => BigInt::from_f64(*number),
            _ => None,
        }
    }

    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => number.to_f64(),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether nothing in it is [`Value::Opaque`] or [`Value::Object`].
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Opaque(_) | Self::Object(_) => false,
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
    pub fn as_input(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }
}
