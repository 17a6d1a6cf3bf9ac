//! Turns Blockly's JSON workspace into Python that a child could learn from.
//!
//! `workspace` reads the JSON into a shallow tree; `statements`, `values` and `maths` write each
//! block; `program` holds what they have written and puts it together.

mod expression;
mod maths;
mod names;
mod number;
mod preamble;
mod program;
mod refusal;
mod statements;
#[cfg(test)]
pub(crate) mod tests;
mod values;
mod workspace;

use program::{Kinds, Program};
use workspace::Workspace;

/// A block program as Python.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    pub python: String,
    /// The id of the block behind each line. Imports and helper functions have none.
    pub blocks: Vec<Option<String>>,
}

/// Why a workspace is not a program yet, in a child's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BlocksError {
    pub message: String,
    /// The id of the block to highlight.
    pub block: Option<String>,
}

/// Translates the text of a Blockly workspace. The program asks with `input` and says with `print`.
pub fn to_python(json: &str) -> Result<Translation, BlocksError> {
    let workspace = Workspace::read(json)?;
    // How a line is written depends on what its variables can hold, which a later block can
    // widen. So write the program again until nothing widens. Kinds never narrow, so this ends.
    let mut kinds = Kinds::new();
    loop {
        let mut program = Program::new(&workspace, kinds.clone());
        for stack in &workspace.stacks {
            program.top_stack(stack)?;
        }
        if program.kinds == kinds {
            return program.finish();
        }
        kinds = program.kinds;
    }
}
