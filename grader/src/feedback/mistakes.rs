//! Recognises a named mistake by what a submission does on a fixed set of cases.

use crate::exercise::Sheet;
use crate::grading::{Candidate, Match, Sitting, Trial, compare};
use crate::sandbox::{Audience, End, Sandbox};
use crate::submission::Submission;
use crate::value::Value;
use crate::{Exercise, Fault, NamedMistake, Verdict};

pub(crate) struct Probes {
    pub(crate) sheet: Sheet,
    /// The first so many cases are the small ones, in order.
    pub(crate) small: usize,
    /// Each mistake's name, and how one of its programs behaves.
    signatures: Vec<(String, Vec<Behaviour>)>,
}

enum Behaviour {
    Right,
    Wrong(Value),
    Raised(String),
    /// Whether time, memory or output runs out first depends on how a program is spelt.
    Exhausted,
    Crashed,
}

impl Behaviour {
    fn of(trial: &Trial) -> Self {
        match (&trial.call.end, trial.verdict()) {
            (_, Verdict::Passed) => Self::Right,
            (End::Returned(value), _) => Self::Wrong(value.clone()),
            (End::Raised(error), Verdict::RuntimeError) => Self::Raised(error.kind.clone()),
            (End::Stopped(_), Verdict::RuntimeError) => Self::Crashed,
            _ => Self::Exhausted,
        }
    }

    fn is_like(&self, other: &Self, tolerance: Option<f64>) -> bool {
        match (self, other) {
            (Self::Wrong(a), Self::Wrong(b)) => a == b || compare(a, b, tolerance) != Match::No,
            (Self::Raised(a), Self::Raised(b)) => a == b,
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        }
    }
}

impl Probes {
    /// Runs the exercise's mistakes once, and keeps what they did.
    pub(crate) fn of<'a>(sandbox: &Sandbox, exercise: &'a Exercise) -> Result<&'a Self, Fault> {
        if let Some(known) = exercise.probes.get() {
            return Ok(known);
        }
        let (sheet, small) = exercise.draw_probes(sandbox)?;
        let mut signatures = Vec::new();
        for sample in exercise.mistakes() {
            let Ok(submission) = Submission::new(exercise.language(), &sample.source)? else {
                continue;
            };
            let candidate = Candidate { sandbox, exercise, submission: &submission, seed: 0 };
            let sitting = candidate.sit(&sheet, Audience::Hidden)?;
            // One that passes every probe would match any program that is wrong only elsewhere.
            if sitting.first_failure().is_some() {
                signatures.push((
                    sample.name.clone(),
                    sitting.trials.iter().map(Behaviour::of).collect(),
                ));
            }
        }
        Ok(exercise.probes.get_or_init(|| Self { sheet, small, signatures }))
    }

    /// The names of all the mistakes that behave just as this sitting did.
    pub(crate) fn matches(&self, exercise: &Exercise, probed: &Sitting) -> Vec<&str> {
        let seen: Vec<_> = probed.trials.iter().map(Behaviour::of).collect();
        let alike = |known: &[Behaviour]| {
            known.len() == seen.len()
                && known.iter().zip(&seen).all(|(a, b)| a.is_like(b, exercise.tolerance()))
        };
        let found = self.signatures.iter().filter(|(_, known)| alike(known));
        let mut names: Vec<_> = found.map(|(name, _)| name.as_str()).collect();
        names.dedup();
        names
    }

    /// A wrong hint is worse than none, so a tie gives none.
    pub(super) fn recognise(&self, exercise: &Exercise, probed: &Sitting) -> Option<NamedMistake> {
        let [name] = self.matches(exercise, probed)[..] else { return None };
        let mut declared = exercise.manifest.mistakes.iter().map(|mistake| mistake.get_ref());
        let mistake = declared.find(|mistake| mistake.name == name)?;
        let (title, hint) = (mistake.title.clone(), mistake.hint.trim().to_owned());
        Some(NamedMistake { name: name.into(), title, hint })
    }
}
