//! The tokens of the statement that Python could not read.

use std::ops::Range;

use crate::code::{BrokenSource, Change, Token, is_builtin};

/// Each token has several mends, and each of those costs a parse.
const MAX_TOKENS: usize = 120;
const HEADINGS: [&str; 11] =
    ["if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with"];

pub(super) struct Statement<'a> {
    pub(super) broken: &'a BrokenSource<'a>,
    /// The line that Python blames. Brackets can continue the statement over other lines.
    pub(super) line: u32,
    /// Never empty.
    pub(super) tokens: &'a [Token<'a>],
}

impl<'a> Statement<'a> {
    pub(super) fn at(broken: &'a BrokenSource<'a>, line: u32) -> Option<Self> {
        let continues = |a: &Token, b: &Token| a.line == b.line || b.bracket.is_some();
        let mut statements = broken.tokens.chunk_by(continues);
        let tokens = statements.rfind(|tokens| tokens[0].line <= line)?;
        Some(Self { broken, line, tokens: &tokens[..tokens.len().min(MAX_TOKENS)] })
    }

    pub(super) fn first(&self) -> &'a Token<'a> {
        &self.tokens[0]
    }

    pub(super) fn last(&self) -> &'a Token<'a> {
        &self.tokens[self.tokens.len() - 1]
    }

    /// The text of the token at an index. It is empty outside the statement.
    pub(super) fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |it| it.text)
    }

    pub(super) fn word_before(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |it| self.word(it))
    }

    /// The source that a run of tokens covers.
    pub(super) fn text(&self, run: &[Token]) -> &'a str {
        &self.broken.source[extent(run)]
    }

    /// The innermost bracket around a token. It is empty if there is none.
    pub(super) fn bracket(&self, token: &Token) -> &'a str {
        token.bracket.map_or("", |at| self.broken.tokens[at].text)
    }

    /// Each token with the next, and the index of the first.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, &'a Token<'a>, &'a Token<'a>)> {
        self.tokens.windows(2).enumerate().map(|(at, two)| (at, &two[0], &two[1]))
    }

    pub(super) fn is_heading(&self) -> bool {
        HEADINGS.contains(&self.word(0))
    }

    /// Whether the statement starts with a keyword that is often followed by a comparison.
    pub(super) fn asks(&self) -> bool {
        matches!(self.word(0), "if" | "elif" | "while" | "return" | "assert")
    }

    /// Whether the word is one of Python's functions, or the program seems to give it a value.
    pub(super) fn knows(&self, word: &str) -> bool {
        let mut lines = self.broken.tokens.chunk_by(|a, b| a.line == b.line);
        let gives = |line: &[Token]| {
            let mut named = line.iter().take_while(|it| !matches!(it.text, "=" | "in"));
            let after_names = line.iter().find(|it| !it.is_name() && it.text != ",");
            let is_naming = matches!(line[0].text, "def" | "class" | "for" | "import" | "from")
                || after_names.is_some_and(|it| it.text == "=");
            is_naming && line[0].line != self.line && named.any(|it| it.text == word)
        };
        is_builtin(word) || lines.any(gives)
    }

    pub(super) fn is_mended_by(&self, changes: &[Change]) -> bool {
        self.broken.is_mended_by(changes.to_vec(), self.last().line)
    }
}

/// Where a run of tokens is in the source. The run must not be empty.
pub(super) fn extent(run: &[Token]) -> Range<usize> {
    run[0].range.start..run[run.len() - 1].range.end
}

pub(super) fn replaced(token: &Token, text: &str) -> Change {
    (token.range.clone(), text.into())
}

pub(super) fn before(token: &Token, text: &str) -> Change {
    (token.range.start..token.range.start, text.into())
}

pub(super) fn after(token: &Token, text: &str) -> Change {
    (token.range.end..token.range.end, text.into())
}
