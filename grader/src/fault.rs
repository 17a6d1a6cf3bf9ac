//! Why Pegboard could not do a job.

use std::fmt;

use pegboard_sandbox::{MAX_SOURCE_BYTES, Timeout};

/// A failure of Pegboard or of the exercise, or an answer that cannot be read. It never becomes the student's verdict.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the source is longer than {} KiB", MAX_SOURCE_BYTES / 1024)]
    SourceTooLong,
    /// What was sent is no answer to this exercise. The text tells the student why.
    #[error("{0}")]
    Malformed(String),
    #[error("the exercise is broken: {0}")]
    Exercise(Problem),
    #[error("the sandbox ran out of wall-clock time before it ran out of fuel")]
    WallTime,
    #[error("the sandbox failed: {0}")]
    Sandbox(String),
}

impl From<pegboard_sandbox::Error> for Fault {
    fn from(error: pegboard_sandbox::Error) -> Self {
        if error.is::<Timeout>() {
            return Self::WallTime;
        }
        error.downcast().unwrap_or_else(|error| Self::Sandbox(format!("{error:#}")))
    }
}

/// Something that an author has to fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

impl Problem {
    pub fn new(folder: &str, file: &str, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { file: format!("{folder}/{file}"), line, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}
