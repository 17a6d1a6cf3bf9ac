//! Runs a program without grading it.

mod types;

pub use self::types::{Output, Run, RunEnd, RunRequest, Step, Trace, Variable};
use crate::feedback::errors;
use crate::sandbox::limits::Budget;
use crate::sandbox::{Audience, End, Job, Load, Outcome, Reason, Sandbox, Stop};
use crate::submission::Submission;
use crate::value::{Case, Value};
use crate::{Fault, Language, Verdict};

pub(crate) fn in_console(sandbox: &Sandbox, request: &RunRequest) -> Result<Run, Fault> {
    let lines = request.inputs.iter().map(Value::text).collect();
    let audience = Audience::Console { trace: request.trace };
    run(sandbox, request.language, &request.source, lines, audience, request.seed.into())
}

pub(crate) fn in_terminal(sandbox: &Sandbox, source: &str, seed: u64) -> Result<RunEnd, Fault> {
    Ok(run(sandbox, Language::Python, source, Case::new(), Audience::Terminal, seed)?.end)
}

fn run(
    sandbox: &Sandbox,
    language: Language,
    source: &str,
    lines: Case,
    audience: Audience,
    seed: u64,
) -> Result<Run, Fault> {
    let submission = match Submission::new(language, source)? {
        Ok(submission) => submission,
        Err(explanation) => {
            let end = RunEnd::Failed { verdict: Verdict::SyntaxError, explanation };
            return Ok(Run { output: Vec::new(), output_cut: false, end, trace: None });
        }
    };
    let Outcome { load, mut calls, steps, .. } = sandbox.run(&Job {
        source: &submission.python,
        compiled: &[],
        function: None,
        cases: &[lines],
        audience,
        budget: Budget::RUN,
        seed,
    })?;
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
        trace: (audience == Audience::Console { trace: true }).then_some(trace),
    })
}

fn ending(submission: &Submission, load: Load, end: Option<End>) -> RunEnd {
    let (verdict, explanation) = match (load, end) {
        (Load::Unreadable(error), _) => errors::unreadable(submission, &error),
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
