//! Tokenizes source that has syntax errors, and tests whether a change fixes them up to a given line.

use std::ops::Range;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{ModModule, PySourceType};
use ruff_python_parser::{Parsed, parse_unchecked_source};

use super::edit::with_changes;
use super::{Change, is_short, span};

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) range: Range<usize>,
    pub(crate) line: u32,
    /// The index of the innermost open bracket before this token.
    pub(crate) bracket: Option<usize>,
}

impl Token<'_> {
    pub(crate) fn is_name(&self) -> bool {
        self.kind == TokenKind::Name || self.kind.is_soft_keyword()
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Int | TokenKind::Float | TokenKind::Complex)
    }

    pub(crate) fn opens(&self) -> bool {
        matches!(self.kind, TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace)
    }

    pub(crate) fn closes(&self) -> bool {
        matches!(self.kind, TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace)
    }

    /// Whether the token is a complete value: a name or a literal.
    pub(crate) fn is_value(&self) -> bool {
        self.is_name()
            || self.is_number()
            || self.kind.is_singleton()
            || self.kind == TokenKind::String
    }

    pub(crate) fn touches(&self, next: &Self) -> bool {
        self.range.end == next.range.start
    }
}

pub(crate) struct BrokenSource<'a> {
    pub(crate) source: &'a str,
    /// Without comments, line breaks and indentation.
    pub(crate) tokens: Vec<Token<'a>>,
    error_lines: Vec<u32>,
}

impl<'a> BrokenSource<'a> {
    /// `None` for a source that is too long to be a beginner's.
    pub(crate) fn new(source: &'a str) -> Option<Self> {
        let parsed = is_short(source).then(|| parse(source))?;
        let (mut tokens, mut open, mut line, mut done) = (Vec::new(), Vec::new(), 1, 0);
        for token in parsed.tokens().iter().filter(|it| !it.kind().is_comment()) {
            let (kind, range) = (token.kind(), span(token));
            let Some(text) = source.get(range.clone()).filter(|it| !it.trim().is_empty()) else {
                continue;
            };
            line += source.get(done..range.start)?.matches('\n').count() as u32;
            done = range.start;
            let token = Token { kind, text, range, line, bracket: open.last().copied() };
            if token.opens() {
                open.push(tokens.len());
            } else if token.closes() {
                open.pop();
            }
            tokens.push(token);
        }
        Some(Self { source, tokens, error_lines: error_lines(source, &parsed) })
    }

    /// Whether the changes fix every error up to `line`, and the first error left after it, if any, is not new.
    pub(crate) fn is_mended_by(&self, changes: Vec<Change>, line: u32) -> bool {
        let mended = with_changes(self.source, 0..self.source.len(), changes);
        let first = error_lines(&mended, &parse(&mended)).into_iter().min();
        !self.error_lines.is_empty()
            && first.is_none_or(|it| it > line && self.error_lines.contains(&it))
    }
}

fn parse(source: &str) -> Parsed<ModModule> {
    parse_unchecked_source(source, PySourceType::Python)
}

fn error_lines(source: &str, parsed: &Parsed<ModModule>) -> Vec<u32> {
    let breaks: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let line = |start: usize| breaks.partition_point(|&at| at < start) as u32 + 1;
    parsed.errors().iter().map(|it| line(it.location.start().into())).collect()
}
