//! A student's own list of work, and the part of it that their home page opens on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{self, CellState, View};
use super::remarks::Remarks;
use crate::school::Result;
use crate::school::work::reader::Reader;
use crate::school::work::{Task, Window};
use crate::store::{self, Db, Student};
use crate::time::Timestamp;

/// The dates are the student's own, if they have an extension.
#[derive(Serialize, ToSchema)]
pub(crate) struct OwnWork {
    #[serde(flatten)]
    pub(crate) task: Task,
    pub(crate) window: Window,
    pub(crate) state: CellState,
    /// Whether an attempt has passed, or the teacher has given full marks. Without tests, handing in is enough.
    pub(crate) done: bool,
    /// How many of the teacher's comments the student has yet to see.
    pub(crate) new_comments: usize,
    /// Whether the teacher has written a hint for their latest attempt that they have yet to see.
    pub(crate) new_hint: bool,
    /// Whether it is handed in, and the teacher has yet to mark it.
    pub(crate) waits: bool,
    /// Whether it is set for this student, though not for their class.
    pub(crate) is_chosen: bool,
    #[serde(skip)]
    pub(crate) has_tried: bool,
    #[serde(skip)]
    pub(crate) last_at: Timestamp,
    /// How well they have done, late or not. `None` unless they have tried it and it is marked.
    #[serde(skip)]
    pub(crate) attainment: Option<f64>,
    #[serde(skip)]
    pub(crate) mark: Option<f64>,
}

/// What is set and has opened, with the soonest due first. After that comes what the student can no
/// longer open, but has a mark or a comment for. Also returns the remarks that were read for it.
pub(crate) async fn of(
    db: &Db,
    reader: &Reader,
    student: &Student,
) -> Result<(Vec<OwnWork>, Remarks)> {
    let (plan, remarks) = (&reader.plan, Remarks::load(db, reader, student).await?);
    let view = View::of(&student.id).released();
    let mut cells = grid::cells(db, &plan.catalogue, &student.class_id, view).await?;
    let mut cells = cells.remove(&student.id).unwrap_or_default();
    cells.retain(|slug, _| plan.shows_results(slug));
    let mut hinted = store::group_hints::unseen(db, &student.id).await?;
    hinted.retain(|slug| plan.shows_results(slug));
    let mut tasks = remarks.exercises.clone();
    tasks.sort_by_key(|task| {
        task.setting.due_at.or(task.setting.closes_at).unwrap_or(Timestamp::NEVER)
    });
    let tried = cells.iter().filter(|(_, cell)| cell.has_result()).map(|(slug, _)| slug);
    let earlier: BTreeSet<_> = tried.chain(remarks.remarked_on()).collect();
    let earlier = earlier.into_iter().filter(|slug| !remarks.has_task(slug));
    tasks.extend(
        earlier.filter_map(|slug| plan.column(slug).ok()).filter(|it| !it.setting.is_withdrawn),
    );
    let work = tasks.into_iter().map(|task| {
        let cell = cells.get(&task.slug).cloned().unwrap_or_default();
        OwnWork {
            window: if task.is_removed { Window::NotYet } else { task.setting.window() },
            state: cell.state,
            done: cell.state == CellState::Solved || cell.has_passed(),
            new_comments: remarks.new_comments(&task.slug).count(),
            new_hint: task.is_visible() && !cell.has_passed() && hinted.contains(&task.slug),
            waits: cell.waits,
            is_chosen: reader.own_work.contains(&task.slug),
            attainment: cell.attainment(),
            has_tried: cell.attempts > 0,
            last_at: cell.last_at,
            mark: cell.mark(remarks.late_counts(&task.setting)),
            task,
        }
    });
    Ok((work.collect(), remarks))
}

/// Why a piece of work needs attention, in the order in which the home page shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    /// A new comment or hint.
    Message,
    Due,
    Overdue,
}

impl OwnWork {
    /// Whether it can and should still be done.
    pub(crate) fn is_left(&self) -> bool {
        !self.done && matches!(self.window, Window::Open | Window::Late)
    }

    /// Whether it is left, and has a date to be done by.
    pub(crate) fn is_owed(&self) -> bool {
        self.is_left() && self.task.setting.due_at.or(self.task.setting.closes_at).is_some()
    }

    pub(crate) fn has_message(&self) -> bool {
        self.new_comments > 0 || self.new_hint
    }

    fn call(&self) -> Option<Call> {
        let owed = if self.window == Window::Late { Call::Overdue } else { Call::Due };
        let is_due = self.is_owed() || self.is_chosen && self.is_left();
        self.has_message().then_some(Call::Message).or(is_due.then_some(owed))
    }
}

/// Splits the work that needs attention into the first `room` items and the rest. New messages, work due next and work
/// missed last are picked in turn, so that no kind crowds another out.
pub(crate) fn to_do(work: &[OwnWork], room: usize) -> [Vec<&OwnWork>; 2] {
    let mut ranked = Vec::new();
    for call in [Call::Message, Call::Due, Call::Overdue] {
        let mut alike: Vec<_> = work.iter().filter(|work| work.call() == Some(call)).collect();
        if call == Call::Overdue {
            alike.sort_by_key(|work| Reverse(work.task.setting.due_at));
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
