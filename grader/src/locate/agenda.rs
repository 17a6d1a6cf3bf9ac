//! The versions of a program that the search has found, and which of them to edit next.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::candidate::{Candidate, Tier, Topic};
use super::cost::Cost;
use super::difference::Difference;
use super::trials::Trial;

const MAX_CHANGED_LINES: usize = 4;
const MAX_EDITS: usize = 4;

// A version's promise is in points of score, from 0 to 100.
/// The promise of the student's own program once only its remote edits are left.
const ORIGINAL_PROMISE: i32 = 70;
/// Added for each unknown name that is mended, since that often only uncovers the next error.
const MENDED_NAME: i32 = 10;
/// Taken off for each tier of its candidates that has been tried.
const LATER_TIER: i32 = 15;
/// Taken off for each earlier version that behaves just like it.
const SAME_BEHAVIOUR: i32 = 12;

/// The student's program after some edits.
pub(super) struct Version {
    /// The source, ending in a line break, with the student's trial calls commented out.
    pub(super) python: String,
    pub(super) workspace: Option<String>,
    pub(super) marks: Vec<Mark>,
    /// How promising the version is: its mean score, less the cost of its edits.
    promise: i32,
}

/// Where an edit was made, in the student's own program.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) line: u32,
    pub(super) block: Option<String>,
    pub(super) topic: Topic,
    pub(super) cost: Cost,
}

pub(super) struct Agenda {
    pub(super) original: Arc<Version>,
    /// The versions still to edit, each with its first tier of candidates that has not been tried.
    waiting: Vec<(Arc<Version>, Tier)>,
    /// The versions on which [`Tier::Whole`] has not been tried.
    edited: Vec<Arc<Version>>,
    max_edits: usize,
    seen: HashSet<String>,
    /// How many versions have behaved in each way.
    behaviours: HashMap<Vec<u64>, i32>,
}

impl Agenda {
    /// A fix must have fewer edits than there are `answers` to get right, or it could match them by chance.
    pub(super) fn new(python: String, workspace: Option<String>, answers: usize) -> Self {
        let seen = [python.clone()].into();
        let original = Arc::new(Version { python, workspace, marks: Vec::new(), promise: 0 });
        let waiting = vec![(original.clone(), Tier::Likely)];
        let edited = vec![original.clone()];
        let max_edits = answers.saturating_sub(1).min(MAX_EDITS);
        Self { original, waiting, edited, max_edits, seen, behaviours: HashMap::new() }
    }

    /// Takes the next version and tier to try. The student's own program comes first: one edit makes the best advice.
    pub(super) fn most_promising(&mut self) -> Option<(Arc<Version>, Tier)> {
        let promise = |(version, tier): &(Arc<Version>, Tier)| match version.marks[..] {
            [] if *tier <= Tier::Possible => i32::MAX,
            [] => ORIGINAL_PROMISE,
            _ => version.promise - LATER_TIER * (*tier as i32 - 1),
        };
        let best = (0..self.waiting.len()).rev().max_by_key(|&at| promise(&self.waiting[at]))?;
        let (version, tier) = self.waiting.remove(best);
        let next = [Tier::Possible, Tier::Remote].into_iter().find(|&next| next > tier);
        self.waiting.extend(next.map(|next| (version.clone(), next)));
        Some((version, tier))
    }

    /// The next tier of the student's own program, if one is left.
    pub(super) fn next_of_original(&mut self) -> Option<(Arc<Version>, Tier)> {
        self.waiting.retain(|(version, _)| version.marks.is_empty());
        self.most_promising()
    }

    /// Takes a version for [`Tier::Whole`], once each: the student's own program first, then the most promising.
    pub(super) fn last_resort(&mut self) -> Option<(Arc<Version>, Tier)> {
        let promise = |it: &Version| if it.marks.is_empty() { i32::MAX } else { it.promise };
        let best = (0..self.edited.len()).rev().max_by_key(|&at| promise(&self.edited[at]))?;
        Some((self.edited.remove(best), Tier::Whole))
    }

    /// Applies a candidate to `parent` and adds the result, unless it was seen before or changes too many lines.
    pub(super) fn add(
        &mut self,
        parent: &Version,
        candidate: &Candidate,
        trials: &[Trial],
    ) -> Option<Arc<Version>> {
        let (original, python) = (&self.original.python, candidate.edit.apply(&parent.python));
        if !self.seen.insert(python.clone())
            || Difference::new(original, &python).changed_lines() > MAX_CHANGED_LINES
        {
            return None;
        }
        let (block, workspace) = candidate.blocks.clone().unzip();
        let line = Difference::new(original, &parent.python).old_line(candidate.line);
        let mut marks = parent.marks.clone();
        marks.push(Mark { line, block, topic: candidate.topic, cost: candidate.cost });

        let total: i32 = trials.iter().map(|it| i32::from(it.score)).sum();
        let cost = |mark: &Mark| match mark.topic {
            Topic::UnknownName => mark.cost - MENDED_NAME,
            _ => mark.cost.max(0),
        };
        let alike =
            self.behaviours.entry(trials.iter().map(|it| it.outcome).collect()).or_default();
        let promise = total / trials.len().max(1) as i32
            - marks.iter().map(cost).sum::<i32>()
            - SAME_BEHAVIOUR * *alike;
        *alike += 1;

        let version = Arc::new(Version { python, workspace, marks, promise });
        if version.marks.len() < self.max_edits {
            self.waiting.push((version.clone(), Tier::Likely));
            self.edited.push(version.clone());
        }
        Some(version)
    }
}
