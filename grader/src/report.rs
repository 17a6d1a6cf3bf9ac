//! What grading a submission produces. [`Report`] is all that a student may see.

use pegboard_sandbox::Output;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a submission fared. A fault of Pegboard's own is never a verdict.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    WrongAnswer,
    SyntaxError,
    RuntimeError,
    TooSlow,
    OutOfMemory,
    TooMuchOutput,
}

impl Verdict {
    /// The name used in JSON and in the database.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong_answer",
            Self::SyntaxError => "syntax_error",
            Self::RuntimeError => "runtime_error",
            Self::TooSlow => "too_slow",
            Self::OutOfMemory => "out_of_memory",
            Self::TooMuchOutput => "too_much_output",
        }
    }
}

/// The student's report, and beside it what only a teacher may see.
#[derive(Clone, Debug, PartialEq)]
pub struct Grading {
    pub report: Report,
    /// The first few failing cases of each hidden group.
    pub hidden_failures: Vec<HiddenFailure>,
    /// A key shared by programs that fail the probes in the same way. `None` if the program passed or could not run.
    pub behaviour: Option<String>,
    /// The key under which earlier releases stored a teacher's hint, where it is not `behaviour`.
    /// For a game, they hashed the words of the rejection.
    pub former_behaviour: Option<String>,
}

/// The student's view of a graded submission. It has no field for a hidden case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Report {
    pub verdict: Verdict,
    /// What the tests or the question give, from 0 to 1. A rubric's points are no part of it.
    pub score: f64,
    #[serde(flatten)]
    pub explanation: Explanation,
    /// Remarks that do not change the verdict.
    pub notes: Vec<String>,
    pub mistake: Option<NamedMistake>,
    pub counterexample: Option<Counterexample>,
    pub groups: Vec<GroupResult>,
    /// The cases of the visible groups, one by one.
    pub examples: Vec<CaseResult>,
    /// The first cell of a trace table that is wrong or missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrong_cell: Option<TraceCell>,
    /// True if the tries were used up before this answer. Its score is then 0, whatever its verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    /// True if nothing was tested, and the answer waits for a teacher. Its score is then 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untested: bool,
    /// True if the question takes this answer for wrong, and a teacher has accepted it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accepted: bool,
}

impl Report {
    pub(crate) fn new(verdict: Verdict, score: f64, explanation: Explanation) -> Self {
        let (notes, mistake, counterexample, groups, examples, wrong_cell) = Default::default();
        let (practice, untested, accepted) = (false, false, false);
        Self {
            verdict,
            score,
            explanation,
            notes,
            mistake,
            counterexample,
            groups,
            examples,
            wrong_cell,
            practice,
            untested,
            accepted,
        }
    }
}

/// How a program does on the visible examples. It has no field for a score, a hint or a hidden case.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Examples {
    /// `passed` if every example is right.
    pub verdict: Verdict,
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The first example that goes wrong.
    pub failure: Option<Counterexample>,
    pub cases: Vec<CaseResult>,
}

impl Grading {
    /// For an answer that is not Python. Those that go wrong alike have the same `key`.
    pub(crate) fn of_wrong(report: Report, hidden_failures: Vec<HiddenFailure>, key: &str) -> Self {
        let behaviour = Some(blake3::hash(key.as_bytes()).to_hex()[..32].to_owned());
        Self { hidden_failures, behaviour, ..report.into() }
    }
}

impl From<Report> for Grading {
    fn from(report: Report) -> Self {
        Self { report, hidden_failures: Vec::new(), behaviour: None, former_behaviour: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TraceCell {
    pub name: String,
    /// Its index in the list that was sent for that name. It may be just past the end.
    pub row: usize,
}

/// The result of a query, or a table of a database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Table {
    /// Null for a result.
    pub name: Option<String>,
    pub columns: Vec<String>,
    /// A cell is null for SQL's NULL. A long table is cut short.
    pub rows: Vec<Vec<Option<String>>>,
    /// How many rows were cut.
    pub more: usize,
    /// The indexes of the rows that differ from the other table's.
    pub marked: Vec<usize>,
}

/// What happened, in plain words, and where.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Explanation {
    pub message: String,
    /// The line to blame, counted from 1. Always null for blocks.
    pub line: Option<u32>,
    /// The id of the block to blame.
    pub block: Option<String>,
    /// Python's own message, with the student's frames alone.
    pub traceback: Option<String>,
    pub repair: Option<Repair>,
    /// True if a loop did not finish, and speed is not the trouble.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub endless: bool,
}

impl Explanation {
    /// A message that points at no line or block.
    pub(crate) fn plain(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

/// The submission with its pasted characters replaced by the ones Python wants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Repair {
    /// The text of the button.
    pub label: String,
    pub source: String,
}

/// A typical mistake that the submission behaves like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NamedMistake {
    pub name: String,
    /// A few words for the teacher, such as "Counts from zero".
    pub title: String,
    pub hint: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GroupResult {
    pub name: String,
    pub hidden: bool,
    pub passed: u32,
    pub total: u32,
    /// The group's share of the score, from 0 to 1.
    pub weight: f64,
    /// True if each of its cases earns a part of that share.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

impl GroupResult {
    /// How much of its weight it has earned, from 0 to 1.
    pub fn earned(&self) -> f64 {
        match self.passed == self.total {
            true => 1.0,
            false if self.partial => f64::from(self.passed) / f64::from(self.total),
            false => 0.0,
        }
    }
}

/// One case, in the open. Values are Python literals, and what was printed is its lines. Where the
/// answers are long and differ, both are cut to the part around the first difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CaseResult {
    /// The case as a student would write it: `peg_of(3, 1, 1)`, a program's inputs, or a script
    /// up to its first statement that differs.
    pub call: String,
    pub args: Vec<String>,
    /// The folder whose files the case had in place of the usual ones, if it had others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
    pub expected: String,
    /// Text for display. It may be cut, or describe an error.
    pub got: String,
    pub passed: bool,
    /// What the code printed meanwhile, cut to the display limit. For a script that failed it is
    /// the transcript, as at Python's prompt, and for a game the conversation.
    pub output: String,
}

/// The smallest call found to fail, run again on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Counterexample {
    #[serde(flatten)]
    pub case: CaseResult,
    pub picture: Option<Picture>,
    pub row: Option<AnswerRow>,
}

/// A drawing of a case. The page picks the drawing code by `kind`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    pub caption: String,
    #[serde(flatten)]
    pub figure: Figure,
}

/// What a picture shows. `lines` are the index in `expected` and in `got` of the first line that
/// differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Figure {
    Tower {
        /// The peg of each disk, smallest first, as in `BAA`.
        pegs: String,
        /// The disk to mark.
        disk: Option<u32>,
        #[serde(rename = "move")]
        arrow: Option<TowerMove>,
    },
    Lines {
        lines: [usize; 2],
        /// The file that holds them. Without it, they were printed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<String>,
    },
    /// `lines` is null unless the statement that differs printed something wrong.
    Script { lines: Option<[usize; 2]> },
    /// The end of a game.
    Conversation { turns: Vec<Output> },
    /// The right drawing, and the student's over it, as SVG.
    Drawing { right: String, overlay: String },
    /// The right result of some SQL, and the student's.
    Tables { right: Box<Table>, yours: Box<Table> },
}

/// A move from one peg to another. The pegs are `A`, `B` and `C`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TowerMove {
    pub from: char,
    pub to: char,
}

/// The student's answers beside the true ones, across a run of small cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AnswerRow {
    pub caption: String,
    /// What changes from cell to cell, such as `m`.
    pub heading: String,
    pub cells: Vec<AnswerCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AnswerCell {
    pub label: String,
    pub expected: String,
    pub got: String,
    pub passed: bool,
}

/// A hidden case that failed. For teachers only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HiddenFailure {
    pub group: String,
    pub call: String,
    pub expected: String,
    pub got: String,
}

/// The work that a submission does as its input grows, beside a good solution's.
#[derive(Debug, Serialize, ToSchema)]
pub struct Curve {
    /// What the sizes count, such as "disks".
    pub unit: String,
    pub points: Vec<CurvePoint>,
    pub growth: Growth,
    /// The curve in words. For a doubling, it says how long the largest size would take.
    pub message: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CurvePoint {
    pub size: u32,
    /// The submission's fuel. Null from the size at which it was stopped or failed.
    pub fuel: Option<u64>,
    /// A good solution's fuel.
    pub good: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Growth {
    /// It reached the largest size.
    Gentle,
    /// Each step multiplies the work.
    Doubling,
    /// It stopped early, in an error or an endless loop, with no pattern to project.
    Stopped,
}

/// A visible case with its right answer, as it is shown before the first attempt.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Example {
    /// A function's call, and what it returns.
    Call { call: String, answer: String },
    /// What is printed and typed as a program runs, or as a script is tried at Python's prompt.
    Run {
        output: Vec<Output>,
        /// The name and the text of each file that the program has to write.
        written: Vec<(String, String)>,
    },
    /// The picture for a call or for some typed lines, as SVG. `given` is empty if there are none.
    Drawing { given: String, svg: String },
    /// The right result of some SQL, on the tables as they are given.
    Rows { table: Table },
}
