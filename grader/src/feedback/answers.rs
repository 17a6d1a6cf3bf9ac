//! Explains a wrong answer from code that ran without an error.

use pegboard_sandbox::{Case, End, Statement, Value};

use super::contrast::{Cause, Line, Sides, WIDTH, inline};
use super::difference::{Focus, WrongFile};
use super::{cases, messages, scripts};
use crate::answer::Answer;
use crate::exercise::reading::{Doubt, PrintedAnswer};
use crate::exercise::{CaseForm, Exercise, Reading};
use crate::grading::TestResult;
use crate::sentence::joined;
use crate::submission::Submission;

pub(super) struct Wrong<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) submission: &'a Submission,
    pub(super) case: &'a Case,
    pub(super) expected: &'a Answer,
    pub(super) result: &'a TestResult,
    pub(super) focus: &'a Focus,
}

impl Wrong<'_> {
    pub(super) fn message(&self) -> String {
        let Self { exercise, result, focus, .. } = *self;
        let sides = focus.sides(exercise, Some(result));
        match (self.without_an_answer(), &focus.expected, &focus.got, &sides) {
            (.., Some(sides)) if let Some(file) = &focus.file => {
                joined(self.with_case(wrong_file(file, sides)), sides.cause.map(cause_hint))
            }
            _ if result.rejection.is_some() && result.printed.is_some() => self.rejected(),
            (Some(message), ..) => message,
            _ if result.rejection.is_some() => self.rejected(),
            // A checker may take any wording, so the reference's own is not held up as the one to copy.
            (_, Answer::Printed(_), ..) if exercise.has_checker() => self.rejected(),
            (_, Answer::Raised(kind, _), _, Some(sides)) => {
                messages::should_raise(self.call(), inline(&sides.got), kind)
            }
            (_, Answer::Drawing(right), Some(Answer::Drawing(got)), _) => {
                self.with_case(right.flaw(&exercise.placed(right, got)))
            }
            (.., Some(Sides { line: Some(line), cause, .. })) => {
                let advice = cause.map(cause_hint).or_else(|| self.printing_hint(line));
                joined(self.with_case(self.wrong_line(line)), advice)
            }
            (_, Answer::Value(expected), Some(Answer::Value(got)), Some(sides)) => {
                self.wrong_value(expected, got, sides)
            }
            _ => self.rejected(),
        }
    }

    /// Explains code that should have printed or returned something, and did not.
    fn without_an_answer(&self) -> Option<String> {
        let call = self.call();
        Some(match (self.result.printed.as_deref(), &self.focus.expected) {
            (Some(PrintedAnswer { last_line: None, .. }), _) => {
                self.with_case(messages::said_nothing())
            }
            _ if self.focus.got != Some(Answer::NONE) => return None,
            (Some(PrintedAnswer { last_line: Some(line), .. }), _) => {
                messages::said_no_number(call, line)
            }
            (_, Answer::Raised(kind, _)) => joined(
                messages::raised_nothing(call, kind),
                self.has_printed().then(messages::printed_for_raise),
            ),
            _ if self.has_printed() => messages::printed_instead(call),
            _ if call.ends_with(')') => {
                let why = scripts::why_none(&self.submission.python, &self.full_call());
                joined(messages::returned_nothing(call), why)
            }
            _ => messages::is_none(call),
        })
    }

    fn rejected(&self) -> String {
        let reason = self.result.rejection.as_ref().map(|it| it.message.clone());
        match self.exercise.case_form() {
            _ if self.exercise.is_played() => reason.unwrap_or_else(messages::game_rejected),
            CaseForm::TypedLines => match reason {
                Some(reason) => self.with_case(reason),
                None => self.with_case(messages::program_rejected()),
            },
            CaseForm::Arguments | CaseForm::Script => {
                joined(messages::call_rejected(self.call()), reason)
            }
        }
    }

    /// The call, the input, or the statement of a script that differs.
    fn call(&self) -> String {
        match (self.expected, self.focus.statement) {
            (Answer::Script(statements), Some(at)) => inline(&statements[at].source),
            _ => inline(&cases::call(self.exercise, self.case)),
        }
    }

    /// The failing statement or call as code. A function's arguments are left out, since they may be abbreviated.
    pub(super) fn full_call(&self) -> String {
        match (self.exercise.function(), self.statement()) {
            (_, Some(statement)) => statement.source.clone(),
            (function, None) => format!("{}()", function.unwrap_or_default()),
        }
    }

    /// Adds the sentence that says which case this was. A game, or a program without input, has none.
    pub(super) fn with_case(&self, message: String) -> String {
        let case = match self.exercise.case_form() {
            _ if self.exercise.is_played() => None,
            CaseForm::Arguments | CaseForm::Script => Some(messages::in_call(self.call())),
            CaseForm::TypedLines => (!self.case.is_empty()).then(|| messages::given(self.call())),
        };
        joined(message, case)
    }

    /// What the student's code did on the statement that differs.
    fn statement(&self) -> Option<&Statement> {
        self.result.call.statements.get(self.focus.statement?)
    }

    fn has_printed(&self) -> bool {
        let printed = self.statement().map(|it| it.printed.clone());
        !printed.unwrap_or_else(|| self.result.call.transcript.text()).trim().is_empty()
    }

    fn wrong_value(&self, expected: &Value, got: &Value, sides: &Sides) -> String {
        let (call, shown) = (self.call(), inline(&sides.got));
        let answer =
            self.exercise.builtin().and_then(|it| (it.answer_in_words)(self.case, expected));
        let answer = answer.unwrap_or_else(|| messages::answer_is(inline(&sides.expected)));
        match self.result.printed.as_deref() {
            Some(printed) if self.exercise.reading() == Some(Reading::Numbers) => {
                let [got, expected] =
                    [&sides.got, &sides.expected].map(|it| inline(it.trim_matches(['[', ']'])));
                let sentence = match (got.is_empty(), expected.is_empty()) {
                    (true, _) => messages::printed_no_numbers(expected),
                    (_, true) => messages::printed_extra_numbers(got),
                    _ => messages::printed_other_numbers(got, expected),
                };
                joined(self.with_case(sentence), doubt(printed))
            }
            Some(printed) => joined(messages::program_said(call, shown, answer), doubt(printed)),
            None if *expected == Value::None => messages::should_give_nothing(call, shown),
            None => {
                let hints = [
                    type_hint(expected, got).or(sides.cause.map(cause_hint)),
                    length_hint(expected, got),
                    self.attribute_hint(expected, got),
                ];
                joined(messages::call_gave(call, shown, answer), hints.into_iter().flatten())
            }
        }
    }

    /// Names the differing attribute of two objects that print alike.
    fn attribute_hint(&self, expected: &Value, got: &Value) -> Option<String> {
        let (Value::Object(expected), Value::Object(got)) = (expected, got) else {
            let mut pairs = expected.items()?.iter().zip(got.items()?);
            return pairs.find_map(|(e, g)| self.attribute_hint(e, g));
        };
        let [name, right, given] = self.exercise.comparison().first_attribute(expected, got)?;
        let [name, right, given] =
            [name.as_input(), right.abbreviated(), given.abbreviated()].map(|it| inline(&it));
        Some(messages::wrong_attribute(&expected.class, name, given, right))
    }

    fn wrong_line(&self, line: &Line) -> String {
        let Line { number, expected, got, .. } = line;
        let is_brief = [Some(self.expected), self.result.answer.as_ref()].map(lines_in) == [1, 1];
        match (expected.as_deref().map(inline), got.as_deref().map(inline)) {
            (Some(expected), Some(got)) if is_brief => messages::wrong_output(got, expected),
            (Some(expected), Some(got)) => messages::wrong_line(number, got, expected),
            (Some(expected), None) if *number == 1 => messages::printed_nothing(expected),
            (Some(expected), None) => messages::missing_line(number, expected),
            (None, got) => messages::extra_line(number, got.unwrap_or_default()),
        }
    }

    /// A hint for a missing `__str__`, a value returned instead of printed, or a prompt printed outside `input`.
    fn printing_hint(&self, line: &Line) -> Option<String> {
        let call = &self.result.call;
        let is_an_address = |got: &str| got.starts_with('<') && got.contains(" object at 0x");
        if line.got.as_deref().is_some_and(is_an_address) {
            return Some(messages::needs_str());
        }
        if let Some(statement) = self.statement() {
            let gave = statement.gave_unasked
                || matches!(&statement.end, End::Returned(value) if *value != Value::None);
            return (gave && statement.printed.is_empty()).then(messages::returned_instead);
        }
        let End::Returned(Value::Str(output)) = &call.end else { return None };
        let mut bare = call.questions.iter().filter(|question| question.prompt.is_empty());
        let follows = |after: usize| output.get(..after)?.trim_end().lines().next_back();
        let got = line.got.as_deref()?;
        let is_extra = lines_in(self.result.answer.as_ref()) > lines_in(Some(self.expected));
        (is_extra && bare.any(|it| follows(it.after) == Some(got))).then(messages::question_printed)
    }
}

fn wrong_file(WrongFile { name, is_there }: &WrongFile, sides: &Sides) -> String {
    let (name, line) = (inline(name), sides.line.as_ref());
    let expected = line.and_then(|it| it.expected.as_deref()).map(inline);
    let got = line.and_then(|it| it.got.as_deref()).map(inline);
    let number = line.map_or(1, |it| it.number);
    match (is_there, expected, got) {
        ([_, false], ..) => messages::file_not_written(name),
        ([false, _], ..) => messages::file_not_wanted(name),
        (_, Some(expected), Some(got)) => messages::wrong_line_in_file(number, name, got, expected),
        (_, Some(expected), None) => messages::missing_line_in_file(name, number, expected),
        (_, None, got) => messages::extra_line_in_file(name, number, got.unwrap_or_default()),
    }
}

/// 0 for an answer that is not printed.
fn lines_in(answer: Option<&Answer>) -> usize {
    let Some(Answer::Printed(text)) = answer.map(Answer::printed_part) else { return 0 };
    text.lines().count()
}

/// Says how the last number was read, if that was ambiguous.
pub(crate) fn doubt(printed: &PrintedAnswer) -> Option<String> {
    Some(match (printed.doubt.as_ref()?, &printed.answer) {
        (Doubt::Joined(text), Answer::Value(number)) => {
            messages::read_as_one(text, number.abbreviated())
        }
        (Doubt::Spaced(text), _) => messages::read_as_two_at_a_space(text),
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

/// Gives both lengths if they differ, and the expected value is too long to be shown whole.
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
        (Value::Object(expected), Value::Object(got))
            if expected.class == got.class && expected.repr.is_some() && got.repr.is_none() =>
        {
            messages::needs_repr()
        }
        (Value::Bool(_), Value::Int(_) | Value::Str(_)) => messages::wanted_bool(),
        (Value::Int(_), Value::Float(_)) => messages::wanted_whole_number(),
        (_, Value::Str(_)) if is_number(expected) => messages::wanted_number_not_text(),
        (_, Value::Bool(_)) if is_number(expected) => messages::wanted_number_not_bool(),
        (Value::Str(_), _) if is_number(got) => messages::wanted_text(),
        (Value::List(_), Value::Tuple(_)) => messages::wanted_list(),
        (Value::Tuple(_), Value::List(_)) => messages::wanted_tuple(),
        (Value::Str(_), Value::Tuple(items)) if items.len() > 1 => messages::wanted_one_text(),
        (Value::Int(_) | Value::Float(_) | Value::Str(_), Value::List(_) | Value::Tuple(_)) => {
            messages::wanted_one_value()
        }
        (_, Value::Opaque(_) | Value::Object(_)) if expected.is_plain() => {
            messages::wanted_plain_value()
        }
        _ => return None,
    })
}
