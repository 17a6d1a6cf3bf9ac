//! Turns a failure into something that a student can act on.
//!
//! All that is shown comes from new, open runs. A hidden run gives only a verdict and, as a last
//! resort, a case to start shrinking from.

mod answers;
pub(crate) mod curve;
mod durations;
pub(crate) mod errors;
pub(crate) mod loading;
mod operators;
mod pasted;
pub(crate) mod probes;
pub(crate) mod say;
mod shrink;
mod syntax;
mod tokens;

use self::probes::Probes;
use crate::exercise::Sheet;
use crate::grading::{Candidate, Sitting, Trial};
use crate::sandbox::{Audience, End, Load, Reason, Stop};
use crate::value::Case;
use crate::{AnswerCell, AnswerRow, Counterexample, Explanation, Fault, NamedMistake, Verdict};

/// The first case that a submission failed.
pub(crate) struct Failure<'a> {
    pub(crate) case: &'a Case,
    pub(crate) trial: Option<&'a Trial>,
}

pub(crate) struct Diagnosis {
    pub(crate) verdict: Verdict,
    pub(crate) explanation: Explanation,
    pub(crate) mistake: Option<NamedMistake>,
    pub(crate) counterexample: Option<Counterexample>,
}

pub(crate) fn diagnose(candidate: &Candidate, failure: &Failure) -> Result<Diagnosis, Fault> {
    let Candidate { sandbox, exercise, .. } = *candidate;
    let mut verdict = failure.trial.map_or(Verdict::RuntimeError, Trial::verdict);
    let probes = Probes::of(sandbox, exercise)?;
    let probed = candidate.sit(&probes.sheet, Audience::Hidden)?;
    let mistake = probes.recognise(exercise, &probed);
    let without_a_case = |verdict, message| Diagnosis {
        verdict,
        explanation: Explanation { message, ..Explanation::default() },
        mistake: mistake.clone(),
        counterexample: None,
    };
    if let Some(End::Stopped(Stop { reason: Reason::TotalFuel, .. })) =
        failure.trial.map(|t| &t.call.end)
    {
        return Ok(without_a_case(verdict, say::too_slow_in_total()));
    }

    // A small case is easier than any group's, so its verdict stands. Others must fit the verdict.
    let is_of_use = |(at, trial): &(usize, &Trial)| {
        !trial.passed() && !exercise.keeps_secret(&probes.sheet.cases[*at])
    };
    let mut failed = probed.trials.iter().enumerate().filter(is_of_use);
    let probe = failed.find(|(at, trial)| *at < probes.small || trial.verdict() == verdict);
    let start = probe.map_or(failure.case, |(at, _)| &probes.sheet.cases[at]);
    verdict = probe.map_or(verdict, |(_, trial)| trial.verdict());
    let is_smallest = probe.is_some_and(|(at, _)| at < probes.small);
    let case = if is_smallest { start.clone() } else { shrink::shrink(candidate, start, verdict)? };

    let sheet = exercise.sheet(sandbox, vec![case])?;
    let alone = candidate.sit(&sheet, Audience::Open)?;
    let Some((_, trial)) = alone.first_failure() else {
        let small = probe.filter(|_| is_smallest);
        let earlier = small.and_then(|(at, trial)| candidate.show(&probes.sheet, at, Some(trial)));
        let message = match earlier {
            _ if alone.trials.is_empty() => say::hidden_case_failed(),
            Some(earlier) => say::remembers_in_call(earlier.call, earlier.expected, earlier.got),
            None => say::remembers(),
        };
        return Ok(without_a_case(verdict, message));
    };
    let Some(shown) = candidate.show(&sheet, 0, Some(trial)) else {
        return Ok(without_a_case(verdict, say::hidden_case_failed()));
    };

    let mut explanation = explain(candidate, &sheet, &alone, trial);
    if mistake.is_none() {
        operators::point_out(candidate, [&sheet, &probes.sheet], &mut explanation)?;
    }
    let drawn = trial.objection.as_ref().and_then(|objection| objection.picture.clone());
    let counterexample = Counterexample {
        case: shown,
        picture: drawn.or_else(|| (exercise.builtin.picture)(&sheet.cases[0])),
        row: row(candidate, probes, &probed),
    };
    Ok(Diagnosis {
        verdict: trial.verdict(),
        explanation,
        mistake,
        counterexample: Some(counterexample),
    })
}

/// Explains the one case of a sheet.
fn explain(candidate: &Candidate, sheet: &Sheet, sitting: &Sitting, trial: &Trial) -> Explanation {
    let Candidate { exercise, submission, .. } = *candidate;
    let (case, expected) = (&sheet.cases[0], &sheet.expected[0]);
    let def_line = if let Load::Ready(line) = sitting.load { line } else { None };
    let mut explanation = match &trial.call.end {
        End::Returned(got) => return answers::wrong(candidate, case, expected, got, trial),
        End::Raised(error) => match loading::parameters(candidate, case, error, def_line) {
            Some(explanation) => return explanation,
            None => errors::raised(submission, error).1,
        },
        End::Stopped(stop) => errors::stopped(submission, stop).1,
    };
    let shown = exercise.describe(exercise.function(), case);
    let when = if exercise.function().is_some() { say::in_call(shown) } else { say::given(shown) };
    explanation.message = format!("{} {when}", explanation.message);
    explanation
}

/// The student's answers across a small game, where any of them is wrong.
fn row(candidate: &Candidate, probes: &Probes, probed: &Sitting) -> Option<AnswerRow> {
    let small = probes.sheet.cases[..probes.small].iter().zip(&probed.trials);
    let tried: Vec<_> = small.map(|(case, trial)| (case, trial.passed())).collect();
    let plan = (candidate.exercise.builtin.row)(&tried)?;
    let cell = |(at, label): (usize, String)| {
        let case = candidate.show(&probes.sheet, at, probed.trials.get(at))?;
        Some(AnswerCell { label, expected: case.expected, got: case.got, passed: case.passed })
    };
    let cells: Vec<_> = plan.cells.into_iter().filter_map(cell).collect();
    let teaches = cells.len() > 2 && cells.iter().any(|cell| !cell.passed);
    teaches.then_some(AnswerRow { caption: plan.caption, heading: plan.heading, cells })
}
