//! Finds the characters that word processors, web pages and tablets put into code, and mends them.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::say;
use super::tokens::{Part, classify};
use crate::submission::Submission;
use crate::{Explanation, Repair};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐˣ";

#[derive(Debug, PartialEq)]
enum Stray {
    Quote(char),
    Space,
    Invisible,
    Sign(char, String),
    Power(String),
}

/// Explains the first stray character on these lines, and offers to mend them all.
pub(super) fn explain(submission: &Submission, lines: RangeInclusive<u32>) -> Option<Explanation> {
    let (source, strays) = mend(&submission.python);
    let (line, stray) = strays.into_iter().find(|(line, _)| lines.contains(line))?;
    let message = match stray {
        Stray::Quote(curly) => say::curly_quote(line, curly),
        Stray::Space => say::no_break_space(line),
        Stray::Invisible => say::invisible_character(line),
        Stray::Sign(sign, plain) => say::pasted_sign(line, sign, plain),
        Stray::Power(raised) => say::pasted_power(line, raised),
    };
    let repair = Some(Repair { label: say::repair_label(), source });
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

/// The mended source, and what was found on which line. Strings and comments stay as they are.
fn mend(source: &str) -> (String, Vec<(u32, Stray)>) {
    let (mut mended, mut strays, mut line) = (String::new(), Vec::new(), 1);
    let mut characters = classify(source).into_iter().peekable();
    while let Some((character, part)) = characters.next() {
        let (plain, stray) = match (part, character) {
            (_, '\0') => (String::new(), Stray::Invisible),
            (Part::Quote(quote), _) if quote != character => {
                (quote.into(), Stray::Quote(character))
            }
            (Part::InnerQuote, _) => {
                mended.extend(['\\', character]);
                continue;
            }
            (Part::Code, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}') => {
                (String::new(), Stray::Invisible)
            }
            (Part::Code, _) if character.is_whitespace() && !character.is_ascii() => {
                (" ".into(), Stray::Space)
            }
            (Part::Code, _) if SUPERSCRIPTS.contains(character) => {
                let mut raised = String::from(character);
                while let Some((next, _)) =
                    characters.next_if(|(next, _)| SUPERSCRIPTS.contains(*next))
                {
                    raised.push(next);
                }
                (power(&raised), Stray::Power(raised))
            }
            (Part::Code, _) if let Some(plain) = plain_sign(character) => {
                (plain.clone(), Stray::Sign(character, plain))
            }
            _ => {
                line += u32::from(character == '\n');
                mended.push(character);
                continue;
            }
        };
        mended.push_str(&plain);
        strays.push((line, stray));
    }
    (mended, strays)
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
    use crate::value::strategy::seeded;

    #[test]
    fn pasted_characters_become_the_ones_that_python_wants() {
        for (pasted, mended) in [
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
            assert_eq!(mend(pasted).0, mended);
        }
    }

    #[test]
    fn strings_and_comments_are_left_alone() {
        let source = "größe = 'it’s 2ⁿ − 1'  # “×”\ndoc = \"\"\"a\n‘b’ \" −\"\"\"\nq = '\\'−'";
        assert_eq!(mend(source), (source.into(), vec![]));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_sentence_in_curly_quotes_stays_one_string(
            sentence in "([a-c]{1,3}(['’][a-c]{0,2})? ){0,4}[a-c]{1,3}[.!?]?",
        ) {
            let mended = format!("print('{}', 'A')", sentence.replace('\'', "\\'"));
            let pasted = format!("print(‘{sentence}’, ‘A’)");
            prop_assert_eq!(mend(&pasted).0, mended);
        }

        #[test]
        fn mending_keeps_the_lines(source in "[a-c'\"‘’“”#\\\\\n ⁿ⁻×\u{a0}\0]{0,40}") {
            prop_assert_eq!(mend(&source).0.matches('\n').count(), source.matches('\n').count());
        }
    }
}
