//! The errors of the `school` module: refusals and failures.

use std::time::Duration;

use pegboard_grader::Fault;
use pegboard_roster::Refusal;

use crate::jobs::Busy;
use crate::store;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// `Display` gives the sentence that the user reads.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("You are not signed in. Sign in, then try again.")]
    SignedOut,
    #[error("{0}")]
    WrongSecret(&'static str),
    #[error("{0}")]
    Forbidden(String),
    /// Also the answer for somebody else's data, so that it does not show that the data exists.
    #[error("There is nothing here, or it is not yours to see.")]
    NotFound,
    #[error("There is no exercise of that name, or it is not set for you.")]
    NoSuchExercise,
    #[error("You are sitting an exam in {0}. Everything else is closed until you hand it in.")]
    InExam(String),
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{message}")]
    TooMany { message: String, retry_after: Duration },
    /// A provider or a platform has not answered as it should.
    #[error("{0}")]
    Outside(String),
    #[error("Pegboard cannot use its database just now. Try again in a moment.")]
    Unavailable(#[source] anyhow::Error),
    #[error("Pegboard's database is damaged. Whoever runs the server has to restore a backup.")]
    Damaged,
    #[error("Something went wrong in Pegboard. It is not your fault.")]
    Internal(#[source] anyhow::Error),
}

impl Error {
    pub(super) fn invalid(sentence: &str) -> Self {
        Self::Invalid(sentence.into())
    }

    pub(super) fn forbidden(sentence: &str) -> Self {
        Self::Forbidden(sentence.into())
    }

    pub(super) fn conflict(sentence: &str) -> Self {
        Self::Conflict(sentence.into())
    }

    /// The underlying cause, for the operator's log.
    pub(crate) fn into_cause(self) -> anyhow::Error {
        match self {
            Self::Unavailable(cause) | Self::Internal(cause) => cause,
            Self::Damaged => store::Error::Damaged.into(),
            refusal => refusal.into(),
        }
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::NotFound => Self::NotFound,
            store::Error::Unavailable(cause) => Self::Unavailable(cause),
            store::Error::Damaged => Self::Damaged,
            store::Error::Internal(cause) => Self::Internal(cause),
        }
    }
}

impl From<Busy> for Error {
    fn from(Busy { message, retry_after }: Busy) -> Self {
        Self::TooMany { message: message.into(), retry_after }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooLarge | Refusal::UnpacksTooLarge => Self::TooLarge(refusal.to_string()),
            _ => Self::Invalid(refusal.to_string()),
        }
    }
}

macro_rules! internal {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::Internal(cause.into())
            }
        }
    )+};
}

internal!(anyhow::Error, serde_json::Error, tokio::task::JoinError);

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Malformed(sentence) => Self::Invalid(sentence),
            fault => Self::Internal(fault.into()),
        }
    }
}
