//! Runs a program without grading it.

#[cfg(test)]
mod tests;
mod types;

use pegboard_sandbox::{
    Budget, Case, End, Job, Load, Mode, Outcome, Reason, Sandbox, Step, Stop, Value,
};

pub use self::types::{Run, RunEnd, RunRequest, Trace};
use crate::fault::Fault;
use crate::feedback::errors;
use crate::grader::Grader;
use crate::report::Verdict;
use crate::submission::{Language, Submission};

impl Grader {
    /// Runs a program without grading it.
    pub fn run(&self, request: &RunRequest) -> Result<Run, Fault> {
        let lines = request.inputs.iter().map(Value::text).collect();
        let mode = Mode::Console { trace: request.trace };
        run(&self.sandbox, request.language, &request.source, lines, mode, request.seed.into())
    }

    /// Runs a Python program on this process's standard input and output.
    pub fn run_in_terminal(&self, source: &str, seed: u64) -> Result<RunEnd, Fault> {
        Ok(run(&self.sandbox, Language::Python, source, Case::new(), Mode::Terminal, seed)?.end)
    }
}

fn run(
    sandbox: &Sandbox,
    language: Language,
    source: &str,
    lines: Case,
    mode: Mode,
    seed: u64,
) -> Result<Run, Fault> {
    let submission = match Submission::new(language, source)? {
        Ok(submission) => submission,
        Err(explanation) => {
            let end = RunEnd::Failed { verdict: Verdict::SyntaxError, explanation };
            return Ok(Run { output: Vec::new(), output_cut: false, end, trace: None });
        }
    };
    let (source, cases, budget) = (&submission.python, &[lines], Budget::RUN);
    let job = Job { source, compiled: &[], function: None, cases, mode, budget, seed };
    let Outcome { load, mut calls, steps, .. } = sandbox.run(&job)?;
    let (end, transcript) = calls.pop().map(|call| (call.end, call.transcript)).unzip();
    let transcript = transcript.unwrap_or_default();

    let cut = matches!(end, Some(End::Stopped(Stop { reason: Reason::Steps, .. })));
    let steps = steps.into_iter().filter(|step| submission.owns(step.line));
    let steps =
        steps.map(|step| Step { block: submission.block(step.line).map(Into::into), ..step });
    let trace = Trace { steps: steps.collect(), cut };
    Ok(Run {
        output: transcript.output,
        output_cut: transcript.cut,
        end: ending(&submission, load, end),
        trace: mode.is_traced().then_some(trace),
    })
}

fn ending(submission: &Submission, load: Load, end: Option<End>) -> RunEnd {
    let (verdict, explanation) = match (load, end) {
        (Load::CompileError(error), _) => errors::compile_error(submission, &error),
        (_, Some(End::Raised(error))) => errors::raised(submission, &error),
        (_, Some(End::Stopped(Stop { reason: Reason::Input(prompt), .. }))) => {
            return RunEnd::NeedsInput { prompt };
        }
        (_, Some(End::Returned(_) | End::Stopped(Stop { reason: Reason::Steps, .. }))) => {
            return RunEnd::Finished;
        }
        (Load::Stopped(stop), _) | (_, Some(End::Stopped(stop))) => {
            errors::stopped(submission, &stop)
        }
        (_, None) => errors::stopped(submission, &Stop { reason: Reason::Crash, line: None }),
    };
    RunEnd::Failed { verdict, explanation }
}
