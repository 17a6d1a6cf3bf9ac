//! Writes two texts so that their first difference can be seen.

use unicode_normalization::UnicodeNormalization;

/// `WIDTH` characters of each text are shown. For a late difference, they start `LEAD` characters before it.
pub(super) const WIDTH: usize = 120;
const LEAD: usize = 30;

/// Two answers that differ, written so that they look different.
#[derive(Default)]
pub(super) struct Sides {
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) cause: Option<Cause>,
    pub(super) line: Option<Line>,
}

/// The first printed line that differs.
pub(super) struct Line {
    /// The line's number in the student's output, counted from 1.
    pub(super) number: usize,
    /// The line as displayed. `None` if the output ends before it.
    pub(super) expected: Option<String>,
    pub(super) got: Option<String>,
    /// The line's index in [`Sides::expected`] and in [`Sides::got`].
    pub(super) shown_at: [usize; 2],
}

/// A kind of difference that is easy to miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Spaces,
    Capitals,
    LookAlike,
}

pub(super) fn contrast(expected: &str, got: &str) -> Sides {
    let same = common(expected.chars(), got.chars());
    let is_far =
        same + LEAD > WIDTH && [expected, got].iter().any(|it| it.chars().nth(WIDTH).is_some());
    let start = if is_far { same - LEAD } else { 0 };
    let [a, b] =
        [expected, got].map(|text| text.chars().skip(start).take(2 * WIDTH).collect::<Vec<_>>());
    let at = same - start;
    let cause = cause(&a, &b, at);
    let ending = common(a[at..].iter().rev(), b[at..].iter().rev());
    let [expected, got] = [a, b].map(|text| {
        let gap = text[..at].iter().rev().take_while(|it| it.is_whitespace()).count();
        let gap = at - gap..at + text[at..].iter().take_while(|it| it.is_whitespace()).count();
        let mut shown = String::from(if is_far { "…" } else { "" });
        for (index, &character) in text.iter().enumerate().take(WIDTH) {
            let differs = (at..text.len() - ending).contains(&index);
            let is_unclear =
                is_invisible(character) || cause == Some(Cause::LookAlike) && !character.is_ascii();
            match character {
                ' ' if cause == Some(Cause::Spaces) && gap.contains(&index) => shown.push('␣'),
                _ if differs && is_unclear => shown.push_str(&escaped(character)),
                _ => shown.push(character),
            }
        }
        shown + if text.len() > WIDTH { "…" } else { "" }
    });
    Sides { expected, got, cause, line: None }
}

fn common<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

fn cause(a: &[char], b: &[char], at: usize) -> Option<Cause> {
    let agree = |simplify: fn(String) -> String| {
        let [a, b] = [a, b].map(|text| simplify(text.iter().collect()));
        a.chars().take(WIDTH).eq(b.chars().take(WIDTH))
    };
    let next_letter = |text: &[char]| text[at..].iter().copied().find(|it| !it.is_whitespace());
    let has_space = [a, b].iter().any(|text| text.get(at) == Some(&' '));
    if a == b {
        None
    } else if has_space && next_letter(a) == next_letter(b) {
        Some(Cause::Spaces)
    } else if agree(|text| text.to_lowercase()) {
        Some(Cause::Capitals)
    } else {
        agree(skeleton).then_some(Cause::LookAlike)
    }
}

/// Maps texts that look alike to one string, using Unicode's table of confusable characters.
fn skeleton(text: String) -> String {
    let seen: String = text.nfkc().filter(|&it| it.escape_debug().len() <= 2).collect();
    unicode_security::skeleton(&seen).collect()
}

/// The character is tested after a letter, so that a combining accent counts as visible.
fn is_invisible(character: char) -> bool {
    let is_escaped = format!("a{character}").escape_debug().count() > 2;
    is_escaped && !matches!(character, '\'' | '"' | '\\')
}

/// The character as a Python escape sequence.
fn escaped(character: char) -> String {
    match u32::from(character) {
        9 => "\\t".into(),
        code @ ..0x100 => format!("\\x{code:02x}"),
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}

/// The first line of a text, escaped so that it can go between backticks in a sentence.
pub(super) fn inline(text: &str) -> String {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default().replace('`', "\\x60");
    if lines.next().is_some() { first + " …" } else { first }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_difference_that_is_easy_to_miss_is_made_plain() {
        for (expected, got, shown, cause) in [
            ("a b c", "a b  c", ["a b␣c", "a b␣␣c"], Some(Cause::Spaces)),
            ("a b", "a\tb", ["a␣b", "a\\tb"], Some(Cause::Spaces)),
            ("5 kg", "5\u{a0}kg", ["5␣kg", "5\\xa0kg"], Some(Cause::Spaces)),
            ("Hi", "hi", ["Hi", "hi"], Some(Cause::Capitals)),
            ("né cat", "né cаt", ["né cat", "né c\\u0430t"], Some(Cause::LookAlike)),
            ("é", "e\u{301}", ["\\xe9", "e\\u0301"], Some(Cause::LookAlike)),
            ("ab", "a\u{200b}b", ["ab", "a\\u200bb"], Some(Cause::LookAlike)),
            ("it's", "it’s", ["it's", "it\\u2019s"], Some(Cause::LookAlike)),
            ("Zoë", "Zoe", ["Zoë", "Zoe"], None),
        ] {
            let made = contrast(expected, got);
            assert_eq!(([&*made.expected, &*made.got], made.cause), (shown, cause));
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn texts_that_differ_never_look_the_same(
            before in "[ab é]{0,300}",
            middles in ["[aа \t\u{a0}\u{200b}\u{301}é]{0,2}", "[aа \t\u{a0}\u{200b}\u{301}é]{0,2}"],
            after in "[ab é]{0,300}",
        ) {
            let [a, b] = middles.map(|middle| format!("{before}{middle}{after}"));
            prop_assume!(a != b);
            let Sides { expected, got, .. } = contrast(&a, &b);
            let seen = |text: String| skeleton(text.split_whitespace().collect::<Vec<_>>().join(" "));
            prop_assert_ne!(seen(expected), seen(got));
        }
    }
}
