//! A result that does not get out: `print` for `return`, `return` for `raise`, `print = …`, and a
//! function that is never called.

use ruff_python_ast::{OperatorPrecedence, Stmt};

use super::{Kind, Slip};
use crate::code::{Statement, Tree, callee, name, span};
use crate::feedback::messages;

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let functions = tree.statements.iter().copied().filter(|it| it.node.is_function_def_stmt());
    let of_functions =
        functions.flat_map(|it| [print_for_return(tree, it), never_called(tree, it)]);
    let lines = tree.statements.iter().copied();
    let of_lines = lines.flat_map(|it| [return_for_raise(tree, it), print_assigned(tree, it)]);
    of_functions.chain(of_lines).flatten().collect()
}

fn return_for_raise<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let value = statement.node.as_return_stmt()?.value.as_deref()?;
    callee(value).or(name(value)).filter(|it| it.ends_with("Error") || *it == "Exception")?;
    let (line, raise) = (tree.line(value), format!("raise {}", tree.text(value)));
    let mend = tree.edit(statement, vec![(span(statement.node), raise)]);
    Some(Slip::new(Kind::ReturnForRaise, line, messages::returns_an_error(line), vec![mend]))
}

fn print_assigned<'a>(tree: &Tree<'a>, statement: Statement<'a>) -> Option<Slip> {
    let assignment = statement.node.as_assign_stmt()?;
    name(&assignment.targets[0]).filter(|it| *it == "print")?;
    let shown = tree.text(assignment).split_once('=')?.1.trim_start();
    let call =
        if shown.starts_with('(') { format!("print{shown}") } else { format!("print({shown})") };
    let (line, mend) =
        (tree.line(assignment), tree.edit(statement, vec![(span(assignment), call)]));
    Some(Slip::new(Kind::PrintAssigned, line, messages::print_assigned(line), vec![mend]))
}

/// One slip for all the prints that end a block, since mending one is seldom enough.
fn print_for_return<'a>(tree: &Tree<'a>, function: Statement<'a>) -> Option<Slip> {
    let printed = |it: &Statement<'a>| {
        let call = &*it.node.as_expr_stmt()?.value;
        let [value] = &*call.as_call_expr()?.arguments.args else { return None };
        let ends_its_block = it.next().is_none_or(|it| {
            matches!(it, Stmt::Return(it) if it.value.is_none()) || it.is_break_stmt()
        });
        callee(call).filter(|&it| it == "print" && ends_its_block && !value.is_starred_expr())?;
        Some((span(call), format!("return {}", tree.operand(value, OperatorPrecedence::None))))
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
        && tree.uses(word).next().is_none();
    let last = tree.statement_of(function.block.last()?).filter(|_| is_unused)?;
    let (line, mend) = (tree.line(word), tree.insert(last, true, &format!("{word}()"))?);
    Some(Slip::new(Kind::NeverCalled, line, messages::never_called(word, line), vec![mend]))
}
