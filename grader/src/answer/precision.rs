//! How near a number has to be to the right one.

use pegboard_sandbox::Value;

use super::Match;

/// The relative error that a different order of arithmetic can cause in a float.
const LAST_DIGITS: f64 = 1e-9;
/// The size of the rounding error where everyday arithmetic should give 0, as in `0.1 + 0.2 - 0.3`.
const NEARLY_ZERO: std::ops::Range<f64> = 1e-18..1e-12;
/// Past this, a float cannot hold every whole number.
const LARGEST_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Precision {
    /// The last digits of a float do not count, and a whole number is exact.
    #[default]
    Usual,
    Exact,
    /// An absolute tolerance for numbers up to 1, and a relative one for larger numbers.
    Tolerance(f64),
    Decimals(u8),
}

impl Precision {
    /// Compares two values, which must both be numbers.
    pub(super) fn numbers(self, expected: &Value, got: &Value) -> Match {
        let [right, given] = [expected, got].map(|it| it.as_f64().unwrap_or(f64::NAN));
        let (error, is_float) = ((right - given).abs(), matches!(expected, Value::Float(_)));
        let is_close = match self {
            _ if expected == got || is_float && right.is_nan() && given.is_nan() => true,
            _ if !right.is_finite() => false,
            Self::Usual => is_float && has_only_other_last_digits(right, given),
            Self::Exact => false,
            Self::Tolerance(tolerance) => error <= tolerance * right.abs().max(1.0),
            Self::Decimals(_) if !is_float && right.abs() >= LARGEST_WHOLE => false,
            Self::Decimals(places) => {
                let scale = 10f64.powi(places.into());
                let half_a_step = 0.5 / scale + 4.0 * f64::EPSILON * right.abs();
                error <= half_a_step || (right * scale).round() == (given * scale).round()
            }
        };
        match (expected.as_whole_number(), got.as_whole_number()) {
            _ if is_close => Match::Yes,
            (Some(a), Some(b)) if a == b && is_float => Match::Yes,
            (Some(a), Some(b)) if a == b => Match::WholeFloat,
            _ => Match::No,
        }
    }

    /// Compares two numbers that are printed differently. The number of decimal places may be part of the task, so
    /// `7.2` does not match `7.20` unless the exercise sets a tolerance or decimals.
    pub(super) fn written_numbers(self, expected: (&str, &Value), got: (&str, &Value)) -> bool {
        let [(expected_text, expected), (got_text, got)] = [expected, got];
        let [right, given] = [expected, got].map(Value::as_f64);
        let is_close = || self.numbers(expected, got) != Match::No;
        match self {
            Self::Exact => false,
            Self::Tolerance(_) | Self::Decimals(_) => is_close(),
            Self::Usual if right == Some(0.0) && given == Some(0.0) => {
                expected_text.trim_start_matches('-') == got_text.trim_start_matches('-')
            }
            Self::Usual => right != given && expected.to_string() == expected_text && is_close(),
        }
    }
}

fn has_only_other_last_digits(right: f64, given: f64) -> bool {
    // A rounding error has many digits. An intended tiny number, such as 5e-15, has few.
    let is_left_over = NEARLY_ZERO.contains(&right.abs()) && format!("{right:e}").len() > 16;
    if right == 0.0 || is_left_over {
        return given.abs() < NEARLY_ZERO.end;
    }
    (right - given).abs() <= LAST_DIGITS * right.abs()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn passes(precision: Precision, expected: f64, got: f64) -> bool {
        precision.numbers(&Value::Float(expected), &Value::Float(got)) == Match::Yes
    }

    #[test]
    fn what_rounding_leaves_of_zero_is_zero_and_a_tiny_answer_is_not() {
        let left_over = 0.1 + 0.2 - 0.3;
        assert!(
            passes(Precision::Usual, 0.0, left_over) && passes(Precision::Usual, left_over, 0.0)
        );
        for tiny in [5e-15, 1.602_176_634e-19 / 3.0, 6.674e-11 / 7.0] {
            assert!(
                !passes(Precision::Usual, tiny, 0.0) && !passes(Precision::Usual, tiny, 2.0 * tiny)
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_for_small_numbers_and_relative_for_large_ones() {
        let close = |a, b| passes(Precision::Tolerance(0.01), a, b);
        assert!(close(0.0, 0.009) && close(1000.0, 1009.0));
        assert!(!close(0.0, 0.011) && !close(1000.0, 1011.0) && !close(1.0, f64::NAN));
        assert!(!close(f64::INFINITY, 1.0));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn two_formulas_agree_and_a_millionth_more_does_not(celsius in -1e6..1e6) {
            let right = celsius * 9.0 / 5.0 + 32.0;
            prop_assert!(passes(Precision::Usual, right, celsius * 1.8 + 32.0));
            prop_assert!(!passes(Precision::Usual, right, right * 1.000_001));
        }

        #[test]
        fn a_number_agrees_with_itself_rounded_whatever_its_size(
            number in -1.0..1.0f64, size in 0..9, places in 0..5u8,
        ) {
            let (number, precision) = (number * 10f64.powi(size), Precision::Decimals(places));
            let rounded = format!("{number:.*}", places.into()).parse().unwrap();
            prop_assert!(passes(precision, number, rounded) && passes(precision, rounded, number));
            prop_assert!(!passes(precision, rounded, rounded + 0.1f64.powi(places.into())));
        }
    }
}
