//! What the home page and the lessons show of the reader's own work.

use std::collections::{BTreeMap, HashMap};

use crate::school::Result;
use crate::school::content::Item;
use crate::school::lessons::{Cell, Lesson};
use crate::school::progress::grid::CellState;
use crate::school::progress::own_work::{self, OwnWork};
use crate::school::progress::remarks::Remarks;
use crate::school::work::reader::Reader;
use crate::store::{self, Db, DraftKey, ItemKey, Who};

/// The exercises that the reader may see, and how they have done at them.
pub(super) struct Progress {
    pub(super) reader: Reader,
    /// Empty for anybody but a student, as is `work`.
    pub(super) remarks: Remarks,
    pub(super) work: Vec<OwnWork>,
    /// The index of each piece of work, by its slug.
    indices: HashMap<String, usize>,
}

pub(super) struct Task<'a> {
    pub(super) exercise: &'a pegboard_grader::Exercise,
    pub(super) is_solved: bool,
    pub(super) has_tried: bool,
    /// Whether the student can and should still do it.
    pub(super) is_left: bool,
}

impl Task<'_> {
    pub(super) fn stars(&self) -> usize {
        self.exercise.stars().into()
    }
}

pub(super) struct Stars {
    pub(super) earned: usize,
    pub(super) in_all: usize,
}

impl Stars {
    pub(super) fn are_all_earned(&self) -> bool {
        self.earned > 0 && self.earned == self.in_all
    }
}

impl Progress {
    pub(super) async fn of(db: &Db, reader: Reader, who: Option<&Who>) -> Result<Self> {
        let (work, remarks) = match who.and_then(Who::student) {
            Some(student) => own_work::of(db, &reader, &student).await?,
            None => Default::default(),
        };
        let indices = work.iter().map(|work| work.task.slug.clone()).zip(0..).collect();
        Ok(Self { reader, remarks, work, indices })
    }

    pub(super) fn task(&self, slug: &str) -> Option<Task<'_>> {
        let work = self.indices.get(slug).map(|&index| &self.work[index]);
        Some(Task {
            exercise: self.reader.item(&ItemKey::Exercise(slug.into()))?.exercise()?,
            is_solved: work.is_some_and(|work| work.state == CellState::Solved),
            is_left: work.is_some_and(OwnWork::is_left),
            has_tried: work.is_some_and(|work| work.has_tried),
        })
    }

    /// The step's exercise or, if the step is a lesson, the exercises that it embeds.
    pub(super) fn tasks_in(&self, step: &Item) -> Vec<Task<'_>> {
        match step.lesson() {
            Some(lesson) => lesson.embedded().filter_map(|(slug, _)| self.task(slug)).collect(),
            None => Vec::from_iter(self.task(step.key.slug())),
        }
    }

    pub(super) fn stars(&self, items: &[&Item]) -> Stars {
        let tasks = || items.iter().filter_map(|item| self.task(item.exercise()?.slug()));
        Stars {
            earned: tasks().filter(|task| task.is_solved).map(|task| task.stars()).sum(),
            in_all: tasks().map(|task| task.stars()).sum(),
        }
    }
}

/// The reader's drafts of one lesson's cells, as JSON, by the cell's id.
pub(super) struct CellDrafts(BTreeMap<String, String>);

impl CellDrafts {
    pub(super) async fn of(db: &Db, who: Option<&Who>, lesson: Option<&Lesson>) -> Result<Self> {
        let mut found = BTreeMap::new();
        if let (Some(who), Some(lesson)) = (who, lesson) {
            for Cell { id, .. } in lesson.cells() {
                let key = DraftKey::Cell { lesson: lesson.slug.clone(), cell: id.clone() };
                let draft = store::drafts::find(db, &who.id, &key).await?;
                found.insert(id.clone(), serde_json::to_string(&draft)?);
            }
        }
        Ok(Self(found))
    }

    pub(super) fn json(&self, cell: &Cell) -> &str {
        self.0.get(&cell.id).map_or("null", String::as_str)
    }
}
