//! A unit's path: its lessons and exercises in order, limited to those that one reader may see.

use std::collections::HashSet;

use super::reader::Reader;
use crate::school::content::{Item, Unit};
use crate::school::lessons::Lesson;

pub(crate) struct Path<'a> {
    pub(crate) unit: &'a Unit,
    /// The lessons, and the exercises that none of them embeds.
    pub(crate) steps: Vec<&'a Item>,
    /// All the exercises, whether or not a lesson embeds them.
    pub(crate) exercises: Vec<&'a Item>,
}

impl Reader {
    /// The paths on which the reader can see at least one item.
    pub(crate) fn paths(&self) -> Vec<Path<'_>> {
        let items = self.items();
        items.chunk_by(|one, next| one.path == next.path).map(|items| self.path(items)).collect()
    }

    pub(crate) fn path_of(&self, item: &Item) -> Path<'_> {
        self.path(&Vec::from_iter(self.items().into_iter().filter(|other| other.path == item.path)))
    }

    /// `items` are on one path, and there is at least one.
    fn path<'a>(&'a self, items: &[&'a Item]) -> Path<'a> {
        let lessons = items.iter().filter_map(|item| item.lesson());
        let embedded: HashSet<_> = lessons.flat_map(Lesson::exercise_keys).collect();
        Path {
            unit: &items[0].path,
            steps: items.iter().copied().filter(|item| !embedded.contains(&item.key)).collect(),
            exercises: items.iter().copied().filter(|item| item.exercise().is_some()).collect(),
        }
    }
}

impl<'a> Path<'a> {
    pub(crate) fn has_exercise(&self, slug: &str) -> bool {
        self.exercises.iter().any(|it| it.key.slug() == slug)
    }

    /// The index of the step that is the item, or that embeds it.
    pub(crate) fn position(&self, item: &Item) -> Option<usize> {
        self.steps.iter().position(|step| step.key == item.key || step.embeds(item))
    }
}
