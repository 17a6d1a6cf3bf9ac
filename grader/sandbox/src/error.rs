//! Failures of the sandbox itself. What the guest's code does wrong is part of an outcome.

pub use wasmtime::{Error, Result};

/// What an [`Error`] holds when a job has passed its deadline.
#[derive(Debug, thiserror::Error)]
#[error("the job ran out of wall-clock time")]
pub struct Timeout;
