//! What a reference written in Rust provides. `hanoi` has the only ones.

use pegboard_sandbox::{Case, Value};
use rand::rngs::ChaCha8Rng;

use crate::report::Picture;

/// A generator whose output is the same on every platform, so a seed always draws the same cases.
pub(crate) type Random = ChaCha8Rng;
pub(crate) type Generator = fn(&mut Random) -> Vec<Case>;
/// Picks the cases for a report's row of answers, given each small case and whether the student passed it.
type RowPicker = fn(&[(&Case, bool)]) -> Option<RowPlan>;

/// Part of the version of every exercise. Raise it when a built-in reference or generator changes
/// what passes.
pub(crate) const REVISION: u32 = 1;

pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    /// The right answer, or `None` for an invalid case. The other functions are given only valid cases.
    pub(crate) answer: fn(&Case) -> Option<Value>,
    pub(crate) generators: &'static [(&'static str, Generator)],
    /// The case that stands for a size on the work curve.
    pub(crate) of_size: fn(u32) -> Case,
    /// Smaller cases to try, beyond those that shrinking one argument at a time finds.
    pub(crate) simpler: fn(&Case) -> Vec<Case>,
    /// Checks an answer, where comparing it with the expected one is not enough.
    pub(crate) checker: Option<fn(&Case, &Value) -> Option<Rejection>>,
    /// The right answer in words, to follow "…, but ".
    pub(crate) answer_in_words: fn(&Case, &Value) -> Option<String>,
    pub(crate) picture: fn(&Case) -> Option<Picture>,
    pub(crate) row: RowPicker,
}

impl Builtin {
    /// The defaults of a reference. It also stands in for one that is missing.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        answer: |_| None,
        generators: &[],
        of_size: |_| Case::new(),
        simpler: |_| Vec::new(),
        checker: None,
        answer_in_words: |_, _| None,
        picture: |_| None,
        row: |_| None,
    };

    pub(crate) fn generator(&self, name: &str) -> Option<Generator> {
        self.generators.iter().find(|(known, _)| *known == name).map(|&(_, draw)| draw)
    }
}

/// Why a checker rejected an answer.
#[derive(Debug)]
pub(crate) struct Rejection {
    pub(crate) message: String,
    pub(crate) picture: Option<Picture>,
    /// Why a game was rejected, as a key that stays the same when the message is reworded.
    pub(crate) cause: Option<String>,
}

impl Rejection {
    pub(crate) fn new(message: String) -> Self {
        Self { message, picture: None, cause: None }
    }
}

/// Which cases go into a report's row of answers.
pub(crate) struct RowPlan {
    pub(crate) caption: String,
    pub(crate) heading: String,
    /// The index of each case to show, and its label.
    pub(crate) cells: Vec<(usize, String)>,
}
