//! Runs a program without grading it.

#[cfg(test)]
mod tests;
mod types;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use pegboard_sandbox::{
    Case, End, Entry, Files, Job, Load, Mode, Outcome, Reason, Sandbox, Step, Stop, Value,
};

pub use self::types::{Run, RunEnd, RunRequest, Trace};
use crate::code;
use crate::exercise::sql::driver::Database;
use crate::exercise::{Exercise, Judge};
use crate::fault::Fault;
use crate::feedback::{errors, limits, loops, slips};
use crate::grader::Grader;
use crate::report::{CaseResult, Report, Verdict};
use crate::sql;
use crate::submission::{Language, Submission};

impl Grader {
    /// Runs a program without grading it. With an exercise, it has the given code and the files.
    pub fn run(&self, exercise: Option<&Exercise>, request: &RunRequest) -> Result<Run, Fault> {
        let Some(exercise) = exercise else { return self.run_with("", &Files::new(), request) };
        let source = match request.language {
            Language::Blanks => exercise.program(&request.source)?.into(),
            _ => request.source.clone(),
        };
        let request = RunRequest { source, ..request.clone() };
        match exercise.judge() {
            Judge::Sql(it) => self.run_sql(it.database(&self.sandbox, exercise)?, &request.source),
            _ => self.run_with(exercise.given(), exercise.files(), &request),
        }
    }

    /// Runs an answer for its teacher to see. Without `inputs`, a program gets those of the report's first example.
    /// `None` for a question.
    pub fn demonstrate(
        &self,
        exercise: &Exercise,
        source: &str,
        report: &Report,
        inputs: Option<&[String]>,
    ) -> Result<Option<Run>, Fault> {
        if exercise.kind().is_question() {
            return Ok(None);
        }
        let is_program = exercise.function().is_none() && !exercise.has_scripts();
        let example = report.examples.first().filter(|_| is_program && !exercise.is_played());
        let usual = || example.iter().flat_map(|it| &it.args).map(|it| typed(it)).collect();
        let request = RunRequest {
            source: source.into(),
            language: exercise.language(),
            inputs: inputs.map_or_else(usual, Into::into),
            input_ended: example.is_some() && inputs.is_none(),
            ..RunRequest::default()
        };
        let run = self.run(Some(exercise), &request)?;
        // A function draws nothing until it is called.
        let example = report.examples.first().filter(|_| !is_program && run.drawing.is_empty());
        let Some(CaseResult { call, .. }) = example else {
            return Ok(Some(run));
        };
        let source = format!("{}\n{call}\n", exercise.program(source)?);
        let called = self
            .run(Some(exercise), &RunRequest { source, language: Language::Python, ..request })?;
        Ok(Some(if called.drawing.is_empty() { run } else { called }))
    }

    fn run_sql(&self, database: &Database, source: &str) -> Result<Run, Fault> {
        Ok(match sql::run(&self.sandbox, database, source)? {
            Ok(tables) => Run { tables, ..Run::default() },
            Err((verdict, explanation)) => {
                Run { end: RunEnd::Failed { verdict, explanation }, ..Run::default() }
            }
        })
    }

    /// Steps through the program of a predict or trace question, which gives its answer away.
    pub fn play(&self, exercise: &Exercise) -> Result<Option<Run>, Fault> {
        let Some(source) = exercise.shown_program() else { return Ok(None) };
        let (source, inputs) = (source.into(), exercise.inputs().into());
        let request =
            RunRequest { source, inputs, input_ended: true, trace: true, ..<_>::default() };
        self.run(Some(exercise), &request).map(Some)
    }

    /// Runs a program after some given code, in a folder that holds these files.
    pub fn run_with(&self, given: &str, files: &Files, request: &RunRequest) -> Result<Run, Fault> {
        if request.language == Language::Sql {
            return Err(Fault::Malformed(
                "SQL runs only in an SQL exercise, on its tables.".into(),
            ));
        }
        let cases = [request.inputs.iter().map(Value::text).collect()];
        let mode = Mode::Console { trace: request.trace, input_ended: request.input_ended };
        let job = Job::new(&request.source, Entry::Program, &cases);
        let job = Job { mode, given, files, seed: request.seed.into(), ..job };
        let this_minute = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 60 * 60;
        let start = UNIX_EPOCH + Duration::from_secs(request.clock.map_or(this_minute, u64::from));
        Ok(run(&self.sandbox_for_run(start, job.seed), request.language, job)?.0)
    }

    /// The seed sets the clock's fraction of a second, so programs that seed `random` from the clock vary between runs.
    fn sandbox_for_run(&self, start: SystemTime, seed: u64) -> Sandbox {
        self.sandbox.at(start).later(Duration::from_micros(seed % 1_000_000))
    }

    /// Steps through a case that a report shows. `None` for a game, which needs its player.
    pub fn step_through(
        &self,
        exercise: &Exercise,
        source: &str,
        case: &CaseResult,
        seed: u64,
    ) -> Result<Option<Run>, Fault> {
        self.step_through_program(exercise, &exercise.program(source)?, case, seed)
    }

    fn step_through_program(
        &self,
        exercise: &Exercise,
        source: &str,
        case: &CaseResult,
        seed: u64,
    ) -> Result<Option<Run>, Fault> {
        let (exercise, sandbox) = (exercise.with_files(case.files.as_deref()), &self.sandbox);
        let (entry, arguments) = match exercise.function() {
            _ if exercise.is_played() || !exercise.tests_python() => return Ok(None),
            _ if exercise.has_scripts() => (Entry::Script, vec![Value::text(&case.call)]),
            Some(name) => {
                (Entry::Script, vec![Value::text(format!("{name}({})", case.args.join(", ")))])
            }
            None => (Entry::Program, case.args.iter().map(|it| Value::text(typed(it))).collect()),
        };
        let cases = [arguments];
        let scripts = &exercise.scripts(&cases);
        let job = Job { entry, scripts, mode: Mode::Replay, seed, ..exercise.job(source, &cases) };
        let (stepped, left_traces) = run(sandbox, exercise.language(), job)?;
        if let RunEnd::Failed { explanation, .. } = &stepped.end
            && explanation.traceback.as_ref().is_some_and(|it| it.contains("NameError: "))
            && entry == Entry::Script
            && let Some(source) = code::without_main_guard(source)
        {
            return self.step_through_program(exercise, &source, case, seed);
        }
        let has_steps = stepped.trace.as_ref().is_some_and(|trace| !trace.steps.is_empty());
        // If the grading left out the student's own trial calls, leave them out here too.
        let without = match scripts.first() {
            _ if entry != Entry::Script => None,
            // With no steps recorded, a trial call may be the thing that never finishes.
            _ if !has_steps => code::without_trial_calls(source).map(|it| it.source),
            Some(script) if script.follows_program => None,
            None if !left_traces => None,
            _ => exercise.without_trials(source, &cases).into_iter().next(),
        };
        let stepped = match &without {
            Some(source) => run(sandbox, Language::Python, Job { source, ..job })?.0,
            None => stepped,
        };
        Ok(Some(Run { test: Some(case.clone()), ..stepped }))
    }

    /// Runs a Python program on this process's standard input and output.
    pub fn run_in_terminal(&self, source: &str, seed: u64) -> Result<RunEnd, Fault> {
        let cases = [Case::new()];
        let job = Job { mode: Mode::Terminal, seed, ..Job::new(source, Entry::Program, &cases) };
        Ok(run(&self.sandbox_for_run(SystemTime::now(), seed), Language::Python, job)?.0.end)
    }
}

/// Turns an input that a report shows as a Python literal back into the line to type.
fn typed(literal: &str) -> String {
    if let Some(Value::Str(text)) = code::parse_literal(literal) { text } else { literal.into() }
}

/// Runs a job whose source is in `language`. Also returns whether its top level changed a file or a turtle.
fn run(sandbox: &Sandbox, language: Language, job: Job) -> Result<(Run, bool), Fault> {
    let submission = match Submission::new(language, job.source)? {
        Ok(submission) => submission,
        Err(explanation) => {
            let end = RunEnd::Failed { verdict: Verdict::SyntaxError, explanation };
            return Ok((Run { end, ..Run::default() }, false));
        }
    };
    let job = Job { source: &submission.python, ..job };
    let Outcome { load, mut calls, steps, files, folder, top_level_left_traces, .. } =
        sandbox.run(&job)?;
    let (mut end, transcript, drawing) = match calls.pop() {
        Some(mut call) => {
            // A script goes on after an error, and ends as its last statement did.
            let last = call.statements.pop().filter(|_| matches!(call.end, End::Returned(_)));
            (Some(last.map_or(call.end, |it| it.end)), call.transcript, call.marks)
        }
        None => Default::default(),
    };
    // Finding the endless loop needs a second run, and a terminal's input cannot be replayed.
    if let Some(End::Stopped(stop)) = end.as_mut().filter(|_| job.mode != Mode::Terminal) {
        loops::blame_endless(sandbox, &submission, &job, stop)?;
    }

    let cut = matches!(end, Some(End::Stopped(Stop { reason: Reason::Steps, .. })));
    let steps = steps.into_iter().filter(|step| submission.owns(step.line));
    let steps =
        steps.map(|step| Step { block: submission.block(step.line).map(Into::into), ..step });
    let trace = Trace { steps: steps.collect(), cut };
    let may_rerun = job.entry == Entry::Program && job.mode != Mode::Terminal;
    let rerun =
        |source: &str| Ok(sandbox.run(&Job { source, ..job })?.calls.pop().map(|it| it.end));
    let slip = match &end {
        Some(End::Raised(error)) if may_rerun && !submission.is_blocks() => {
            slips::behind_error(job.source, error, rerun)?
        }
        _ => None,
    };
    let mut end = ending(&submission, load, end);
    if let RunEnd::Failed { explanation, .. } = &mut end {
        explanation.fit_to(language);
    }
    if let (RunEnd::Failed { explanation, .. }, Some(slip)) = (&mut end, slip) {
        (explanation.message, explanation.line) = (slip.message, Some(slip.line));
    }
    let run = Run {
        output: transcript.output,
        output_cut: transcript.cut,
        end,
        trace: job.mode.is_traced().then_some(trace),
        drawing,
        files,
        folder,
        ..Run::default()
    };
    Ok((run, top_level_left_traces))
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
            limits::stopped(submission, &stop)
        }
        (_, None) => limits::stopped(submission, &Stop::new(Reason::Crash)),
    };
    RunEnd::Failed { verdict, explanation }
}
