//! `checker.py`, which judges answers where several are right.

use pegboard_sandbox::{Case, End, Load, Reason, Sandbox, Stop, Value};

use super::{Exercise, describe_call};
use crate::builtin::Rejection;
use crate::fault::Fault;

/// How much of an author's own explanation a student is shown.
const REJECTION_CHARACTERS: usize = 500;

/// A checker or a player accepts an answer, or rejects it with or without a reason.
pub(crate) type CheckerResult = Result<(), Option<Rejection>>;

impl Exercise {
    /// Asks `checker.py` about answers. Each of `cases` holds a test's arguments, the expected value and the answer.
    /// Returns no results if there is no such file.
    pub(crate) fn run_checker(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
    ) -> Result<Vec<CheckerResult>, Fault> {
        let Some(checker) = self.checker() else { return Ok(Vec::new()) };
        let outcome = checker.run(sandbox, self.author_job(checker, "check", cases))?;
        // A forged answer, such as a set of lists, crashes the guest as it decodes the job. That
        // is the student's doing, so it rejects the answers and is no fault of the checker's.
        if !matches!(outcome.load, Load::Stopped(Stop { reason: Reason::Crash, .. })) {
            self.require_loaded(checker, "check", &outcome)?;
        }
        for (call, case) in outcome.calls.iter().zip(cases) {
            if is_authors_fault(&call.end, case[1] == case[2]) {
                return Err(self.failed(checker, &call.end, &describe_call(Some("check"), case)));
            }
        }
        let result = |index: usize| match outcome.calls.get(index).map(|call| &call.end) {
            Some(End::Returned(value)) => decision(value),
            _ => Err(None),
        };
        Ok((0..cases.len()).map(result).collect())
    }
}

/// What a checker or a player means by the value that it returns.
pub(super) fn decision(value: &Value) -> CheckerResult {
    match value {
        Value::Bool(true) => Ok(()),
        Value::Str(reason) => {
            Err(Some(Rejection::new(reason.chars().take(REJECTION_CHARACTERS).collect())))
        }
        _ => Err(None),
    }
}

/// Whether a checker or player failed. An exception normally rejects the answer, since students give answers that no
/// author foresees. Hitting a limit, or raising on the reference's own answer, is the author's fault.
pub(super) fn is_authors_fault(end: &End, is_reference: bool) -> bool {
    match end {
        End::Returned(_) => false,
        End::Raised(error) => {
            is_reference || ["MemoryError", "RecursionError"].contains(&error.kind.as_str())
        }
        End::Stopped(_) => true,
    }
}
