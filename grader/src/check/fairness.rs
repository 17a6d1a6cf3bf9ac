//! Finds tests that run without an error but give wrong marks. Only the author knows what was meant, so each problem
//! fails the check and suggests what to write.

use std::sync::Arc;

use pegboard_sandbox::{Budget, Case, Mode, Sandbox, Value};

use crate::answer::{Answer, Statement};
use crate::code;
use crate::exercise::{CaseForm, Exercise, MANIFEST, REFERENCE, Reading, TestSuite};
use crate::fault::Fault;
use crate::grading::Runner;
use crate::submission::Submission;

/// Fails with [`Fault::Exercise`] at the first problem.
pub(super) fn check(sandbox: &Sandbox, exercise: &Exercise) -> Result<(), Fault> {
    let suite = whole_suite(sandbox, exercise)?;
    if exercise.is_played() || exercise.has_checker() {
        return Ok(());
    }
    let blame = |file: &str, problem: Option<String>| {
        problem.map_or(Ok(()), |it| Err(exercise.fault(file, None, it)))
    };
    blame(MANIFEST, never_written(exercise, &suite))?;
    blame(REFERENCE, gives_nothing(exercise, &suite))?;
    blame(REFERENCE, unseen_object(&suite))?;
    for piece in suite.pieces() {
        let exercise = exercise.with_files(piece.folder(0));
        blame(MANIFEST, data_comes_too_late(sandbox, exercise, &piece)?)?;
        blame(REFERENCE, depends_on_set_order(sandbox, exercise, &piece)?)?;
    }
    Ok(())
}

pub(super) fn whole_suite(sandbox: &Sandbox, exercise: &Exercise) -> Result<TestSuite, Fault> {
    let mut all = exercise.draw(sandbox, false, 0)?;
    all.append(&exercise.draw(sandbox, true, 0)?);
    all.groups.clear();
    Ok(all)
}

/// Splits a script's answer into its values and prints, and joins a program's output and files into one text.
pub(super) fn parts(answer: &Answer) -> Vec<Answer> {
    match answer {
        Answer::Script(statements) => {
            let both =
                |it: &Statement| [it.printed.clone().map(Answer::Printed), Some(it.result.clone())];
            statements.iter().flat_map(both).flatten().collect()
        }
        Answer::Written(written) => vec![Answer::Printed(written.text())],
        other => vec![other.clone()],
    }
}

/// Reports a reference whose answers are all empty, so that code that does nothing would pass.
fn gives_nothing(exercise: &Exercise, suite: &TestSuite) -> Option<String> {
    let what = match (exercise.case_form(), exercise.reading()) {
        (_, Some(Reading::Drawing)) => "never draws anything",
        (_, Some(Reading::Numbers)) => "never prints a number",
        (CaseForm::Arguments, _) => {
            "only ever returns None. To test what a function changes, prints or writes, use kind = \"script\""
        }
        (CaseForm::Script, _) => {
            "shows nothing in any script. End each with a line that gives a value"
        }
        (CaseForm::TypedLines, _) => {
            "never prints anything. To test a file that it writes, add written = [\"its name\"]"
        }
    };
    let is_blank = |part: Answer| match part {
        Answer::Printed(text) => text.is_empty(),
        Answer::Drawing(drawing) => drawing.is_empty(),
        Answer::Value(Value::List(numbers)) if exercise.reading().is_some() => numbers.is_empty(),
        other => other == Answer::NONE,
    };
    let is_empty = suite.expected.iter().flat_map(parts).all(is_blank);
    is_empty.then(|| format!("{what}. As it is, code that does nothing gets full marks"))
}

fn never_written(exercise: &Exercise, suite: &TestSuite) -> Option<String> {
    let is_there = |at: usize| {
        let mut answers = suite.expected.iter();
        answers.any(|it| matches!(it, Answer::Written(all) if all.files[at].1.is_some()))
    };
    let (_, name) = exercise.written_files().iter().enumerate().find(|(at, _)| !is_there(*at))?;
    Some(format!("written names {name:?}, but the reference leaves no such file in any case"))
}

/// Reports an object that is printed or returned without showing its contents.
fn unseen_object(suite: &TestSuite) -> Option<String> {
    let has_address =
        |part: &Answer| matches!(part, Answer::Printed(text) if text.contains(" object at 0x"));
    if suite.expected.iter().flat_map(parts).any(|part| has_address(&part)) {
        let message = "prints an object's address in memory, which no other program can match. \
                       Give its class a __str__ or a __repr__, or print what is in it";
        return Some(message.into());
    }
    suite.expected.iter().flat_map(Answer::statements).find_map(|statement| {
        let Answer::Value(value) = &statement.result else { return None };
        let (class, source) = (class_without_repr(value)?, statement.source.replace('\n', "; "));
        Some(format!(
            "gives a {class} object for {source}, and its contents are not compared. Show what is \
             in it, as in x.name, [x.name for x in …] or list(…). If any such object will do, \
             write _ = {source}"
        ))
    })
}

fn class_without_repr(value: &Value) -> Option<&str> {
    match value {
        Value::Object(object) => object.repr.is_none().then_some(&object.class),
        Value::Opaque(class) => Some(class),
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => {
            items.iter().find_map(class_without_repr)
        }
        Value::Dict(pairs) => {
            pairs.iter().flat_map(|(key, item)| [key, item]).find_map(class_without_repr)
        }
        _ => None,
    }
}

/// Reports a script that writes a data file after the program has already read it.
fn data_comes_too_late(
    sandbox: &Sandbox,
    exercise: &Exercise,
    suite: &TestSuite,
) -> Result<Option<String>, Fault> {
    if !exercise.has_scripts() {
        return Ok(None);
    }
    let calls = exercise.reference_calls(sandbox, &suite.cases)?.calls;
    let name = calls.into_iter().find_map(|call| call.script?.written_too_late);
    Ok(name.map(|name| {
        format!(
            "a script writes {name}, but the program has run by then and never reads the new data, so \
             a fixed answer passes. Put the other {name} into a folder such as other-data, and name \
             that in groups.files: give the script's group the line files = \"other-data\""
        )
    }))
}

fn depends_on_set_order(
    sandbox: &Sandbox,
    exercise: &Exercise,
    suite: &TestSuite,
) -> Result<Option<String>, Fault> {
    let Some(source) = exercise.reference_source() else { return Ok(None) };
    let Some(reversed) = code::with_sets_reversed(source) else { return Ok(None) };
    let mut turned = suite.clone();
    for (case, script) in turned.cases.iter_mut().zip(&mut turned.scripts) {
        *case =
            Case::from_iter(case[0].as_str().and_then(code::with_sets_reversed).map(Value::Str));
        Arc::make_mut(script).compiled.clear();
    }
    let first_failure = |source: String, suite: &TestSuite| -> Result<_, Fault> {
        let submission = &Submission::of_python(source);
        let runner =
            Runner { budget: Budget::RUN, ..Runner::new(sandbox, exercise, submission, 0) };
        let run = runner.run(suite, Mode::Hidden)?;
        Ok(run.results.iter().position(|it| !it.passed() && !it.was_stopped()))
    };
    // If the unchanged reference fails too, the cause is something other than set order, such as chance.
    let Some(at) = first_failure(reversed, &turned)? else { return Ok(None) };
    if first_failure(source.into(), suite)?.is_some() {
        return Ok(None);
    }
    let remedy = match exercise.comparison().ignores_order {
        true => "Use sorted(…), and say in the task which item comes first",
        false => {
            "If any order will do, add ignore = [\"order\"]. If not, use sorted(…), and say so in the task"
        }
    };
    let case = exercise.describe(&suite.cases[at]).replace('\n', "; ");
    let case = if case.is_empty() { case } else { format!(" for {case}") };
    Ok(Some(format!(
        "gives an answer{case} that depends on the order of a set, which another right program need not share. {remedy}"
    )))
}
