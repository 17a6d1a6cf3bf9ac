//! Everything that crosses the boundary: the job that goes in, and the messages that come out.
//! The other end is `guest/harness.py`.

use std::collections::BTreeMap;

use super::limits::Budget;
use crate::value::{Case, Value, marshal};
use crate::{Output, Step, Variable};

/// The descriptor from which the guest reads its job, and to which it writes messages.
pub(super) const MESSAGES: u32 = 1000;
/// The descriptor to which the guest writes each case's answer.
pub(super) const ANSWERS: u32 = 1001;
/// The descriptor to which the guest writes the compiled source, before it runs any of it.
pub(super) const CODE: u32 = 1002;
/// The descriptor to which a stopped guest is made to write its stack.
pub(super) const STACK: u32 = 1003;

/// What an instance is to do next. It holds no expected value.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) source: &'a str,
    /// What an earlier job compiled the source to. Empty if there was none.
    pub(crate) compiled: &'a [u8],
    /// The function to call on each case. Without one, the source is run once for each.
    pub(crate) function: Option<&'a str>,
    pub(crate) cases: &'a [Case],
    pub(crate) audience: Audience,
    pub(crate) budget: Budget,
    /// Seeds `random`.
    pub(crate) seed: u64,
}

/// Who sees what a job prints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    /// Nobody: prints are counted and dropped, and errors come without lines.
    Hidden,
    /// The student, in a report.
    Open,
    /// The student, in a console. The job stops when it wants a line that is not typed yet.
    Console { trace: bool },
    /// This process's own standard input and output.
    Terminal,
}

impl Job<'_> {
    /// `(source, compiled, function, cases, errors in full, trace)`. A program's lines wait in the host.
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(
            self.source.len() + self.compiled.len() + 32 * self.cases.len() + 64,
        );
        marshal::start_tuple(6, &mut out);
        marshal::encode(&Value::text(self.source), &mut out);
        marshal::bytes(self.compiled, &mut out);
        marshal::encode(&self.function.map_or(Value::None, Value::text), &mut out);
        marshal::start_tuple(self.cases.len(), &mut out);
        for case in self.cases {
            marshal::tuple(if self.function.is_some() { case } else { &[] }, &mut out);
        }
        marshal::encode(&Value::Bool(self.audience != Audience::Hidden), &mut out);
        let trace = self.audience == Audience::Console { trace: true };
        marshal::encode(&Value::Bool(trace), &mut out);
        out
    }
}

/// A line of the student's, and the function that it belongs to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) line: u32,
    pub(crate) function: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exception {
    /// The name of its class.
    pub(crate) kind: String,
    pub(crate) text: String,
    /// The student's frames, outermost first.
    pub(crate) frames: Vec<Place>,
    /// The end of Python's own report.
    pub(crate) last_words: String,
}

pub(super) enum Message {
    /// An exception's description follows, and is not the student's work.
    Failing,
    /// The source does not compile.
    Unreadable(Exception),
    /// The top level stopped early.
    Interrupted(Exception),
    /// The function is not there. These are.
    Missing(Vec<Place>),
    /// The cases begin. It holds the line of the function's `def`, or 0.
    Loaded(u32),
    /// The current case ended in an exception.
    Raised(Exception),
    Prompt(String),
    Frames(Output),
    Step(Step),
}

impl Message {
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let value = marshal::decode(bytes)?;
        let (tag, fields) = value.items()?.split_first()?;
        Some(match (tag.as_str()?, fields) {
            ("failing", []) => Self::Failing,
            ("unreadable", [error]) => Self::Unreadable(exception(error)?),
            ("interrupted", [error]) => Self::Interrupted(exception(error)?),
            ("missing", [functions]) => Self::Missing(each(functions, place)?),
            ("loaded", [line]) => Self::Loaded(line.as_u32()?),
            ("raised", [error]) => Self::Raised(exception(error)?),
            ("prompt", [prompt]) => Self::Prompt(text(prompt)?),
            ("frames", [frames, colors]) => Self::Frames(Output::Frames {
                frames: each(frames, |rows| each(rows, text))?,
                colors: palette(colors)?,
            }),
            ("step", [line, function, depth, returned, locals, globals]) => Self::Step(Step {
                line: line.as_u32()?,
                block: None,
                function: text(function),
                depth: depth.as_u32()?,
                returned: text(returned),
                locals: each(locals, variable)?,
                globals: each(globals, variable)?,
                printed: 0,
            }),
            _ => return None,
        })
    }
}

/// The student's line in a stack as `faulthandler` writes it, innermost frame first.
pub(super) fn innermost_line(stack: &[u8]) -> Option<u32> {
    String::from_utf8_lossy(stack).lines().find_map(|frame| {
        let (line, _) = frame.strip_prefix("  File \"main.py\", line ")?.split_once(' ')?;
        line.parse().ok().filter(|&line| line > 0)
    })
}

fn each<T>(list: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    list.items()?.iter().map(read).collect()
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// Text that may end up in a report, however long the guest made it.
fn short_text(value: &Value, characters: usize) -> Option<String> {
    Some(value.as_str()?.chars().take(characters).collect())
}

fn place(value: &Value) -> Option<Place> {
    let [line, function] = value.items()? else { return None };
    Some(Place { line: line.as_u32()?, function: short_text(function, 100)? })
}

fn exception(value: &Value) -> Option<Exception> {
    let [kind, message, frames, last_words] = value.items()? else { return None };
    Some(Exception {
        kind: short_text(kind, 100)?,
        text: short_text(message, 500)?,
        frames: each(frames, place)?,
        last_words: short_text(last_words, 2000)?,
    })
}

fn variable(value: &Value) -> Option<Variable> {
    let [name, value] = value.items()? else { return None };
    Some(Variable { name: text(name)?, value: text(value)? })
}

fn palette(value: &Value) -> Option<BTreeMap<String, String>> {
    let pairs = each(value, variable)?;
    let names = pairs.iter().all(|pair| pair.value.bytes().all(|byte| byte.is_ascii_lowercase()));
    names.then(|| pairs.into_iter().map(|pair| (pair.name, pair.value)).collect())
}
