//! Explains what went wrong before any case could run.

use super::{errors, say};
use crate::grading::{Candidate, Sitting};
use crate::sandbox::{Exception, Load, Place};
use crate::value::Case;
use crate::{Explanation, Verdict};

/// `None` if the code loaded.
pub(crate) fn failure(candidate: &Candidate, sitting: &Sitting) -> Option<(Verdict, Explanation)> {
    let submission = candidate.submission;
    Some(match &sitting.load {
        Load::Ready(_) => return None,
        Load::Unreadable(error) => errors::unreadable(submission, error),
        Load::Stopped(stop) => errors::stopped(submission, stop),
        Load::Missing(defined) => missing(candidate, defined, sitting.interrupted.as_ref()),
    })
}

/// The source with its top-level calls of the function left blank, if it has any.
pub(crate) fn without_trial_calls(candidate: &Candidate) -> Option<String> {
    let call = format!("{}(", candidate.exercise.function()?);
    let source = &candidate.submission.python;
    let is_trial =
        |line: &str| line.starts_with(&call) || line.starts_with("print(") && line.contains(&call);
    let lines = source.split('\n').map(|line| if is_trial(line) { "" } else { line });
    Some(lines.collect::<Vec<_>>().join("\n")).filter(|quieter| quieter != source)
}

/// Tells of top-level code that stopped early, once the function was already there.
pub(crate) fn note(candidate: &Candidate, sitting: &Sitting) -> Option<String> {
    let error = sitting.interrupted.as_ref().filter(|_| matches!(sitting.load, Load::Ready(_)))?;
    let (name, line) = (candidate.exercise.function()?, error.frames.first()?.line);
    Some(match error.kind.as_str() {
        "EOFError" => say::note_top_level_input(line, name),
        "SystemExit" => say::note_top_level_exit(line, name),
        kind => say::note_top_level_error(line, kind, name),
    })
}

fn missing(
    candidate: &Candidate,
    defined: &[Place],
    interrupted: Option<&Exception>,
) -> (Verdict, Explanation) {
    let submission = candidate.submission;
    let name = candidate.exercise.function().unwrap_or_default();
    let defines = |text: &str| {
        let rest = text.trim_start().strip_prefix("def ").map(str::trim_start);
        rest.and_then(|rest| rest.strip_prefix(name))
            .is_some_and(|rest| rest.trim_start().starts_with('('))
    };
    let written = (1..).zip(submission.python.lines()).find(|(_, text)| defines(text));
    let likeness = |place: &&Place| {
        let bare = |name: &str| name.to_lowercase().replace('_', "");
        (strsim::normalized_damerau_levenshtein(&bare(&place.function), &bare(name)) * 100.0) as u32
    };
    let nearest = defined.iter().max_by_key(likeness);
    let nearest = nearest.filter(|place| defined.len() == 1 || likeness(place) >= 60);

    let (line, message) = match (written, interrupted, nearest) {
        (Some(_), Some(error), _) if matches!(error.kind.as_str(), "SystemExit" | "EOFError") => {
            let say = if error.kind == "EOFError" {
                say::asked_before_function
            } else {
                say::exited_before_function
            };
            (error.frames.first().map(|place| place.line), say(name))
        }
        (Some(_), Some(error), _) => return errors::raised(submission, error),
        (Some((line, text)), None, _) if text.starts_with([' ', '\t']) => {
            (Some(line), say::function_is_indented(name))
        }
        (Some((line, _)), None, _) => (Some(line), say::function_was_replaced(name)),
        (None, _, Some(place)) => (Some(place.line), say::misnamed_function(name, &place.function)),
        (None, _, None) => (None, say::missing_function(name)),
    };
    (Verdict::RuntimeError, submission.blame(line, message))
}

/// A `TypeError` with no frame of the student's came from our call, not from their code.
pub(super) fn parameters(
    candidate: &Candidate,
    case: &Case,
    error: &Exception,
    def_line: Option<u32>,
) -> Option<Explanation> {
    let Candidate { exercise, submission, .. } = *candidate;
    let name =
        exercise.function().filter(|_| error.kind == "TypeError" && error.frames.is_empty())?;
    let values = if case.len() == 1 { say::one_value() } else { say::values(case.len()) };
    let first = say::wrong_parameters(name, values, exercise.describe(Some(name), case));
    let heading = exercise.starter().lines().find(|line| line.starts_with(&format!("def {name}(")));
    let message =
        [first].into_iter().chain(heading.map(say::start_function_like)).collect::<Vec<_>>();
    let traceback = Some(error.last_words.trim_end().to_owned());
    Some(Explanation { traceback, ..submission.blame(def_line, message.join(" ")) })
}
