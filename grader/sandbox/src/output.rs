//! What a program shows as it runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Output {
    /// What was printed, prompts included.
    Text { text: String },
    /// A line that was typed, without its line break.
    Typed { text: String },
    /// A call of `pixels.show_frames`. Colours are lower-case letters alone.
    Frames { frames: Vec<Vec<String>>, colors: BTreeMap<String, String> },
}

/// The state just before a line runs, or as a function or the program ends.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Step {
    pub line: u32,
    /// For blocks, the id of the block that the line came from.
    pub block: Option<String>,
    /// The function that is running. Null at the top level.
    pub function: Option<String>,
    /// How many calls deep the run is. 0 at the top level.
    pub depth: u32,
    /// The value being returned, on the step that leaves a function.
    pub returned: Option<String>,
    /// The function's variables. Empty at the top level.
    pub locals: Vec<Variable>,
    pub globals: Vec<Variable>,
    /// How many characters (code points) of `text` and `typed` output came before this step.
    pub printed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

/// A file that a run wrote or deleted.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct ChangedFile {
    pub name: String,
    /// Null if it was deleted.
    pub text: Option<String>,
    /// True when only the start of the text is here.
    pub cut: bool,
}
