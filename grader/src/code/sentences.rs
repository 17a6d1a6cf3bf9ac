//! Finds where a program writes a sentence that it has returned.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Expression, with_tree};

/// The sentence has other characters where the source has these: quotes, escapes and blanks to fill.
const BREAKS: [char; 7] = ['"', '\'', '\\', '\n', '{', '}', '%'];

/// Which of the statements that hold a text has most of this sentence, counted from 1. Docstrings do
/// not count. `None` if no text has any of it.
pub(crate) fn place_of_sentence(source: &str, sentence: &str) -> Option<usize> {
    with_tree(source, |tree| {
        let is_text = |it: &&Expression| {
            (it.node.is_string_literal_expr() || it.node.is_f_string_expr())
                && !it.statement.is_idle()
        };
        let texts: Vec<_> = tree.expressions.iter().filter(is_text).collect();
        let fit = |text: &&Expression| {
            let written = tree.text(text.node).trim_start_matches(char::is_alphabetic);
            let found = written.split(BREAKS).filter(|piece| sentence.contains(*piece));
            (found.map(str::len).sum::<usize>(), Reverse(written.len()))
        };
        let best = texts.iter().copied().max_by_key(fit).filter(|it| fit(it).0 > 0)?.statement.id;
        let statements: BTreeSet<_> = texts.iter().map(|it| it.statement.id).collect();
        Some(statements.range(..=best).count())
    })
}
