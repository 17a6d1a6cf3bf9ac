//! An author's own Python. It runs in the sandbox too, in instances that no student's code shares.

use super::{Exercise, Objection};
use crate::Fault;
use crate::sandbox::limits::Budget;
use crate::sandbox::{Audience, End, Exception, Job, Load, Outcome, Reason, Sandbox, Stop};
use crate::value::{Case, Value};

/// How much of a checker's own explanation a student is shown.
const OBJECTION_CHARACTERS: usize = 500;

/// A checker accepts an answer, or refuses it with or without a reason.
type Ruling = Result<(), Option<Objection>>;

pub(super) struct Script {
    pub(super) file: &'static str,
    pub(super) source: String,
}

impl Script {
    pub(super) fn defines(&self, function: &str) -> bool {
        self.source.lines().any(|line| line.starts_with(&format!("def {function}(")))
    }

    fn run(
        &self,
        sandbox: &Sandbox,
        function: Option<&str>,
        cases: &[Case],
        seed: u64,
    ) -> Result<Outcome, Fault> {
        let (audience, budget) = (Audience::Open, Budget::RUN);
        sandbox.run(&Job {
            source: &self.source,
            compiled: &[],
            function,
            cases,
            audience,
            budget,
            seed,
        })
    }
}

impl Exercise {
    /// What an author's function returns for each case. Any failure is the exercise's fault.
    pub(super) fn call(
        &self,
        sandbox: &Sandbox,
        script: &Script,
        function: Option<&str>,
        cases: &[Case],
        seed: u64,
    ) -> Result<Vec<Value>, Fault> {
        let outcome = script.run(sandbox, function, cases, seed)?;
        self.require_loaded(script, function, &outcome)?;
        let results = outcome.calls.into_iter().zip(cases).map(|(call, case)| {
            let (line, what) = match call.end {
                End::Returned(value) => return Ok(value),
                End::Raised(error) => raised(&error),
                End::Stopped(stop) => stopped(&stop),
            };
            let message = format!("{what}, on {}", self.describe(function, case));
            Err(Fault::Exercise(self.problem(script.file, line, message)))
        });
        results.collect()
    }

    fn require_loaded(
        &self,
        script: &Script,
        function: Option<&str>,
        outcome: &Outcome,
    ) -> Result<(), Fault> {
        let (line, message) = match (&outcome.load, &outcome.interrupted) {
            (Load::Unreadable(error), _) | (_, Some(error)) => raised(error),
            (Load::Missing(_), _) => {
                (None, format!("has no function called {}", function.unwrap_or_default()))
            }
            (Load::Stopped(stop), _) => stopped(stop),
            (Load::Ready(_), None) => return Ok(()),
        };
        Err(Fault::Exercise(self.problem(script.file, line, message)))
    }

    /// Asks `checker.py`, if there is one, about each case, expected value and answer. A checker
    /// that raises has refused the answer: students return things that no author foresees. One that
    /// is stopped at a limit has judged nothing, which is the exercise's fault.
    pub(crate) fn ask_checker(
        &self,
        sandbox: &Sandbox,
        answers: impl Iterator<Item = [Value; 3]>,
    ) -> Result<Option<Vec<Ruling>>, Fault> {
        let Some(checker) = &self.checker else { return Ok(None) };
        let cases: Vec<Case> = answers.map(Case::from).collect();
        let outcome = checker.run(sandbox, Some("check"), &cases, 0)?;
        // A forged answer can keep the job itself from being read.
        if !matches!(outcome.load, Load::Stopped(Stop { reason: Reason::Crash, .. })) {
            self.require_loaded(checker, Some("check"), &outcome)?;
        }
        if let Some(End::Stopped(stop)) = outcome.calls.last().map(|call| &call.end) {
            let (line, what) = stopped(stop);
            let case = self.describe(Some("check"), &cases[outcome.calls.len() - 1]);
            let message = format!("{what}, on {case}");
            return Err(Fault::Exercise(self.problem(checker.file, line, message)));
        }
        let ruling = |index: usize| match outcome.calls.get(index).map(|call| &call.end) {
            Some(End::Returned(Value::Bool(true))) => Ok(()),
            Some(End::Returned(Value::Str(reason))) => {
                let message = reason.chars().take(OBJECTION_CHARACTERS).collect();
                Err(Some(Objection { message, picture: None }))
            }
            _ => Err(None),
        };
        Ok(Some((0..cases.len()).map(ruling).collect()))
    }

    /// A case as a student would write it.
    pub(crate) fn describe(&self, function: Option<&str>, case: &Case) -> String {
        let all =
            |write: fn(&Value) -> String| case.iter().map(write).collect::<Vec<_>>().join(", ");
        match function {
            Some(name) => format!("{name}({})", all(Value::shown)),
            None => all(Value::typed),
        }
    }
}

fn raised(error: &Exception) -> (Option<u32>, String) {
    let line = error.frames.last().map(|place| place.line).filter(|&line| line > 0);
    (line, format!("{}: {}", error.kind, error.text))
}

fn stopped(stop: &Stop) -> (Option<u32>, String) {
    let why = match stop.reason {
        Reason::Fuel | Reason::TotalFuel => "ran out of fuel",
        Reason::Memory => "ran out of memory",
        Reason::Stack => "recursed too deeply",
        Reason::Output => "printed too much",
        _ => "stopped Python",
    };
    (stop.line, why.into())
}
