//! Works out the expected answers, from `reference.py` or from a built-in reference.

use std::sync::Arc;

use pegboard_sandbox::{Budget, Call, Case, End, Job, Outcome, Sandbox, Value};

use super::author::AuthorFile;
use super::suite::Answered;
use super::{CaseForm, Exercise, MANIFEST, REFERENCE};
use crate::answer::Answer;
use crate::code;
use crate::fault::Fault;

/// A reference may be slower than a student's answer has to be.
const TRIAL_FUEL: u64 = 100_000_000;
const RESTARTS: usize = 3;

impl Exercise {
    /// Answers cases on which the reference may never finish. It gets little fuel, and after a stop it resumes at the
    /// next case, up to `RESTARTS` times.
    pub(crate) fn expected_or_stopped(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
    ) -> Result<Answered, Fault> {
        let budget = Budget { call: self.budget.call.max(TRIAL_FUEL), ..self.budget };
        let (mut answers, mut scripts) = Answered::default();
        for _ in 0..=RESTARTS {
            let mut more = self.expected_within(budget, sandbox, &cases[answers.len()..], 0)?;
            answers.append(&mut more.0);
            scripts.append(&mut more.1);
        }
        Ok((answers, scripts))
    }

    /// Answers the cases within a budget. If the reference is stopped on a case, later cases get no entry.
    pub(crate) fn expected_within(
        &self,
        budget: Budget,
        sandbox: &Sandbox,
        cases: &[Case],
        seed: u64,
    ) -> Result<Answered, Fault> {
        let answers = match self.reference_file() {
            _ if self.is_played() => cases.iter().map(|_| Ok(Answer::Accepted)).collect(),
            Some(reference) if !cases.is_empty() => {
                return self.answers_of(reference, budget, sandbox, cases, seed);
            }
            _ => cases.iter().map(|case| self.builtin_answer(case)).collect(),
        };
        Ok((answers, Vec::new()))
    }

    /// The answers with halfway values rounded down, and rounded up. Empty if the reference never rounds, or if the
    /// exercise is strict: it has a checker or a tolerance of 0, or is a drawing or a game.
    pub(crate) fn expected_with_ties_broken(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
    ) -> Vec<Vec<Result<Answer, Fault>>> {
        let references = self.ties_broken.get_or_init(|| {
            let is_strict = self.has_checker()
                || self.tolerance() == Some(0.0)
                || self.draws()
                || self.is_played();
            let source = self.reference_source().filter(|_| !is_strict).unwrap_or_default();
            let sources = code::with_ties_broken(source).into_iter();
            sources.map(|source| AuthorFile::new(REFERENCE, source)).collect()
        });
        let answered = |it| self.answers_of(it, Budget::RUN, sandbox, cases, 0);
        references.iter().flat_map(answered).map(|(answers, _)| answers).collect()
    }

    fn answers_of(
        &self,
        reference: &AuthorFile,
        budget: Budget,
        sandbox: &Sandbox,
        cases: &[Case],
        seed: u64,
    ) -> Result<Answered, Fault> {
        let mut scripts = self.scripts(cases);
        let job = Job { budget, seed, scripts: &scripts, ..self.job(&reference.source, cases) };
        let mut calls = self.run_reference(reference, job, sandbox)?.calls;
        scripts.truncate(calls.len());
        for (script, call) in scripts.iter_mut().zip(&mut calls) {
            let (script, run) = (Arc::make_mut(script), call.script.take().unwrap_or_default());
            script.compiled = run.compiled;
            script.last_newlines = run.last_newlines;
        }
        let answer = |(call, case)| self.reference_answer(reference, call, case);
        Ok((calls.into_iter().zip(cases).map(answer).collect(), scripts))
    }

    /// What the reference does on these cases. A built-in one makes no calls.
    pub(crate) fn reference_calls(
        &self,
        sandbox: &Sandbox,
        cases: &[Case],
    ) -> Result<Outcome, Fault> {
        let Some(reference) = self.reference_file() else { return Ok(Outcome::default()) };
        let scripts = &self.scripts(cases);
        let job = Job { scripts, ..self.job(&reference.source, cases) };
        self.run_reference(reference, job, sandbox)
    }

    /// Runs the reference. What the author's own top-level calls do to files and turtles is kept out of the answers.
    fn run_reference(
        &self,
        reference: &AuthorFile,
        job: Job,
        sandbox: &Sandbox,
    ) -> Result<Outcome, Fault> {
        let mut outcome = reference.run(sandbox, job)?;
        self.require_loaded(reference, self.function().unwrap_or_default(), &outcome)?;
        let without =
            outcome.top_level_left_traces.then(|| self.without_trials(job.source, job.cases).pop());
        if let Some(source) = &without.flatten() {
            let calls = sandbox.run(&Job { source, ..job })?.calls;
            for (at, (own, call)) in outcome.calls.iter_mut().zip(calls).enumerate() {
                let follows_program = job.scripts.get(at).is_some_and(|it| it.follows_program);
                let ends = call.statements.iter().map(|it| &it.end).chain([&call.end]);
                let has_failed = ends.into_iter().any(|end| self.is_authors_error(end));
                if !follows_program && !has_failed {
                    *own = call;
                }
            }
        }
        Ok(outcome)
    }

    fn is_authors_error(&self, end: &End) -> bool {
        let may_raise = self.function().is_some() || self.reading().is_none();
        match end {
            End::Returned(_) => false,
            End::Raised(error) => !(may_raise && error.is_deliberate),
            End::Stopped(_) => true,
        }
    }

    fn builtin_answer(&self, case: &Case) -> Result<Answer, Fault> {
        match (self.builtin().and_then(|it| (it.answer)(case)), self.reading()) {
            (Some(Value::Str(text)), Some(_)) => Ok(Answer::Printed(text)),
            (Some(value), _) => Ok(Answer::Value(value)),
            (None, _) => {
                let case = self.describe(case);
                let message = format!("the reference has no plain answer for {case}");
                Err(self.fault(MANIFEST, None, message))
            }
        }
    }

    fn reference_answer(
        &self,
        reference: &AuthorFile,
        mut call: Call,
        case: &Case,
    ) -> Result<Answer, Fault> {
        if let Some(statement) = call.statements.iter().find(|it| self.is_authors_error(&it.end)) {
            return Err(self.failed(reference, &statement.end, &statement.source));
        }
        // Each statement records its own error, so an error with no statements means the script did not compile.
        if let (CaseForm::Script, End::Raised(error), []) =
            (self.case_form(), &call.end, &*call.statements)
        {
            let script = self.describe(case).trim().replace('\n', "; ");
            let message = format!("{}: {}, in the test {script}", error.kind, error.text);
            return Err(self.fault(MANIFEST, None, message));
        }
        if let (CaseForm::TypedLines, End::Raised(error)) = (self.case_form(), &call.end)
            && error.kind == "EOFError"
            && case.is_empty()
        {
            let message =
                "a test is empty, but the right answer asks for input; fill it in, or remove it";
            return Err(self.fault(MANIFEST, None, message));
        }
        let prints_answer = self.reading().is_some() && !self.draws();
        let answer =
            if self.is_authors_error(&call.end) { None } else { self.answer_of(&mut call) };
        let ever_prints = self.interface().prints;
        match answer {
            Some(Answer::Written(mut written)) if !ever_prints => {
                written.printed = None;
                Ok(Answer::Written(written))
            }
            Some(Answer::Script(mut statements)) => {
                // So that debugging prints do not fail a right answer, a statement's output is compared only if the
                // reference printed there, or if it prints somewhere and this statement gave no value.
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
            Some(answer) if !prints_answer || *answer.printed_part() != Answer::NONE => Ok(answer),
            _ => Err(self.failed(reference, &call.end, &self.describe(case))),
        }
    }
}
