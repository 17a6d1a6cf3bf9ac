//! The sandbox's types and its protocol, with no Python behind them.

#[path = "../../grader/src/sandbox/limits.rs"]
pub(crate) mod limits;
#[path = "../../grader/src/sandbox/outcome.rs"]
mod outcome;
#[path = "../../grader/src/sandbox/protocol.rs"]
mod protocol;
#[path = "../../grader/src/sandbox/transcript.rs"]
mod transcript;

pub(crate) use self::outcome::*;
pub(crate) use self::protocol::{Audience, Exception, Job, Place};
use crate::Fault;
use crate::value::Case;

pub(crate) struct Sandbox;

impl Sandbox {
    pub(crate) fn run(&self, _: &Job) -> Result<Outcome, Fault> {
        Err(Fault::NoSandbox)
    }

    pub(crate) fn run_then_hidden(
        &self,
        _: &Job,
        _: &[Case],
    ) -> Result<(Outcome, Option<Outcome>), Fault> {
        Err(Fault::NoSandbox)
    }
}

pub(crate) fn decode_message(bytes: &[u8]) {
    protocol::Message::decode(bytes);
}
