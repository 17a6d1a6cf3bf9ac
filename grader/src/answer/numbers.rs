//! Finds the numbers in a printed line.

use pegboard_sandbox::Value;

/// Longer runs of digits are not read as numbers, since parsing them takes quadratic time.
const MAX_DIGITS: usize = 4300;
/// Thousands separators. A plain space is not one, because it separates numbers.
const SEPARATORS: [char; 6] = [',', '_', '\'', '\u{a0}', '\u{2009}', '\u{202f}'];

/// One of these may stand between a minus sign and its number, as in `-$7.00`.
const CURRENCIES: [char; 14] =
    ['$', '£', '€', '¥', '₹', '₩', '₽', '₺', '₦', '₪', '₫', '₱', '฿', '¢'];
const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// A line split into alternating words and numbers. It starts and ends with words, which may be empty.
pub(crate) struct Parts<'a> {
    pub(crate) words: Vec<&'a str>,
    pub(crate) numbers: Vec<&'a str>,
}

/// A full stop, a comma or a hyphen belongs to a number only where it could not be punctuation.
pub(crate) fn split(line: &str) -> Parts<'_> {
    let (mut parts, mut done) = (Parts { words: Vec::new(), numbers: Vec::new() }, 0);
    while let Some(offset) = line[done..].find(|it: char| it.is_ascii_digit()) {
        let (before, rest) = line.split_at(done + offset);
        let bare_point = before
            .strip_suffix('.')
            .filter(|it| it.is_empty() || it.ends_with([' ', '-']) || it.ends_with(CURRENCIES));
        let unsigned = bare_point.unwrap_or(before);
        let signed = without_currency(unsigned)
            .strip_suffix(MINUS_SIGNS)
            .filter(|it| !it.ends_with(|last: char| last.is_alphanumeric() || last == '-'));
        let start = signed.unwrap_or(unsigned).len();

        let is_in_a_list = done > 0 && matches!(&line[done..start], "," | ".");
        let mut length = digits(rest);
        if bare_point.is_none() {
            length += if is_in_a_list { 0 } else { thousands(rest) };
            length += part_after(&rest[length..], ".");
        }
        length += part_after(&rest[length..], "e+").max(part_after(&rest[length..], "e-"));
        parts.words.push(&line[done..start]);
        done = before.len() + length;
        parts.numbers.push(&line[start..done]);
    }
    parts.words.push(&line[done..]);
    parts
}

/// Strips a trailing currency symbol, such as `£` or `US$`.
fn without_currency(text: &str) -> &str {
    let before = text.strip_suffix(' ').unwrap_or(text).strip_suffix(CURRENCIES);
    before.map_or(text, |it| it.trim_end_matches(|letter: char| letter.is_ascii_uppercase()))
}

/// Splits `-$7` into the currency that follows the minus sign, `$`, and the number, `-7`.
pub(crate) fn bare(number: &str) -> (&str, String) {
    let Some(rest) = number.strip_prefix(MINUS_SIGNS) else { return ("", number.into()) };
    let digits = rest.trim_start_matches(|it: char| !it.is_ascii_digit() && it != '.');
    (&rest[..rest.len() - digits.len()], format!("-{digits}"))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of a mark and the digits after it. 0 unless the text starts with both.
fn part_after(text: &str, mark: &str) -> usize {
    match text.strip_prefix(mark).map(digits) {
        Some(count @ 1..) => mark.len() + count,
        _ => 0,
    }
}

/// The length of the thousands groups after a number's first digits, as in `,200,000`. 0 unless each has three digits.
fn thousands(number: &str) -> usize {
    let (first, mut rest) = number.split_at(digits(number));
    if first.len() > 3 || first.starts_with('0') {
        return 0;
    }
    while let Some(group) = rest.strip_prefix(SEPARATORS).filter(|it| digits(it) > 0) {
        if digits(group) != 3 {
            return 0;
        }
        rest = &group[3..];
    }
    number.len() - first.len() - rest.len()
}

pub(crate) fn is_grouped(number: &str) -> bool {
    number.contains(SEPARATORS)
}

pub(crate) fn parse(number: &str) -> Option<Value> {
    if number.len() > MAX_DIGITS {
        return None;
    }
    let number = bare(number).1.replace(SEPARATORS, "");
    let Some((whole, fraction)) = number.split_once('.').filter(|_| !number.contains('e')) else {
        return number.parse().map(Value::Int).or_else(|_| number.parse().map(Value::Float)).ok();
    };
    let float = Value::Float(number.parse().ok()?);
    let whole = whole.parse().unwrap_or_default();
    // Parsing as a float can round a long number to a different whole number. If so, keep the printed digits.
    Some(match (float.as_whole_number(), fraction.bytes().all(|digit| digit == b'0')) {
        (Some(rounded), true) if rounded != whole => Value::Int(whole),
        (Some(_), false) => Value::text(&number),
        _ => float,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_separator_joins_only_groups_of_three() {
        for (line, numbers) in [
            ("It costs 1,200.", &["1,200"][..]),
            ("-12,345,678.90 or 1_000", &["-12,345,678.90", "1_000"]),
            ("1, 200 and 1 200", &["1", "200", "1", "200"]),
            ("1,2,300", &["1", "2", "300"]),
            ("3,5 1,2345 1234,567 0,125", &["3", "5", "1", "2345", "1234", "567", "0", "125"]),
            ("is .5 or -.25, so...7", &[".5", "-.25", "7"]),
            ("-$7.00, $-7, −£.5, -US$ 2, 3-€4", &["-$7.00", "-7", "−£.5", "-US$ 2", "3", "4"]),
        ] {
            assert_eq!(split(line).numbers, numbers, "{line}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_parts_make_up_the_line(line in "[-0-9.,e+ $R−é\u{a0}]{0,20}") {
            let Parts { words, numbers } = split(&line);
            prop_assert!(numbers.iter().all(|number| parse(number).is_some()));
            let pairs = words.iter().zip(numbers.iter().chain([&""]));
            prop_assert_eq!(pairs.flat_map(|(a, b)| [*a, *b]).collect::<String>(), line.as_str());
        }

        #[test]
        fn a_number_reads_the_same_with_commas(number: u64) {
            let digits = number.to_string().into_bytes();
            let groups: Vec<_> = digits.rchunks(3).rev().map(String::from_utf8_lossy).collect();
            let line = format!("It is {}.", groups.join(","));
            prop_assert_eq!(parse(split(&line).numbers[0]), Some(Value::int(number)));
        }
    }
}
