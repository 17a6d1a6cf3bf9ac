//! Measures how a submission's work grows with the size of its input.

mod durations;

use pegboard_sandbox::{Case, End, FUEL_PER_NANOSECOND, Mode};

use crate::code;
use crate::exercise::Exercise;
use crate::fault::Fault;
use crate::feedback::messages;
use crate::grader::Grader;
use crate::grading::Runner;
use crate::report::{Curve, CurvePoint, Growth, Verdict};
use crate::submission::Submission;

/// Work counts as growing exponentially only if each step multiplies it by at least this.
const LEAST_FACTOR: f64 = 1.4;
/// How many of the last steps must all grow by [`LEAST_FACTOR`].
const STEPS_COMPARED: usize = 4;
/// Work below this multiple of the good solution's counts as equally good.
const AS_GOOD: u64 = 3;

impl Grader {
    /// Measures a submission's work as its input grows. `None` if the exercise has no curve.
    pub fn curve(&self, exercise: &Exercise, source: &str) -> Result<Option<Curve>, Fault> {
        let Some((plan, solution)) = exercise.curve() else {
            return Ok(None);
        };
        let ([first, last], unit) = (plan.sizes, &plan.unit);
        let sizes: Vec<u32> = (first..=last).collect();
        // The first case runs twice, so that Python's warm-up is not counted as the student's work.
        let cases = exercise.sized_cases(&self.sandbox, &[&[first], &sizes[..]].concat())?;
        let good = self.fuel_by_size(exercise, &solution.source, &cases)?;
        // A function's prints do not count in the tests either.
        let quiet = exercise.function().and_then(|_| code::without_debugging_prints(source));
        let used = self.fuel_by_size(exercise, quiet.as_deref().unwrap_or(source), &cases)?;

        let (growth, message) = if used.len() < sizes.len() {
            describe_unfinished(&used, &sizes, unit)
        } else {
            // The curve's answers are not checked, so only a grading shows that the work was right.
            let verdict = self.grade(exercise, source, 0)?.report.verdict;
            let times = used.last().zip(good.last()).map_or(1, |(used, good)| used / good);
            let message = match verdict {
                Verdict::Passed | Verdict::TooSlow if times >= AS_GOOD => {
                    messages::curve_slower(last, unit, times)
                }
                Verdict::Passed => messages::curve_good(last, unit),
                _ => messages::curve_not_passing(last, unit),
            };
            (Growth::Gentle, message)
        };
        let point =
            |(at, (size, good)): (usize, _)| CurvePoint { size, fuel: used.get(at).copied(), good };
        let points = sizes.into_iter().zip(good).enumerate().map(point).collect();
        Ok(Some(Curve { unit: unit.clone(), points, growth, message }))
    }

    /// The fuel used by each case after the warm-up, stopping at the first case that does not return.
    fn fuel_by_size(
        &self,
        exercise: &Exercise,
        source: &str,
        cases: &[Case],
    ) -> Result<Vec<u64>, Fault> {
        let Ok(submission) = &Submission::new(exercise.language(), source)? else {
            return Ok(Vec::new());
        };
        let runner = Runner::new(&self.sandbox, exercise, submission, 0);
        let calls = runner.execute(cases, Mode::Hidden)?.calls;
        let finished = calls.iter().take_while(|call| matches!(call.end, End::Returned(_)));
        Ok(finished.skip(1).map(|call| call.fuel.max(1)).collect())
    }
}

/// Describes a curve that ends before the last size. If it grows steadily, the rest is projected.
fn describe_unfinished(used: &[u64], sizes: &[u32], unit: &str) -> (Growth, String) {
    let (stopped, last) = (sizes[used.len()], sizes[sizes.len() - 1]);
    let Some(&fuel) = used.last() else { return (Growth::Stopped, messages::curve_empty()) };
    let Some(factor) = growth_factor(used) else {
        return (Growth::Stopped, messages::curve_stopped(stopped, unit));
    };
    let projected = fuel as f64 * factor.powi((sizes.len() - used.len()) as i32);
    let time = durations::in_words(projected / FUEL_PER_NANOSECOND as f64 / 1e9);
    let grows = if factor == 2.0 {
        messages::doubles()
    } else {
        messages::multiplies_by(format!("{factor:.1}"))
    };
    (Growth::Doubling, messages::curve_doubling(unit, grows, stopped, last, time))
}

/// The mean factor by which the last steps multiplied the work, if each grew by at least [`LEAST_FACTOR`].
fn growth_factor(fuel: &[u64]) -> Option<f64> {
    let last = fuel.last_chunk::<{ STEPS_COMPARED + 1 }>()?;
    let steady = last.windows(2).all(|pair| pair[1] as f64 >= pair[0] as f64 * LEAST_FACTOR);
    let mean = (last[STEPS_COMPARED] as f64 / last[0] as f64).powf(1.0 / STEPS_COMPARED as f64);
    steady.then_some(if (1.8..2.25).contains(&mean) { 2.0 } else { mean })
}
