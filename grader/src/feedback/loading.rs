//! Explains what went wrong before any case could run.

use pegboard_sandbox::{Case, Exception, Load, Location};

use super::{errors, limits, messages};
use crate::exercise::Exercise;
use crate::grading::{Runner, TestRun};
use crate::report::{Explanation, Verdict};
use crate::sentence::joined;

/// CPython reports only this many innermost frames of a deeper stack.
const STACK_LINES: usize = 100;

/// `None` if the code loaded.
pub(crate) fn failure(runner: &Runner, run: &TestRun) -> Option<(Verdict, Explanation)> {
    let submission = runner.submission;
    Some(match &run.load {
        Load::Ready(_) => return None,
        Load::CompileError(error) => errors::compile_error(submission, error),
        Load::Stopped(stop) => limits::stopped(submission, stop),
        Load::Missing(defined) => missing(runner, run, defined),
    })
}

/// If a limit stopped the top level inside a trial call, returns the source without trial calls and that call's line.
/// An endless loop in the top level itself is not blamed on a call.
pub(crate) fn endless_trial_call(runner: &Runner, load: &Load) -> Option<(String, u32)> {
    let (Load::Stopped(stop), without) = (load, runner.without_trial_calls()?) else { return None };
    let trial_at = |line: &u32| without.lines.iter().find(|it| it.contains(line));
    let (innermost, callers) = stop.lines.split_first()?;
    let outermost = without.lines.first().filter(|_| stop.lines.len() >= STACK_LINES);
    let line = *callers.iter().find_map(trial_at).or(outermost)?.start();
    trial_at(innermost).is_none().then_some((without.source, line))
}

/// A note about top-level code that raised an exception, after which the tests went on.
pub(crate) fn note(exercise: &Exercise, run: &TestRun) -> Option<String> {
    let error = run.top_level_error.as_ref().filter(|_| matches!(run.load, Load::Ready(_)))?;
    let line = error.frames.first()?.line;
    Some(match (error.kind.as_str(), exercise.function()) {
        ("EOFError", Some(name)) => messages::note_top_level_input(line, name),
        ("SystemExit", Some(name)) => messages::note_top_level_exit(line, name),
        (kind, Some(name)) => messages::note_top_level_error(line, kind, name),
        ("EOFError", None) => messages::note_input_before_script(line),
        (kind, None) => messages::note_error_before_script(line, kind),
    })
}

/// Explains why the function was not there once the top level had run.
fn missing(runner: &Runner, run: &TestRun, defined: &[Location]) -> (Verdict, Explanation) {
    let submission = runner.submission;
    let name = runner.exercise.function().unwrap_or_default();
    let written = (1..).zip(submission.python.lines()).find(|(_, text)| defines(text, name));
    let nearest = most_similar(defined, name);

    let (line, message) = match (written, &run.top_level_error, nearest) {
        (Some(_), Some(error), _) => {
            let message = match error.kind.as_str() {
                "EOFError" => messages::asked_before_function(name),
                "SystemExit" => messages::exited_before_function(name),
                _ => return errors::raised(submission, error),
            };
            (error.frames.first().map(|frame| frame.line), message)
        }
        (Some((line, text)), None, _) if text.starts_with([' ', '\t']) => {
            (Some(line), messages::function_is_indented(name))
        }
        (Some((line, _)), None, _) => (Some(line), messages::function_was_replaced(name)),
        (None, _, Some(other)) => {
            (Some(other.line), messages::misnamed_function(name, &other.function))
        }
        (None, _, None) => (None, messages::missing_function(name)),
    };
    (Verdict::RuntimeError, submission.blame(line, message))
}

/// Whether this line is a `def` of the function, at any indentation.
fn defines(line: &str, name: &str) -> bool {
    let rest = line.trim_start().strip_prefix("def ").map(str::trim_start);
    rest.and_then(|rest| rest.strip_prefix(name))
        .is_some_and(|rest| rest.trim_start().starts_with('('))
}

/// The function that was probably meant to have this name: the only one, or one named much like it.
fn most_similar<'a>(defined: &'a [Location], name: &str) -> Option<&'a Location> {
    let bare = |name: &str| name.to_lowercase().replace('_', "");
    let percent_alike = |other: &&Location| {
        (strsim::normalized_damerau_levenshtein(&bare(&other.function), &bare(name)) * 100.0) as u32
    };
    let nearest = defined.iter().max_by_key(percent_alike);
    nearest.filter(|other| defined.len() == 1 || percent_alike(other) >= 60)
}

/// A `TypeError` with none of the student's frames means that the call itself did not fit.
pub(super) fn wrong_parameters(
    runner: &Runner,
    case: &Case,
    error: &Exception,
    def_line: Option<u32>,
) -> Option<Explanation> {
    let Runner { exercise, submission, .. } = *runner;
    let name =
        exercise.function().filter(|_| error.kind == "TypeError" && error.frames.is_empty())?;
    let values = if case.len() == 1 { messages::one_value() } else { messages::values(case.len()) };
    let first = messages::wrong_parameters(name, values, exercise.describe(case));
    let heading = exercise.starter().lines().find(|line| line.starts_with(&format!("def {name}(")));
    let message = joined(first, heading.map(messages::start_function_like));
    let traceback = Some(error.summary.trim_end().to_owned());
    Some(Explanation { traceback, ..submission.blame(def_line, message) })
}
