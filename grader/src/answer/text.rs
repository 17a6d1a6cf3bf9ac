//! Compares text, line by line, without regard to what the exercise ignores.

use std::borrow::Cow;

use super::values::pair_up;
use super::{Comparison, Match, Precision, collections, numbers};

/// Removed without leaving a space, so that `it's` matches `its`.
const APOSTROPHES: [char; 2] = ['\'', '’'];
const PUNCTUATION: &str = ".,;:!?\"()[]{}-–—…‘“”„«»¡¿";

impl Comparison {
    /// The index in each text of the first line that differs. It may be just past a text's end.
    pub(crate) fn first_line(self, expected: &str, got: &str) -> Option<[usize; 2]> {
        let counts = |(_, line): &(usize, &str)| !self.ignores_spacing || !line.trim().is_empty();
        let [wanted, printed]: [Vec<_>; 2] =
            [expected, got].map(|text| text.lines().enumerate().filter(counts).collect());
        let are_alike = |e: &(usize, &str), g: &(usize, &str)| self.lines(e.1, g.1);
        let places = if self.ignores_order {
            let key = |(_, line): &(usize, &str)| self.simplified(&self.tidied(line));
            pair_up(&wanted, &printed, key, |e, g| Match::when(are_alike(e, g))).err()?
        } else {
            let alike = wanted.iter().zip(&printed).take_while(|(e, g)| are_alike(e, g)).count();
            (alike < wanted.len().max(printed.len())).then_some([Some(alike); 2])?
        };
        let index = |lines: &[(usize, &str)], place: Option<usize>, text: &str| {
            place.and_then(|at| lines.get(at)).map_or_else(|| text.lines().count(), |it| it.0)
        };
        Some([index(&wanted, places[0], expected), index(&printed, places[1], got)])
    }

    /// Compares two string values. The exercise's tolerance does not apply to numbers inside them.
    pub(super) fn strings(self, expected: &str, got: &str) -> bool {
        let has_tolerance = matches!(self.precision, Precision::Tolerance(_));
        let precision = if has_tolerance { Precision::Usual } else { self.precision };
        Self { precision, ..self }.lines(expected, got)
    }

    fn lines(self, expected: &str, got: &str) -> bool {
        if expected == got {
            return true;
        }
        let [expected, got] = [expected, got].map(|line| self.tidied(line));
        self.words(&expected, &got) || self.words_and_numbers(&expected, &got)
    }

    fn words(self, expected: &str, got: &str) -> bool {
        let is_lenient = self.ignores_case || self.ignores_spacing;
        expected == got || is_lenient && self.simplified(expected) == self.simplified(got)
    }

    fn words_and_numbers(self, expected: &str, got: &str) -> bool {
        let [expected, got] = [expected, got].map(numbers::split);
        let are_close = |(expected, got): (&&str, &&str)| {
            let [(currency, expected), (other, got)] = [expected, got].map(|it| numbers::bare(it));
            let is_close = |(e, g)| self.precision.written_numbers((&expected, &e), (&got, &g));
            let values = || numbers::parse(&expected).zip(numbers::parse(&got));
            currency == other && (expected == got || values().is_some_and(is_close))
        };
        expected.words.len() == got.words.len()
            && expected.words.iter().zip(&got.words).all(|(e, g)| self.words(e, g))
            && expected.numbers.iter().zip(&got.numbers).all(are_close)
    }

    /// The line with its sets sorted, and without punctuation if the exercise ignores that.
    fn tidied(self, line: &str) -> Cow<'_, str> {
        let line = collections::sorted(line, self.ignores_order);
        if self.ignores_punctuation { without_punctuation(&line).into() } else { line }
    }

    /// Drops ignored case and spacing. A space between two letters or two digits stays: `1 23` is not `12 3`.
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

/// Replaces punctuation, and the spaces around it, with one space. Numbers keep their sign and decimal point.
fn without_punctuation(line: &str) -> String {
    let numbers::Parts { words, numbers } = numbers::split(line);
    let (mut kept, mut is_in_a_gap) = (String::new(), false);
    for (words, number) in words.iter().zip(numbers.iter().chain([&""])) {
        let words = words.chars().filter(|it| !APOSTROPHES.contains(it));
        let marked = words.map(|it| (it, PUNCTUATION.contains(it)));
        for (character, is_mark) in marked.chain(number.chars().map(|it| (it, false))) {
            if is_mark {
                kept.truncate(kept.trim_end_matches(' ').len());
                is_in_a_gap = true;
            } else if !(is_in_a_gap && character == ' ') {
                kept.extend((std::mem::take(&mut is_in_a_gap) && !kept.is_empty()).then_some(' '));
                kept.push(character);
            }
        }
    }
    kept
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
        let close = Comparison { precision: Precision::Tolerance(0.001), ..Comparison::default() };
        assert_eq!(close.first_line("£7.199999999999999 for 2.0", "£7.20 for 2"), None);
        assert_eq!(close.first_line("1,200.0 and -0.0", "1200 and 0"), None);
        for got in ["£7.3 each", "$7.2 each", "£7.2", "£7.2 each 1", "£-7.2 each"] {
            assert!(close.first_line("£7.2 each", got).is_some(), "{got}");
        }
    }
}
