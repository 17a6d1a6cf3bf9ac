//! Finds trial calls: the top-level statements with which a student tries out their own functions.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use ruff_python_ast::Stmt;

use super::names::defined_by;
use super::{
    Expression, Statement, Tree, called_name, callee, has_word, is_builtin, name, parse, with_tree,
};

/// Turns a line into a comment, in a way that can be undone.
const MARK: &str = "#\u{1}";
const TURTLE_MOVES: &str = "forward fd backward back bk left lt right rt circle goto setpos \
    setposition teleport setx sety setheading seth";

/// A source with its trial calls commented out, so that every other line keeps its number.
pub(crate) struct WithoutTrialCalls {
    pub(crate) source: String,
    /// The lines of each statement that was commented out.
    pub(crate) lines: Vec<RangeInclusive<u32>>,
    /// Whether the remaining code could keep state from one call to the next.
    pub(crate) can_remember: bool,
}

/// `None` if the source has no trial calls.
pub(crate) fn without_trial_calls(source: &str) -> Option<WithoutTrialCalls> {
    with_tree(source, |tree| {
        let top_level = top_level(tree);
        let is_own = |function: &str| top_level.iter().any(|it| own_name(it) == Some(function));
        // A statement that uses a trial call's result is part of the trial too.
        let (mut results, mut trials) = (Vec::new(), Vec::new());
        for &statement in &top_level {
            let mut parts = tree.inside(statement.node);
            let takes_part = parts.any(|it| {
                callee(it.node).is_some_and(is_own)
                    || name(it.node).is_some_and(|it| results.contains(&it))
            });
            let set = variables_set(tree, statement);
            if takes_part
                && !defines(tree, statement)
                && !set.iter().any(|it| is_read_in_a_function(tree, it))
            {
                results.extend(set);
                trials.push(statement);
            }
        }
        let lines: Vec<_> = trials.iter().map(|it| tree.line_numbers(it.node)).collect();
        let can_remember = can_remember(tree, |line| lines.iter().any(|it| it.contains(&line)));
        let source = without(tree, &trials);
        (!lines.is_empty()).then_some(WithoutTrialCalls { source, lines, can_remember })
    })
}

/// Up to two versions of the source without the student's trials of the `tested` names. In the first, a trial starts at
/// its first call or `input`. In the second, it starts after the previous definition, so its setup goes too. A trial
/// ends at the next definition. Empty if the source has no trial.
pub(crate) fn without_trials(source: &str, tested: &BTreeSet<String>) -> Vec<String> {
    with_tree(source, |tree| {
        let mut readings = Vec::from(trials(tree, tested));
        readings.dedup_by_key(|it| it.len());
        readings.iter().filter(|it| !it.is_empty()).map(|it| without(tree, it)).collect()
    })
}

/// The source without the student's trials of the `tested` names, and without the functions that
/// only make such trials, as a `main` does.
pub(crate) fn without_own_tests(source: &str, tested: &BTreeSet<String>) -> Option<String> {
    let module = parse(source)?;
    let tree = Tree::new(source, &module);
    let top_level = top_level(&tree);
    let tried = functions_that_reach(&tree, &top_level, tested);
    let [_, mut left_out] = trials(&tree, tested);
    // Keep statements that fill a variable which the functions read, even just before a trial.
    let shared = tree.variables(None).into_iter().filter(|it| is_read_in_a_function(&tree, it));
    let shared = shared.collect();
    left_out.retain(|it| names_any(&tree, *it, &tried) || !names_any(&tree, *it, &shared));
    let guards = top_level.iter().filter(|it| it.main_guard().is_some());
    left_out.extend(guards.filter(|it| names_any(&tree, **it, &tried)));
    let is_a_caller = |it: &Statement| {
        defined_by(it.node).iter().any(|name| tried.contains(name) && !tested.contains(*name))
    };
    let rest = top_level.iter().filter(|it| left_out.iter().all(|trial| trial.id != it.id));
    let (mut callers, mut kept): (Vec<_>, Vec<_>) = rest.copied().partition(is_a_caller);
    // Keep a caller if the kept code uses it: it is then part of the answer.
    while let Some(user) = kept.pop() {
        let is_used =
            |it: &mut Statement| names_any(&tree, user, &defined_by(it.node).into_iter().collect());
        kept.extend(callers.extract_if(.., is_used));
    }
    Some(without(&tree, &[left_out, callers].concat()))
}

/// The source without the top-level statements that move or turn a turtle. `None` if it has none.
pub(crate) fn without_turtle_moves(source: &str) -> Option<String> {
    with_tree(source, |tree| {
        let is_a_move =
            |it: Expression| called_name(it.node).is_some_and(|it| has_word(TURTLE_MOVES, it));
        let mut moves = top_level(tree);
        moves.retain(|it| !defines(tree, *it) && tree.inside(it.node).any(is_a_move));
        (!moves.is_empty()).then(|| without(tree, &moves))
    })
}

/// Whether the top level keeps a trial's result under the name of a function, as in `sum = f(xs)`.
pub(crate) fn reuses_a_name(source: &str) -> bool {
    with_tree(source, |tree| {
        let own = tree.definitions().into_iter().collect();
        top_level(tree).into_iter().any(|it| hides_a_function(tree, it, &own))
    })
}

fn top_level<'a>(tree: &Tree<'a>) -> Vec<Statement<'a>> {
    tree.statements.iter().copied().filter(|it| tree.parent(*it).is_none()).collect()
}

fn trials<'a>(tree: &Tree<'a>, tested: &BTreeSet<String>) -> [Vec<Statement<'a>>; 2] {
    let mut top_level = top_level(tree);
    top_level.retain(|it| it.main_guard().is_none());
    let tried = functions_that_reach(tree, &top_level, tested);
    let is_definition = |it: &Statement| defines(tree, *it) || !defined_by(it.node).is_empty();
    let is_needed =
        |variable: &&str| tested.contains(*variable) || is_read_in_a_function(tree, variable);
    let is_an_action = |it: &Statement| {
        !variables_set(tree, *it).iter().any(is_needed) || hides_a_function(tree, *it, &tried)
    };
    let starts_a_trial = |it: &Statement| {
        !tried.is_empty()
            && (names_any(tree, *it, &tried) || names_any(tree, *it, &["input"].into()))
    };
    let mut readings = [Vec::new(), Vec::new()];
    for section in top_level.split(is_definition) {
        let actions: Vec<_> = section.iter().copied().filter(is_an_action).collect();
        if let Some(first) = actions.iter().position(starts_a_trial) {
            readings[0].extend(&actions[first..]);
            readings[1].extend(&actions);
        }
    }
    readings
}

/// Whether the statement calls one of `functions`, and also assigns to the name of one of them or of a built-in.
fn hides_a_function(tree: &Tree, statement: Statement, functions: &BTreeSet<&str>) -> bool {
    let is_a_function = |name: &&str| functions.contains(name) || is_builtin(name);
    let mut callees = tree.inside(statement.node).filter_map(|it| callee(it.node));
    !defines(tree, statement)
        && variables_set(tree, statement).iter().any(is_a_function)
        && callees.any(|it| functions.contains(it))
}

/// The source with every line of these statements commented out.
fn without(tree: &Tree, statements: &[Statement]) -> String {
    let lines: BTreeSet<_> = statements.iter().flat_map(|it| tree.line_numbers(it.node)).collect();
    let starts = lines.into_iter().map(|line| tree.line_starts[line as usize - 1]);
    tree.edit_all(starts.map(|at| (at..at, MARK.into())).collect()).text
}

/// The program's functions and classes that are tested, and those that use one, as a `main` does.
fn functions_that_reach<'a>(
    tree: &Tree<'a>,
    top_level: &[Statement<'a>],
    tested: &BTreeSet<String>,
) -> BTreeSet<&'a str> {
    let mut others: Vec<_> = top_level.iter().filter_map(|it| Some((own_name(it)?, *it))).collect();
    let mut found = BTreeSet::new();
    loop {
        let reaches = |(name, it): &mut (&str, Statement)| {
            tested.contains(*name) || names_any(tree, *it, &found)
        };
        let more: Vec<_> = others.extract_if(.., reaches).map(|(name, _)| name).collect();
        if more.is_empty() {
            return found;
        }
        found.extend(more);
    }
}

fn names_any(tree: &Tree, statement: Statement, names: &BTreeSet<&str>) -> bool {
    tree.inside(statement.node).any(|it| name(it.node).is_some_and(|it| names.contains(it)))
}

fn variables_set<'a>(tree: &Tree<'a>, statement: Statement) -> Vec<&'a str> {
    tree.inside(statement.node).filter(|it| !it.is_read()).filter_map(|it| name(it.node)).collect()
}

/// Undoes [`without_trial_calls`], also after other lines have been edited.
pub(crate) fn with_trial_calls(source: &str) -> String {
    source.replace(MARK, "")
}

/// Whether the code can keep state between calls. False if only plain functions with local variables are left.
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
    tree.within(statement).any(|it| own_name(it).is_some())
}

/// The name of a `def` or a `class`.
fn own_name<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    match statement.node {
        Stmt::FunctionDef(it) => Some(&it.name),
        Stmt::ClassDef(it) => Some(&it.name),
        _ => None,
    }
}

fn is_read_in_a_function(tree: &Tree, variable: &str) -> bool {
    let mut scopes = tree.uses(variable).map(|it| it.statement.scope);
    scopes.any(|scope| scope.is_some() && !tree.variables(scope).contains(&variable))
}
