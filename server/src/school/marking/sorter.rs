//! Sorts answers into groups that are the same, and groups into families that are alike.

use std::cmp::Reverse;
use std::collections::HashMap;

use pegboard_grader::{Exercise, Language, Likeness, Report, Verdict};

use crate::store::answers::ClassAnswer;

pub(super) struct Sorter<'a> {
    exercise: Option<&'a Exercise>,
    /// The groups that have each key. Only a question that compares answers by its own rules has several for one.
    by_key: HashMap<Key, Vec<usize>>,
    groups: Vec<Group>,
    /// Each family's first group, and how many answers it has.
    families: HashMap<String, (usize, usize)>,
}

/// An answer means something else with other values, so those are part of its key.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    drawn: Option<String>,
    variant: Option<String>,
    is_right: bool,
    words: Vec<String>,
}

struct Group {
    first: String,
    family: String,
    size: usize,
}

impl<'a> Sorter<'a> {
    pub(super) fn new(exercise: Option<&'a Exercise>) -> Self {
        Self { exercise, by_key: HashMap::new(), groups: Vec::new(), families: HashMap::new() }
    }

    /// Returns the number of the answer's group. `text` is the answer as it is read.
    pub(super) fn add(&mut self, it: &ClassAnswer, report: &Report, text: &str) -> usize {
        let Likeness { same, alike } = match self.exercise {
            Some(it) if it.kind().is_question() => Likeness::of_text(text),
            Some(it) if it.language() == Language::Sql => Likeness::of_sql(text),
            _ => Likeness::of_python(text),
        };
        // Such a group is accepted as one, so it has to be the same by the question's own rules too.
        let strict = self.exercise.filter(|it| it.takes_other_answers());
        let is_same =
            |at: &usize| strict.is_none_or(|it| it.is_same_answer(&self.groups[*at].first, text));
        let is_question = self.exercise.is_some_and(|it| it.kind().is_question());
        let key = Key {
            drawn: it.answer.drawn.clone(),
            variant: it.variant.clone().filter(|_| is_question),
            is_right: report.verdict == Verdict::Passed,
            words: same,
        };
        let known = self.by_key.entry(key).or_default();
        let at = known.iter().copied().find(is_same).unwrap_or(self.groups.len());
        if at == self.groups.len() {
            known.push(at);
            self.groups.push(Group { first: text.into(), family: alike, size: 0 });
        }
        self.groups[at].size += 1;
        self.families.entry(self.groups[at].family.clone()).or_insert((at, 0)).1 += 1;
        at
    }

    /// Puts the largest family first, and its largest group first within it.
    pub(super) fn rank(&self, at: usize) -> impl Ord + use<> {
        let Group { family, size, .. } = &self.groups[at];
        let (first, answers) = self.families[family];
        (Reverse(answers), first, Reverse(*size), at)
    }
}
