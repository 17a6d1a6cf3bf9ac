//! What became of a job, as the host saw it.

use super::protocol::{Exception, Place};
use super::transcript::Transcript;
use crate::Step;
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct Outcome {
    /// The source's code, if this job compiled it. It was sent before any of it had run.
    pub(crate) compiled: Vec<u8>,
    pub(crate) load: Load,
    /// The exception that ended the top level early, if one did.
    pub(crate) interrupted: Option<Exception>,
    pub(crate) load_fuel: u64,
    /// One for each case, up to the one at which the job was stopped.
    pub(crate) calls: Vec<Call>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Load {
    /// With the line of the function's `def`, where it has one.
    Ready(Option<u32>),
    Unreadable(Exception),
    /// With the functions that were defined instead.
    Missing(Vec<Place>),
    Stopped(Stop),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) end: End,
    pub(crate) transcript: Transcript,
    pub(crate) fuel: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    /// A function's result. For a program, the text that it said.
    Returned(Value),
    Raised(Exception),
    Stopped(Stop),
}

/// The host ended the job.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stop {
    pub(crate) reason: Reason,
    /// The student's line that was running.
    pub(crate) line: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{self:?}")]
pub(crate) enum Reason {
    Fuel,
    /// No call was too slow by itself, but together they were.
    TotalFuel,
    Memory,
    Stack,
    Output,
    Steps,
    /// A console job wants a line. It holds the prompt.
    Input(String),
    /// The guest asked the system for something that the sandbox does not have.
    Unavailable,
    /// Python aborted, or the guest broke the protocol.
    Crash,
}
