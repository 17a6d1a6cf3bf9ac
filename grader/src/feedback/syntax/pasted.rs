//! Finds and replaces the characters that word processors, web pages and tablets put into code.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::quotes::{Role, classify};
use super::{Cause, messages};
use crate::report::{Explanation, Repair};
use crate::submission::Submission;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐˣ";

/// Explains the first bad character on these lines, and offers to repair them all.
pub(in crate::feedback) fn explain(
    submission: &Submission,
    lines: RangeInclusive<u32>,
) -> Option<Explanation> {
    let (source, found) = repair(&submission.python);
    let (line, message) = found.into_iter().find(|(line, _)| lines.contains(line))?;
    let repair = Some(Repair { label: messages::repair_label(), source });
    (!submission.is_blocks())
        .then(|| Explanation { repair, ..submission.blame(Some(line), message) })
}

fn plain_sign(sign: char) -> Option<String> {
    Some(match sign {
        '−' | '–' | '—' | '‐' | '‑' => "-".into(),
        '×' | '·' | '⋅' | '∗' => "*".into(),
        '÷' | '∕' => "/".into(),
        '≤' => "<=".into(),
        '≥' => ">=".into(),
        '≠' => "!=".into(),
        // The full-width forms of East Asian keyboards.
        '！'..='～' => [sign].into_iter().nfkc().collect(),
        _ => return None,
    })
}

/// The repaired source, and what was found on which line. Strings and comments stay as they are.
fn repair(source: &str) -> (String, Vec<Cause>) {
    let (mut repaired, mut found, mut line) = (String::new(), Vec::new(), 1);
    let mut characters = classify(source).into_iter().peekable();
    while let Some((character, role)) = characters.next() {
        let (plain, message) = match (role, character) {
            (_, '\0') => (String::new(), messages::invisible_character(line)),
            (Role::Quote(quote), _) if quote != character => {
                (quote.into(), messages::curly_quote(line, character))
            }
            (Role::InnerQuote, _) => {
                repaired.extend(['\\', character]);
                continue;
            }
            (Role::Code, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}') => {
                (String::new(), messages::invisible_character(line))
            }
            (Role::Code, _) if character.is_whitespace() && !character.is_ascii() => {
                (" ".into(), messages::no_break_space(line))
            }
            (Role::Code, _) if SUPERSCRIPTS.contains(character) => {
                let mut raised = String::from(character);
                let is_raised = |(next, _): &(char, Role)| SUPERSCRIPTS.contains(*next);
                while let Some((next, _)) = characters.next_if(is_raised) {
                    raised.push(next);
                }
                (power(&raised), messages::pasted_power(line, raised))
            }
            (Role::Code, _) if let Some(plain) = plain_sign(character) => {
                (plain.clone(), messages::pasted_sign(line, character, plain))
            }
            _ => {
                line += u32::from(character == '\n');
                repaired.push(character);
                continue;
            }
        };
        repaired.push_str(&plain);
        found.push((line, message));
    }
    (repaired, found)
}

fn power(raised: &str) -> String {
    let exponent = raised.nfkc().collect::<String>().replace('−', "-");
    let is_one_term = exponent.chars().all(|character| character.is_alphanumeric());
    if is_one_term { format!(" ** {exponent}") } else { format!(" ** ({exponent})") }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn pasted_characters_become_the_ones_that_python_wants() {
        for (pasted, repaired) in [
            ("return ‘ABC’[i]", "return 'ABC'[i]"),
            ("print(“it’s”)", "print(\"it’s\")"),
            ("x = 'A’", "x = 'A'"),
            ("print(‘It’s disk’, n)", "print('It’s disk', n)"),
            ("print('It’s disk’, n)", "print('It’s disk', n)"),
            ("print(‘It's disk’, ‘A’)", "print('It\\'s disk', 'A')"),
            ("x = ‘the disks’ sizes’", "x = 'the disks’ sizes'"),
            ("x = “Say “go”!”", "x = \"Say “go”!\""),
            ("x = ‘A’ if k else ‘B’.lower()", "x = 'A' if k else 'B'.lower()"),
            ("x = ‘A’ != ‘’", "x = 'A' != ''"),
            ("\u{a0}\u{a0}x\u{200b} = 2ⁿ − 1", "  x = 2 ** n - 1"),
            ("y = 3 × 2ⁿ⁻¹ ÷ k²", "y = 3 * 2 ** (n-1) / k ** 2"),
            ("if a ≤ b：\0", "if a <= b:"),
        ] {
            assert_eq!(repair(pasted).0, repaired);
        }
    }

    #[test]
    fn strings_and_comments_are_left_alone() {
        let source = "größe = 'it’s 2ⁿ − 1'  # “×”\ndoc = \"\"\"a\n‘b’ \" −\"\"\"\nq = '\\'−'";
        assert_eq!(repair(source), (source.into(), vec![]));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_sentence_in_curly_quotes_stays_one_string(
            sentence in "([a-c]{1,3}(['’][a-c]{0,2})? ){0,4}[a-c]{1,3}[.!?]?",
        ) {
            let repaired = format!("print('{}', 'A')", sentence.replace('\'', "\\'"));
            let pasted = format!("print(‘{sentence}’, ‘A’)");
            prop_assert_eq!(repair(&pasted).0, repaired);
        }

        #[test]
        fn repairing_keeps_the_lines(source in "[a-c'\"‘’“”#\\\\\n ⁿ⁻×\u{a0}\0]{0,40}") {
            prop_assert_eq!(repair(&source).0.matches('\n').count(), source.matches('\n').count());
        }
    }
}
