//! Runs Python in CPython inside wasmtime: a [`Job`] goes in, and an [`Outcome`] comes out.
//!
//! This crate is internal to Pegboard. Its interface may change in any release, so depend on
//! `pegboard-grader` instead.

mod case;
mod deadline;
mod engine;
mod error;
mod files;
mod host;
mod instance;
mod job;
mod limits;
mod mark;
mod meter;
mod outcome;
mod output;
mod protocol;
mod stale_pages;
mod system;
mod terminal;
mod transcript;
mod value;

pub use engine::{Move, Sandbox};
pub use error::{Error, Timeout};
pub use files::Files;
#[doc(hidden)]
pub use files::fuzzing::calls as fuzz_files;
pub use job::{Entry, Job, Mode, Script, Trials};
pub use limits::{Budget, FUEL_PER_NANOSECOND, LOAD_FUEL, MAX_SOURCE_BYTES, SharedBudget};
pub use mark::{Mark, MarkKind};
pub use outcome::{Call, End, Load, Outcome, Question, Reason, ScriptRun, Statement, Stop, Watch};
pub use output::{ChangedFile, Output, Step, Variable};
pub use protocol::{Exception, Location, Operand, Operation, fuzz_decoders};
pub use transcript::Transcript;
pub use value::{Case, Object, Value};
