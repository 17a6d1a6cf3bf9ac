//! Writes a case and its result for display.

use pegboard_sandbox::{Case, End, Output, Transcript, Value};

use super::contrast::Sides;
use super::difference::{Focus, at_the_prompt, show};
use super::messages;
use crate::answer::{Answer, Statement};
use crate::exercise::{Exercise, Reading, TestSuite};
use crate::grading::TestResult;
use crate::report::{CaseResult, Figure, Picture, Verdict};
use crate::sentence::cut;

/// How much of the end of a game's conversation is shown, in turns of either side.
const SHOWN_TURNS: usize = 60;
const TURN_CHARACTERS: usize = 1000;

/// `None` if the case is secret. Every case in a student's report comes from here.
pub(crate) fn for_student(
    exercise: &Exercise,
    suite: &TestSuite,
    at: usize,
    result: Option<&TestResult>,
) -> Option<CaseResult> {
    let is_secret = exercise.with_files(suite.folder(at)).is_secret(&suite.cases[at]);
    (!is_secret).then(|| for_teacher(exercise, suite, at, result))
}

/// Shows any case, even a secret one. `result` is `None` if the case was never reached.
pub(crate) fn for_teacher(
    exercise: &Exercise,
    suite: &TestSuite,
    at: usize,
    result: Option<&TestResult>,
) -> CaseResult {
    let (case, result) = (&suite.cases[at], result.filter(|it| !it.was_skipped()));
    let focus = Focus::new(exercise, &suite.expected[at], result);
    let (expected, got) = match (focus.sides(exercise, result), result) {
        // Where a script expects an error, the value that comes back is not looked at.
        (Some(Sides { expected, .. }), _)
            if focus.statement.is_some()
                && matches!(focus.expected, Answer::Raised(..))
                && focus.got == Some(Answer::NONE) =>
        {
            (expected, messages::no_error())
        }
        (Some(Sides { expected, got, .. }), _) => (expected, got),
        (None, Some(result)) if focus.statement.is_some() && focus.expected == Answer::NONE => {
            (messages::no_error(), got(&focus, result))
        }
        (None, Some(result)) => (show(&focus.expected), got(&focus, result)),
        (None, None) => (show(&focus.expected), messages::got_not_run()),
    };
    // A child who has not met lists is shown no brackets.
    let unlisted = |text: String| match text
        .strip_prefix('[')
        .filter(|_| exercise.reading() == Some(Reading::Numbers))
    {
        Some("]") => messages::no_numbers(),
        Some(rest) => rest.trim_end_matches(']').into(),
        None => text,
    };
    let (expected, got) = (unlisted(expected), unlisted(got));
    let (call, output) = match (&suite.expected[at], focus.statement, result) {
        (Answer::Script(statements), Some(last), Some(result)) => {
            let sources: Vec<_> = statements[..=last].iter().map(|it| &*it.source).collect();
            (sources.join("\n"), transcript(&statements[..=last], result))
        }
        (Answer::Accepted, _, Some(result)) => {
            (call(exercise, case), Transcript::text_of(&conversation(result)))
        }
        _ => (call(exercise, case), result.map(|it| it.call.transcript.text()).unwrap_or_default()),
    };
    let args = case.iter().map(Value::to_string).collect();
    let (passed, files) =
        (result.is_some_and(TestResult::passed), suite.folder(at).map(Into::into));
    CaseResult { call, args, files, expected, got, passed, output }
}

/// Says how to lay out the one case in `suite`, where a call and two values are not enough.
pub(super) fn picture(
    exercise: &Exercise,
    suite: &TestSuite,
    result: &TestResult,
) -> Option<Picture> {
    let own = result.rejection.as_ref().and_then(|rejection| rejection.picture.clone());
    let own = own.or_else(|| (exercise.builtin()?.picture)(&suite.cases[0]));
    own.or_else(|| usual_picture(exercise, &suite.expected[0], result))
}

fn usual_picture(exercise: &Exercise, expected: &Answer, result: &TestResult) -> Option<Picture> {
    let focus = Focus::new(exercise, expected, Some(result));
    let lines = focus.sides(exercise, Some(result)).and_then(|it| it.line).map(|it| it.shown_at);
    let (caption, figure) = match (expected, &result.answer) {
        (Answer::Script(_), _) if focus.statement.is_some() => {
            (messages::script_caption(), Figure::Script { lines })
        }
        (Answer::Accepted, _) => {
            (messages::conversation_caption(), Figure::Conversation { turns: conversation(result) })
        }
        (Answer::Drawing(expected), Some(Answer::Drawing(got))) => {
            let [right, overlay] = expected.svg_with(&exercise.placed(expected, got));
            (messages::drawing_caption(), Figure::Drawing { right, overlay })
        }
        _ => {
            let file = focus.file.map(|file| file.name);
            let caption =
                file.as_ref().map_or_else(messages::lines_caption, messages::file_caption);
            (caption, Figure::Lines { lines: lines?, file })
        }
    };
    Some(Picture { caption, figure })
}

pub(super) fn call(exercise: &Exercise, case: &Case) -> String {
    match exercise.describe(case) {
        _ if exercise.is_played() && case.is_empty() => messages::a_game(),
        values if exercise.is_played() => messages::a_game_with(values),
        typed if typed.is_empty() => messages::no_input(),
        call => call,
    }
}

/// What came back, in a few words.
fn got(focus: &Focus, result: &TestResult) -> String {
    let last_line = result.printed.as_ref().map(|printed| &printed.last_line);
    match (&result.call.end, &focus.got, last_line) {
        (End::Returned(_), Some(Answer::Value(Value::None)), Some(last_line)) => last_line
            .as_ref()
            .map_or_else(messages::got_nothing, |line| Value::text(line).abbreviated()),
        (_, Some(got), _) if result.passed() => show(got),
        (End::Returned(_), ..) => messages::got_rejected(),
        (End::Raised(error), ..) => error.kind.clone(),
        (End::Stopped(_), ..) => match result.verdict() {
            Verdict::TooSlow => messages::got_unfinished(),
            Verdict::OutOfMemory => messages::got_out_of_memory(),
            Verdict::TooMuchOutput => messages::got_too_much_output(),
            _ => messages::got_stopped(),
        },
    }
}

/// The statements as at Python's prompt, each but the last followed by the student's output.
fn transcript(statements: &[Statement], result: &TestResult) -> String {
    let done = result.answer.as_ref().map(Answer::statements).unwrap_or_default();
    let mut lines = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        lines.push(format!(">>> {}", statement.source.replace('\n', "\n... ")));
        let is_last = at + 1 == statements.len();
        // A student's debugging prints are shown, though they are not compared.
        let shown = done.get(at).zip(result.call.statements.get(at)).map(|(done, raw)| {
            let is_compared = is_last && done.printed.is_some();
            let printed = (!is_compared).then(|| raw.printed.trim_end().to_owned());
            let result = if is_last { Answer::NONE } else { done.result.clone() };
            at_the_prompt(&Statement { source: String::new(), printed, result })
        });
        lines.extend(shown.filter(|it| !it.is_empty()));
    }
    lines.join("\n")
}

/// The end of what the program showed and the player typed.
fn conversation(result: &TestResult) -> Vec<Output> {
    let all = &result.call.transcript.output;
    let (earlier, last) = all.split_at(all.len().saturating_sub(SHOWN_TURNS));
    let cut = |text: &str| cut(text, TURN_CHARACTERS, "…\n");
    let turns = last.iter().filter_map(|turn| match turn {
        Output::Text { text } => Some(Output::Text { text: cut(text) }),
        Output::Typed { text } => Some(Output::Typed { text: cut(text) }),
        Output::Frames { .. } => None,
    });
    earlier.first().map(|_| Output::Text { text: "…\n".into() }).into_iter().chain(turns).collect()
}
