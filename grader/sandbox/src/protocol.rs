//! Everything that crosses the boundary: the job that goes in, and the messages that come out.
//! The other end is `guest/harness.py`.

use std::collections::BTreeMap;

use crate::limits::Budget;
use crate::output::{Output, Step, Variable};
use crate::value::{Case, Value, marshal};

/// The descriptor from which the guest reads its job, and to which it writes messages.
pub(crate) const MESSAGES: u32 = 1000;
/// The descriptor to which the guest writes each case's answer.
pub(crate) const ANSWERS: u32 = 1001;
/// The descriptor to which the guest writes the compiled source, before it runs any of it.
pub(crate) const CODE: u32 = 1002;
/// The descriptor to which a stopped guest is made to write its stack.
pub(crate) const STACK: u32 = 1003;

/// What an instance is to do next. It holds no expected value.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub source: &'a str,
    /// What an earlier job compiled the source to. Empty if there was none.
    pub compiled: &'a [u8],
    /// The function to call on each case. Without one, the source is run once for each.
    pub function: Option<&'a str>,
    pub cases: &'a [Case],
    pub mode: Mode,
    pub budget: Budget,
    /// Seeds `random`.
    pub seed: u64,
}

/// Where a job's input comes from, and where its output goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// Hidden cases: prints are counted and dropped, and errors come without lines.
    Hidden,
    /// Cases that a report shows: prints are kept.
    Visible,
    /// The browser's console. The job stops when it wants a line that is not typed yet.
    Console { trace: bool },
    /// This process's own standard input and output.
    Terminal,
}

impl Mode {
    pub fn is_traced(self) -> bool {
        self == Self::Console { trace: true }
    }
}

impl Job<'_> {
    /// `(source, compiled, function, cases, detailed, trace)`. A program's input stays in the host.
    pub(crate) fn encode(&self) -> Vec<u8> {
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
        marshal::encode(&Value::Bool(self.mode != Mode::Hidden), &mut out);
        marshal::encode(&Value::Bool(self.mode.is_traced()), &mut out);
        out
    }
}

/// A line of the student's code, and the function that it belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    pub line: u32,
    pub function: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exception {
    /// The name of its class.
    pub kind: String,
    pub text: String,
    /// The student's frames, outermost first.
    pub frames: Vec<Location>,
    /// The last lines of Python's traceback, with any "Did you mean".
    pub summary: String,
}

pub(crate) enum Message {
    /// An exception's description follows, and is not the student's work.
    Failing,
    /// The source does not compile.
    CompileError(Exception),
    /// The top level stopped early.
    TopLevelError(Exception),
    /// The function is not defined. It holds those that are.
    Missing(Vec<Location>),
    /// The cases begin. It holds the line of the function's `def`, or 0.
    Loaded(u32),
    /// The current case ended in an exception.
    Raised(Exception),
    Prompt(String),
    Frames(Output),
    Step(Step),
}

impl Message {
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let value = marshal::decode(bytes)?;
        let (tag, fields) = value.items()?.split_first()?;
        Some(match (tag.as_str()?, fields) {
            ("failing", []) => Self::Failing,
            ("compile_error", [error]) => Self::CompileError(exception(error)?),
            ("top_level_error", [error]) => Self::TopLevelError(exception(error)?),
            ("missing", [functions]) => Self::Missing(each(functions, location)?),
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

/// For the fuzzer: decodes bytes as a message and as an answer, and returns the answer. Panics if
/// the answer changes when it is written and read again.
#[doc(hidden)]
pub fn fuzz_decoders(bytes: &[u8]) -> Option<Value> {
    Message::decode(bytes);
    let value = marshal::decode(bytes)?;
    let mut again = Vec::new();
    marshal::encode(&value, &mut again);
    let again = marshal::decode(&again).expect("what was written can be read");
    assert!(!value.is_plain() || again.to_string() == value.to_string());
    Some(value)
}

/// The student's line in a stack as `faulthandler` writes it, innermost frame first.
pub(crate) fn innermost_line(stack: &[u8]) -> Option<u32> {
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

/// Text that may end up in a report, cut to a length that the guest cannot choose.
fn short_text(value: &Value, characters: usize) -> Option<String> {
    Some(value.as_str()?.chars().take(characters).collect())
}

fn location(value: &Value) -> Option<Location> {
    let [line, function] = value.items()? else { return None };
    Some(Location { line: line.as_u32()?, function: short_text(function, 100)? })
}

fn exception(value: &Value) -> Option<Exception> {
    let [kind, message, frames, summary] = value.items()? else { return None };
    Some(Exception {
        kind: short_text(kind, 100)?,
        text: short_text(message, 500)?,
        frames: each(frames, location)?,
        summary: short_text(summary, 2000)?,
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
