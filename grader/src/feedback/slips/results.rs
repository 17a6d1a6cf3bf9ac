//! A result that does not get out: `print` for `return`, and a function that is never called.

use ruff_python_ast::Stmt;

use super::{Kind, Slip};
use crate::code::{Statement, Tree, callee, name, span};
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let functions = tree.statements.iter().copied().filter(|it| it.node.is_function_def_stmt());
    functions
        .flat_map(|it| [print_for_return(tree, it), never_called(tree, it)])
        .flatten()
        .collect()
}

/// One slip for all the prints that end a block, since mending one is seldom enough.
fn print_for_return<'a>(tree: &Tree<'a>, function: Statement<'a>) -> Option<Slip> {
    let printed = |it: &Statement<'a>| {
        let call = &*it.node.as_expr_stmt()?.value;
        let [value] = &*call.as_call_expr()?.arguments.args else { return None };
        let ends_its_block = it.next().is_none_or(|it| {
            matches!(it, Stmt::Return(it) if it.value.is_none()) || it.is_break_stmt()
        });
        (callee(call) == Some("print") && ends_its_block && !value.is_starred_expr()).then(|| {
            (
                span(call),
                format!(
                    "return {}",
                    tree.operand(value, ruff_python_ast::OperatorPrecedence::None)
                ),
            )
        })
    };
    let own = tree.statements.iter().filter(|it| it.scope == Some(function.id));
    let changes: Vec<_> = own.filter_map(printed).collect();
    let line = tree.line_at(changes.first()?.0.start);
    let message = match changes.len() {
        1 => messages::print_for_return(line),
        _ => messages::prints_for_returns(line),
    };
    Some(Slip::new(Kind::PrintForReturn, line, message, vec![tree.edit(function, changes)]))
}

fn never_called<'a>(tree: &Tree<'a>, function: Statement<'a>) -> Option<Slip> {
    let word = &function.node.as_function_def_stmt()?.name;
    let is_unused = tree.parent(function).is_none()
        && tree.parameters(Some(function.id)).is_empty()
        && !tree.expressions.iter().any(|it| name(it.node) == Some(word));
    let last = tree.statement_of(function.block.last()?).filter(|_| is_unused)?;
    let (line, mend) = (tree.line(word), tree.insert(last, true, &format!("{word}()"))?);
    Some(Slip::new(Kind::NeverCalled, line, messages::never_called(word, line), vec![mend]))
}
