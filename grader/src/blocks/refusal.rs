//! Every sentence with which a workspace is refused.

use pegboard_sandbox::MAX_SOURCE_BYTES;

use super::BlocksError;
use super::number::MAX_DIGITS;
use super::statements::MAX_LOOPS;
use super::workspace::{MAX_BLOCKS, MAX_DEPTH, MAX_PARTS};
use crate::sentence::cut;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(
        "This is not a block program that Pegboard can read. It should be Blockly's JSON workspace ({0})."
    )]
    Malformed(String),
    #[error("This block program is too big: the most is {} KiB. Could a repeat block do the same job?", MAX_SOURCE_BYTES / 1024)]
    TooManyBytes,
    #[error(
        "This program has more than {MAX_BLOCKS} blocks. Could a repeat block do the same job?"
    )]
    TooManyBlocks,
    #[error(
        "These blocks are more than {MAX_DEPTH} deep inside each other. Put part of the work in a variable first."
    )]
    TooDeep,
    #[error(
        "There are more than {MAX_LOOPS} loops inside each other here, which is too many for Python. Take some out."
    )]
    TooManyLoops,
    #[error("This block has more than {MAX_PARTS} parts. Split it into two blocks.")]
    TooManyParts,
    #[error(
        "Pegboard does not know the block “{0}”. Take it out, and use the blocks in the toolbox."
    )]
    UnknownBlock(String),
    #[error("This block does not fit where it is. Drag it out and put it in again.")]
    Misplaced,
    #[error("Pegboard cannot read a choice on this block. Swap it for a new one from the toolbox.")]
    BadField,
    #[error("The {0} block has an empty space. Drag a block into it.")]
    EmptySocket(&'static str),
    #[error(
        "“{0}” is not a number that Pegboard can read. Write it like 1500 or 1.5, with no commas."
    )]
    NotANumber(String),
    #[error("This number has more than {MAX_DIGITS} digits. Use a shorter one.")]
    NumberTooLong,
    #[error("This block only works inside a loop. Move it into a repeat block, or take it out.")]
    OutsideLoop,
    #[error("Nothing gives the variable “{0}” a value. Put a “set {0} to” block above this one.")]
    NeverSet(String),
}

impl Refusal {
    pub(super) fn at(self, block: Option<&str>) -> BlocksError {
        BlocksError { message: self.to_string(), block: block.map(str::to_owned) }
    }
}

/// The start of a student's text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    cut(text, LONGEST, "…")
}

/// What a child calls a block of this type.
pub(super) fn label(block_type: &str) -> &'static str {
    match block_type {
        "controls_if" | "controls_ifelse" => "“if”",
        "controls_repeat_ext" | "controls_whileUntil" => "“repeat”",
        "controls_for" => "“count with”",
        "variables_set" => "“set”",
        "math_change" => "“change”",
        "text_print" => "“say”",
        "text_prompt_ext" => "“ask”",
        "text_join" => "“join”",
        "logic_compare" => "comparing",
        "logic_operation" => "“and / or”",
        "logic_negate" => "“not”",
        other if other.starts_with("math_") => "maths",
        _ => "marked",
    }
}
