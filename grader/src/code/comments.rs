//! Strips a source of what cannot change how it runs.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::parse_module;

use super::{Tree, span, with_stack_for};

/// Removes comments, empty lines, trailing spaces, and docstrings that nothing reads. An exercise's version is hashed
/// from this, so a change here offers needless regrades.
pub(crate) fn without_comments(source: &str) -> String {
    with_stack_for(source, || {
        let Ok(parsed) = parse_module(source) else { return source.into() };
        let tree = Tree::new(source, parsed.syntax());
        let reads_docstrings = source.contains("__doc__");
        let docstrings = tree.statements.iter().filter(|it| it.is_idle() && !reads_docstrings);
        let docstrings: Vec<_> = docstrings.map(|it| span(it.node)).collect();
        let is_dropped = |token: &&Token| {
            let start = span(*token).start;
            let next = docstrings.get(docstrings.partition_point(|it| it.end <= start));
            token.kind() == TokenKind::Comment || next.is_some_and(|it| it.contains(&start))
        };
        let ends_a_line = |it: &Token| it.kind().is_any_newline();
        let (mut kept, mut start) = (String::new(), 0);
        for line in parsed.tokens().split_inclusive(ends_a_line) {
            let end = line.last().map_or(start, |it| span(it).end);
            let cuts = line.iter().filter(is_dropped).map(|it| (span(it), String::new()));
            let code = tree.changed(start..end, cuts.collect());
            if !code.trim().is_empty() {
                kept.extend([code.trim_end(), "\n"]);
            }
            start = end;
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn comments_docstrings_and_empty_lines_are_dropped() {
        let wordy = "# Don't (\n\ndef f(n):  # it's \"n\"\n    \"\"\"Doubles.\n\n    # Twice.\"\"\"\n    \
                     return [n,  # one\n\n  n] \n";
        assert_eq!(without_comments(wordy), "def f(n):\n    return [n,\n  n]\n");
    }

    #[test]
    fn what_only_looks_like_a_comment_is_kept() {
        for source in [
            "x = '# one'\n",
            "x = '''a  \n\n# b'''\n",
            "x = [\n    'a'\n]\n",
            "x = \\\n    'a'\n",
            "x = f\"{marks[\"#\"]}\" + 'a'\n",
            "'a'\nx = __doc__\n",
        ] {
            assert_eq!(without_comments(source), source);
        }
    }
}
