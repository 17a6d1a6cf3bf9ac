//! An edit that might mend a program, with what the student would be told.

use super::cost::Cost;
use crate::code::Edit;

/// How often an edit of its kind is what a beginner's program needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Likely = 1,
    Possible,
    Remote,
    /// Edits of several lines at once. They tell the student least, so they are tried last.
    Whole,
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
    MissingInLoop,
    Unwritten,
    Part,
}

pub(crate) struct Candidate {
    /// The edit to the Python source. For blocks, that is the generated Python.
    pub(crate) edit: Edit,
    pub(super) topic: Topic,
    pub(super) line: u32,
    /// A starting cost, to which `Ranking::sort` adds.
    pub(super) cost: Cost,
    /// For blocks, the one to mark and the workspace after the edit.
    pub(super) blocks: Option<(String, String)>,
}

impl Candidate {
    pub(super) fn new(edit: Edit, topic: Topic, line: u32) -> Self {
        Self { edit, topic, line, cost: 0, blocks: None }
    }
}
