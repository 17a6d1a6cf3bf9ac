//! What goes into and comes out of an ungraded run.

use pegboard_sandbox::{ChangedFile, Files, Mark, Output, Step};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::report::{CaseResult, Explanation, Table, Verdict};
use crate::submission::Language;

/// A program to run. A run keeps no state: to answer `input()`, send the same source, seed and
/// clock again with one more line in `inputs`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct RunRequest {
    pub source: String,
    #[serde(default)]
    pub language: Language,
    /// The lines typed so far.
    #[serde(default)]
    pub inputs: Vec<String>,
    /// Whether no more lines will be typed, as after Ctrl+D. The program then reads the end of its
    /// input, and the run does not wait.
    #[serde(default)]
    pub input_ended: bool,
    /// What the program's clock shows as it starts, in seconds since 1970. Without it, the clock
    /// starts at the present minute.
    #[serde(default)]
    #[schema(format = Int64, maximum = 4294967295u32)]
    pub clock: Option<u32>,
    /// Seeds `random`. Pick a new one for each press of Run.
    #[serde(default)]
    #[schema(format = Int64, maximum = 4294967295u32)]
    pub seed: u32,
    /// Record each step, for the stepper.
    #[serde(default)]
    pub trace: bool,
}

/// What a run showed, how it ended, and what it left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Run {
    pub output: Vec<Output>,
    /// True when output past the display limit was left out.
    pub output_cut: bool,
    pub end: RunEnd,
    pub trace: Option<Trace>,
    /// What turtles did, in order.
    pub drawing: Vec<Mark>,
    /// As they were at the end, or at the last question.
    pub files: Vec<ChangedFile>,
    /// All that the program's folder then held. `None` if the program did not start.
    #[serde(skip)]
    pub folder: Option<Files>,
    /// The test that was stepped through, with its answer and the right one. Null for any other run.
    pub test: Option<CaseResult>,
    /// For SQL, the result of its last query, and each table that it changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RunEnd {
    #[default]
    Finished,
    /// The program wants another line. Its prompt is also the end of the output.
    NeedsInput { prompt: String },
    Failed {
        verdict: Verdict,
        #[serde(flatten)]
        explanation: Explanation,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// True when the run was stopped at the step limit.
    pub cut: bool,
}
