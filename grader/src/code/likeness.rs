//! Tells which answers are the same, and which are nearly so, for marking by hand.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::parse_module;
use unicode_normalization::UnicodeNormalization;

use super::copies::outline;
use super::{span, with_stack_for};

/// Two keys of an answer, which mean something only beside another answer's.
#[derive(Debug, PartialEq)]
pub struct Likeness {
    /// Equal for answers that can be marked as one.
    pub same: Vec<String>,
    /// Equal for answers that are best read one after the other.
    pub alike: String,
}

impl Likeness {
    /// Case and spacing make no difference. Answers that differ only in punctuation are alike.
    pub fn of_text(text: &str) -> Self {
        let text = text.nfc().collect::<String>().to_lowercase();
        Self { same: words(&text), alike: text.chars().filter(|it| it.is_alphanumeric()).collect() }
    }

    /// Layout makes no difference. Programs that differ only in names or comments are alike.
    pub fn of_python(source: &str) -> Self {
        let Some(same) = with_stack_for(source, || tokens(source)) else {
            // Where a program cannot be read, its layout may be the mistake.
            let lines = source.lines().map(str::trim_end).filter(|line| !line.is_empty());
            return Self { same: lines.map(Into::into).collect(), ..Self::of_text(source) };
        };
        let is_docstring = |line: &String| line.starts_with("''") && line.ends_with("''");
        Self { same, alike: outline(source).into_iter().filter(|it| !is_docstring(it)).collect() }
    }

    /// Outside quotes, case and layout make no difference.
    pub fn of_sql(source: &str) -> Self {
        let part = |(at, text): (usize, &str)| match at % 2 {
            0 => Self::of_text(text).same,
            _ => vec![format!("'{text}'")],
        };
        let lines = source.lines().flat_map(|line| {
            let end_of_comment = line.contains("--").then(|| "\n".to_owned());
            line.split('\'').enumerate().flat_map(part).chain(end_of_comment)
        });
        Self { same: lines.collect(), ..Self::of_text(source) }
    }
}

/// Each run of letters and digits, and each other character that is not a space.
fn words(text: &str) -> Vec<String> {
    let pieces = text.split_inclusive(|it: char| !it.is_alphanumeric()).flat_map(|piece| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        [word, piece[word.len()..].trim()]
    });
    pieces.filter(|it| !it.is_empty()).map(Into::into).collect()
}

/// `None` if the source is not Python.
fn tokens(source: &str) -> Option<Vec<String>> {
    let parsed = parse_module(source).ok()?;
    let mut starts = Vec::new();
    let text = |token: &Token| match (token.kind(), &source[span(token)]) {
        (TokenKind::FStringStart, _) => {
            starts.push(span(token).start);
            None
        }
        // Spaces inside its braces can be printed, as in `f"{x = }"`.
        (TokenKind::FStringEnd, _) => Some(source[starts.pop()?..span(token).end].into()),
        (TokenKind::NonLogicalNewline, _) => None,
        (TokenKind::Newline, _) => Some("\n".into()),
        (TokenKind::Indent, _) => Some("{\n".into()),
        (TokenKind::Dedent, _) => Some("}\n".into()),
        (TokenKind::Comment, text) => Some(words(text).join(" ")),
        (_, text) => Some(text.replace("\r\n", "\n")),
    };
    Some(parsed.tokens().iter().filter_map(text).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether two answers are the same, and whether they are alike.
    fn compare(of: fn(&str) -> Likeness, one: &str, other: &str) -> (bool, bool) {
        (of(one).same == of(other).same, of(one).alike == of(other).alike)
    }

    #[test]
    fn text_is_the_same_apart_from_case_and_spacing() {
        for (one, other, expected) in [
            ("It repeats, twice.", " it  REPEATS ,twice.\r\n", (true, true)),
            ("Zoë", "zoe\u{308}", (true, true)),
            ("It repeats.", "It repeats", (false, true)),
            ("1 2", "12", (false, true)),
            ("x < 3", "x > 3", (false, true)),
            ("It stops", "It never stops", (false, false)),
        ] {
            assert_eq!(compare(Likeness::of_text, one, other), expected, "{other}");
        }
    }

    #[test]
    fn code_is_the_same_apart_from_layout() {
        let program = "for n in [1, 2]:\n    a = n\n    print('A b', a)  # shown\n";
        for (other, expected) in [
            ("\r\nfor n in [1,\r\n 2] :\r\n\ta=n\r\n\r\n\tprint( 'A b',a ) #shown", (true, true)),
            ("for i in [1, 2]:\n    b = i\n    print('A b', b)  # shown\n", (false, true)),
            (
                "\"\"\"Mine.\"\"\"\nfor n in [1, 2]:\n    a = n\n    print('A b', a)\n",
                (false, true),
            ),
            ("for n in [1, 2]:\n    a = n\nprint('A b', a)  # shown\n", (false, true)),
            ("for n in [1, 2]:\n    a = n\n    print('a  b', a)  # shown\n", (false, false)),
            ("for n in [1, 2]:\na = n\nprint('A b', a)  # shown\n", (false, false)),
        ] {
            assert_eq!(compare(Likeness::of_python, program, other), expected, "{other}");
        }
    }

    #[test]
    fn the_spaces_in_an_f_string_count() {
        assert!(!compare(Likeness::of_python, "print(f'{x=}')", "print(f'{x = }')").0);
    }

    #[test]
    fn sql_keeps_the_case_of_what_is_quoted_and_the_end_of_a_comment() {
        let same = |one, other| compare(Likeness::of_sql, one, other).0;
        assert!(same("SELECT a FROM t WHERE b = 'Cat'", "select a\nfrom t where b='Cat'"));
        assert!(!same("SELECT 'Cat'", "SELECT 'cat'"));
        assert!(!same("SELECT a -- all\nFROM t", "SELECT a -- all FROM t"));
    }
}
