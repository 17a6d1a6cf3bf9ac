//! Moves the body of `if __name__ == "__main__":` to the top level.

use super::{Tree, parse, span};

/// Keeps line numbers. Returns `None` if the source has no guard, or has one that is nested or has an `else`. The
/// result therefore never has a guard left, and is graded only once.
pub(crate) fn without_main_guard(source: &str) -> Option<String> {
    let module = source.contains("__name__").then(|| parse(source))??;
    let tree = Tree::new(source, &module);
    let is_in_a_string = |at: usize| {
        let nodes = tree.expressions.iter().map(|it| it.node);
        let mut strings = nodes.filter(|it| it.is_literal_expr() || it.is_f_string_expr());
        strings.any(|it| span(it).contains(&at))
    };
    let mut changes = Vec::new();
    for statement in tree.statements.iter().filter(|it| it.main_guard().is_some()) {
        let guard = statement.node.as_if_stmt()?;
        if tree.parent(*statement).is_some() || !guard.elif_else_clauses.is_empty() {
            return None;
        }
        let first = guard.body.first()?;
        let (header, indent) = (span(guard).start..span(first).start, tree.indent(first));
        let line_breaks = "\n".repeat(source[header.clone()].matches('\n').count());
        changes.push((header, line_breaks));
        let later_lines =
            &tree.line_starts[tree.line(first) as usize..tree.last_line(guard) as usize];
        let indented = later_lines.iter().filter(|&&at| source[at..].starts_with(indent));
        let indented = indented.filter(|&&at| !is_in_a_string(at));
        changes.extend(indented.map(|&at| (at..at + indent.len(), String::new())));
    }
    (!changes.is_empty()).then(|| tree.changed(0..source.len(), changes))
}

#[cfg(test)]
mod tests {
    use super::without_main_guard;

    #[test]
    fn guards_are_taken_away_all_at_once_or_not_at_all() {
        let guard = "if __name__ == '__main__':";
        let two = format!("{guard}\n  a = 1\n{guard} b = 2");
        assert_eq!(without_main_guard(&two).unwrap(), "\na = 1\nb = 2");
        assert_eq!(without_main_guard(&format!("{guard}\n  {guard} a = 1")), None);
    }
}
