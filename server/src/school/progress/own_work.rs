//! A student's own list of work, and the part of it that their home page opens on.

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{self, CellState};
use super::remarks::Remarks;
use crate::school::Result;
use crate::school::work::Task;
use crate::store::{Db, Student};

/// `due_at` is the student's own, if they have an extension.
#[derive(Serialize, ToSchema)]
pub(crate) struct OwnWork {
    #[serde(flatten)]
    pub(crate) task: Task,
    pub(crate) state: CellState,
    /// How many of the teacher's comments the student has yet to see.
    pub(crate) new_comments: usize,
    #[serde(skip)]
    pub(crate) has_tried: bool,
}

/// What is set and has opened, with the soonest due first.
pub(crate) async fn of(db: &Db, student: &Student, remarks: &Remarks) -> Result<Vec<OwnWork>> {
    let mut cells = grid::cells(db, &student.class_id, Some(&student.id)).await?;
    let mut cells = cells.remove(&student.id).unwrap_or_default();
    let work = remarks.tasks().iter().map(|task| {
        let cell = cells.remove(&task.slug).unwrap_or_default();
        let new_comments = remarks.new_comments(&task.slug).count();
        OwnWork {
            task: task.clone(),
            state: cell.state,
            new_comments,
            has_tried: cell.attempts > 0,
        }
    });
    let mut work: Vec<_> = work.collect();
    work.sort_by_key(|work| work.task.setting.due_at.unwrap_or(i64::MAX));
    Ok(work)
}

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Comment,
    Due,
    Overdue,
}

impl OwnWork {
    /// Whether it has a due date, and can and should still be done.
    pub(crate) fn is_owed(&self) -> bool {
        self.task.setting.due_at.is_some()
            && self.task.setting.open
            && self.state != CellState::Solved
    }

    fn call(&self) -> Option<Call> {
        match (self.new_comments, self.is_owed()) {
            (1.., _) => Some(Call::Comment),
            (_, true) if self.task.setting.is_overdue() => Some(Call::Overdue),
            (_, true) => Some(Call::Due),
            _ => None,
        }
    }
}

/// The work that wants attention: as much as there is `room` for, and the rest. New comments, what
/// is due next and what was missed last take turns at the room, so that none crowds another out.
pub(crate) fn to_do(work: &[OwnWork], room: usize) -> [Vec<&OwnWork>; 2] {
    let mut ranked = Vec::new();
    for call in [Call::Comment, Call::Due, Call::Overdue] {
        let mut alike: Vec<_> = work.iter().filter(|work| work.call() == Some(call)).collect();
        if call == Call::Overdue {
            alike.reverse();
        }
        ranked.extend(alike.into_iter().enumerate().map(|(turn, work)| (turn, call, work)));
    }
    ranked.sort_by_key(|(turn, call, _)| (*turn, *call));
    let rest = ranked.split_off(room.min(ranked.len()));
    [ranked, rest].map(|mut part| {
        part.sort_by_key(|(turn, call, _)| (*call, *turn));
        part.into_iter().map(|(.., work)| work).collect()
    })
}
