//! An author's own Python. It runs in the sandbox too, in instances that no student's code shares.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use pegboard_sandbox::{
    Case, End, Entry, Exception, Job, Load, Outcome, Reason, Sandbox, Stop, Value,
};

use super::{Exercise, describe_call};
use crate::fault::Fault;

pub(super) struct AuthorFile {
    pub(super) name: &'static str,
    pub(super) source: String,
    compiled: OnceLock<Vec<u8>>,
    has_read_date: AtomicBool,
}

impl AuthorFile {
    pub(super) fn new(name: &'static str, source: String) -> Self {
        Self { name, source, compiled: OnceLock::new(), has_read_date: false.into() }
    }

    pub(super) fn has_read_date(&self) -> bool {
        self.has_read_date.load(Ordering::Relaxed)
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        self.source.lines().any(|line| line.starts_with(&format!("def {function}(")))
    }

    /// Runs a job for this file, compiling its source only the first time.
    pub(super) fn run(&self, sandbox: &Sandbox, job: Job) -> Result<Outcome, Fault> {
        let compiled = self.compiled.get().map_or(&[][..], Vec::as_slice);
        let outcome = sandbox.run(&Job { compiled, ..job })?;
        self.compiled.get_or_init(|| outcome.compiled.clone());
        self.has_read_date.fetch_or(outcome.has_read_date, Ordering::Relaxed);
        Ok(outcome)
    }
}

impl Exercise {
    /// A job for one of the author's own functions. It has the files, but not the given code.
    pub(super) fn author_job<'a>(
        &'a self,
        file: &'a AuthorFile,
        function: &'a str,
        cases: &'a [Case],
    ) -> Job<'a> {
        Job { files: &self.files, ..Job::new(&file.source, Entry::Function(function), cases) }
    }

    /// What an author's function returns for each case. Any failure is the exercise's fault.
    pub(super) fn call(
        &self,
        sandbox: &Sandbox,
        file: &AuthorFile,
        function: &str,
        cases: &[Case],
        seed: u64,
    ) -> Result<Vec<Value>, Fault> {
        let outcome = file.run(sandbox, Job { seed, ..self.author_job(file, function, cases) })?;
        self.require_loaded(file, function, &outcome)?;
        let results = outcome.calls.into_iter().zip(cases).map(|(call, case)| match call.end {
            End::Returned(value) => Ok(value),
            end => Err(self.failed(file, &end, &describe_call(Some(function), case))),
        });
        results.collect()
    }

    /// Runs `given.py` on its own, so that its errors are not blamed on the reference.
    pub(crate) fn try_given(&self, sandbox: &Sandbox) -> Result<(), Fault> {
        let Some(given) = &self.given else { return Ok(()) };
        let cases = [Case::new()];
        let job = Job { files: &self.files, ..Job::new(&given.source, Entry::Program, &cases) };
        let mut outcome = given.run(sandbox, job)?;
        self.require_loaded(given, "", &outcome)?;
        match outcome.calls.pop().map(|call| call.end) {
            None | Some(End::Returned(_)) => Ok(()),
            Some(End::Raised(error)) if error.kind == "EOFError" => Ok(()),
            Some(end) => Err(self.failed(given, &end, "")),
        }
    }

    pub(super) fn require_loaded(
        &self,
        file: &AuthorFile,
        function: &str,
        outcome: &Outcome,
    ) -> Result<(), Fault> {
        let (line, message) = match (&outcome.load, &outcome.top_level_error) {
            (Load::CompileError(error), _) | (_, Some(error)) => raised(error),
            (Load::Missing(_), _) => (None, format!("has no function called {function}")),
            (Load::Stopped(stop), _) => stopped(stop),
            (Load::Ready(_), None) => return Ok(()),
        };
        Err(self.fault(file.name, line, message))
    }

    /// The fault to report when an author's code ends badly. `case` describes the case, and may be empty.
    pub(super) fn failed(&self, file: &AuthorFile, end: &End, case: &str) -> Fault {
        let (line, what) = match end {
            End::Returned(_) => (None, "the reference has no plain answer".into()),
            End::Raised(error) => raised(error),
            End::Stopped(stop) => stopped(stop),
        };
        let case = case.trim().replace('\n', "; ");
        let message = if case.is_empty() { what } else { format!("{what}, on {case}") };
        self.fault(file.name, line, message)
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
        Reason::Drawing => "drew too much",
        _ => "stopped Python",
    };
    (stop.line(), why.into())
}
