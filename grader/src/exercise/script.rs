//! An author's own Python. It runs in the sandbox too, in instances that no student's code shares.

use pegboard_sandbox::{
    Budget, Case, End, Exception, Job, Load, Mode, Outcome, Reason, Sandbox, Stop, Value,
};

use super::{Exercise, describe_call};
use crate::builtin::Rejection;
use crate::fault::Fault;

/// How much of a checker's own explanation a student is shown.
const REJECTION_CHARACTERS: usize = 500;

/// A checker accepts an answer, or rejects it with or without a reason.
pub(crate) type CheckerResult = Result<(), Option<Rejection>>;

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
        let (source, mode, budget) = (&self.source, Mode::Visible, Budget::RUN);
        let job = Job { source, compiled: &[], function, cases, mode, budget, seed };
        Ok(sandbox.run(&job)?)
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
            let message = format!("{what}, on {}", describe_call(function, case));
            Err(self.fault(script.file, line, message))
        });
        results.collect()
    }

    fn require_loaded(
        &self,
        script: &Script,
        function: Option<&str>,
        outcome: &Outcome,
    ) -> Result<(), Fault> {
        let (line, message) = match (&outcome.load, &outcome.top_level_error) {
            (Load::CompileError(error), _) | (_, Some(error)) => raised(error),
            (Load::Missing(_), _) => {
                (None, format!("has no function called {}", function.unwrap_or_default()))
            }
            (Load::Stopped(stop), _) => stopped(stop),
            (Load::Ready(_), None) => return Ok(()),
        };
        Err(self.fault(script.file, line, message))
    }

    /// Asks `checker.py`, if there is one, about each case, expected value and answer.
    pub(crate) fn run_checker(
        &self,
        sandbox: &Sandbox,
        answers: impl Iterator<Item = [Value; 3]>,
    ) -> Result<Option<Vec<CheckerResult>>, Fault> {
        let Some(checker) = &self.checker else { return Ok(None) };
        let cases: Vec<Case> = answers.map(Case::from).collect();
        let outcome = checker.run(sandbox, Some("check"), &cases, 0)?;
        // A forged answer, such as a set of lists, crashes the guest as it decodes the job. That
        // is the student's doing, so it rejects the answers and is no fault of the checker's.
        if !matches!(outcome.load, Load::Stopped(Stop { reason: Reason::Crash, .. })) {
            self.require_loaded(checker, Some("check"), &outcome)?;
        }
        for (call, case) in outcome.calls.iter().zip(&cases) {
            if let Some((line, what)) = checkers_fault(&call.end, case) {
                let message = format!("{what}, on {}", describe_call(Some("check"), case));
                return Err(self.fault(checker.file, line, message));
            }
        }
        let result = |index: usize| match outcome.calls.get(index).map(|call| &call.end) {
            Some(End::Returned(Value::Bool(true))) => Ok(()),
            Some(End::Returned(Value::Str(reason))) => {
                let message = reason.chars().take(REJECTION_CHARACTERS).collect();
                Err(Some(Rejection { message, picture: None }))
            }
            _ => Err(None),
        };
        Ok(Some((0..cases.len()).map(result).collect()))
    }
}

/// A checker that raises has rejected the answer, since students return things that no author
/// foresees. But it has decided nothing if it hit a limit, or raised on the reference's own answer.
fn checkers_fault(end: &End, case: &Case) -> Option<(Option<u32>, String)> {
    match end {
        End::Returned(_) => None,
        End::Raised(error) => {
            let is_limit = ["MemoryError", "RecursionError"].contains(&error.kind.as_str());
            let is_right = matches!(&case[..], [_, expected, got] if expected == got);
            (is_limit || is_right).then(|| raised(error))
        }
        End::Stopped(stop) => Some(stopped(stop)),
    }
}

fn raised(error: &Exception) -> (Option<u32>, String) {
    let line = error.frames.last().map(|frame| frame.line).filter(|&line| line > 0);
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
