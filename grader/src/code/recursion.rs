//! Finds direct and indirect recursion.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, Stmt};

use super::receivers::{Owner, Receivers};
use super::scopes::Binding;
use super::{Expression, callee};

/// One function calls another, or passes it to something that calls it, such as `map`.
struct Call {
    from: usize,
    to: usize,
    line: u32,
    is_certain: bool,
}

/// The first line that certainly makes a recursive call, and the first line that may make one.
pub(super) fn first_lines<'a>(
    receivers: &Receivers<'a>,
    expressions: &[Expression<'a>],
) -> [Option<u32>; 2] {
    let mut calls = Vec::new();
    for &it in expressions {
        let is_lambda =
            matches!(it.statement.node, Stmt::Assign(named) if named.value.is_lambda_expr());
        let Some(from) = Some(it.statement.id).filter(|_| is_lambda).or(it.statement.scope) else {
            continue;
        };
        let (callees, is_certain) = callees(receivers, it);
        let line = receivers.scopes.tree.line(it.node);
        calls.extend(callees.into_iter().map(|to| Call { from, to, line, is_certain }));
    }
    [false, true].map(|perhaps| {
        first_in_a_cycle(calls.iter().filter(|it| it.is_certain || perhaps).collect())
    })
}

/// The functions that an expression names, and whether that is certain.
fn callees<'a>(receivers: &Receivers<'a>, it: Expression<'a>) -> (Vec<usize>, bool) {
    let scopes = &receivers.scopes;
    // `f.calls += 1` stores an attribute on the function, and does not call it.
    let is_used = it.is_read() && !matches!(it.parent, Some(Expr::Attribute(_)));
    let special = |value, method| receivers.known_methods(value, it.statement, method);
    let certain = match it.node {
        Expr::Name(name) if is_used => match scopes.find(&name.id, it.statement) {
            Some((_, Binding::Function(id))) => vec![id],
            Some((_, Binding::Class(id))) if it.is_called() => {
                Vec::from_iter(scopes.method(id, "__init__"))
            }
            _ => Vec::new(),
        },
        Expr::Attribute(attribute) if it.is_read() => match receivers.owner(attribute, it) {
            Owner::Own(methods) => methods,
            Owner::Unknown(method) => return (Vec::from_iter(method), false),
            Owner::Foreign => Vec::new(),
        },
        Expr::Call(call) => match (callee(it.node), &call.arguments.args[..]) {
            (Some("len"), [value]) => special(value, "__len__"),
            (Some("str"), [value]) => special(value, "__str__"),
            (Some("repr"), [value]) => special(value, "__repr__"),
            _ => Vec::new(),
        },
        Expr::YieldFrom(from) => special(&from.value, "__iter__"),
        _ => Vec::new(),
    };
    (certain, true)
}

fn first_in_a_cycle(calls: Vec<&Call>) -> Option<u32> {
    let mut callees = BTreeMap::<_, BTreeSet<_>>::new();
    calls.iter().for_each(|call| _ = callees.entry(call.from).or_default().insert(call.to));
    let mut reachable = BTreeMap::new();
    let from = |start: usize| {
        let (mut found, mut left) = (BTreeSet::from([start]), vec![start]);
        while let Some(function) = left.pop() {
            let called = callees.get(&function).into_iter().flatten();
            left.extend(called.filter(|&&it| found.insert(it)));
        }
        found
    };
    let mut leads_back = |call: &Call| {
        reachable.entry(call.to).or_insert_with(|| from(call.to)).contains(&call.from)
    };
    calls.into_iter().find(|call| leads_back(call)).map(|call| call.line)
}
