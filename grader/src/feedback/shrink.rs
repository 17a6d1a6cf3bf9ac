//! Looks for a smaller case that fails in the same way, or for one that is not secret, within a fixed budget.

use std::cell::LazyCell;

use num_bigint::{BigInt, BigUint};
use pegboard_sandbox::{Case, Mode, Value};

use super::difference::Focus;
use crate::answer::Answer;
use crate::exercise::common::Common;
use crate::exercise::{TestSuite, nearby};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult};
use crate::report::Verdict;

/// Each round tries a batch of smaller cases in one sandbox instance.
const ROUNDS: usize = 8;
const CASES_PER_ROUND: usize = 96;
/// A drawing costs far more to compare.
const DRAWINGS_PER_ROUND: usize = 12;

/// Shrinks the one case in `best`. `tested` lists the author's own cases.
pub(super) fn shrink(
    runner: &Runner,
    mut best: TestSuite,
    tested: &[&Case],
    verdict: Verdict,
) -> Result<TestSuite, Fault> {
    let Runner { sandbox, exercise, .. } = *runner;
    let secret = Some(best.select([0])).filter(|it| exercise.is_secret(&it.cases[0]));
    // The smallest case that hits a limit says more about the limit than about the program. A case that has its group's
    // own files is not shrunk either, because it belongs with those files.
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        || best.has_other_files()
        || secret.is_none() && !exercise.knows_allowed()
    {
        return Ok(best);
    }
    let (form, right) = (exercise.case_form(), exercise.reference_source().unwrap_or_default());
    let common = LazyCell::new(|| Common::of(form, tested, right));
    let most = if exercise.draws() { DRAWINGS_PER_ROUND } else { CASES_PER_ROUND };
    for round in 0..ROUNDS {
        let start = &best.cases[0];
        let mut cases =
            if exercise.has_scripts() { with_fewer_lines(start) } else { with_one_smaller(start) };
        cases.extend(exercise.builtin().into_iter().flat_map(|it| (it.simpler)(start)));
        cases.retain(|case| size(case) < size(start));
        // Any case may replace a secret one, even a larger case or a neighbour of another case.
        if secret.is_some() && round == 0 {
            cases.extend(nearby::near(form, &[&[start], tested].concat(), tested, right));
        }
        cases.sort_by_cached_key(size);
        cases.dedup();
        // A script that differs from a secret one only in capitals gives it away, and points at the wrong cause.
        let lower = |case: &Case| exercise.describe(case).to_lowercase();
        let secret_script =
            secret.as_ref().filter(|_| exercise.has_scripts()).map(|it| lower(&it.cases[0]));
        cases.retain(|case| {
            !exercise.is_secret(case) && secret_script.as_ref().is_none_or(|it| *it != lower(case))
        });
        exercise.keep_allowed(sandbox, &mut cases, |case| common.is_shared_by(case))?;
        let stride = cases.len().div_ceil(most).max(1);
        let cases: Vec<_> = cases.into_iter().step_by(stride).collect();
        if cases.is_empty() {
            break;
        }
        let suite = exercise.suite_of_answered(sandbox, cases)?;
        let run = runner.run(&suite, Mode::Hidden)?;
        let will_do = |(result, expected): (&TestResult, &Answer)| {
            result.verdict() == verdict
                && secret
                    .as_ref()
                    .is_none_or(|it| may_stand_for(runner, &it.expected[0], expected, result))
        };
        match run.results.iter().zip(&suite.expected).position(will_do) {
            Some(at) => best = suite.select([at]),
            None => break,
        }
    }
    Ok(best)
}

/// Whether a case may be shown instead of a secret one. The reference must not raise more often on it than on the
/// secret case, and a script must not reveal one of the secret case's statements with its answer.
fn may_stand_for(runner: &Runner, secret: &Answer, expected: &Answer, result: &TestResult) -> bool {
    let raises = |answer: &Answer| match answer {
        Answer::Script(all) => {
            all.iter().filter(|it| matches!(it.result, Answer::Raised(..))).count()
        }
        other => usize::from(matches!(other, Answer::Raised(..))),
    };
    let failing = Focus::new(runner.exercise, expected, Some(result)).statement;
    let is_told =
        failing.is_some_and(|at| secret.statements().contains(&expected.statements()[at]));
    raises(expected) <= raises(secret) && !is_told
}

/// Orders cases by their first argument, then by the next.
fn size(case: &Case) -> Vec<BigUint> {
    let mut sizes = Vec::new();
    case.iter().for_each(|value| measure(value, &mut sizes));
    sizes
}

fn measure(value: &Value, sizes: &mut Vec<BigUint>) {
    match value {
        Value::Int(number) => sizes.push(number.magnitude().clone()),
        Value::Str(text) => sizes.push(text.chars().count().into()),
        Value::List(items) | Value::Tuple(items) => {
            sizes.push(items.len().into());
            items.iter().for_each(|item| measure(item, sizes));
        }
        _ => {}
    }
}

fn with_fewer_lines(script: &Case) -> Vec<Case> {
    let lines: Vec<_> = script.iter().filter_map(Value::as_str).flat_map(str::lines).collect();
    let singles = (0..lines.len()).map(|at| [&lines[..at], &lines[at + 1..]].concat());
    let all = shorter(&lines).into_iter().chain(singles).filter(|rest| !rest.is_empty());
    all.map(|rest| vec![Value::text(rest.join("\n"))]).collect()
}

/// The lists that differ from this one in one item, made smaller.
fn with_one_smaller(items: &[Value]) -> Vec<Vec<Value>> {
    let mut all = Vec::new();
    for (at, item) in items.iter().enumerate().take(8) {
        for replacement in smaller(item) {
            all.push([&items[..at], &[replacement], &items[at + 1..]].concat());
        }
    }
    all
}

fn smaller(value: &Value) -> Vec<Value> {
    match value {
        Value::Int(number) => {
            let steps = (0..).map(|step| 1 << step).take_while(|&step| step <= number.bits());
            let mut all: Vec<BigInt> = vec![0.into(), 1.into(), number - 1, number - 2];
            // The number reduced by a half, a quarter, and so on.
            all.extend((1..=number.bits().min(12)).map(|step| number - (number >> step)));
            for step in steps {
                let high = BigInt::from(1) << (number.bits() - step);
                // The number with only its high bits, or only its low bits.
                all.extend([number >> step, number % &high, number / &high * &high, high]);
            }
            all.into_iter().map(Value::Int).collect()
        }
        Value::Str(text) => {
            let letters: Vec<char> = text.chars().collect();
            shorter(&letters).into_iter().map(String::from_iter).map(Value::Str).collect()
        }
        Value::List(items) => {
            shorter(items).into_iter().chain(with_one_smaller(items)).map(Value::List).collect()
        }
        Value::Tuple(items) => with_one_smaller(items).into_iter().map(Value::Tuple).collect(),
        _ => Vec::new(),
    }
}

/// The sequence with a part removed: all of it, a half, a quarter, an eighth, or an end item.
fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let length = items.len();
    let parts = [1, 2, 4, 8].into_iter().flat_map(|parts| {
        (0..parts).map(move |part| length * part / parts..length * (part + 1) / parts)
    });
    let gaps = parts.chain([0..length.min(1), length.saturating_sub(1)..length]);
    gaps.map(|gap| [&items[..gap.start], &items[gap.end..]].concat()).collect()
}
