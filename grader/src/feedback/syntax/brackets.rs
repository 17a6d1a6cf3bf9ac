//! Quotes and brackets that have no partner.

use pegboard_sandbox::Exception;
use ruff_python_ast::token::TokenKind;

use super::statement::Statement;
use super::{Cause, messages};
use crate::code::Token;

pub(super) fn cause(statement: &Statement, error: &Exception) -> Option<Cause> {
    let line = statement.line;
    if has_apostrophe(statement) {
        return Some((line, messages::apostrophe(line)));
    }
    if error.text.starts_with("unterminated") {
        return Some((line, messages::lone_quote(line)));
    }
    if statement.tokens.iter().any(|it| it.kind == TokenKind::FStringStart && it.line == line)
        && !has_even_braces(statement)
    {
        return Some((line, messages::f_string_brace(line)));
    }
    let ends_in_brace = statement.tokens.iter().rfind(|it| it.line == line)?.text == "{";
    if statement.is_heading() && ends_in_brace {
        return Some((line, messages::braces_for_block(line)));
    }
    lone_bracket(&statement.broken.tokens, line)
}

/// Whether an apostrophe ends a string too soon, as in `'It's'`, and escaping it mends the line.
fn has_apostrophe(statement: &Statement) -> bool {
    let source = statement.broken.source;
    let start = statement.first().range.start;
    let end = source[start..].find('\n').map_or(source.len(), |it| start + it);
    let quotes = source[start..end].match_indices('\'').map(|(at, _)| start + at);
    let inner = quotes.filter(|&at| {
        source[..at].ends_with(char::is_alphabetic)
            && source[at + 1..].starts_with(char::is_alphabetic)
    });
    let escapes: Vec<_> = inner.map(|at| (at..at, "\\".to_owned())).collect();
    !escapes.is_empty() && statement.broken.is_mended_by(escapes, statement.line)
}

fn has_even_braces(statement: &Statement) -> bool {
    let text = statement.broken.source.lines().nth(statement.line as usize - 1).unwrap_or_default();
    text.matches('{').count() == text.matches('}').count()
}

/// The first bracket, up to a line, that has no partner of its own kind.
fn lone_bracket(tokens: &[Token], line: u32) -> Option<Cause> {
    let mut open: Vec<&Token> = Vec::new();
    for token in tokens {
        if token.opens() {
            open.push(token);
        } else if token.closes() {
            let message = match open.pop() {
                Some(opener) if partner(opener) == token.text => continue,
                Some(opener) if opener.line < token.line => {
                    open.push(opener);
                    break;
                }
                Some(opener) => messages::other_bracket(token.line, opener.text, token.text),
                None => messages::never_opened(token.text, token.line),
            };
            return (token.line <= line).then_some((token.line, message));
        }
    }
    let opener = open.into_iter().rfind(|it| it.line <= line)?;
    Some((opener.line, messages::never_closed(opener.text, opener.line, partner(opener))))
}

fn partner(opener: &Token) -> &'static str {
    match opener.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}
