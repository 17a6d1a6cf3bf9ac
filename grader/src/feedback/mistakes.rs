//! Recognises a named mistake by what a submission does on the exercise's probes.

use std::sync::Arc;

use pegboard_sandbox::{End, Mode, Sandbox};

use crate::answer::{Answer, Comparison, Match};
use crate::exercise::{Behaviour, Exercise, Probes, TestSuite};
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
    let found = probes.signatures.iter().filter(|(_, known)| are_all_alike(known, &seen, exercise));
    let mut names: Vec<_> = found.map(|(name, _)| name.as_str()).collect();
    names.dedup();
    names
}

/// The mistake that the run matches. `None` if several match, because a wrong hint is worse than none.
pub(super) fn recognise(
    runner: &Runner,
    probes: &Probes,
    run: &TestRun,
) -> Result<Option<NamedMistake>, Fault> {
    let exercise = runner.exercise;
    let [name] = matching(exercise, probes, run)[..] else { return Ok(None) };
    // With no probes but a few examples, two different programs can easily look alike.
    let has_only_examples =
        probes.suite.cases.len() == probes.small && exercise.manifest.feedback.small.is_none();
    if has_only_examples
        && !run.was_stopped()
        && !is_alike_on(runner, name, &exercise.draw(runner.sandbox, true, 0)?)?
    {
        return Ok(None);
    }
    // Too deep a recursion ends a run. One program may do that on a single probe, and another on all.
    let has_raised = matches!(run.results.last().map(|it| &it.call.end), Some(End::Raised(_)));
    let rest = probes.suite.select(run.results.len()..probes.suite.cases.len());
    if has_raised && !rest.cases.is_empty() && !is_alike_on(runner, name, &rest)? {
        return Ok(None);
    }
    Ok(exercise.named_mistake(name))
}

/// Whether the submission does on these cases what one of the mistake's programs does.
pub(super) fn is_alike_on(
    runner: &Runner,
    mistake: &str,
    suite: &TestSuite,
) -> Result<bool, Fault> {
    let Runner { sandbox, exercise, .. } = *runner;
    let behaviours = |runner: &Runner| -> Result<Vec<_>, Fault> {
        Ok(runner.run(suite, Mode::Hidden)?.results.iter().map(behaviour).collect())
    };
    let seen = behaviours(runner)?;
    for sample in exercise.mistakes().iter().filter(|it| it.name == mistake) {
        if let Ok(submission) = &Submission::new(exercise.language(), &sample.source)?
            && are_all_alike(
                &behaviours(&Runner::new(sandbox, exercise, submission, 0))?,
                &seen,
                exercise,
            )
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn are_all_alike(known: &[Behaviour], seen: &[Behaviour], exercise: &Exercise) -> bool {
    known.len() == seen.len()
        && known.iter().zip(seen).all(|(a, b)| are_alike(a, b, exercise.comparison()))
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
