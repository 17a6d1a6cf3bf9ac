//! Warns of things that may give wrong marks, but do not fail the check.

use pegboard_sandbox::{Budget, End, Outcome, Sandbox, Value};

use super::fairness::{parts, whole_suite};
use crate::answer::{Answer, Match, Precision, numbers};
use crate::exercise::reading::{self, Doubt};
use crate::exercise::{CaseForm, Exercise, FILES, Judge, MANIFEST, REFERENCE, TestSuite};
use crate::fault::{Fault, Problem};
use crate::grader::Grader;
use crate::submission::Language;

/// With this many decimal places, the last digits depend on the order of the arithmetic.
const LONG_DECIMAL: usize = 10;
const OTHER_SEEDS: [u64; 4] = [1, 2, 3, 4];

impl Grader {
    /// What may give wrong marks in an exercise, though it need not fail the check.
    pub(super) fn warnings(&self, exercise: &Exercise) -> Result<Vec<Problem>, Fault> {
        let mut all: Vec<_> = exercise.with_each_folder().flat_map(binary_files).collect();
        if exercise.language() == Language::Blanks && self.right_answer(exercise)?.is_none() {
            let advice =
                "differs from the right answer outside its gaps, so it may not be possible to pass";
            all.push(exercise.problem("starter.py", None, advice));
        }
        if let Judge::Sql(sql) = exercise.judge()
            && exercise.test_groups().all(|it| !it.hidden)
            && sql
                .cases(&self.sandbox, exercise)
                .is_ok_and(|all| all.iter().any(|it| it.expected.result.is_some()))
        {
            let advice = "has no hidden case that changes the data, so SQL that spells out the result passes";
            all.push(exercise.problem(MANIFEST, None, advice));
        }
        let starter = &exercise.starter;
        if exercise.gives_part_marks()
            && self.grade(exercise, &starter.source, 0).is_ok_and(|it| it.report.score > 0.0)
        {
            all.push(exercise.problem(
                &starter.path,
                None,
                "passes some tests as it is, which earns marks for nothing",
            ));
        }
        if !exercise.tests_python() {
            return Ok(all);
        }
        all.extend(refused_case(&self.sandbox, exercise));
        match doubts(&self.sandbox.at_one_time(), exercise) {
            // A failing reference has been reported already, as a problem.
            Err(Fault::Exercise(_)) => {}
            found => all.extend(found?.into_iter().map(|it| exercise.problem(REFERENCE, None, it))),
        }
        Ok(all)
    }
}

/// A listed case that `allowed` refuses is probably outside the task, so right answers may fail it.
fn refused_case(sandbox: &Sandbox, exercise: &Exercise) -> Option<Problem> {
    let listed = exercise.test_groups().flat_map(|it| exercise.written(it)).flatten();
    let listed = Vec::from_iter(listed);
    let mut allowed = listed.clone();
    exercise.keep_allowed(sandbox, &mut allowed, |_| true).ok()?;
    let refused = exercise.describe(listed.iter().find(|it| !allowed.contains(it))?);
    Some(exercise.problem(
        MANIFEST,
        None,
        format!("lists the case {refused}, which `allowed` refuses"),
    ))
}

fn binary_files(exercise: &Exercise) -> impl Iterator<Item = Problem> {
    let binary = exercise.files().iter().filter(|(_, bytes)| {
        str::from_utf8(bytes).is_err() && !bytes.starts_with(b"SQLite format")
    });
    let advice = "is not UTF-8 text. If it is meant to be read as text, save it as UTF-8";
    let folder = exercise.data_folder().unwrap_or(FILES);
    binary.map(move |(name, _)| exercise.problem(&format!("{folder}/{name}"), None, advice))
}

/// The first warning of each kind.
fn doubts(sandbox: &Sandbox, exercise: &Exercise) -> Result<Vec<String>, Fault> {
    if exercise.is_played() || exercise.has_checker() || exercise.builtin().is_some() {
        return Ok(Vec::new());
    }
    let mut first = [const { None }; 4];
    for suite in whole_suite(sandbox, exercise)?.pieces() {
        let exercise = exercise.with_files(suite.folder(0));
        let outcome = exercise.reference_calls(sandbox, &suite.cases)?;
        let found = [
            depends_on_chance(sandbox, exercise, &suite)?,
            long_decimal(exercise, &suite),
            parted_number(exercise, &outcome),
            unseen_file(exercise, &outcome),
        ];
        first.iter_mut().zip(found).for_each(|(first, found)| *first = first.take().or(found));
    }
    Ok(first.into_iter().flatten().collect())
}

fn unseen_file(exercise: &Exercise, outcome: &Outcome) -> Option<String> {
    let name = &outcome.files.iter().find(|it| !exercise.written_files().contains(&it.name))?.name;
    let remedy = match exercise.case_form() {
        CaseForm::TypedLines => format!("Add written = [{name:?}] to compare it"),
        CaseForm::Arguments => "A case of kind = \"script\" can read it".into(),
        CaseForm::Script => return None,
    };
    Some(format!("writes {name}, which is not compared. {remedy}"))
}

fn depends_on_chance(
    sandbox: &Sandbox,
    exercise: &Exercise,
    suite: &TestSuite,
) -> Result<Option<String>, Fault> {
    for seed in OTHER_SEEDS {
        let again = exercise.expected_within(Budget::RUN, sandbox, &suite.cases, seed)?.0;
        let comparison = exercise.comparison();
        let is_same = |(again, first): (&Result<Answer, Fault>, &Answer)| {
            again.as_ref().is_ok_and(|again| comparison.answers(first, again) != Match::No)
        };
        if !again.iter().zip(&suite.expected).all(is_same) {
            let message = "depends on chance, so a right answer may not match it. Use kind = \"game\", or a checker.py";
            return Ok(Some(message.into()));
        }
    }
    Ok(None)
}

fn long_decimal(exercise: &Exercise, suite: &TestSuite) -> Option<String> {
    let texts = suite.expected.iter().flat_map(parts).filter_map(|part| match part {
        Answer::Printed(text) => Some(text),
        Answer::Value(Value::Str(_)) => None,
        Answer::Value(value) => Some(value.to_string()),
        _ => None,
    });
    let is_long =
        |number: &&str| number.split_once('.').is_some_and(|(_, rest)| rest.len() >= LONG_DECIMAL);
    let mut texts = texts.filter(|_| exercise.comparison().precision == Precision::Exact);
    let number = texts.find_map(|text| {
        numbers::split(&text).numbers.into_iter().find(is_long).map(str::to_owned)
    })?;
    Some(format!(
        "gives long decimals, such as {number:.30}, whose last digits depend on the order of the \
         arithmetic. Take out tolerance = 0, or set decimals = 2 in its place"
    ))
}

fn parted_number(exercise: &Exercise, outcome: &Outcome) -> Option<String> {
    let how = exercise.reading()?;
    outcome.calls.iter().find_map(|call| {
        let End::Returned(Value::Str(output)) = &call.end else { return None };
        let Doubt::Parted(text) = reading::read(how, output).doubt? else { return None };
        Some(format!("prints {text}, which is read as two numbers. Only the second is the answer"))
    })
}
