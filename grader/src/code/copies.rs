//! Recognises a program that has been copied into another source.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::parse_module;

use super::{is_builtin, span, with_stack_for};

/// Whether `source` has the lines of `program` in their order, whatever else it has between them. Layout, comments
/// and names make no difference. Nor do the lines that print, if the program has at least two others.
pub(crate) fn has_copy_of(source: &str, program: &str) -> bool {
    let mut wanted = outline(program);
    let prints = |line: &String| line.starts_with("print(");
    if wanted.iter().filter(|line| !prints(line)).count() >= 2 {
        wanted.retain(|line| !prints(line));
    }
    let mut lines = outline(source).into_iter();
    !wanted.is_empty() && wanted.iter().all(|line| lines.any(|it| it == *line))
}

/// Each line as its tokens, with `_` for every name that the programmer chose. Empty if the source is not Python.
pub(super) fn outline(source: &str) -> Vec<String> {
    with_stack_for(source, || {
        let Ok(parsed) = parse_module(source) else { return Vec::new() };
        let word = |token: &Token| match (token.kind(), &source[span(token)]) {
            (TokenKind::Comment | TokenKind::NonLogicalNewline, _) => "",
            (TokenKind::Name, name) if !is_builtin(name) => "_",
            (_, text) => text.trim(),
        };
        let ends_line = |it: &Token| matches!(it.kind(), TokenKind::Newline | TokenKind::Semi);
        let lines = parsed.tokens().split(ends_line);
        let lines = lines.map(|line| line.iter().map(word).collect::<String>().replace('"', "'"));
        lines.filter(|line| !line.is_empty()).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: &str = "total = 7\nfor n in range(2, 5):\n    total += n\nprint('Sum', total)\n";

    #[test]
    fn a_copy_is_known_however_it_is_dressed() {
        for source in [
            PROGRAM,
            "t=7 # mine\r\nfor i in range( 2,\r\n5 ):\r\n\tt+=i\r\n\tprint(t, i)\r\n",
            "def f(x):\n    a = 7; b = 1\n    for k in range(2, 5):\n        a += k\n    return a\n",
        ] {
            assert!(has_copy_of(source, PROGRAM), "{source}");
        }
        assert!(has_copy_of("x = 1\nprint(\"ab\" * 2)", "print('ab' * 2)"));
    }

    #[test]
    fn a_program_of_the_same_shape_is_no_copy() {
        for source in [
            "total = 0\nfor n in range(2, 5):\n    total += n\nprint('Sum', total)\n",
            "total = 7\nfor n in range(top):\n    total += n\n",
            "print('Sum', total)",
            "for n in (",
        ] {
            assert!(!has_copy_of(source, PROGRAM), "{source}");
        }
    }
}
