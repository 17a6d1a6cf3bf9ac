//! Pegboard's grader: an exercise and a submission go in, and a report comes out.
//!
//! A wrong answer is `Ok(report)`. `Err` means that Pegboard could not do the job.
//! [`Grader::grade`] is the place to start reading.

mod answer;
pub mod blocks;
mod builtin;
mod check;
mod code;
mod curve;
mod derive;
mod examples;
mod exercise;
mod fault;
mod feedback;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod gaps;
mod grader;
mod grading;
mod hanoi;
mod locate;
mod presentation;
mod question;
mod report;
mod run;
mod sentence;
mod sql;
mod submission;
#[cfg(test)]
mod testing;

pub use check::{Expected, Finding, Review};
pub use code::{Likeness, is_builtin};
pub use derive::Derived;
pub use exercise::{
    Choice, Criterion, Drawn, Exercise, Folder, Kind, MAX_POINTS, Sample, Values, data_folder,
    is_litter, line_at, manifest_schema,
};
pub use fault::{Fault, Problem};
pub use gaps::Gap;
pub use grader::Grader;
pub use hanoi::{Replay, replay};
pub use locate::{Location, Locator};
pub use pegboard_sandbox::{
    ChangedFile, Files, MAX_SOURCE_BYTES, Mark, MarkKind, Output, Step, Variable,
};
pub use presentation::Presentation;
pub use report::*;
pub use run::{Run, RunEnd, RunRequest, Trace};
pub use submission::Language;
