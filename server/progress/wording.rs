//! Numbers and verdicts as the teacher's pages word them.

use std::borrow::Borrow;
use std::fmt::Display;

use pegboard_grader::Verdict;

/// A score from 0 to 1. Rounding never makes it look complete, or like nothing.
pub(crate) fn percent(score: impl Borrow<f64>) -> String {
    let score = *score.borrow();
    let whole = (score * 100.0).round();
    format!("{}%", if score > 0.0 && score < 1.0 { whole.clamp(1.0, 99.0) } else { whole })
}

/// "1 attempt", "2 attempts".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub(crate) fn verdict(verdict: impl Borrow<Verdict>) -> &'static str {
    match verdict.borrow() {
        Verdict::Passed => "Passed",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::SyntaxError => "Syntax error",
        Verdict::RuntimeError => "Error while running",
        Verdict::TooSlow => "Too slow",
        Verdict::OutOfMemory => "Out of memory",
        Verdict::TooMuchOutput => "Too much output",
    }
}

/// A report's message in pieces, each with whether it stood in `backticks`.
pub(crate) fn pieces(message: &str) -> impl Iterator<Item = (bool, &str)> {
    message.split('`').enumerate().map(|(index, piece)| (index % 2 == 1, piece))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_score_shows_as_a_hundred_percent() {
        assert_eq!(
            [0.0, 0.001, 1.0 / 3.0, 0.999, 1.0].map(percent),
            ["0%", "1%", "33%", "99%", "100%"]
        );
    }
}
