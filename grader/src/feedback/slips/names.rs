//! A missing `self`, `_init_`, a method without its brackets, and a built-in's name reused.

use ruff_python_ast::{Expr, Stmt};

use super::{Kind, Slip};
use crate::code::{Expression, Statement, Tree, has_word, is_builtin, name, span};
use crate::feedback::messages;

const SPECIAL: [&str; 7] = ["init", "str", "repr", "eq", "len", "lt", "add"];
const INIT_SYMPTOMS: [&str; 2] = ["takes no arguments", "has no attribute"];
/// Methods of Python's own types that are called with nothing in their brackets.
const METHODS: &str = "upper lower title capitalize strip split isdigit isalpha isupper islower \
    sort reverse pop copy clear keys values items read readline readlines close penup pendown \
    begin_fill end_fill bit_length";

pub(super) fn find(tree: &Tree) -> Vec<Slip> {
    let is_method = |it: &Statement| {
        it.node.as_function_def_stmt().is_some_and(|it| it.decorator_list.is_empty())
            && tree.is_member(*it)
    };
    let methods: Vec<_> = tree.statements.iter().copied().filter(is_method).collect();
    let mut slips = Vec::new();
    for &method in &methods {
        slips.extend(special_method(tree, method));
        slips.extend(no_self_parameter(tree, method));
        slips.extend(no_self_before(tree, method, &methods));
    }
    slips.extend(tree.expressions.iter().filter_map(|&it| no_brackets(tree, it, &methods)));
    slips.extend(builtins_reused(tree));
    slips
}

fn special_method<'a>(tree: &Tree<'a>, method: Statement<'a>) -> Option<Slip> {
    let written = &method.node.as_function_def_stmt()?.name;
    let word = match written.trim_matches('_').to_lowercase().as_str() {
        "int" | "innit" | "inti" | "init" => "init",
        word if written.contains('_') => SPECIAL.into_iter().find(|it| *it == word)?,
        _ => return None,
    };
    let (meant, line) = (format!("__{word}__"), tree.line(written));
    let has_it =
        method.block.iter().filter_map(Stmt::as_function_def_stmt).any(|it| *it.name == meant);
    (!has_it).then_some(())?;
    let message = messages::special_method(written, line, &meant);
    let mend = tree.edit(method, vec![(span(written), meant)]);
    let slip = Slip::new(Kind::SpecialMethod, line, message, vec![mend]);
    Some(slip.causing(if word == "init" { &INIT_SYMPTOMS } else { &[] }))
}

fn no_self_parameter<'a>(tree: &Tree<'a>, method: Statement<'a>) -> Option<Slip> {
    let (function, parameters) =
        (method.node.as_function_def_stmt()?, tree.parameters(Some(method.id)));
    let is_owner = |it: Expression| matches!(it.node, Expr::Attribute(it) if name(&it.value) == parameters.first().copied());
    let has_own_word =
        !tree.text(function).contains("self.") && tree.inside(function).any(is_owner);
    (!parameters.contains(&"self") && !has_own_word).then_some(())?;
    let (at, line) = (span(&*function.parameters).start + 1, tree.line(&function.name));
    let inserted = if parameters.is_empty() { "self" } else { "self, " };
    let mend = tree.edit(method, vec![(at..at, inserted.into())]);
    let message = messages::no_self_parameter(&function.name, line);
    let slip = Slip::new(Kind::MissingSelf, line, message, vec![mend]);
    Some(slip.causing(&[&format!(".{}() takes", function.name), "name 'self'"]))
}

/// Finds a name that lacks `self.`: it is an attribute or a method elsewhere, or is assigned and never read.
fn no_self_before<'a>(tree: &Tree<'a>, method: Statement<'a>, methods: &[Statement]) -> Vec<Slip> {
    let (scope, mut slips, mut seen) = (Some(method.id), Vec::new(), vec!["self"]);
    let parameters = tree.parameters(scope);
    let could_be_own = |it: &Expression| {
        name(it.node).is_some_and(|word| !it.is_read() || !parameters.contains(&word))
    };
    for first in tree.in_scope(scope).filter(could_be_own) {
        let Some(word) = name(first.node).filter(|word| !seen.contains(word)) else { continue };
        seen.push(word);
        let uses = || tree.uses_in(scope, word).filter(could_be_own);
        let is_unused = first.statement.node.is_assign_stmt() && !uses().any(|it| it.is_read());
        let own = format!("self.{word}");
        if is_unused || tree.source.contains(&own) || methods.iter().any(|it| it.is_def_of(word)) {
            let line = tree.line(first.node);
            let mend = tree.edit(method, uses().map(|it| (span(it.node), own.clone())).collect());
            let message = messages::no_self_before(word, line);
            let slip = Slip::new(Kind::MissingSelf, line, message, vec![mend]);
            slips.push(slip.causing(&[&format!("'{word}'")]));
        }
    }
    slips
}

fn no_brackets<'a>(tree: &Tree<'a>, at: Expression<'a>, methods: &[Statement]) -> Option<Slip> {
    (at.is_read() && !at.is_called()).then_some(())?;
    let word = match at.node {
        Expr::Attribute(it) => Some(it.attr.as_str()).filter(|word| {
            has_word(METHODS, word) || methods.iter().any(|it| it.is_def_of(word))
        })?,
        other => name(other).filter(|word| {
            let takes_nothing =
                |it: &Statement| it.is_def_of(word) && tree.parameters(Some(it.id)).is_empty();
            *word == "input" || tree.statements.iter().any(takes_nothing)
        })?,
    };
    let (end, line) = (span(at.node).end, tree.line(at.node));
    let mend = tree.edit_at(at, (end..end, "()".into()));
    let slip = Slip::new(Kind::NoBrackets, line, messages::no_brackets(word, line), vec![mend]);
    Some(slip.causing(&["method'", "'function'"]))
}

/// A variable with the name of a built-in function that the program also calls.
fn builtins_reused(tree: &Tree) -> Vec<Slip> {
    let called = tree.expressions.iter().filter(|it| it.is_called());
    let mut called: Vec<_> =
        called.filter_map(|it| Some((name(it.node)?, it.statement.scope))).collect();
    called.retain(|(word, _)| is_builtin(word));
    called.sort_unstable();
    called.dedup();
    let reused = |(word, scope): (&str, Option<usize>)| {
        let scope = [scope, None].into_iter().find(|&it| tree.variables(it).contains(&word))?;
        let parameters = tree.function(scope).into_iter().flat_map(|it| it.parameters.iter());
        let parameter = parameters.map(|it| it.name()).filter(|it| it.as_str() == word).map(span);
        let uses = tree.uses_in(scope, word).filter(|it| !it.is_called());
        let mut places: Vec<_> = parameter.chain(uses.map(|it| span(it.node))).collect();
        places.sort_by_key(|place| place.start);
        let line = tree.line_at(places.first()?.start);
        let mend = tree.edit_all(places.into_iter().map(|it| (it, format!("my_{word}"))).collect());
        let message = messages::builtin_reused_on(word, line);
        let slip = Slip::new(Kind::BuiltinReused, line, message, vec![mend]);
        Some(slip.causing(&["not callable", &format!("variable '{word}'")]))
    };
    called.into_iter().filter_map(reused).collect()
}
