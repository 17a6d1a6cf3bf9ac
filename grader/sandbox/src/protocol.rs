//! The descriptors and messages by which the guest answers a job. The other end is
//! `guest/channel.py`.

use std::collections::BTreeMap;

use crate::mark::Mark;
use crate::output::{Output, Step, Variable};
use crate::value::{Value, marshal};

/// The descriptor from which the guest reads its job, and to which it writes messages.
pub(crate) const MESSAGES: u32 = 1000;
/// The descriptor to which the guest writes the answer of each case, and of a script's statements.
pub(crate) const ANSWERS: u32 = 1001;
/// The descriptor to which the guest writes the compiled source, before it runs any of it, and each
/// script that it had to compile.
pub(crate) const CODE: u32 = 1002;
/// The descriptor to which a stopped guest is made to write its stack.
pub(crate) const STACK: u32 = 1003;
/// The descriptor to which turtles write each [`Mark`].
pub(crate) const MARKS: u32 = 1004;
/// A descriptor that takes a byte only while some file is open for writing.
pub(crate) const UNCLOSED: u32 = 1005;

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
    /// The names of its base classes. It is accepted where any of those is expected.
    pub bases: Vec<String>,
    pub text: String,
    /// The student's frames, outermost first.
    pub frames: Vec<Location>,
    /// The traceback's last lines, with any "Did you mean". Empty for a case's error in a job of several cases.
    pub summary: String,
    /// Whether it comes from a `raise` in the program itself. False for hidden cases.
    pub is_deliberate: bool,
    /// What the student's innermost frame was doing. Only set in a job of one case that is not hidden.
    pub operation: Option<Operation>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    /// `subscript`, `operator`, `attribute`, `call`, `method` or `loop`.
    pub kind: String,
    /// In the order in which they are written. A call's first is the function, and a method's
    /// second is its owner.
    pub operands: Vec<Operand>,
}

/// An operand of a failed operation. Only `code` is known if finding the value would mean running code again.
#[derive(Clone, Debug, PartialEq)]
pub struct Operand {
    pub code: String,
    /// The name of its type.
    pub class: Option<String>,
    /// As Python would write it, cut short.
    pub value: Option<String>,
    pub length: Option<u32>,
    /// The first keys of a dictionary.
    pub keys: Option<String>,
}

pub(crate) enum Message {
    /// The guest is about to describe an exception. The student is not charged for that work.
    Failing,
    /// The source does not compile.
    CompileError(Exception),
    /// The top level stopped early.
    TopLevelError(Exception),
    /// The function is not defined. It holds those that are.
    Missing(Vec<Location>),
    /// The source is loaded, and a case begins. It holds the line of the function's `def`, or 0.
    Loaded(u32),
    /// A script's statement begins. It holds its text.
    Statement(String),
    /// The current statement, or else the case, ended in an exception.
    Raised(Exception),
    /// One of the script's `procedures` returned a value, which the script ignores.
    Unasked,
    /// The next file is opened by the script's own lines.
    ScriptOpens,
    /// The program gave this text to `exit`.
    Exit(String),
    /// Work that is not the student's, such as loading a module, starts or has ended.
    Importing,
    Imported,
    Prompt(String),
    Frames(Output),
    Step(Step),
    /// A line runs for the first time.
    Reached(u32),
    /// The lines that have run since the last such message.
    Busy(Vec<u32>),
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
            ("statement", [source]) => Self::Statement(text(source)?),
            ("unasked", []) => Self::Unasked,
            ("script_opens", []) => Self::ScriptOpens,
            ("exit_message", [message]) => Self::Exit(text(message)?),
            ("importing", []) => Self::Importing,
            ("imported", []) => Self::Imported,
            ("raised", [error]) => Self::Raised(exception(error)?),
            ("prompt", [prompt]) => Self::Prompt(text(prompt)?),
            ("frames", [frames, colors]) => Self::Frames(Output::Frames {
                frames: each(frames, |rows| each(rows, text))?,
                colors: palette(colors)?,
            }),
            ("reached", [line]) => Self::Reached(line.as_u32()?),
            ("busy", [lines]) => Self::Busy(each(lines, Value::as_u32)?),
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
    Mark::decode(bytes);
    let value = marshal::decode(bytes)?;
    let mut again = Vec::new();
    marshal::encode(&value, &mut again);
    let again = marshal::decode(&again).expect("what was written can be read");
    assert!(!value.is_plain() || again.to_string() == value.to_string());
    Some(value)
}

/// The student's lines in a stack as `faulthandler` writes it, innermost frame first.
pub(crate) fn stack_lines(stack: &[u8]) -> Box<[u32]> {
    let line = |frame: &str| {
        let (line, _) = frame.strip_prefix("  File \"main.py\", line ")?.split_once(' ')?;
        line.parse().ok().filter(|&line| line > 0)
    };
    String::from_utf8_lossy(stack).lines().filter_map(line).collect()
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
    let [kind, bases, message, frames, summary, is_deliberate, doing] = value.items()? else {
        return None;
    };
    Some(Exception {
        kind: short_text(kind, 100)?,
        bases: each(bases, |name| short_text(name, 100))?,
        text: short_text(message, 500)?,
        frames: each(frames, location)?,
        summary: short_text(summary, 2000)?,
        is_deliberate: *is_deliberate == Value::Bool(true),
        operation: operation(doing),
    })
}

fn operation(value: &Value) -> Option<Operation> {
    let operand = |value: &Value| {
        let [code, class, value, length, keys] = value.items()? else { return None };
        Some(Operand {
            code: short_text(code, 1000)?,
            class: short_text(class, 100),
            value: short_text(value, 1000),
            length: length.as_u32(),
            keys: short_text(keys, 400),
        })
    };
    let [kind, operands] = value.items()? else { return None };
    let operands = each(operands, operand).filter(|all| (1..=8).contains(&all.len()))?;
    Some(Operation { kind: short_text(kind, 20)?, operands })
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
