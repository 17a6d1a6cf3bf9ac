//! Mends of words: text without quotes, another language's spelling, and invalid names.

use ruff_python_ast::token::TokenKind;

use super::Mend;
use crate::code::Token;
use crate::feedback::syntax::messages;
use crate::feedback::syntax::statement::{Statement, after, before, extent, replaced};

const KEYWORDS: &str = "if elif else while for in def return import from class and or not try \
    except with as break continue global raise is lambda finally assert del";
/// Spellings from other languages and exam pseudocode, each with its Python equivalent.
const SPELLINGS: [(&str, &str); 30] = [
    ("else if", "elif"),
    ("elseif", "elif"),
    ("elsif", "elif"),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not"),
    ("=>", ">="),
    ("=<", "<="),
    ("> =", ">="),
    ("< =", "<="),
    ("<>", "!="),
    ("=!", "!="),
    ("! =", "!="),
    ("!==", "!="),
    ("===", "=="),
    ("= =", "=="),
    ("equals", "=="),
    ("++", "+= 1"),
    ("--", "-= 1"),
    ("+ =", "+="),
    ("- =", "-="),
    ("mod", "%"),
    ("div", "//"),
    ("x", "*"),
    ("function", "def"),
    ("define", "def"),
    ("foreach", "for"),
    ("for each", "for"),
    ("catch", "except"),
    ("throw", "raise"),
];
const DECLARATIONS: &str = "int float str string bool char double var let const dim set";

/// `print(Hello world)`, and `"She said "hi" to me"`.
pub(super) fn unquoted_text(statement: &Statement) -> Vec<Mend> {
    let (line, tokens, mut mends) = (statement.line, statement.tokens, Vec::new());
    let is_unknown = |it: &Token| it.is_name() && !statement.knows(it.text);
    for (at, function, _) in statement.pairs().filter(|(_, _, next)| next.text == "(") {
        let inside = tokens[at + 2..].split(Token::closes).next().unwrap_or_default();
        if let [first, .., last] = inside
            && matches!(function.text, "print" | "input")
            && is_unknown(first)
            && (matches!(last.text, "?" | "!" | ":")
                || inside.windows(2).any(|it| it[0].is_value() && it[1].is_value()))
            && !inside.iter().any(|it| it.text.contains(['"', '\'']))
        {
            let message = messages::needs_quotes(line, statement.text(inside));
            mends.push(Mend::new([before(first, "\""), after(last, "\"")], message));
        }
    }
    // A sign that stands alone between the parts of a text, as in `name + @ + place`.
    for three in tokens
        .windows(3)
        .filter(|it| [&it[0], &it[2]].iter().all(|it| matches!(it.text, "+" | "," | "(" | ")")))
    {
        if matches!(three[1].text, "@" | "!" | "?" | "." | ":" | "&" | "=") {
            let message = messages::needs_quotes(line, three[1].text);
            mends.push(Mend::new([replaced(&three[1], "\"\"")], message));
        }
    }
    for (at, text, _) in statement.pairs().filter(|(_, a, b)| a.touches(b) && is_unknown(b)) {
        let next = tokens[at + 1..].iter().find(|it| it.kind == TokenKind::String);
        if let Some(next) = next.filter(|_| text.kind == TokenKind::String) {
            let inner = (text.range.end - 1..next.range.start + 1, String::new());
            mends.push(Mend::new([inner], messages::quotes_in_text(line)));
        }
    }
    mends
}

pub(super) fn other_languages(statement: &Statement) -> Vec<Mend> {
    let (line, tokens) = (statement.line, statement.tokens);
    let respelt = |&(written, meant): &(&str, &str)| {
        let runs = (1..=3).flat_map(|length| tokens.windows(length));
        let places = runs.filter(|run| {
            statement.text(run).eq_ignore_ascii_case(written) && !statement.knows(run[0].text)
        });
        let space = if written.starts_with(char::is_alphabetic) { "" } else { " " };
        let changes = places.map(|run| (extent(run), format!("{space}{meant}{space}")));
        Mend::new(changes, messages::spelt_otherwise(line, written, meant))
    };
    let spellings = SPELLINGS.iter().filter(|it| it.1 != "==" || statement.asks());
    let mut mends: Vec<_> = spellings.map(respelt).collect();
    let first = statement.first();
    if first.text == "//" {
        mends.push(Mend::new([replaced(first, "#")], messages::comment_sign(line)));
    }
    if DECLARATIONS.split(' ').any(|it| it.eq_ignore_ascii_case(first.text))
        && let Some(name) = tokens.get(1).filter(|it| it.is_name())
    {
        let removal = (first.range.start..name.range.start, String::new());
        mends.push(Mend::new([removal], messages::declaration(line, first.text)));
    }
    mends
}

pub(super) fn misspelt_keywords(statement: &Statement) -> Vec<Mend> {
    let mut mends = Vec::new();
    let names = statement.tokens.iter().enumerate().filter(|(_, it)| it.is_name());
    for (at, word) in names.filter(|(_, it)| it.text.len() > 1 && !statement.knows(it.text)) {
        let small = word.text.to_lowercase();
        // A short word is close to too many keywords, so it must match exactly unless it starts the line.
        let reach = usize::from(at == 0 || small.len() > 3);
        let near =
            KEYWORDS.split(' ').filter(|it| strsim::damerau_levenshtein(it, &small) <= reach);
        for keyword in near {
            let message = match keyword == small {
                true => messages::keyword_in_capitals(word.line, word.text, keyword),
                false => messages::misspelt_keyword(word.line, word.text, keyword),
            };
            let place = if keyword == small { 0 } else { mends.len() };
            mends.insert(place, Mend::new([replaced(word, keyword)], message));
        }
    }
    mends
}

/// A name that is a keyword, starts with a digit, or holds a hyphen or a space.
pub(super) fn impossible_names(statement: &Statement) -> Vec<Mend> {
    let tokens = statement.tokens;
    let is_part = |it: &&Token| it.is_value() || it.kind.is_keyword() || it.text == "-";
    let is_definition = matches!(statement.word(0), "def" | "class") && statement.word(1) != "=";
    let starts = (0..tokens.len()).filter(|&at| match statement.word_before(at) {
        "" => !is_definition,
        "(" | "," => is_definition,
        before => matches!(before, "def" | "class" | "for" | "as" | "."),
    });
    let mend = |start: usize| {
        let is_loops = statement.word_before(start) == "for";
        let parts =
            tokens[start..].iter().take_while(|it| is_part(it) && !(is_loops && it.text == "in"));
        let parts = &tokens[start..start + parts.count()];
        let first = parts.first()?;
        let is_given = start > 0 && statement.word_before(start) != "."
            || matches!(statement.word(start + parts.len()), "=" | "+=" | "-=");
        let (name, line) = (statement.text(parts), first.line);
        let message = match parts {
            _ if !is_given || name.contains(['"', '\'']) => return None,
            [only] if only.kind.is_non_soft_keyword() => messages::keyword_as_name(name, line),
            [_] => return None,
            [_, next, ..] if first.is_number() && first.touches(next) && next.text != "-" => {
                messages::name_starts_with_digit(name, line)
            }
            _ if !first.is_name() && start == 0 || name.contains(" -") => return None,
            _ if name.contains('-') => messages::hyphen_in_name(name, line, name.replace('-', "_")),
            _ => messages::space_in_name(name, line, name.replace(' ', "_")),
        };
        let uses = tokens.windows(parts.len()).filter(|run| statement.text(run) == name);
        Some(Mend::new(uses.map(|run| (extent(run), "_".into())), message))
    };
    let mut mends: Vec<_> = starts.filter_map(mend).collect();
    // `def move(n, from, to, in)` needs every one of its names mended.
    let all: Vec<_> = mends.iter().flat_map(|it| it.changes.clone()).collect();
    mends.extend(mends.get(1).map(|_| Mend::new(all, mends[0].message.clone())));
    mends
}
