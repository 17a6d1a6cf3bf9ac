//! Runs Python in CPython inside wasmtime: a [`Job`] goes in, and an [`Outcome`] comes out.
//!
//! This crate is internal to Pegboard. Its interface may change in any release, so depend on
//! `pegboard-grader` instead.

mod engine;
mod error;
mod host;
mod instance;
mod limits;
mod meter;
mod outcome;
mod output;
mod protocol;
mod system;
mod terminal;
mod transcript;
mod value;

pub use engine::Sandbox;
pub use error::{Error, Timeout};
pub use limits::{Budget, FUEL_PER_NANOSECOND, LOAD_FUEL, MAX_SOURCE_BYTES};
pub use outcome::{Call, End, Load, Outcome, Reason, Stop};
pub use output::{Output, Step, Variable};
pub use protocol::{Exception, Job, Location, Mode, fuzz_decoders};
pub use transcript::Transcript;
pub use value::{Case, Value};
