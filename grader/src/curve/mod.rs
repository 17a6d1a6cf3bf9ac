//! Measures how a submission's work grows with the size of its input.

use super::{durations, say};
use crate::sandbox::limits::FUEL_PER_NANOSECOND;
use crate::sandbox::{Audience, End, Job, Sandbox};
use crate::submission::Submission;
use crate::{Curve, CurvePoint, Exercise, Fault, Growth, Verdict, grading};

/// Work that grows by less than this at each step is not called a multiplication.
const LEAST_FACTOR: f64 = 1.4;
/// How many steps before the last must show it.
const STEPS_COMPARED: usize = 4;
/// Work within this multiple of the good solution's is as good.
const AS_GOOD: u64 = 3;

pub(crate) fn measure(
    sandbox: &Sandbox,
    exercise: &Exercise,
    source: &str,
) -> Result<Option<Curve>, Fault> {
    let Some(plan) = exercise.manifest.curve.as_ref().map(|plan| plan.get_ref()) else {
        return Ok(None);
    };
    let [first, last] = plan.sizes;
    let sizes: Vec<u32> = (first..=last).collect();
    // The first case runs twice, so that Python's own warming up is not drawn as the student's work.
    let cases = exercise.sized_cases(sandbox, &[&[first], &sizes[..]].concat())?;
    let fuel_by_size = |source: &str| -> Result<Vec<u64>, Fault> {
        let Ok(submission) = Submission::new(exercise.language(), source)? else {
            return Ok(Vec::new());
        };
        let outcome = sandbox.run(&Job {
            source: &submission.python,
            compiled: &[],
            function: exercise.function(),
            cases: &cases,
            audience: Audience::Hidden,
            budget: exercise.budget,
            seed: 0,
        })?;
        let finished = outcome.calls.iter().take_while(|call| matches!(call.end, End::Returned(_)));
        Ok(finished.skip(1).map(|call| call.fuel.max(1)).collect())
    };
    let solution = exercise.solutions().iter().find(|solution| solution.name == plan.solution);
    let good = fuel_by_size(solution.map_or("", |solution| &solution.source))?;
    let mine = fuel_by_size(source)?;

    let unit = &plan.unit;
    let (growth, message) = match (mine.last(), factor(&mine)) {
        (None, _) => (Growth::Stopped, say::curve_empty()),
        (Some(&fuel), _) if mine.len() == sizes.len() => {
            let times = fuel / good.last().copied().unwrap_or(fuel);
            // The curve's own cases prove little: one answer may be right for them all.
            let verdict = grading::grade(sandbox, exercise, source, 0)?.report.verdict;
            let message = if verdict != Verdict::Passed {
                say::curve_not_passing(last, unit)
            } else if times < AS_GOOD {
                say::curve_good(last, unit)
            } else {
                say::curve_slower(last, unit, times)
            };
            (Growth::Gentle, message)
        }
        (Some(&fuel), Some(factor)) => {
            let projected = fuel as f64 * factor.powi((sizes.len() - mine.len()) as i32);
            let time = durations::in_words(projected / FUEL_PER_NANOSECOND as f64 / 1e9);
            let grows = if factor == 2.0 {
                say::doubles()
            } else {
                say::multiplies_by(format!("{factor:.1}"))
            };
            (Growth::Doubling, say::curve_doubling(unit, grows, sizes[mine.len()], last, time))
        }
        (Some(_), None) => (Growth::Stopped, say::curve_stopped(sizes[mine.len()], unit)),
    };
    let point = |(at, (&size, &good)): (usize, (&u32, &u64))| CurvePoint {
        size,
        fuel: mine.get(at).copied(),
        good,
    };
    let points = sizes.iter().zip(&good).enumerate().map(point).collect();
    Ok(Some(Curve { unit: unit.clone(), points, growth, message }))
}

/// What each of the last steps multiplied the work by, if all of them did.
fn factor(fuel: &[u64]) -> Option<f64> {
    let last = fuel.last_chunk::<{ STEPS_COMPARED + 1 }>()?;
    let steady = last.windows(2).all(|pair| pair[1] as f64 >= pair[0] as f64 * LEAST_FACTOR);
    let mean = (last[STEPS_COMPARED] as f64 / last[0] as f64).powf(1.0 / STEPS_COMPARED as f64);
    steady.then_some(if (1.8..2.25).contains(&mean) { 2.0 } else { mean })
}
