//! The top-level statements with which a student tries out their own functions.

use ruff_python_ast::Stmt;

use super::{Expression, Statement, Tree, callee, name, parse};

/// Turns a line into a comment, in a way that can be undone.
const MARK: &str = "#\u{1}";

/// A source in which they are comments, so that every other line keeps its number.
pub(crate) struct WithoutTrialCalls {
    pub(crate) source: String,
    /// The first and the last line of each that was left out.
    pub(crate) lines: Vec<(u32, u32)>,
    /// Whether the rest has any place in which a call could leave something for the next.
    pub(crate) can_remember: bool,
}

/// `None` if the source has none.
pub(crate) fn without_trial_calls(source: &str) -> Option<WithoutTrialCalls> {
    let module = parse(source)?;
    let tree = Tree::new(source, &module);
    let is_own = |function: &str| {
        module.body.iter().any(|it| match it {
            Stmt::FunctionDef(it) => it.name.as_str() == function,
            Stmt::ClassDef(it) => it.name.as_str() == function,
            _ => false,
        })
    };
    // What a call gave is part of the trial, and so is whatever uses it.
    let (mut results, mut lines) = (Vec::new(), Vec::new());
    for &statement in tree.statements.iter().filter(|it| tree.parent(**it).is_none()) {
        let mut parts = tree.inside(statement.node);
        let takes_part = parts.any(|it| {
            callee(it.node).is_some_and(is_own)
                || name(it.node).is_some_and(|it| results.contains(&it))
        });
        let set: Vec<_> = tree
            .inside(statement.node)
            .filter(|it| !it.is_read())
            .filter_map(|it| name(it.node))
            .collect();
        if takes_part
            && !defines(&tree, statement)
            && !set.iter().any(|it| is_read_in_a_function(&tree, it))
        {
            results.extend(set);
            lines.push((tree.line(statement.node), tree.last_line(statement.node)));
        }
    }
    let is_left_out = |line: u32| lines.iter().any(|&(first, last)| (first..=last).contains(&line));
    let kept: Vec<String> = (1..)
        .zip(source.split('\n'))
        .map(|(line, text)| if is_left_out(line) { format!("{MARK}{text}") } else { text.into() })
        .collect();
    let can_remember = can_remember(&tree, is_left_out);
    (!lines.is_empty()).then(|| WithoutTrialCalls { source: kept.join("\n"), lines, can_remember })
}

/// Undoes [`without_trial_calls`], also after other lines have been edited.
pub(crate) fn with_trial_calls(source: &str) -> String {
    source.replace(MARK, "")
}

/// False if all that is left is plain functions, which name nothing but their own variables.
fn can_remember(tree: &Tree, is_left_out: impl Fn(u32) -> bool) -> bool {
    let holds_state = |statement: &Statement| match statement.node {
        Stmt::FunctionDef(it) => {
            !it.decorator_list.is_empty() || it.parameters.iter().any(|it| it.default().is_some())
        }
        Stmt::Global(_) | Stmt::Import(_) | Stmt::ImportFrom(_) => true,
        other => {
            statement.scope.is_none() && !statement.is_idle() && !is_left_out(tree.line(other))
        }
    };
    let is_kept_outside = |it: &Expression| {
        (it.node.is_attribute_expr() && !it.is_read()) || callee(it.node) == Some("open")
    };
    tree.statements.iter().any(holds_state) || tree.expressions.iter().any(is_kept_outside)
}

fn defines(tree: &Tree, statement: Statement) -> bool {
    let inside = tree.statements[statement.id..].iter();
    let mut inside = inside.take_while(|it| tree.line(it.node) <= tree.last_line(statement.node));
    inside.any(|it| it.node.is_function_def_stmt() || it.node.is_class_def_stmt())
}

fn is_read_in_a_function(tree: &Tree, variable: &str) -> bool {
    let uses = tree.expressions.iter().filter(|it| name(it.node) == Some(variable));
    uses.map(|it| it.statement.scope)
        .any(|scope| scope.is_some() && !tree.variables(scope).contains(&variable))
}
