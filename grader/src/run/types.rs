//! What goes into and comes out of an ungraded run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Explanation, Language, Verdict};

/// A program to run. A run keeps no state: to answer `input()`, send the same source and seed
/// again with one more line in `inputs`.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct RunRequest {
    pub source: String,
    #[serde(default)]
    pub language: Language,
    /// The lines typed so far.
    #[serde(default)]
    pub inputs: Vec<String>,
    /// Seeds `random`. Pick a new one for each press of Run.
    #[serde(default)]
    #[schema(format = Int64, maximum = 4294967295u32)]
    pub seed: u32,
    /// Record each step, for the stepper.
    #[serde(default)]
    pub trace: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Run {
    pub output: Vec<Output>,
    /// True when output past the display limit was left out.
    pub output_cut: bool,
    pub end: RunEnd,
    pub trace: Option<Trace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Output {
    /// What was printed, prompts included.
    Text { text: String },
    /// A line that was typed, without its line break.
    Typed { text: String },
    /// A call of `pixels.show_frames`. Colours are lower-case letters alone.
    Frames { frames: Vec<Vec<String>>, colors: BTreeMap<String, String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunEnd {
    Finished,
    /// The program wants another line. Its prompt is also the end of the output.
    NeedsInput {
        prompt: String,
    },
    Failed {
        verdict: Verdict,
        #[serde(flatten)]
        explanation: Explanation,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// True when the run was stopped at the step limit.
    pub cut: bool,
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
