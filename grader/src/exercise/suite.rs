//! Cases with their expected answers, which never enter a student's instance.

use std::ops::Range;
use std::sync::Arc;

use pegboard_sandbox::{Case, Script};

use crate::answer::Answer;
use crate::fault::Fault;

/// Each case's answer (or why the reference has none), and each script with what the reference's run recorded.
pub(crate) type Answered = (Vec<Result<Answer, Fault>>, Vec<Arc<Script>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct TestSuite {
    pub(crate) cases: Vec<Case>,
    pub(crate) expected: Vec<Answer>,
    /// For each case, the folder of its group's own files, if it has one.
    pub(super) folders: Vec<Option<Arc<str>>>,
    /// For each case, what the reference's run recorded about its script. Empty unless the cases are scripts.
    pub(crate) scripts: Vec<Arc<Script>>,
    /// Which cases belong to each group, if they were drawn for groups.
    pub(crate) groups: Vec<Range<usize>>,
}

impl TestSuite {
    /// Leaves out the cases that have no answer.
    pub(crate) fn of_answered(cases: Vec<Case>, (answers, scripts): Answered) -> Self {
        let mut suite = Self::default();
        for (at, (case, answer)) in cases.into_iter().zip(answers).enumerate() {
            let Ok(answer) = answer else { continue };
            suite.cases.push(case);
            suite.expected.push(answer);
            suite.folders.push(None);
            suite.scripts.extend(scripts.get(at).cloned());
        }
        suite
    }

    /// A suite of the cases at these indexes, without groups.
    pub(crate) fn select(&self, places: impl IntoIterator<Item = usize>) -> Self {
        let mut selected = Self::default();
        places.into_iter().for_each(|at| selected.push_from(self, at));
        selected
    }

    pub(crate) fn push_from(&mut self, other: &Self, at: usize) {
        self.folders.push(other.folders[at].clone());
        self.cases.push(other.cases[at].clone());
        self.expected.push(other.expected[at].clone());
        self.scripts.extend(other.scripts.get(at).cloned());
    }

    pub(crate) fn append(&mut self, other: &Self) {
        (0..other.cases.len()).for_each(|at| self.push_from(other, at));
    }

    /// Whether this suite already has case `at` of `other`, with the same files.
    pub(crate) fn includes(&self, other: &Self, at: usize) -> bool {
        let mut places = 0..self.cases.len();
        places.any(|own| self.cases[own] == other.cases[at] && self.folder(own) == other.folder(at))
    }

    /// The folder of a case's files, or `None` if it uses the exercise's `files/`.
    pub(crate) fn folder(&self, at: usize) -> Option<&str> {
        self.folders.get(at)?.as_deref()
    }

    pub(crate) fn has_other_files(&self) -> bool {
        self.folders.iter().any(Option::is_some)
    }

    /// Splits the suite wherever the group or the folder of files changes.
    pub(crate) fn pieces(&self) -> Vec<Self> {
        let starts_a_group = |at: usize| self.groups.iter().any(|group| group.start == at);
        let places: Vec<_> = (0..self.cases.len()).collect();
        let pieces =
            places.chunk_by(|&a, &b| self.folder(a) == self.folder(b) && !starts_a_group(b));
        pieces.map(|piece| self.select(piece.iter().copied())).collect()
    }
}
