//! What became of a job, as the host saw it.

use crate::files::Files;
use crate::mark::Mark;
use crate::output::{ChangedFile, Step};
use crate::protocol::{Exception, Location};
use crate::transcript::Transcript;
use crate::value::Value;

#[derive(Debug)]
pub struct Outcome {
    /// The compiled source, if this job compiled it. It was sent before any of it had run.
    pub compiled: Vec<u8>,
    pub load: Load,
    /// The exception that ended the top level early, if one did.
    pub top_level_error: Option<Exception>,
    pub load_fuel: u64,
    /// Whether the top level left a change in the files or a turtle, for a function or a script.
    pub top_level_left_traces: bool,
    /// Whether the guest asked for the date or the time of day.
    pub has_read_date: bool,
    /// One for each case, up to the one at which the job was stopped.
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    pub watch: Watch,
    /// What the last case of a function or a program left different. Empty for hidden cases.
    pub files: Vec<ChangedFile>,
    /// All that a program left in its folder, if it ran at the console.
    pub folder: Option<Files>,
}

/// The lines of a watched job.
#[derive(Debug, Default)]
pub struct Watch {
    pub reached: Vec<u32>,
    /// Those of the outermost frame that still ran near the end.
    pub busy: Vec<u32>,
    pub(crate) reports: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    /// With the line of the function's `def`, where it has one.
    Ready(Option<u32>),
    CompileError(Exception),
    /// With the functions that were defined instead.
    Missing(Vec<Location>),
    Stopped(Stop),
}

#[derive(Debug)]
pub struct Call {
    pub end: End,
    pub transcript: Transcript,
    pub fuel: u64,
    /// Those of a script that came to an end.
    pub statements: Vec<Statement>,
    /// Each time that a program asked for a line.
    pub questions: Vec<Question>,
    pub marks: Vec<Mark>,
    /// The line that a program showed by giving it to `exit`. It is no part of its output.
    pub exit_message: String,
    /// The text of each of the job's `written` files as the case ended, if it was there.
    pub written: Vec<Option<String>>,
    pub script: Option<Box<ScriptRun>>,
}

/// What the run of a script showed about the script itself. The source had run by then, so this
/// can be trusted only where the source is an author's.
#[derive(Debug, Default)]
pub struct ScriptRun {
    /// Empty if it came compiled.
    pub compiled: Vec<u8>,
    /// For each file that its own lines opened to read, whether that ended in a line break.
    pub last_newlines: Vec<bool>,
    /// A file that its own lines wrote after the top level had read it, and that nothing read again.
    pub written_too_late: Option<String>,
}

impl Call {
    /// A case that did nothing but end.
    pub fn ended(end: End) -> Self {
        let (transcript, statements, questions, marks, exit_message, written) = Default::default();
        Self {
            end,
            transcript,
            fuel: 0,
            statements,
            questions,
            marks,
            exit_message,
            written,
            script: None,
        }
    }

    /// A case that was stopped before it did anything.
    pub fn stopped(reason: Reason) -> Self {
        Self::ended(End::Stopped(Stop::new(reason)))
    }
}

#[derive(Debug)]
pub struct Statement {
    pub source: String,
    pub printed: String,
    pub end: End,
    /// Whether one of the script's `procedures` returned a value, which is no part of `end`.
    pub gave_unasked: bool,
}

#[derive(Debug)]
pub struct Question {
    /// How many bytes the program had printed before it.
    pub after: usize,
    pub prompt: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// A function's result. For a program, the text that it printed.
    Returned(Value),
    /// Boxed, since a job moves hundreds of ends about and few of them are exceptions.
    Raised(Box<Exception>),
    Stopped(Stop),
}

/// The host ended the job.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub reason: Reason,
    /// The student's lines that were running, innermost first. Empty for hidden cases.
    pub lines: Box<[u32]>,
    /// The lines that kept running, if the grader has watched the job to find out.
    pub busy: Box<[u32]>,
}

impl Stop {
    pub fn new(reason: Reason) -> Self {
        Self { reason, lines: Box::default(), busy: Box::default() }
    }

    pub fn line(&self) -> Option<u32> {
        self.lines.first().copied()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{self:?}")]
pub enum Reason {
    Fuel,
    /// No call was too slow by itself, but together they were.
    TotalFuel,
    /// The same, and what took so long was printing.
    TotalOutput,
    Memory,
    Stack,
    Output,
    Drawing,
    /// The grader, and never the sandbox, found a drawing too much work to paint.
    Painting,
    Steps,
    /// An earlier case of its group was stopped.
    Skipped,
    /// A console job wants a line, or a player has none to give. It holds the prompt.
    Input(String),
    /// The guest asked the system for something that the sandbox does not have.
    Unavailable,
    /// The program ended itself with `os._exit`. No outcome holds this, since it is no failure.
    Exit,
    /// Python aborted, or the guest broke the protocol.
    Crash,
}
