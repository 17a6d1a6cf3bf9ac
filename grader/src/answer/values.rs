//! Decides whether a value is the expected one. Python's `==` is never asked.

use pegboard_sandbox::Value;

use super::{Comparison, Match};

impl Comparison {
    pub(crate) fn values(self, expected: &Value, got: &Value) -> Match {
        let same = |expected: &Value, got: &Value| self.values(expected, got);
        match (expected, got) {
            (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
                self.numbers(expected, got)
            }
            (Value::Str(expected), Value::Str(got)) => Match::when(self.strings(expected, got)),
            (Value::List(expected), Value::List(got))
            | (Value::Tuple(expected), Value::Tuple(got))
                if expected.len() == got.len() =>
            {
                Match::worst(expected.iter().zip(got).map(|(e, g)| same(e, g)))
            }
            (Value::Set(expected), Value::Set(got)) => unordered(expected, got, same),
            (Value::Dict(expected), Value::Dict(got)) => unordered(expected, got, |e, g| {
                Match::worst([(&e.0, &g.0), (&e.1, &g.1)].into_iter().map(|(e, g)| same(e, g)))
            }),
            // A student may give a class a `repr` that the reference's has not.
            (Value::Opaque(expected), Value::Object { class, .. }) => {
                Match::when(**expected == **class)
            }
            (Value::Object { repr: expected, .. }, Value::Object { repr: got, .. }) => {
                Match::when(self.first_line(expected, got).is_none())
            }
            _ => Match::when(expected == got),
        }
    }

    fn numbers(self, expected: &Value, got: &Value) -> Match {
        match (expected, got, self.tolerance) {
            _ if expected == got => Match::Yes,
            (Value::Float(a), Value::Float(b), _) if a.is_nan() => Match::when(b.is_nan()),
            (_, _, Some(tolerance)) => Match::when(is_close(expected, got, tolerance)),
            (Value::Int(whole), Value::Float(_), None) => {
                Match::when(got.as_whole_number().as_ref() == Some(whole)).min(Match::WholeFloat)
            }
            (Value::Float(_), Value::Int(whole), None) => {
                Match::when(expected.as_whole_number().as_ref() == Some(whole))
            }
            _ => Match::No,
        }
    }
}

fn is_close(expected: &Value, got: &Value, tolerance: f64) -> bool {
    let (Some(expected), Some(got)) = (expected.as_f64(), got.as_f64()) else { return false };
    expected.is_finite() && (expected - got).abs() <= tolerance * expected.abs().max(1.0)
}

/// Pairs each expected item with an item of its own.
fn unordered<T>(expected: &[T], got: &[T], same: impl Fn(&T, &T) -> Match) -> Match {
    if expected.len() != got.len() {
        return Match::No;
    }
    let mut unpaired: Vec<&T> = got.iter().rev().collect();
    Match::worst(expected.iter().map(|item| {
        let partner = unpaired.iter().rposition(|other| same(item, other) != Match::No);
        partner.map_or(Match::No, |at| same(item, unpaired.remove(at)))
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn compare(expected: &Value, got: &Value, tolerance: Option<f64>) -> Match {
        Comparison { tolerance, ..Comparison::default() }.values(expected, got)
    }

    #[test]
    fn only_a_whole_float_may_stand_in_for_an_integer() {
        let four = Value::int(4);
        assert_eq!(compare(&four, &Value::Float(4.0), None), Match::WholeFloat);
        for got in [Value::text("4"), Value::List(vec![four.clone()]), Value::Float(4.000_000_1)] {
            assert_eq!(compare(&four, &got, None), Match::No);
        }
        assert_eq!(compare(&Value::int(1), &Value::Bool(true), None), Match::No);
        assert_eq!(compare(&Value::text("A"), &Value::text("a"), None), Match::No);
        assert_eq!(compare(&Value::int(u64::MAX), &Value::Float(u64::MAX as f64), None), Match::No);
    }

    #[test]
    fn a_tolerance_is_absolute_for_small_numbers_and_relative_for_large_ones() {
        let close = |a, b| compare(&Value::Float(a), &Value::Float(b), Some(0.01)) == Match::Yes;
        assert!(close(0.0, 0.009) && close(1000.0, 1009.0));
        assert!(!close(0.0, 0.011) && !close(1000.0, 1011.0) && !close(1.0, f64::NAN));
        assert!(!close(f64::INFINITY, 1.0));
    }

    #[test]
    fn a_set_needs_each_item_once_in_any_order() {
        let set = |items: [i32; 2]| Value::Set(items.map(Value::int).into());
        assert_eq!(compare(&set([1, 2]), &set([2, 1]), None), Match::Yes);
        assert_eq!(compare(&set([1, 2]), &set([1, 1]), None), Match::No);
    }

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
            let dict = |items: Vec<_>| Value::Dict((0..).map(Value::int).zip(items).collect());
            prop_oneof![
                items().prop_map(Value::List),
                items().prop_map(Value::Tuple),
                items().prop_map(dict)
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_value_matches_itself_and_not_a_list_of_itself(value in values()) {
            prop_assert_eq!(compare(&value, &value, None), Match::Yes);
            prop_assert_eq!(compare(&value, &Value::List(vec![value.clone()]), None), Match::No);
        }
    }
}
