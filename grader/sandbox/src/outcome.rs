//! What became of a job, as the host saw it.

use crate::files::Files;
use crate::mark::Mark;
use crate::output::{ChangedFile, Step};
use crate::protocol::{Exception, Location};
use crate::transcript::Transcript;
use crate::value::Value;

#[derive(Debug, Default)]
pub struct Outcome {
    /// The compiled source, if this job compiled it. It was sent before any of it had run.
    pub compiled: Vec<u8>,
    pub load: Load,
    /// The exception that ended the top level early, if one did.
    pub top_level_error: Option<Exception>,
    pub load_fuel: u64,
    /// Whether the top level changed a file or moved a turtle. Only set for a function or a script.
    pub top_level_left_traces: bool,
    /// Whether the guest asked for the date or the time of day.
    pub has_read_date: bool,
    /// One for each case, up to the one at which the job was stopped.
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    pub watch: Watch,
    /// The files that the last case of a function or a program changed. Empty for hidden cases.
    pub files: Vec<ChangedFile>,
    /// All that a program left in its folder, if it ran at the console.
    pub folder: Option<Files>,
}

/// The lines that ran in a job with [`Mode::Watched`](crate::Mode::Watched).
#[derive(Debug, Default)]
pub struct Watch {
    pub reached: Vec<u32>,
    /// The lines of the outermost frame that were still running near the end.
    pub busy: Vec<u32>,
    pub(crate) reports: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    /// The source loaded. Holds the line of the function's `def`, if it has one.
    Ready(Option<u32>),
    CompileError(Exception),
    /// The function to test is not defined. Holds the functions that are.
    Missing(Vec<Location>),
    Stopped(Stop),
}

/// A placeholder, which `Host::take_outcome` replaces.
impl Default for Load {
    fn default() -> Self {
        Self::Stopped(Stop::new(Reason::Crash))
    }
}

#[derive(Debug, Default)]
pub struct Call {
    pub end: End,
    pub transcript: Transcript,
    pub fuel: u64,
    /// For a script, the statements that finished.
    pub statements: Vec<Statement>,
    /// Each time that a program asked for a line.
    pub questions: Vec<Question>,
    pub marks: Vec<Mark>,
    /// The message that a program passed to `exit`. It does not count as output.
    pub exit_message: String,
    /// The text of each of the job's `written` files as the case ended, if it was there.
    pub written: Vec<Option<String>>,
    pub script: Option<Box<ScriptRun>>,
}

/// What a run recorded about a script. The source has already run by then, so trust this only for an author's source.
#[derive(Debug, Default)]
pub struct ScriptRun {
    /// The script's bytecode. Empty if the job already had it.
    pub compiled: Vec<u8>,
    /// For each file that the script itself opened to read, whether it ended in a line break.
    pub last_newlines: Vec<bool>,
    /// A file that the script wrote after the top level had read it, and that the program never read again.
    pub written_too_late: Option<String>,
}

impl Call {
    /// A case that did nothing but end.
    pub fn ended(end: End) -> Self {
        Self { end, ..Self::default() }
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
    /// Whether one of the script's `procedures` returned a value. That value is left out of `end`.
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
    /// Boxed to keep `End` small: a job moves hundreds of them, and few are exceptions.
    Raised(Box<Exception>),
    Stopped(Stop),
}

impl Default for End {
    fn default() -> Self {
        Self::Returned(Value::None)
    }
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
    /// Like `TotalFuel`, but most of the fuel went on printing.
    TotalOutput,
    Memory,
    Stack,
    Output,
    Drawing,
    /// A drawing was too much work to paint. Only the grader sets this, never the sandbox.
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
