//! An edit that might mend a program, with what the student would be told.

use crate::code::Edit;

/// How often an edit of its kind is what a beginner's program needs. It is also the edit's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Likely = 1,
    Possible,
    Remote,
}

/// The kind of thing to think about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Topic {
    Comparison,
    Condition,
    Arithmetic,
    Constant,
    Variable,
    UnknownName,
    Type,
    Index,
    Call,
    Turns,
    Result,
    Value,
    Dropped,
    Printed,
    ReturnPlace,
    Place,
    Needless,
    Branching,
    MissingCase,
    MissingResult,
    MissingBefore,
    MissingAfter,
    Heading,
}

pub(crate) struct Candidate {
    /// Of the Python, also for blocks.
    pub(crate) edit: Edit,
    pub(super) topic: Topic,
    pub(super) line: u32,
    /// For blocks, the one to mark and the workspace after the edit.
    pub(super) blocks: Option<(String, String)>,
}
