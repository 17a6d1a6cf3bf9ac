//! Finds where an answer first differs from the expected one, and writes both for display.

use super::alignment::aligned;
use super::contrast::{Line, Sides, WIDTH, contrast};
use super::messages;
use crate::answer::{Answer, Comparison, Match, Statement, Written};
use crate::exercise::Exercise;
use crate::grading::TestResult;
use crate::report::Verdict;
use crate::sentence::cut;

/// Output of more lines than this is cut, to `CONTEXT` lines on either side of the difference.
const SHOWN_LINES: usize = 12;
const CONTEXT: usize = 3;

/// The part of an answer to show: one statement's result for a script, one written file, or the whole answer.
pub(super) struct Focus {
    pub(super) statement: Option<usize>,
    pub(super) file: Option<WrongFile>,
    pub(super) expected: Answer,
    /// `None` if the code did not get that far.
    pub(super) got: Option<Answer>,
}

pub(super) struct WrongFile {
    pub(super) name: String,
    /// Whether the file exists after the reference runs, and after the student's program runs.
    pub(super) is_there: [bool; 2],
}

impl Focus {
    pub(super) fn new(exercise: &Exercise, expected: &Answer, result: Option<&TestResult>) -> Self {
        let (comparison, got) = (exercise.comparison(), result.and_then(|it| it.answer.as_ref()));
        match (expected, got) {
            (Answer::Script(expected), _) => in_script(comparison, expected, got),
            (Answer::Written(right), Some(given @ Answer::Written(written))) => {
                match comparison.printed_parts(right, written) {
                    Match::No => Self::on(
                        expected.printed_part().clone(),
                        Some(given.printed_part().clone()),
                    ),
                    _ => in_files(comparison, right, written),
                }
            }
            _ => Self::on(expected.clone(), got.cloned()),
        }
    }

    fn on(expected: Answer, got: Option<Answer>) -> Self {
        Self { statement: None, file: None, expected, got }
    }

    /// The expected and actual answers for display. `None` unless the verdict is a wrong answer.
    pub(super) fn sides(&self, exercise: &Exercise, result: Option<&TestResult>) -> Option<Sides> {
        let result = result.filter(|it| it.verdict() == Verdict::WrongAnswer)?;
        let got =
            self.got.as_ref().filter(|got| result.printed.is_none() || **got != Answer::NONE)?;
        let (comparison, expected) = (exercise.comparison(), &self.expected);
        let mut sides = match (expected, got) {
            (Answer::Printed(expected), Answer::Printed(got))
                if let Some(at) = comparison.first_line(expected, got) =>
            {
                return Some(lines([expected, got], at));
            }
            (Answer::Value(expected), Answer::Value(got)) => {
                // A short value is shown just as the student made it.
                let short = Some(got.to_string()).filter(|literal| literal.len() <= WIDTH);
                let got = short.unwrap_or_else(|| aligned(comparison, expected, got).to_string());
                contrast(&expected.to_string(), &got)
            }
            (Answer::Drawing(_), Answer::Drawing(got)) if !got.is_empty() => Sides {
                expected: show(expected),
                got: messages::another_drawing(),
                ..Sides::default()
            },
            _ => Sides { expected: show(expected), got: show(got), ..Sides::default() },
        };
        // Different values can look the same: huge numbers are only described, and a `repr` may say anything.
        if sides.got == sides.expected {
            sides.got = messages::not_the_same(&sides.got);
        }
        Some(sides)
    }
}

fn in_files(comparison: Comparison, expected: &Written, got: &Written) -> Focus {
    let Some(at) = comparison.first_file(expected, got) else {
        return Focus::on(Answer::Written(expected.clone()), Some(Answer::Written(got.clone())));
    };
    let (name, texts) = (expected.files[at].0.clone(), [expected, got].map(|it| &it.files[at].1));
    let [right, given] =
        texts.map(|text| Answer::Printed(text.clone().unwrap_or_else(messages::no_file)));
    let file = Some(WrongFile { name, is_there: texts.map(Option::is_some) });
    Focus { file, ..Focus::on(right, Some(given)) }
}

fn in_script(comparison: Comparison, expected: &[Statement], got: Option<&Answer>) -> Focus {
    let whole = |statements| Answer::Printed(script_output(statements));
    let Some(Answer::Script(got)) = got else {
        return Focus::on(whole(expected), None);
    };
    let Some(at) = comparison.first_statement(expected, got) else {
        return Focus::on(whole(expected), Some(whole(got)));
    };
    let (expected, got) = (&expected[at], got.get(at));
    let gave_the_same =
        got.is_some_and(|got| comparison.answers(&expected.result, &got.result) != Match::No);
    let only_prints = expected.result == Answer::NONE
        && expected.printed.as_ref().is_some_and(|it| !it.is_empty());
    let prints_differ = |got: &Statement| got.printed != expected.printed;
    let part = |statement: &Statement| match &statement.printed {
        Some(printed) if gave_the_same || only_prints && got.is_none_or(prints_differ) => {
            Answer::Printed(printed.clone())
        }
        _ => statement.result.clone(),
    };
    Focus { statement: Some(at), ..Focus::on(part(expected), got.map(part)) }
}

/// What Python's prompt shows for a whole script.
pub(crate) fn script_output(statements: &[Statement]) -> String {
    let shown = statements.iter().map(at_the_prompt).filter(|it| !it.is_empty());
    shown.collect::<Vec<_>>().join("\n")
}

/// What Python's prompt shows after a statement.
pub(crate) fn at_the_prompt(statement: &Statement) -> String {
    let printed =
        statement.printed.iter().filter(|it| !it.is_empty()).map(|it| excerpt(it, 0, None).0);
    let result = Some(&statement.result).filter(|it| **it != Answer::NONE).map(show);
    printed.chain(result).collect::<Vec<_>>().join("\n")
}

/// Formats one answer for display, without comparing it to another.
pub(crate) fn show(answer: &Answer) -> String {
    match answer {
        Answer::Value(value) => value.abbreviated(),
        Answer::Printed(text) => excerpt(text, 0, None).0,
        Answer::Written(written) => excerpt(&written.text(), 0, None).0,
        Answer::Raised(kind, _) => messages::raises(kind),
        Answer::Drawing(drawing) if drawing.is_empty() => messages::got_nothing(),
        Answer::Drawing(_) => messages::a_drawing(),
        Answer::Script(_) | Answer::Accepted => messages::a_right_game(),
    }
}

fn lines(texts: [&str; 2], at: [usize; 2]) -> Sides {
    let [wanted, printed] = [0, 1].map(|side| texts[side].lines().nth(at[side]));
    let Sides { expected, got, cause, .. } =
        contrast(wanted.unwrap_or_default(), printed.unwrap_or_default());
    let or_empty = |line: String| if line.is_empty() { messages::empty_line() } else { line };
    let (wanted, printed) = (wanted.map(|_| or_empty(expected)), printed.map(|_| or_empty(got)));
    let (expected, expected_at) = excerpt(texts[0], at[0], wanted.as_deref());
    let (got, got_at) = excerpt(texts[1], at[1], printed.as_deref());
    let cause = cause.filter(|_| wanted.is_some() && printed.is_some());
    let line =
        Line { number: at[1] + 1, expected: wanted, got: printed, shown_at: [expected_at, got_at] };
    Sides { expected, got, cause, line: Some(line) }
}

/// The lines around line `at`, and that line's index among them. `written` replaces that line, if given.
fn excerpt(text: &str, at: usize, written: Option<&str>) -> (String, usize) {
    let count = text.lines().count();
    if count == 0 {
        return (messages::no_output(), 0);
    }
    let start = if count > SHOWN_LINES && at > CONTEXT + 1 { at - CONTEXT } else { 0 };
    let end =
        if count > SHOWN_LINES { (at + CONTEXT + 1).max(start + 2 * CONTEXT + 1) } else { count };
    let shown = text.lines().enumerate().take(end).skip(start).map(|(index, line)| match written {
        Some(written) if index == at => written.into(),
        _ => cut(line, WIDTH, "…"),
    });
    let dots = |is_cut: bool| is_cut.then(|| "…".to_owned());
    let all: Vec<_> = dots(start > 0).into_iter().chain(shown).chain(dots(end < count)).collect();
    (all.join("\n"), at - start + usize::from(start > 0))
}
