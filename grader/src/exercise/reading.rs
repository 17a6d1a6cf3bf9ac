//! Finds a program's answer in what it printed.

use pegboard_sandbox::Value;

use super::Reading;

/// Longer runs of digits are not read as numbers, since parsing them takes quadratic time.
const MAX_DIGITS: usize = 4300;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PrintedAnswer {
    /// `None` if nothing was printed, or no number where one is wanted.
    pub(crate) value: Option<Value>,
    pub(crate) last_line: Option<String>,
    /// Whether the value is the last of several numbers.
    pub(crate) several_numbers: bool,
}

pub(crate) fn read(how: Reading, output: &str) -> PrintedAnswer {
    let lines = || output.trim_end().lines().map(str::trim_end);
    let Some(last_line) = lines().next_back().map(str::trim_start) else {
        let value = (how == Reading::Output).then(|| Value::text(""));
        return PrintedAnswer { value, ..PrintedAnswer::default() };
    };
    let numbers = if how == Reading::LastNumber { numbers(last_line) } else { Vec::new() };
    let value = match how {
        Reading::Output => Some(Value::text(lines().collect::<Vec<_>>().join("\n"))),
        Reading::LastLine => Some(Value::text(last_line)),
        Reading::LastNumber => numbers.last().and_then(|number| parse(number)),
    };
    let last_line = Some(last_line.chars().take(200).collect());
    PrintedAnswer { value, last_line, several_numbers: numbers.len() > 1 }
}

fn parse(number: &str) -> Option<Value> {
    if number.len() > MAX_DIGITS {
        return None;
    }
    let Some((whole, fraction)) = number.split_once('.').filter(|_| !number.contains('e')) else {
        return number.parse().map(Value::Int).or_else(|_| number.parse().map(Value::Float)).ok();
    };
    let float = Value::Float(number.parse().ok()?);
    let whole = whole.parse().ok()?;
    // A float may round a long number to a different whole one. Keep what was printed then.
    Some(match (float.as_whole_number(), fraction.bytes().all(|digit| digit == b'0')) {
        (Some(rounded), true) if rounded != whole => Value::Int(whole),
        (Some(_), false) => Value::text(number),
        _ => float,
    })
}

/// A full stop or a hyphen belongs to a number only where it could not be punctuation.
fn numbers(line: &str) -> Vec<&str> {
    let bytes = line.as_bytes();
    let digits_from = |at: usize| bytes.iter().skip(at).take_while(|b| b.is_ascii_digit()).count();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        if !bytes[at].is_ascii_digit() {
            at += 1;
            continue;
        }
        let signed = line[..at].strip_suffix('-').is_some_and(|before| {
            !before.ends_with(|last: char| last.is_alphanumeric() || last == '-')
        });
        let start = at - usize::from(signed);
        at += digits_from(at);
        for marks in [&["."][..], &["e+", "e-"]] {
            if let Some(mark) = marks.iter().find(|mark| line[at..].starts_with(**mark))
                && let digits @ 1.. = digits_from(at + mark.len())
            {
                at += mark.len() + digits;
            }
        }
        found.push(&line[start..at]);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_number_of_the_last_line_is_the_answer() {
        for (output, answer, several) in [
            ("8\n", Some(Value::int(8)), false),
            ("first 1\nIt moves 8 times.\n\n", Some(Value::int(8)), false),
            ("With 4 disks: 8.", Some(Value::int(8)), true),
            ("9223372036854775808", Some(Value::int(1u64 << 63)), false),
            ("8.0", Some(Value::Float(8.0)), false),
            ("9223372036854775807.0", Some(Value::int(i64::MAX)), false),
            ("9223372036854775807.5", Some(Value::text("9223372036854775807.5")), false),
            ("disk-8", Some(Value::int(8)), false),
            ("größe -2.5", Some(Value::Float(-2.5)), false),
            ("1e+16", Some(Value::Float(1e16)), false),
            ("1,024", Some(Value::int(24)), true),
            ("8\ndone", None, false),
            ("", None, false),
        ] {
            let read = read(Reading::LastNumber, output);
            assert_eq!((read.value, read.several_numbers), (answer, several), "{output:?}");
        }
    }

    #[test]
    fn spaces_at_the_ends_of_lines_do_not_count() {
        assert_eq!(read(Reading::Output, " a \r\nb\t\n\n").value, Some(Value::text(" a\nb")));
        assert_eq!(read(Reading::LastLine, "a\n b \n\n").value, Some(Value::text("b")));
    }
}
