//! Recognises a named mistake by what a submission does on the exercise's probes.

use std::sync::Arc;

use pegboard_sandbox::{End, Mode, Sandbox};

use crate::answer::{Answer, Comparison, Match};
use crate::exercise::{Behaviour, Exercise, Probes};
use crate::fault::Fault;
use crate::grading::{Runner, TestResult, TestRun};
use crate::report::{NamedMistake, Verdict};
use crate::submission::Submission;

/// The exercise's probes, and how each declared mistake behaves on them. The result is cached in the exercise, unless
/// its answers depend on the date.
pub(crate) fn probes(sandbox: &Sandbox, exercise: &Exercise) -> Result<Arc<Probes>, Fault> {
    if let Some(known) = exercise.probes.get() {
        return Ok(known.clone());
    }
    let (suite, small) = exercise.draw_probes(sandbox)?;
    let mut signatures = Vec::new();
    for sample in exercise.mistakes() {
        let Ok(submission) = Submission::new(exercise.language(), &sample.source)? else {
            continue;
        };
        let run = Runner::new(sandbox, exercise, &submission, 0).run(&suite, Mode::Hidden)?;
        // A mistake that passes every probe would match any program that is wrong only elsewhere.
        if !run.all_passed() {
            signatures.push((sample.name.clone(), run.results.iter().map(behaviour).collect()));
        }
    }
    let probes = Arc::new(Probes { suite, small, signatures });
    Ok(if exercise.reads_date() { probes } else { exercise.probes.get_or_init(|| probes).clone() })
}

/// The names of all the mistakes that behave just as this run of the probes did.
pub(crate) fn matching<'a>(exercise: &Exercise, probes: &'a Probes, run: &TestRun) -> Vec<&'a str> {
    let seen: Vec<_> = run.results.iter().map(behaviour).collect();
    let is_same = |known: &[Behaviour]| {
        known.len() == seen.len()
            && known.iter().zip(&seen).all(|(a, b)| are_alike(a, b, exercise.comparison()))
    };
    let found = probes.signatures.iter().filter(|(_, known)| is_same(known));
    let mut names: Vec<_> = found.map(|(name, _)| name.as_str()).collect();
    names.dedup();
    names
}

/// The mistake that the run matches. `None` if several match, because a wrong hint is worse than none.
pub(super) fn recognise(
    exercise: &Exercise,
    probes: &Probes,
    run: &TestRun,
) -> Option<NamedMistake> {
    let [name] = matching(exercise, probes, run)[..] else { return None };
    let mistake = exercise.declared_mistake(name)?;
    let (title, hint) = (mistake.title.clone(), mistake.hint.trim().to_owned());
    Some(NamedMistake { name: name.into(), title, hint })
}

fn behaviour(result: &TestResult) -> Behaviour {
    match (&result.call.end, result.verdict(), &result.answer) {
        (_, Verdict::Passed, _) => Behaviour::Right,
        (End::Returned(_), _, Some(answer))
        | (End::Raised(_), Verdict::RuntimeError, Some(answer @ Answer::Script(_))) => {
            Behaviour::Wrong(answer.clone())
        }
        (End::Raised(error), Verdict::RuntimeError, _) => Behaviour::Raised(error.kind.clone()),
        (End::Stopped(_), Verdict::RuntimeError, _) => Behaviour::Crashed,
        _ => Behaviour::Exhausted,
    }
}

fn are_alike(a: &Behaviour, b: &Behaviour, comparison: Comparison) -> bool {
    match (a, b) {
        (Behaviour::Wrong(a), Behaviour::Wrong(b)) => comparison.answers(a, b) != Match::No,
        _ => a == b,
    }
}
