//! Compares text: exactly, or without regard to case, spacing or small errors in numbers.

use super::{Comparison, Match, numbers};

impl Comparison {
    /// The index in each text of the first line that differs. It may be just past a text's end.
    pub(crate) fn first_line(self, expected: &str, got: &str) -> Option<[usize; 2]> {
        let counts = |(_, line): &(usize, &str)| !self.ignores_spacing || !line.trim().is_empty();
        let [mut wanted, mut printed] =
            [expected, got].map(|text| text.lines().enumerate().filter(counts));
        loop {
            match (wanted.next(), printed.next()) {
                (None, None) => return None,
                (Some((_, wanted)), Some((_, printed))) if self.lines(wanted, printed) => {}
                (wanted, printed) => {
                    let index = |line: Option<(usize, &str)>, text: &str| {
                        line.map_or_else(|| text.lines().count(), |(at, _)| at)
                    };
                    return Some([index(wanted, expected), index(printed, got)]);
                }
            }
        }
    }

    pub(super) fn strings(self, expected: &str, got: &str) -> bool {
        let is_lenient = self.ignores_case || self.ignores_spacing;
        expected == got || is_lenient && self.simplified(expected) == self.simplified(got)
    }

    fn lines(self, expected: &str, got: &str) -> bool {
        if self.tolerance.is_none() || expected == got {
            return self.strings(expected, got);
        }
        let [expected, got] = [expected, got].map(numbers::split);
        let are_close = |(expected, got): (&&str, &&str)| {
            let numbers = numbers::parse(expected).zip(numbers::parse(got));
            expected == got || numbers.is_some_and(|(e, g)| self.values(&e, &g) != Match::No)
        };
        expected.words.len() == got.words.len()
            && expected.words.iter().zip(&got.words).all(|(e, g)| self.strings(e, g))
            && expected.numbers.iter().zip(&got.numbers).all(are_close)
    }

    /// A gap between two letters or two digits always counts, or `1 23` would be `12 3`.
    fn simplified(self, text: &str) -> String {
        let text = if self.ignores_case { text.to_lowercase() } else { text.into() };
        if !self.ignores_spacing {
            return text;
        }
        text.split_whitespace().fold(String::new(), |mut joined, word| {
            let is_between =
                |kind: fn(char) -> bool| joined.ends_with(kind) && word.starts_with(kind);
            if is_between(char::is_alphabetic) || is_between(char::is_numeric) {
                joined.push(' ');
            }
            joined + word
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_that_differs_may_be_a_missing_one() {
        let exact = Comparison::default();
        assert_eq!(exact.first_line("a\nb", "a\nb"), None);
        assert_eq!(exact.first_line("a\nb", "a\nB"), Some([1, 1]));
        assert_eq!(exact.first_line("a\nb", "a"), Some([1, 1]));
        assert_eq!(exact.first_line("", "a"), Some([0, 0]));
    }

    #[test]
    fn case_and_spacing_are_ignored_only_when_asked() {
        let spacing = Comparison { ignores_spacing: true, ..Comparison::default() };
        assert_eq!(spacing.first_line("Total: 5\nBye now", " Total:5\n\nBye \t now"), None);
        assert_eq!(spacing.first_line("a\n1 23", "a\n\n12 3"), Some([1, 2]));
        assert!(spacing.first_line("Total", "total").is_some());
        let case = Comparison { ignores_case: true, ..Comparison::default() };
        assert_eq!(case.first_line("Zoë", "ZOË"), None);
        assert!(case.first_line("a b", "a  b").is_some());
    }

    #[test]
    fn a_tolerance_holds_for_the_numbers_in_a_line_and_not_for_its_words() {
        let close = Comparison { tolerance: Some(0.001), ..Comparison::default() };
        assert_eq!(close.first_line("£7.199999999999999 for 2.0", "£7.20 for 2"), None);
        assert_eq!(close.first_line("1,200.0 and -0.0", "1200 and 0"), None);
        for got in ["£7.3 each", "$7.2 each", "£7.2", "£7.2 each 1", "£-7.2 each"] {
            assert!(close.first_line("£7.2 each", got).is_some(), "{got}");
        }
    }
}
