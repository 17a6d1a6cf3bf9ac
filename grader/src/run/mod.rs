//! Runs a program without grading it.

#[cfg(test)]
mod tests;
mod types;

use pegboard_sandbox::{Case, End, Entry, Job, Load, Mode, Outcome, Reason, Step, Stop, Value};

pub use self::types::{FullRun, Run, RunEnd, RunRequest, Trace};
use crate::exercise::Exercise;
use crate::fault::Fault;
use crate::feedback::errors;
use crate::grader::Grader;
use crate::report::Verdict;
use crate::submission::{Language, Submission};

impl Grader {
    /// Runs a program without grading it.
    pub fn run(&self, request: &RunRequest) -> Result<Run, Fault> {
        Ok(self.run_fully(None, request)?.run)
    }

    /// The same, with an exercise's given code and files, and with what was drawn and written.
    pub fn run_fully(
        &self,
        exercise: Option<&Exercise>,
        request: &RunRequest,
    ) -> Result<FullRun, Fault> {
        let cases = [request.inputs.iter().map(Value::text).collect()];
        let mode = Mode::Console { trace: request.trace };
        let mut job = Job {
            mode,
            seed: request.seed.into(),
            ..Job::new(&request.source, Entry::Program, &cases)
        };
        if let Some(exercise) = exercise {
            (job.given, job.files) = (exercise.given(), exercise.files());
        }
        run(self, request.language, job)
    }

    /// Runs a Python program on this process's standard input and output.
    pub fn run_in_terminal(&self, source: &str, seed: u64) -> Result<RunEnd, Fault> {
        let cases = [Case::new()];
        let job = Job { mode: Mode::Terminal, seed, ..Job::new(source, Entry::Program, &cases) };
        Ok(run(self, Language::Python, job)?.run.end)
    }
}

/// The job's source is in `language`.
fn run(grader: &Grader, language: Language, job: Job) -> Result<FullRun, Fault> {
    let submission = match Submission::new(language, job.source)? {
        Ok(submission) => submission,
        Err(explanation) => {
            let end = RunEnd::Failed { verdict: Verdict::SyntaxError, explanation };
            let run = Run { output: Vec::new(), output_cut: false, end, trace: None };
            return Ok(FullRun { run, drawing: Vec::new(), files: Vec::new() });
        }
    };
    let Outcome { load, mut calls, steps, files, .. } =
        grader.sandbox.run(&Job { source: &submission.python, ..job })?;
    let (end, transcript, drawing) =
        calls.pop().map(|call| (Some(call.end), call.transcript, call.marks)).unwrap_or_default();

    let cut = matches!(end, Some(End::Stopped(Stop { reason: Reason::Steps, .. })));
    let steps = steps.into_iter().filter(|step| submission.owns(step.line));
    let steps =
        steps.map(|step| Step { block: submission.block(step.line).map(Into::into), ..step });
    let trace = Trace { steps: steps.collect(), cut };
    let run = Run {
        output: transcript.output,
        output_cut: transcript.cut,
        end: ending(&submission, load, end),
        trace: job.mode.is_traced().then_some(trace),
    };
    Ok(FullRun { run, drawing, files })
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
