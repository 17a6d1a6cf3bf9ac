//! Mends of the lines that start a block.

use super::Mend;
use crate::feedback::syntax::messages;
use crate::feedback::syntax::statement::{Statement, after, before, replaced};

/// `for i = 1 to 10` and `for i range(3)`.
pub(super) fn loop_without_in(statement: &Statement) -> Option<String> {
    let has_in = statement.tokens.iter().any(|it| it.text.eq_ignore_ascii_case("in"));
    let counts_to = statement.tokens.iter().skip(2).any(|it| {
        it.text.eq_ignore_ascii_case("to") && it.bracket.is_none() && !statement.knows(it.text)
    });
    let is_loop = statement.word(0).eq_ignore_ascii_case("for") && statement.word(1) != "=";
    (is_loop && (counts_to || !has_in)).then(|| messages::loop_needs_in(statement.line))
}

pub(super) fn branches(statement: &Statement) -> Vec<Mend> {
    let (line, first) = (statement.line, statement.first());
    let as_heading = |heading: &str, message| Mend::new([replaced(first, heading)], message);
    // If the line parses as an `if`, with or without the lines below, then it only lacks an `if` above it.
    let on_its_own = |heading: &str| {
        let mend = || as_heading(heading, messages::without_if(first.text, line));
        let mut with_a_body = mend();
        with_a_body.changes.push(after(statement.last(), " pass"));
        vec![mend(), with_a_body]
    };
    match (first.text, statement.word(1)) {
        ("else", ":") => on_its_own("if _"),
        ("else", "") => Vec::new(),
        ("else", _) if statement.last().text == ":" => {
            vec![as_heading("if ", messages::else_with_condition(line))]
        }
        ("if" | "elif" | "while", ":") => {
            vec![Mend::new([after(first, " _")], messages::needs_condition(first.text, line))]
        }
        ("elif", _) => on_its_own("if"),
        _ => Vec::new(),
    }
}

pub(super) fn definitions(statement: &Statement) -> Vec<Mend> {
    let (line, first) = (statement.line, statement.first());
    match statement.tokens {
        [_, name, rest @ ..] if first.text == "def" && statement.word(2) != "(" => {
            let last = rest.iter().rfind(|it| it.text != ":").unwrap_or(name);
            let brackets = [after(name, "("), after(last, ")")];
            vec![Mend::new(brackets, messages::def_needs_brackets(line, name.text))]
        }
        _ if first.is_name() && statement.word(1) == "(" => {
            vec![Mend::new([before(first, "def ")], messages::needs_def(line))]
        }
        _ => Vec::new(),
    }
}

pub(super) fn colons(statement: &Statement) -> Vec<Mend> {
    let last = statement.last();
    let is_other_ending = |word: &str| [";", "then", "do"].contains(&&*word.to_lowercase());
    let word = statement.tokens.iter().rfind(|it| it.text != ":").unwrap_or(last);
    vec![match last.text {
        ":" if !statement.is_heading() => {
            Mend::new([replaced(last, "")], messages::extra_colon(last.line))
        }
        _ if !statement.is_heading() => return Vec::new(),
        _ if is_other_ending(word.text) && !statement.knows(word.text) => {
            let ending = (word.range.start..last.range.end, ":".into());
            Mend::new([ending], messages::colon_in_place_of(last.line, word.text))
        }
        _ => Mend::new([after(last, ":")], messages::missing_colon(last.line)),
    }]
}

/// `if n > 1 print(n)`.
pub(super) fn one_liners(statement: &Statement) -> Vec<Mend> {
    let gaps = statement.pairs().filter(|(_, a, b)| !a.touches(b) && b.bracket.is_none());
    let starts =
        gaps.filter(|(.., it)| statement.is_heading() && (it.is_name() || it.kind.is_keyword()));
    let mend = |(_, end, start): (_, _, &crate::code::Token)| {
        Mend::new([after(end, ":")], messages::colon_before(start.line, start.text))
    };
    starts.map(mend).collect()
}
