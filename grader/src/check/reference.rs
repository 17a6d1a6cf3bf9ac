//! Looks for references that would give wrong marks, though they run without an error.

use pegboard_sandbox::{Budget, End, Outcome, Sandbox, Value};

use crate::answer::{Answer, Match, numbers};
use crate::exercise::reading::{self, Doubt};
use crate::exercise::{Exercise, FILES, Kind, REFERENCE, Reading, TestSuite};
use crate::fault::{Fault, Problem};
use crate::grader::Grader;

/// With this many digits after the point, the last depend on the order of the arithmetic.
const LONG_DECIMAL: usize = 10;
const OTHER_SEEDS: [u64; 4] = [1, 2, 3, 4];

impl Grader {
    /// What may give wrong marks in an exercise, though it need not fail [`Self::check`].
    pub fn warnings(&self, exercise: &Exercise) -> Result<Vec<Problem>, Fault> {
        let binary = exercise.files().iter().filter(|(_, bytes)| str::from_utf8(bytes).is_err());
        let advice = "is not UTF-8 text. If it is meant to be read as text, save it as UTF-8";
        let mut all: Vec<_> = binary
            .map(|(name, _)| exercise.problem(&format!("{FILES}{name}"), None, advice))
            .collect();
        match doubts(&self.sandbox, exercise) {
            // A reference that fails is for `check` to report.
            Err(Fault::Exercise(_)) => {}
            found => all.extend(found?.into_iter().map(|it| exercise.problem(REFERENCE, None, it))),
        }
        Ok(all)
    }
}

fn doubts(sandbox: &Sandbox, exercise: &Exercise) -> Result<Vec<String>, Fault> {
    if exercise.kind() == Kind::Game || exercise.has_checker() {
        return Ok(Vec::new());
    }
    let suite = whole_suite(sandbox, exercise)?;
    let Some(outcome) = exercise.run_reference(Budget::RUN, sandbox, &suite.cases, 0)? else {
        return Ok(Vec::new());
    };
    let unseen_file = outcome.files.first().map(|file| {
        format!(
            "writes {}, which is not compared. A case of kind = \"script\" can read it",
            file.name
        )
    });
    let all = [
        depends_on_chance(sandbox, exercise, &suite)?,
        long_decimal(exercise, &suite),
        parted_number(exercise, &outcome),
        unseen_object(&suite),
        unseen_file,
    ];
    Ok(all.into_iter().flatten().collect())
}

fn whole_suite(sandbox: &Sandbox, exercise: &Exercise) -> Result<TestSuite, Fault> {
    let (mut all, hidden) = (exercise.draw(sandbox, false, 0)?, exercise.draw(sandbox, true, 0)?);
    all.cases.extend(hidden.cases);
    all.expected.extend(hidden.expected);
    Ok(all)
}

/// A reference with no answer to any case, which code that does nothing would match.
pub(super) fn gives_nothing(
    sandbox: &Sandbox,
    exercise: &Exercise,
) -> Result<Option<Problem>, Fault> {
    let suite = whole_suite(sandbox, exercise)?;
    let what = match (exercise.kind(), exercise.reading()) {
        (_, Some(Reading::Drawing)) => "never draws anything",
        (Kind::Function, _) => {
            "only ever returns None. To test what a function changes, prints or writes, use kind = \"script\""
        }
        (Kind::Script, _) => "shows nothing in any script. End each with a line that gives a value",
        _ => {
            "never prints anything. To test the files that a program writes, use kind = \"script\""
        }
    };
    let is_blank = |answer: &Answer| {
        parts(answer).iter().all(|part| match part {
            Answer::Printed(text) => text.is_empty(),
            Answer::Drawing(drawing) => drawing.is_empty(),
            other => *other == Answer::NONE,
        })
    };
    let message = format!("{what}. As it is, code that does nothing gets full marks");
    let is_empty = !exercise.has_checker() && suite.expected.iter().all(is_blank);
    Ok(is_empty.then(|| exercise.problem(REFERENCE, None, message)))
}

/// A script's values and prints, or else the answer itself.
fn parts(answer: &Answer) -> Vec<Answer> {
    let Answer::Script(statements) = answer else { return vec![answer.clone()] };
    let both = statements
        .iter()
        .map(|it| [it.printed.clone().map(Answer::Printed), Some(it.result.clone())]);
    both.flatten().flatten().collect()
}

fn depends_on_chance(
    sandbox: &Sandbox,
    exercise: &Exercise,
    suite: &TestSuite,
) -> Result<Option<String>, Fault> {
    for seed in OTHER_SEEDS {
        let again = exercise.expected(sandbox, &suite.cases, seed)?;
        let is_same = |(again, first): (&Result<Answer, Fault>, &Answer)| {
            again
                .as_ref()
                .is_ok_and(|again| exercise.comparison().answers(first, again) != Match::No)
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
    let mut texts = texts.filter(|_| exercise.comparison().tolerance.is_none());
    let number = texts.find_map(|text| {
        numbers::split(&text).numbers.into_iter().find(is_long).map(str::to_owned)
    })?;
    Some(format!(
        "gives long decimals, such as {number:.30}, whose last digits depend on the order of the \
         arithmetic. Round them, or set a tolerance such as 0.001"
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

fn unseen_object(suite: &TestSuite) -> Option<String> {
    let scripts = suite.expected.iter().filter_map(|answer| match answer {
        Answer::Script(statements) => Some(statements),
        _ => None,
    });
    scripts.flatten().find_map(|statement| match &statement.result {
        Answer::Value(Value::Opaque(class)) => Some(format!(
            "gives a {class} object for {}, of which only the class is compared. Show what is in it",
            statement.source.replace('\n', "; ")
        )),
        _ => None,
    })
}
