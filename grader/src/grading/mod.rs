//! One submission answers a sheet of cases, and each answer is marked.

use super::compare::{Match, compare};
use super::reading::{self, Said};
use crate::exercise::{Objection, Sheet};
use crate::feedback::{errors, say};
use crate::sandbox::{Audience, Call, End, Exception, Job, Load, Outcome, Sandbox};
use crate::submission::Submission;
use crate::value::Value;
use crate::{CaseResult, Exercise, Fault, Verdict};

/// A submission, and all that it takes to run it on cases.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) exercise: &'a Exercise,
    pub(crate) submission: &'a Submission,
    pub(crate) seed: u64,
}

pub(crate) struct Sitting {
    pub(crate) load: Load,
    pub(crate) interrupted: Option<Exception>,
    pub(crate) load_fuel: u64,
    /// One for each case of the sheet, up to the one at which the instance was stopped.
    pub(crate) trials: Vec<Trial>,
}

/// One case, answered and marked.
pub(crate) struct Trial {
    /// For a program, the value is the answer that was read from what it said.
    pub(crate) call: Call,
    pub(crate) said: Option<Said>,
    pub(crate) mark: Match,
    pub(crate) objection: Option<Objection>,
}

impl Candidate<'_> {
    pub(crate) fn sit(&self, sheet: &Sheet, audience: Audience) -> Result<Sitting, Fault> {
        self.hand_in(sheet, self.sandbox.run(&self.job(sheet, audience))?)
    }

    /// Sits the examples, and then the hidden sheet unless the examples stopped the instance.
    pub(crate) fn sit_both(
        &self,
        examples: &Sheet,
        hidden: &Sheet,
    ) -> Result<(Sitting, Option<Sitting>), Fault> {
        let job = self.job(examples, Audience::Open);
        let (first, second) = self.sandbox.run_then_hidden(&job, &hidden.cases)?;
        let first = self.hand_in(examples, first)?;
        Ok((first, second.map(|outcome| self.hand_in(hidden, outcome)).transpose()?))
    }

    fn job<'a>(&'a self, sheet: &'a Sheet, audience: Audience) -> Job<'a> {
        Job {
            source: &self.submission.python,
            compiled: self.submission.compiled.get().map_or(&[], Vec::as_slice),
            function: self.exercise.function(),
            cases: &sheet.cases,
            audience,
            budget: self.exercise.budget,
            seed: self.seed,
        }
    }

    fn hand_in(&self, sheet: &Sheet, outcome: Outcome) -> Result<Sitting, Fault> {
        self.submission.compiled.get_or_init(|| outcome.compiled);
        let mut trials: Vec<_> = outcome.calls.into_iter().map(|call| self.read(call)).collect();
        self.mark(sheet, &mut trials)?;
        let (load, interrupted) = (outcome.load, outcome.interrupted);
        Ok(Sitting { load, interrupted, load_fuel: outcome.load_fuel, trials })
    }

    fn read(&self, mut call: Call) -> Trial {
        let mut said = None;
        if let (Some(how), End::Returned(value)) = (self.exercise.reading(), &mut call.end) {
            let found = said.insert(reading::read(how, value.as_str().unwrap_or_default()));
            *value = found.value.clone().unwrap_or(Value::None);
        }
        Trial { call, said, mark: Match::No, objection: None }
    }

    fn mark(&self, sheet: &Sheet, trials: &mut [Trial]) -> Result<(), Fault> {
        let exercise = self.exercise;
        let answered: Vec<(usize, &Value)> = (trials.iter().map(Trial::answer).enumerate())
            .filter_map(|(at, answer)| Some((at, answer.filter(|value| value.is_plain())?)))
            .collect();
        let questions = answered.iter().map(|&(at, got)| {
            [Value::Tuple(sheet.cases[at].clone()), sheet.expected[at].clone(), got.clone()]
        });
        let mut rulings = exercise.ask_checker(self.sandbox, questions)?.map(Vec::into_iter);

        let marks = answered.iter().map(|&(at, got)| {
            let ruling = rulings.as_mut().and_then(Iterator::next).or_else(|| {
                let objection = exercise.builtin.judge?(&sheet.cases[at], got);
                Some(objection.map_or(Ok(()), |objection| Err(Some(objection))))
            });
            match ruling {
                None => (at, compare(&sheet.expected[at], got, exercise.tolerance()), None),
                Some(Ok(())) => (at, Match::Yes, None),
                Some(Err(objection)) => (at, Match::No, objection),
            }
        });
        for (at, mark, objection) in marks.collect::<Vec<_>>() {
            (trials[at].mark, trials[at].objection) = (mark, objection);
        }
        Ok(())
    }

    /// A case for the student's report, unless it is secret. Every case in a report comes from here.
    pub(crate) fn show(
        &self,
        sheet: &Sheet,
        at: usize,
        trial: Option<&Trial>,
    ) -> Option<CaseResult> {
        let is_secret = self.exercise.keeps_secret(&sheet.cases[at]);
        (!is_secret).then(|| self.show_teacher(sheet, at, trial))
    }

    /// Any case of a sheet. Without a trial, it was never reached.
    pub(super) fn show_teacher(
        &self,
        sheet: &Sheet,
        at: usize,
        trial: Option<&Trial>,
    ) -> CaseResult {
        let case = &sheet.cases[at];
        CaseResult {
            call: self.exercise.describe(self.exercise.function(), case),
            args: case.iter().map(Value::to_string).collect(),
            expected: sheet.expected[at].shown(),
            got: trial.map_or_else(say::got_not_run, Trial::got),
            passed: trial.is_some_and(Trial::passed),
            output: trial.map(|trial| trial.call.transcript.text()).unwrap_or_default(),
        }
    }
}

impl Sitting {
    /// The first case that was run and did not pass.
    pub(crate) fn first_failure(&self) -> Option<(usize, &Trial)> {
        self.trials.iter().enumerate().find(|(_, trial)| !trial.passed())
    }
}

impl Trial {
    pub(crate) fn passed(&self) -> bool {
        self.mark != Match::No
    }

    pub(crate) fn answer(&self) -> Option<&Value> {
        match &self.call.end {
            End::Returned(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match &self.call.end {
            End::Returned(_) if self.passed() => Verdict::Passed,
            End::Returned(_) => Verdict::WrongAnswer,
            End::Raised(error) => errors::verdict_of_exception(error),
            End::Stopped(stop) => errors::verdict_of_stop(stop),
        }
    }

    /// What came back, in a few words.
    pub(crate) fn got(&self) -> String {
        match (&self.call.end, &self.said) {
            (End::Returned(_), Some(Said { value: None, last_line, .. })) => {
                last_line.as_ref().map_or_else(say::got_nothing, |line| Value::text(line).shown())
            }
            (End::Returned(value), _) => value.shown(),
            (End::Raised(error), _) => error.kind.clone(),
            (End::Stopped(_), _) => match self.verdict() {
                Verdict::TooSlow => say::got_too_slow(),
                Verdict::OutOfMemory => say::got_out_of_memory(),
                Verdict::TooMuchOutput => say::got_too_much_output(),
                _ => say::got_stopped(),
            },
        }
    }
}
