//! Works out the expected answers, from `reference.py` or from a built-in reference.

use std::collections::BTreeMap;

use pegboard_sandbox::{Budget, Call, Case, End, Job, Outcome, Sandbox, Value};

use super::author::AuthorFile;
use super::{Exercise, Kind, MANIFEST, Reading};
use crate::answer::Answer;
use crate::fault::Fault;

/// A reference may be slower than a student's answer has to be.
const TRIAL_FUEL: u64 = 100_000_000;
const RESTARTS: usize = 3;

type Answers = Vec<Result<Answer, Fault>>;

impl Exercise {
    /// The answer to each case, or why the reference has none. The list ends with a case at which
    /// the reference was stopped.
    pub(crate) fn expected(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
        seed: u64,
    ) -> Result<Answers, Fault> {
        Ok(self.expected_within(Budget::RUN, sandbox, cases, seed)?.0)
    }

    /// The same for cases on which the reference may well never finish. It is stopped early, and
    /// goes on with the next case a few times.
    pub(crate) fn expected_or_stopped(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
    ) -> Result<Answers, Fault> {
        let budget = Budget { call: self.budget.call.max(TRIAL_FUEL), ..self.budget };
        let mut answers = Vec::new();
        for _ in 0..=RESTARTS {
            if answers.len() < cases.len() {
                let rest = &cases[answers.len()..];
                answers.extend(self.expected_within(budget, sandbox, rest, 0)?.0);
            }
        }
        Ok(answers)
    }

    /// Also gives the scripts that were compiled on the way, by their text.
    pub(super) fn expected_within(
        &self,
        budget: Budget,
        sandbox: &Sandbox,
        cases: &[Case],
        seed: u64,
    ) -> Result<(Answers, BTreeMap<String, Vec<u8>>), Fault> {
        let mut scripts = BTreeMap::new();
        let answers = match (self.kind(), &self.reference) {
            (Kind::Game, _) => cases.iter().map(|_| Ok(Answer::Accepted)).collect(),
            (_, None) => cases.iter().map(|case| self.builtin_answer(case)).collect(),
            (_, Some(reference)) => {
                let mut outcome = self.run_reference(budget, sandbox, cases, seed)?;
                let compiled = outcome.iter_mut().flat_map(|outcome| outcome.scripts.drain(..));
                scripts.extend(compiled.map(|(at, code)| (self.describe(&cases[at]), code)));
                let calls = outcome.into_iter().flat_map(|outcome| outcome.calls).zip(cases);
                calls.map(|(call, case)| self.reference_answer(reference, call, case)).collect()
            }
        };
        Ok((answers, scripts))
    }

    /// `None` for a built-in reference.
    pub(crate) fn run_reference(
        &self,
        budget: Budget,
        sandbox: &Sandbox,
        cases: &[Case],
        seed: u64,
    ) -> Result<Option<Outcome>, Fault> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let outcome =
            reference.run(sandbox, Job { budget, seed, ..self.job(&reference.source, cases) })?;
        self.require_loaded(reference, self.function().unwrap_or_default(), &outcome)?;
        Ok(Some(outcome))
    }

    fn builtin_answer(&self, case: &Case) -> Result<Answer, Fault> {
        match ((self.builtin.answer)(case), self.reading()) {
            (Some(Value::Str(text)), Some(_)) => Ok(Answer::Printed(text)),
            (Some(value), _) => Ok(Answer::Value(value)),
            (None, _) => {
                let case = self.describe(case);
                Err(self.fault(
                    MANIFEST,
                    None,
                    format!("the reference has no plain answer for {case}"),
                ))
            }
        }
    }

    fn reference_answer(
        &self,
        reference: &AuthorFile,
        mut call: Call,
        case: &Case,
    ) -> Result<Answer, Fault> {
        let may_raise = self.kind() == Kind::Function || self.reading().is_none();
        let is_error = |end: &End| match end {
            End::Returned(_) => false,
            End::Raised(error) => !(may_raise && error.is_deliberate),
            End::Stopped(_) => true,
        };
        if let Some(statement) = call.statements.iter().find(|it| is_error(&it.end)) {
            return Err(self.failed(reference, &statement.end, &statement.source));
        }
        // Each statement has an end of its own, so the script as a whole could not be compiled.
        if let (Kind::Script, End::Raised(error), []) = (self.kind(), &call.end, &*call.statements)
        {
            let script = self.describe(case).trim().replace('\n', "; ");
            let message = format!("{}: {}, in the test {script}", error.kind, error.text);
            return Err(self.fault(MANIFEST, None, message));
        }
        let answer = if is_error(&call.end) { None } else { self.answer_of(&mut call) };
        match answer {
            Some(Answer::Script(mut statements)) => {
                // Debugging prints do not fail a right answer: prints count where the reference
                // has some, and where it might have had some and gives no value either.
                let ever_prints =
                    ["print", "stdout"].iter().any(|it| reference.source.contains(it));
                for statement in &mut statements {
                    let may_print = ever_prints && statement.result == Answer::NONE;
                    statement.printed.take_if(|printed| printed.is_empty() && !may_print);
                }
                Ok(Answer::Script(statements))
            }
            Some(Answer::Value(value)) if !value.is_plain() => {
                let (case, value) = (self.describe(case), value.abbreviated());
                let message = format!(
                    "the reference has no plain answer for {case}, but {value}; \
                     kind = \"script\" can test any object"
                );
                Err(self.fault(reference.name, None, message))
            }
            Some(Answer::Value(Value::None))
                if self.reading().is_some_and(|it| it != Reading::Drawing) =>
            {
                Err(self.failed(reference, &call.end, &self.describe(case)))
            }
            answer => answer.ok_or_else(|| self.failed(reference, &call.end, &self.describe(case))),
        }
    }
}
