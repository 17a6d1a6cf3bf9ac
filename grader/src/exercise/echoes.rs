//! Reads a program's numbers without those that only repeat what it was told, as in "3 spiders have 24 legs".

use pegboard_sandbox::{Case, Sandbox, Value};

use super::reading::{self, PrintedAnswer, numbers_in};
use super::{Exercise, Ignored, Reading};
use crate::answer::Answer;
use crate::fault::Fault;

/// How many constants may follow the answer on its line.
const MOST_CONSTANTS: usize = 2;

/// Says which printed numbers may be left out, for one program.
pub(crate) struct Echoes {
    /// Whether a typed number may stay if the answer needs it. Where the answer is always one of the inputs, that
    /// would let a program pass by printing them all.
    spares_answer: bool,
    /// The numbers in the program's own source that are the answer to no example, such as the 10 of "7 out of 10".
    constants: Vec<Value>,
}

impl Exercise {
    /// `None` unless the exercise ignores inputs.
    pub(crate) fn echoes(&self, sandbox: &Sandbox, source: &str) -> Result<Option<Echoes>, Fault> {
        if !self.ignores(Ignored::Inputs) {
            return Ok(None);
        }
        let examples = self.draw(sandbox, false, 0)?;
        let is_new = |(case, expected): (&Case, &Answer)| {
            let typed = typed(case);
            numbers_of(expected).iter().any(|it| !is_among(&typed, it))
        };
        let answers = Vec::from_iter(examples.expected.iter().flat_map(numbers_of));
        let mut constants = numbers_in(source);
        constants.retain(|it| !answers.is_empty() && !is_among(&answers, it));
        let spares_answer = examples.cases.iter().zip(&examples.expected).any(is_new);
        Ok(Some(Echoes { spares_answer, constants }))
    }
}

impl Echoes {
    /// Each way to read the output without them, unless it leaves fewer numbers than `expected` has.
    pub(crate) fn readings(
        &self,
        how: Reading,
        output: &str,
        case: &Case,
        expected: &Answer,
    ) -> Vec<PrintedAnswer> {
        let (typed, wanted, as_printed) =
            (typed(case), numbers_of(expected), reading::read(how, output));
        // The last number is looked for on its own line, so that "Total 3" is never passed over for an earlier line.
        let text = if how == Reading::Numbers {
            output
        } else {
            reading::last_numbered_line(output).unwrap_or_default()
        };
        let printed = numbers_in(text);
        let without = |(takes_last, spares_answer): (bool, bool)| {
            let mut numbers = printed.clone();
            for typed in &typed {
                let found = Vec::from_iter(copies(&numbers, typed));
                let needed = if spares_answer { copies(&wanted, typed).count() } else { 0 };
                if found.len() > needed {
                    numbers.remove(found[if takes_last { found.len() - 1 } else { 0 }]);
                }
            }
            (numbers.len() >= wanted.len()).then_some(numbers)
        };
        let ways = [(false, false), (true, false), (false, true), (true, true)];
        let lists = ways.into_iter().filter(|way| !way.1 || self.spares_answer).filter_map(without);
        let values = lists.flat_map(|numbers| match how {
            Reading::Numbers => vec![Value::List(numbers)],
            _ => self.last_ones(numbers),
        });
        let last_line = &as_printed.last_line;
        let reading = |value| PrintedAnswer {
            answer: Answer::Value(value),
            last_line: last_line.clone(),
            doubt: None,
        };
        values.map(reading).filter(|it| it.answer != as_printed.answer).collect()
    }

    /// The last number, and each one that only constants follow.
    fn last_ones(&self, mut numbers: Vec<Value>) -> Vec<Value> {
        let constants = numbers.iter().rev().take_while(|it| is_among(&self.constants, it)).count();
        numbers.split_off(numbers.len().saturating_sub(constants.min(MOST_CONSTANTS) + 1))
    }
}

fn typed(case: &Case) -> Vec<Value> {
    case.iter().flat_map(|line| numbers_in(&line.as_input())).collect()
}

fn numbers_of(answer: &Answer) -> Vec<Value> {
    match answer.printed_part().to_plain() {
        Some(Value::List(numbers)) => numbers,
        number => Vec::from_iter(number),
    }
}

fn is_among(all: &[Value], number: &Value) -> bool {
    copies(all, number).next().is_some()
}

/// The positions of a number among others. `3.0` is a copy of `3`.
fn copies<'a>(all: &'a [Value], number: &'a Value) -> impl Iterator<Item = usize> + 'a {
    let exact = |it: &Value| it.as_f64().filter(|it| it.abs() < 1e15);
    let is_copy =
        move |it: &Value| it == number || exact(it).is_some_and(|it| Some(it) == exact(number));
    (0..all.len()).filter(move |&at| is_copy(&all[at]))
}
