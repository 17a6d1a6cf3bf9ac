//! Explains an answer that came back and was wrong.

use pegboard_sandbox::{Case, End, Value};

use super::contrast::{Cause, WIDTH, inline};
use super::difference::{Line, Sides};
use super::{cases, messages};
use crate::answer::{Answer, Flaw};
use crate::exercise::reading::{Doubt, PrintedAnswer};
use crate::exercise::{Exercise, Kind};
use crate::grading::TestResult;

/// A wrong answer, with its case.
pub(super) struct Wrong<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) case: &'a Case,
    pub(super) expected: &'a Answer,
    pub(super) result: &'a TestResult,
}

impl Wrong<'_> {
    pub(super) fn message(&self) -> String {
        let Self { exercise, expected, result, .. } = *self;
        let focus = cases::focus(exercise, expected, Some(result));
        let sides = cases::sides(exercise, &focus, Some(result));
        let (call, when) = (self.call(), self.when());
        let rejection = result.rejection.as_ref().map(|it| it.message.clone());

        let sentences = match (&focus.expected, &focus.got, &sides, &result.printed) {
            (Answer::Accepted, ..) => vec![rejection.or_else(|| Some(messages::game_rejected()))],
            (.., Some(PrintedAnswer { last_line: None, .. })) => {
                vec![Some(messages::said_nothing()), when]
            }
            (_, _, None, Some(PrintedAnswer { last_line: Some(line), .. })) => {
                vec![Some(messages::said_no_number(call, line))]
            }
            (Answer::Raised(kind), _, Some(sides), _) => {
                vec![Some(messages::should_raise(call, inline(&sides.got), kind))]
            }
            (Answer::Value(_), Some(Answer::Value(Value::None)), ..)
                if self.has_printed(focus.statement) =>
            {
                vec![Some(messages::printed_instead(call))]
            }
            (Answer::Value(_), Some(Answer::Value(Value::None)), ..) => {
                vec![Some(self.gave_nothing(call))]
            }
            (.., Some(_)) if rejection.is_some() => {
                vec![Some(messages::program_rejected(call)), rejection]
            }
            _ if rejection.is_some() => vec![Some(messages::call_rejected(call)), rejection],
            (Answer::Drawing(right), Some(Answer::Drawing(got)), ..) => {
                vec![Some(drawing_flaw(right.flaw(got))), when]
            }
            (_, _, Some(Sides { line: Some(line), cause, .. }), _) => {
                let advice =
                    cause.map(cause_hint).or_else(|| self.printing_hint(line, focus.statement));
                vec![Some(self.wrong_line(line)), when, advice]
            }
            (Answer::Value(expected), Some(Answer::Value(got)), Some(sides), _) => {
                self.wrong_value(expected, got, sides)
            }
            _ => vec![Some(messages::call_rejected(call))],
        };
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The call, the input, or the statement of a script that differs.
    fn call(&self) -> String {
        let statement = cases::focus(self.exercise, self.expected, Some(self.result)).statement;
        match (self.expected, statement) {
            (Answer::Script(statements), Some(at)) => inline(&statements[at].source),
            _ => inline(&cases::call(self.exercise, self.case)),
        }
    }

    /// The sentence that says which case this was. A game, or a program without input, has none.
    pub(super) fn when(&self) -> Option<String> {
        match self.exercise.kind() {
            Kind::Function | Kind::Script => Some(messages::in_call(self.call())),
            Kind::Program if !self.case.is_empty() => Some(messages::given(self.call())),
            Kind::Program | Kind::Game => None,
        }
    }

    fn has_printed(&self, statement: Option<usize>) -> bool {
        let call = &self.result.call;
        let printed = statement.and_then(|at| call.statements.get(at));
        !printed.map_or_else(|| call.transcript.text(), |it| it.printed.clone()).trim().is_empty()
    }

    fn gave_nothing(&self, call: String) -> String {
        if call.ends_with(')') { messages::returned_nothing(call) } else { messages::is_none(call) }
    }

    fn wrong_value(&self, expected: &Value, got: &Value, sides: &Sides) -> Vec<Option<String>> {
        let (call, shown) = (self.call(), inline(&sides.got));
        let answer = (self.exercise.builtin.answer_in_words)(self.case, expected);
        let answer = answer.unwrap_or_else(|| messages::answer_is(inline(&sides.expected)));
        match &self.result.printed {
            Some(printed) => {
                vec![Some(messages::program_said(call, shown, answer)), doubt(printed)]
            }
            None if *expected == Value::None => {
                vec![Some(messages::should_give_nothing(call, shown))]
            }
            None => vec![
                Some(messages::call_gave(call, shown, answer)),
                type_hint(expected, got).or(sides.cause.map(cause_hint)),
                length_hint(expected, got),
            ],
        }
    }

    fn wrong_line(&self, line: &Line) -> String {
        let Line { number, expected, got, .. } = line;
        let has_one_line = |answer: Option<&Answer>| matches!(answer, Some(Answer::Printed(text)) if !text.contains('\n'));
        let is_brief =
            has_one_line(Some(self.expected)) && has_one_line(self.result.answer.as_ref());
        match (expected.as_deref().map(inline), got.as_deref().map(inline)) {
            (Some(expected), Some(got)) if is_brief => messages::wrong_output(got, expected),
            (Some(expected), Some(got)) => messages::wrong_line(number, got, expected),
            (Some(expected), None) if *number == 1 => messages::printed_nothing(expected),
            (Some(expected), None) => messages::missing_line(number, expected),
            (None, got) => messages::extra_line(number, got.unwrap_or_default()),
        }
    }

    /// For a value that was returned and not printed, or a question that was printed.
    fn printing_hint(&self, line: &Line, statement: Option<usize>) -> Option<String> {
        let call = &self.result.call;
        if let Some(statement) = statement.and_then(|at| call.statements.get(at)) {
            let gave = matches!(&statement.end, End::Returned(value) if *value != Value::None);
            return (gave && statement.printed.is_empty()).then(messages::returned_instead);
        }
        let End::Returned(Value::Str(output)) = &call.end else { return None };
        let mut bare = call.questions.iter().filter(|question| question.prompt.is_empty());
        let follows = |after: usize| output.get(..after)?.trim_end().lines().next_back();
        let got = line.got.as_deref()?;
        let is_extra = line.expected.is_none() || !self.is_printed_as_expected(output);
        (is_extra && bare.any(|it| follows(it.after) == Some(got))).then(messages::question_printed)
    }

    /// Whether the output has no more lines than it should.
    fn is_printed_as_expected(&self, output: &str) -> bool {
        matches!(self.expected, Answer::Printed(text) if text.lines().count() >= output.trim_end().lines().count())
    }
}

/// Says how the last number was read, where that could be doubted.
pub(crate) fn doubt(printed: &PrintedAnswer) -> Option<String> {
    Some(match (printed.doubt.as_ref()?, &printed.answer) {
        (Doubt::Joined(text), Answer::Value(number)) => {
            messages::read_as_one(text, number.abbreviated())
        }
        (Doubt::Parted(text), _) => messages::read_as_two(text),
        _ => messages::several_numbers(printed.last_line.as_ref()?),
    })
}

fn cause_hint(cause: Cause) -> String {
    match cause {
        Cause::Spaces => messages::wrong_spaces(),
        Cause::Capitals => messages::wrong_capitals(),
        Cause::LookAlike => messages::look_alike(),
    }
}

fn drawing_flaw(flaw: Flaw) -> String {
    match flaw {
        Flaw::Empty => messages::drew_nothing(),
        Flaw::Words => messages::drew_wrong_words(),
        Flaw::Colors => messages::drew_wrong_colors(),
        Flaw::Widths => messages::drew_wrong_widths(),
        Flaw::Place => messages::drew_elsewhere(),
        Flaw::Missing => messages::drew_too_little(),
        Flaw::Extra => messages::drew_too_much(),
        Flaw::Different => messages::drew_something_else(),
    }
}

/// Only where the two are too long to be shown whole.
fn length_hint(expected: &Value, got: &Value) -> Option<String> {
    let length = |value: &Value| match value {
        Value::Set(items) => Some(items.len()),
        Value::Dict(pairs) => Some(pairs.len()),
        other => other.items().map(<[_]>::len),
    };
    let (wanted, found) = length(expected).zip(length(got)).filter(|(a, b)| a != b)?;
    (expected.to_string().len() > WIDTH).then(|| messages::wrong_length(found, wanted))
}

/// Names the wanted type if the answer has another.
fn type_hint(expected: &Value, got: &Value) -> Option<String> {
    let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::Float(_));
    Some(match (expected, got) {
        (Value::Bool(_), Value::Int(_) | Value::Str(_)) => messages::wanted_bool(),
        (Value::Int(_), Value::Float(_)) => messages::wanted_whole_number(),
        (_, Value::Str(_)) if is_number(expected) => messages::wanted_number_not_text(),
        (_, Value::Bool(_)) if is_number(expected) => messages::wanted_number_not_bool(),
        (Value::Str(_), _) if is_number(got) => messages::wanted_text(),
        (Value::List(_), Value::Tuple(_)) => messages::wanted_list(),
        (Value::Tuple(_), Value::List(_)) => messages::wanted_tuple(),
        (Value::Int(_) | Value::Float(_) | Value::Str(_), Value::List(_) | Value::Tuple(_)) => {
            messages::wanted_one_value()
        }
        (_, Value::Opaque(_) | Value::Object { .. }) if expected.is_plain() => {
            messages::wanted_plain_value()
        }
        _ => return None,
    })
}
