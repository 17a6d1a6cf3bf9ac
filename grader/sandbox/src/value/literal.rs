//! Writes values as Python literals.

use std::fmt::{self, Display, Formatter, Write};

use super::Value;

/// How much of a value a report shows.
const SHOWN_CHARACTERS: usize = 200;
/// Writing an integer in decimal takes quadratic time, so a longer one is only described.
const WRITTEN_BITS: u64 = 14_000;

impl Value {
    /// The literal, cut to a length that suits a report.
    pub fn abbreviated(&self) -> String {
        let mut text = self.to_string();
        if let Some((end, _)) = text.char_indices().nth(SHOWN_CHARACTERS) {
            text.truncate(end);
            text.push('…');
        }
        text
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) if number.bits() > WRITTEN_BITS => {
                write!(f, "<int of about {} digits>", number.bits() * 30_103 / 100_000)
            }
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => float(f, *number),
            Self::Str(text) => string(f, text),
            Self::List(items) => sequence(f, "[", items, "]"),
            Self::Tuple(items) => {
                sequence(f, "(", items, if items.len() == 1 { ",)" } else { ")" })
            }
            Self::Set(items) if items.is_empty() => f.write_str("set()"),
            Self::Set(items) => sequence(f, "{", items, "}"),
            Self::Dict(pairs) => {
                sequence(f, "{", pairs.iter().map(|(key, value)| format!("{key}: {value}")), "}")
            }
            Self::Opaque(kind) => write!(f, "<{kind} object>"),
            Self::Object(object) => match &object.repr {
                Some(repr) => f.write_str(repr),
                None => write!(f, "<{} object>", object.class),
            },
        }
    }
}

fn sequence(
    f: &mut Formatter,
    open: &str,
    items: impl IntoIterator<Item: Display>,
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    f.write_str(close)
}

/// Rust picks the same digits as Python and switches to an exponent at the same sizes.
fn float(f: &mut Formatter, number: f64) -> fmt::Result {
    let text = format!("{number:?}").to_lowercase();
    match text.split_once('e') {
        Some((digits, exponent)) => match exponent.strip_prefix('-') {
            Some(exponent) => write!(f, "{digits}e-{exponent:0>2}"),
            None => write!(f, "{digits}e+{exponent}"),
        },
        None => f.write_str(&text),
    }
}

fn string(f: &mut Formatter, text: &str) -> fmt::Result {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    f.write_char(quote)?;
    for character in text.chars() {
        match character {
            '\n' => f.write_str("\\n")?,
            '\r' => f.write_str("\\r")?,
            '\t' => f.write_str("\\t")?,
            _ if character == quote || character == '\\' => write!(f, "\\{character}")?,
            _ if character.is_control() || character == '\u{a0}' => {
                write!(f, "\\x{:02x}", u32::from(character))?;
            }
            _ => f.write_char(character)?,
        }
    }
    f.write_char(quote)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_written_as_python_writes_them() {
        let one = || vec![Value::int(1)];
        for (value, literal) in [
            (Value::int(u64::MAX), "18446744073709551615"),
            (Value::Float(4.0), "4.0"),
            (Value::Float(2f64.powi(63)), "9.223372036854776e+18"),
            (Value::Float(0.00001), "1e-05"),
            (Value::Float(f64::NAN), "nan"),
            (Value::text("A"), "'A'"),
            (Value::text("it's\n\0"), r#""it's\n\x00""#),
            (Value::Tuple(one()), "(1,)"),
            (Value::Set(vec![]), "set()"),
            (Value::Dict(vec![(Value::None, Value::List(one()))]), "{None: [1]}"),
        ] {
            assert_eq!(value.to_string(), literal);
        }
    }

    #[test]
    fn a_long_value_is_cut_and_a_huge_integer_is_described() {
        let long = Value::text("é".repeat(999));
        assert_eq!(long.abbreviated().chars().count(), SHOWN_CHARACTERS + 1);
        let huge = Value::Int(num_bigint::BigInt::from(1) << 1_000_000);
        assert_eq!(huge.abbreviated(), "<int of about 301030 digits>");
    }
}
