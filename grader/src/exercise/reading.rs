//! Finds the answer in what a case did: its value, its statements, its output or its drawing.

use std::mem;

use pegboard_sandbox::{Call, End, Question, Value};

use super::{Exercise, Reading, words};
use crate::answer::{Answer, Drawing, Statement, Written, numbers};

/// How much of the last line a report quotes.
const QUOTED_CHARACTERS: usize = 200;

impl Exercise {
    /// Takes the answer out of a call. `None` if it failed before it had one.
    pub(crate) fn answer_of(&self, call: &mut Call) -> Option<Answer> {
        if self.has_scripts() && self.reading().is_none() {
            return Some(Answer::Script(call.statements.iter().map(statement).collect()));
        }
        if let Some(failed) = call.statements.iter().find(|it| matches!(it.end, End::Raised(_))) {
            call.end = failed.end.clone();
        }
        Some(match (&mut call.end, self.reading()) {
            (End::Raised(error), _) if self.function().is_some() => Answer::raised(error),
            (End::Raised(_) | End::Stopped(_), _) => return None,
            (_, Some(Reading::Drawing)) => {
                Answer::Drawing(Drawing::new(mem::take(&mut call.marks)))
            }
            (End::Returned(output), Some(how)) => {
                let shown = format!("{}{}", output.as_str()?, call.exit_message);
                self.with_written_files(self.read_output(how, &shown).answer, call)
            }
            (End::Returned(value), None) => Answer::Value(mem::replace(value, Value::None)),
        })
    }

    /// If the exercise has `words`, the answer is those of them that the program says, or else all that it printed.
    pub(crate) fn read_output(&self, how: Reading, output: &str) -> PrintedAnswer {
        let printed = read(how, output);
        match self.manifest.words.as_ref().map(|it| words::said(it, output)) {
            Some(said) if !said.is_empty() => {
                PrintedAnswer { answer: Answer::Printed(said.join(", ")), ..printed }
            }
            _ => printed,
        }
    }

    /// Combines a program's printed answer with the files that it wrote, if the exercise compares any.
    pub(crate) fn with_written_files(&self, printed: Answer, call: &Call) -> Answer {
        if self.written_files().is_empty() {
            return printed;
        }
        // A file that Excel is to open may start with a byte-order mark.
        let lines = |text: &String| trimmed(text.trim_start_matches('\u{feff}'));
        let texts = call.written.iter().map(|text| text.as_ref().map(lines));
        let files = self.written_files().iter().cloned().zip(texts).collect();
        Answer::Written(Written { printed: Some(printed.into()), files })
    }
}

fn statement(done: &pegboard_sandbox::Statement) -> Statement {
    let result = match &done.end {
        End::Returned(value) => Answer::Value(value.clone()),
        End::Raised(error) => Answer::raised(error),
        End::Stopped(_) => Answer::NONE,
    };
    Statement { source: done.source.clone(), printed: Some(trimmed(&done.printed)), result }
}

pub(crate) fn trimmed(output: &str) -> String {
    output.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// A program's answer, and what a report needs to say how it was read.
#[derive(Debug)]
pub(crate) struct PrintedAnswer {
    /// [`Answer::NONE`] if there is no last line, or no number where one is wanted.
    pub(crate) answer: Answer,
    pub(crate) last_line: Option<String>,
    pub(crate) doubt: Option<Doubt>,
}

/// Why the last number of a line might not be the one that was meant.
#[derive(Debug)]
pub(crate) enum Doubt {
    Several,
    /// This was read as one number, like `1,200`.
    Joined(String),
    /// This was read as two, like `3,5`.
    Parted(String),
    /// This was read as several, like `1 200`.
    Spaced(String),
}

pub(crate) fn read(how: Reading, output: &str) -> PrintedAnswer {
    let numbered = (how == Reading::LastNumber).then(|| last_numbered_line(output)).flatten();
    let last_line = numbered.or(output.trim_end().lines().next_back()).map(str::trim_start);
    let (answer, doubt) = match (how, last_line) {
        (Reading::LastLine, Some(line)) => (Answer::Printed(line.into()), None),
        (Reading::LastNumber, Some(line)) => last_number(line),
        (Reading::Numbers, _) => {
            (Answer::Value(Value::List(numbers_in(output))), output.lines().find_map(spaced))
        }
        (Reading::Output, _) => (Answer::Printed(trimmed(output)), None),
        _ => (Answer::NONE, None),
    };
    PrintedAnswer { answer, last_line: last_line.map(quoted), doubt }
}

/// A goodbye may follow the line that has the answer.
pub(super) fn last_numbered_line(output: &str) -> Option<&str> {
    output.trim_end().lines().rfind(|line| line.contains(|it: char| it.is_ascii_digit()))
}

pub(super) fn numbers_in(text: &str) -> Vec<Value> {
    text.lines().flat_map(|line| numbers::split(line).numbers).filter_map(numbers::parse).collect()
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_CHARACTERS).collect()
}

fn last_number(line: &str) -> (Answer, Option<Doubt>) {
    let numbers::Parts { words, numbers } = numbers::split(line);
    let doubt = match (&numbers[..], &words[..]) {
        ([.., last], _) if numbers::is_grouped(last) => Some(Doubt::Joined(quoted(last))),
        ([.., before, last], [.., mark @ ("," | "."), _]) => {
            Some(Doubt::Parted(quoted(&format!("{before}{mark}{last}"))))
        }
        (["0", _], [_, "b", _]) => None,
        ([_, _, ..], [.., " ", _]) => spaced(line).or(Some(Doubt::Several)),
        ([_, _, ..], _) => Some(Doubt::Several),
        _ => None,
    };
    let number = numbers.last().and_then(|last| numbers::parse(last));
    (number.map_or(Answer::NONE, Answer::Value), doubt)
}

/// A number that seems to have spaces between its thousands.
fn spaced(line: &str) -> Option<Doubt> {
    let numbers::Parts { words, numbers } = numbers::split(line);
    let is_group = |&at: &usize| {
        words[at] == " " && numbers[at].split('.').next().is_some_and(|it| it.len() == 3)
    };
    let first = (1..numbers.len())
        .find(|at| is_group(at) && numbers[at - 1].trim_start_matches('-').len() <= 3)?;
    let groups = (first..numbers.len()).take(QUOTED_CHARACTERS / 4).take_while(is_group).count();
    Some(Doubt::Spaced(quoted(&numbers[first - 1..first + groups].join(" "))))
}

/// Removes terminal escape codes, and lines that hold nothing else. `None` if the output has no such codes.
pub(crate) fn without_escape_codes(output: &str) -> Option<String> {
    let lines = output.split_inclusive('\n').filter_map(|line| {
        let plain = anstream::adapter::strip_str(line).to_string();
        (plain == line || !plain.trim().is_empty()).then_some(plain)
    });
    output.contains('\x1b').then(|| lines.collect())
}

/// Removes questions that were printed just before a bare `input()`, as if they had been its prompt.
pub(crate) fn without_questions(output: &str, questions: &[Question]) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for question in questions {
        let Some(part) = output.get(done..question.after) else { break };
        let start = part.trim_end().rfind('\n').map_or(0, |end| end + 1);
        let last = &part[start..];
        let is_open = !last.ends_with('\n') && last.contains(char::is_alphabetic);
        let is_question = is_open || last.trim_end().ends_with(['?', ':', '>']);
        let is_bare = !question.prompt.contains(char::is_alphanumeric);
        kept += if is_bare && is_question { &part[..start] } else { part };
        done = question.after;
    }
    kept + &output[done..]
}

/// Inserts each `input()` prompt into the output, as if it had been printed.
pub(crate) fn with_prompts(output: &str, questions: &[Question]) -> String {
    let (mut all, mut done) = (String::new(), 0);
    for question in questions {
        let Some(part) = output.get(done..question.after) else { break };
        all.extend([part, &question.prompt]);
        done = question.after;
    }
    all + &output[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_number_of_the_last_line_is_the_answer() {
        for (output, answer, doubt) in [
            ("8\n", Some(Value::int(8)), false),
            ("first 1\nIt moves 8 times.\n\n", Some(Value::int(8)), false),
            ("With 4 disks: 8.", Some(Value::int(8)), true),
            ("9223372036854775808", Some(Value::int(1u64 << 63)), false),
            ("8.0", Some(Value::Float(8.0)), false),
            ("9223372036854775807.0", Some(Value::int(i64::MAX)), false),
            ("9223372036854775807.5", Some(Value::text("9223372036854775807.5")), false),
            ("disk-8", Some(Value::int(8)), false),
            ("größe -2.5", Some(Value::Float(-2.5)), false),
            ("You owe -$7.00", Some(Value::Float(-7.0)), false),
            ("1e+16", Some(Value::Float(1e16)), false),
            ("1,024", Some(Value::int(1024)), true),
            ("3,5", Some(Value::int(5)), true),
            ("8\ndone", Some(Value::int(8)), false),
            ("done", None, false),
            ("", None, false),
        ] {
            let read = read(Reading::LastNumber, output);
            let answer = answer.map_or(Answer::NONE, Answer::Value);
            assert_eq!((read.answer, read.doubt.is_some()), (answer, doubt), "{output:?}");
        }
    }

    #[test]
    fn spaces_at_the_ends_of_lines_do_not_count() {
        assert_eq!(read(Reading::Output, " a \r\nb\t\n\n").answer, Answer::Printed(" a\nb".into()));
        assert_eq!(read(Reading::LastLine, "a\n b \n\n").answer, Answer::Printed("b".into()));
    }
}
