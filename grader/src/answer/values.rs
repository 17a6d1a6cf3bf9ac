//! Decides whether a value is the expected one. Python's `==` is never asked.

use std::collections::{HashSet, VecDeque};

use pegboard_sandbox::{Object, Value};

use super::{Comparison, Match};

impl Comparison {
    pub(crate) fn values(self, expected: &Value, got: &Value) -> Match {
        let same = |expected: &Value, got: &Value| self.values(expected, got);
        // Where order is ignored, it still counts inside each item, as in a list of pairs.
        let in_order = Self { ignores_order: false, ..self };
        let is_list = |value: &Value| matches!(value, Value::List(_));
        match (expected, got) {
            (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
                self.precision.numbers(expected, got)
            }
            (Value::Str(expected), Value::Str(got)) => Match::when(self.strings(expected, got)),
            (Value::List(items), Value::List(given))
            | (Value::Tuple(items), Value::Tuple(given))
                if items.len() == given.len() =>
            {
                if self.ignores_order && (is_list(expected) || !items.iter().any(is_list)) {
                    return unordered(items, given, Value::to_string, |e, g| in_order.values(e, g));
                }
                Match::worst(items.iter().zip(given).map(|(e, g)| same(e, g)))
            }
            (Value::Set(expected), Value::Set(got)) => {
                unordered(expected, got, Value::to_string, |e, g| in_order.values(e, g))
            }
            (Value::Dict(expected), Value::Dict(got)) => {
                let key = |(key, _): &(Value, Value)| key.to_string();
                unordered(expected, got, key, |e, g| match in_order.values(&e.0, &g.0) {
                    Match::No => Match::No,
                    keys => keys.min(same(&e.1, &g.1)),
                })
            }
            (Value::Object(expected), Value::Object(got)) => {
                Match::when(match (&expected.repr, &got.repr) {
                    (Some(expected), Some(got)) => self.first_line(expected, got).is_none(),
                    (Some(_), None) => false,
                    // A student's class may have a `repr` even though the reference's class has none.
                    (None, _) => {
                        expected.class == got.class && self.first_attribute(expected, got).is_none()
                    }
                })
            }
            _ => Match::when(expected == got),
        }
    }

    /// The first attribute that has the same type but different values in the two objects, as its name and both values.
    /// Other attributes are ignored, because how a class stores its data is up to its author.
    pub(crate) fn first_attribute<'a>(
        self,
        expected: &'a Object,
        got: &'a Object,
    ) -> Option<[&'a Value; 3]> {
        expected.attributes.iter().find_map(|(name, right)| {
            let (_, given) = got.attributes.iter().find(|(other, _)| other == name)?;
            let is_alike = std::mem::discriminant(right) == std::mem::discriminant(given);
            (is_alike && self.values(right, given) == Match::No).then_some([name, right, given])
        })
    }
}

/// Compares two collections in any order, pairing each expected item with a different item of `got`.
fn unordered<T>(
    expected: &[T],
    got: &[T],
    key: impl Fn(&T) -> String,
    same: impl Fn(&T, &T) -> Match,
) -> Match {
    if expected.len() != got.len() {
        return Match::No;
    }
    pair_up(expected, got, key, same).unwrap_or(Match::No)
}

/// Pairs every item with a matching item on the other side, and returns the worst match. On failure, returns the index
/// of an unpaired item on each side that has one. Both sides are first sorted by `key`, so that most partners are found
/// at once and long lists stay fast.
pub(super) fn pair_up<T>(
    expected: &[T],
    got: &[T],
    key: impl Fn(&T) -> String,
    same: impl Fn(&T, &T) -> Match,
) -> Result<Match, [Option<usize>; 2]> {
    let [wanted, unpaired] = [expected, got].map(|items| {
        let mut places: Vec<_> = (0..items.len()).collect();
        places.sort_by_cached_key(|&at| key(&items[at]));
        places
    });
    let (mut unpaired, mut worst) = (VecDeque::from(unpaired), Match::Yes);
    for (done, &at) in wanted.iter().enumerate() {
        let matches = unpaired.iter().map(|&other| same(&expected[at], &got[other]));
        let Some((place, found)) = matches.enumerate().find(|(_, it)| *it != Match::No) else {
            let rest: HashSet<_> = wanted[done..].iter().map(|&at| key(&expected[at])).collect();
            let stray = unpaired.into_iter().filter(|&other| !rest.contains(&key(&got[other])));
            return Err([Some(at), stray.min()]);
        };
        unpaired.remove(place);
        worst = worst.min(found);
    }
    unpaired.into_iter().min().map_or(Ok(worst), |extra| Err([None, Some(extra)]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn compare(expected: &Value, got: &Value) -> Match {
        Comparison::default().values(expected, got)
    }

    #[test]
    fn only_a_whole_float_may_stand_in_for_an_integer() {
        let four = Value::int(4);
        assert_eq!(compare(&four, &Value::Float(4.0)), Match::WholeFloat);
        for got in [Value::text("4"), Value::List(vec![four.clone()]), Value::Float(4.000_000_1)] {
            assert_eq!(compare(&four, &got), Match::No);
        }
        assert_eq!(compare(&Value::int(1), &Value::Bool(true)), Match::No);
        assert_eq!(compare(&Value::text("A"), &Value::text("a")), Match::No);
        assert_eq!(compare(&Value::int(u64::MAX), &Value::Float(u64::MAX as f64)), Match::No);
    }

    #[test]
    fn a_set_needs_each_item_once_in_any_order() {
        let set = |items: [i32; 2]| Value::Set(items.map(Value::int).into());
        assert_eq!(compare(&set([1, 2]), &set([2, 1])), Match::Yes);
        assert_eq!(compare(&set([1, 2]), &set([1, 1])), Match::No);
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
            prop_assert_eq!(compare(&value, &value), Match::Yes);
            prop_assert_eq!(compare(&value, &Value::List(vec![value.clone()])), Match::No);
        }

        #[test]
        fn a_list_matches_itself_shuffled_where_order_is_ignored(
            (items, mut shuffled) in prop::collection::vec(values(), 1..9)
                .prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle())),
        ) {
            let any_order = Comparison { ignores_order: true, ..Comparison::default() };
            let expected = Value::List(items);
            prop_assert_eq!(any_order.values(&expected, &Value::List(shuffled.clone())), Match::Yes);
            shuffled[0] = Value::Set(Vec::new());
            prop_assert_eq!(any_order.values(&expected, &Value::List(shuffled)), Match::No);
        }
    }
}
