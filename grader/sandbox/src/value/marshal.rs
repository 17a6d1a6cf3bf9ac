//! Version 2 of CPython's `marshal` format, which the guest reads and writes in C.
//!
//! What the guest writes is untrusted: memory is reserved as items arrive, not for a stated length.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;

use super::{Object, Value};

const MAX_DEPTH: usize = 32;
/// Python's integers travel in digits of this many bits.
const DIGIT_BITS: u32 = 15;

pub(crate) fn encode(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::None | Value::Opaque(_) | Value::Object(_) => out.push(b'N'),
        Value::Bool(truth) => out.push(if *truth { b'T' } else { b'F' }),
        Value::Int(number) => match number.to_i32() {
            Some(small) => header(b'i', small, out),
            None => long(number, out),
        },
        Value::Float(number) => {
            out.push(b'g');
            out.extend(number.to_le_bytes());
        }
        Value::Str(words) => text(words, out),
        Value::List(items) => sequence(b'[', items, out),
        Value::Tuple(items) => tuple(items, out),
        Value::Set(items) => sequence(b'<', items, out),
        Value::Dict(pairs) => {
            out.push(b'{');
            for (key, value) in pairs {
                encode(key, out);
                encode(value, out);
            }
            out.push(b'0');
        }
    }
}

pub(crate) fn tuple(items: &[Value], out: &mut Vec<u8>) {
    sequence(b'(', items, out);
}

pub(crate) fn text(text: &str, out: &mut Vec<u8>) {
    header(b'u', text.len() as i32, out);
    out.extend(text.as_bytes());
}

pub(crate) fn bytes(bytes: &[u8], out: &mut Vec<u8>) {
    header(b's', bytes.len() as i32, out);
    out.extend(bytes);
}

/// Starts a tuple, whose `length` items the caller then writes.
pub(crate) fn start_tuple(length: usize, out: &mut Vec<u8>) {
    header(b'(', length as i32, out);
}

fn header(tag: u8, number: i32, out: &mut Vec<u8>) {
    out.push(tag);
    out.extend(number.to_le_bytes());
}

fn sequence(tag: u8, items: &[Value], out: &mut Vec<u8>) {
    header(tag, items.len() as i32, out);
    items.iter().for_each(|item| encode(item, out));
}

fn long(number: &BigInt, out: &mut Vec<u8>) {
    let count = number.bits().div_ceil(DIGIT_BITS.into()) as i32;
    header(b'l', if number.sign() == Sign::Minus { -count } else { count }, out);
    let mut words = number.iter_u32_digits();
    let (mut pending, mut bits) = (0u64, 0);
    for _ in 0..count {
        if bits < DIGIT_BITS {
            pending |= u64::from(words.next().unwrap_or(0)) << bits;
            bits += 32;
        }
        out.extend((pending as u16 & 0x7fff).to_le_bytes());
        pending >>= DIGIT_BITS;
        bits -= DIGIT_BITS;
    }
}

/// `None` for bytes that are malformed, nested too deeply, or hold a type that is not plain.
pub(crate) fn decode(bytes: &[u8]) -> Option<Value> {
    let mut reader = Reader(bytes);
    let value = reader.value(0)?;
    reader.0.is_empty().then_some(value)
}

/// Decodes a value that is not plain. `values.py` sends a 0 byte and the type's name, or a 1 byte and the marshalled
/// fields of an [`Object`].
fn other(bytes: &[u8], depth: usize) -> Option<Value> {
    let fields = match bytes {
        [0, class @ ..] => return Some(Value::Opaque(String::from_utf8_lossy(class).into())),
        [1, fields @ ..] => Reader(fields).value(depth + 1)?,
        _ => return None,
    };
    let [Value::Str(class), repr, Value::Dict(attributes)] = fields.items()? else { return None };
    let (class, repr) = (class.clone(), repr.as_str().map(str::to_owned));
    Some(Value::Object(Object { class, repr, attributes: attributes.clone() }.into()))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn length(&mut self) -> Option<usize> {
        i32::from_le_bytes(self.array()?).try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.length()?;
        self.0.split_off(..length)
    }

    fn items(&mut self, depth: usize) -> Option<Vec<Value>> {
        (0..self.length()?).map(|_| self.value(depth + 1)).collect()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            return None;
        }
        Some(match self.0.split_off_first()? {
            b'N' => Value::None,
            b'T' => Value::Bool(true),
            b'F' => Value::Bool(false),
            b'i' => Value::int(i32::from_le_bytes(self.array()?)),
            b'l' => Value::Int(self.long()?),
            b'g' => Value::Float(f64::from_le_bytes(self.array()?)),
            b'u' => Value::text(String::from_utf8_lossy(self.bytes()?)),
            b'[' => Value::List(self.items(depth)?),
            b'(' => Value::Tuple(self.items(depth)?),
            b'<' | b'>' => Value::Set(self.items(depth)?),
            b'{' => {
                let mut pairs = Vec::new();
                while *self.0.first()? != b'0' {
                    pairs.push((self.value(depth + 1)?, self.value(depth + 1)?));
                }
                self.0.split_off_first();
                Value::Dict(pairs)
            }
            b'y' => self.array::<16>().map(|_| Value::Opaque("complex".into()))?,
            b's' => other(self.bytes()?, depth).unwrap_or_else(|| Value::Opaque("bytes".into())),
            _ => return None,
        })
    }

    fn long(&mut self) -> Option<BigInt> {
        let count = i32::from_le_bytes(self.array()?);
        let digits = self.0.split_off(..(count.unsigned_abs() as usize).checked_mul(2)?)?;
        let mut words = Vec::with_capacity(digits.len() / 4 + 1);
        let (mut pending, mut bits) = (0u64, 0);
        for digit in digits.as_chunks().0 {
            pending |= u64::from(u16::from_le_bytes(*digit) & 0x7fff) << bits;
            bits += DIGIT_BITS;
            if bits >= 32 {
                words.push(pending as u32);
                pending >>= 32;
                bits -= 32;
            }
        }
        words.push(pending as u32);
        let sign = if count < 0 { Sign::Minus } else { Sign::Plus };
        Some(BigInt::from_biguint(sign, BigUint::new(words)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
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

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn a_value_survives_the_round_trip(value in values()) {
            let mut bytes = Vec::new();
            encode(&value, &mut bytes);
            prop_assert_eq!(decode(&bytes), Some(value));
        }

        #[test]
        fn a_value_that_is_cut_short_is_refused(value in values(), cut: prop::sample::Index) {
            let mut bytes = Vec::new();
            encode(&value, &mut bytes);
            prop_assert_eq!(decode(&bytes[..cut.index(bytes.len())]), None);
        }
    }

    #[test]
    fn a_claimed_length_is_not_believed() {
        for tag in *b"[(<uls" {
            assert_eq!(decode(&[tag, 0xff, 0xff, 0xff, 0x7f]), None);
            assert_eq!(decode(&[tag, 0, 0, 0, 0x80]), None);
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        let nested = |depth| [b"[\x01\0\0\0".repeat(depth), b"N".to_vec()].concat();
        assert!(decode(&nested(MAX_DEPTH)).is_some());
        assert_eq!(decode(&nested(100_000)), None);
    }
}
