//! Which exercises have marks in a class, and what those add up to.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::columns::Columns;
use crate::school::Result;
use crate::school::content::Unit;
use crate::school::progress::grid::{self, StudentRow, View};
use crate::school::progress::turnout::Turnout;
use crate::school::work::{Plan, Task};
use crate::score;
use crate::store::{Class, Db, ItemKey, Member};
use crate::time::Timestamp;

pub(crate) struct Gradebook {
    pub(crate) students: Vec<StudentRow>,
    /// The exercises that have opened, and any other in which somebody has a result: taking an exam back, or removing
    /// an exercise, must not lose its marks.
    pub(crate) tasks: Vec<Task>,
    /// The exercises whose columns the teacher has dropped.
    pub(crate) dropped: Vec<Task>,
    /// The units of `tasks`.
    pub(crate) units: Vec<Arc<Unit>>,
    /// Whether late attempts count, for the exercises that have no rule of their own.
    late_counts: bool,
    /// What an exercise is worth if its author has not said.
    pub(super) usual_points: u16,
}

/// A student's marks in one unit.
#[derive(Default)]
pub(crate) struct Total {
    pub(crate) points: f64,
    /// 0 if none of the unit was set for them.
    pub(crate) out_of: u32,
    /// How many of its exercises they have handed nothing in for.
    pub(crate) not_done: usize,
    /// How many have no mark because their late attempts do not count.
    pub(crate) only_late: usize,
    /// How many have an attempt that the teacher has yet to mark.
    pub(crate) waiting: usize,
    /// Whether one of those has no earlier mark, so that `points` is only the sum so far.
    pub(crate) is_partial: bool,
}

impl Total {
    pub(crate) fn share(&self) -> Option<f64> {
        (self.out_of > 0 && !self.is_partial).then(|| self.points / f64::from(self.out_of))
    }
}

impl Gradebook {
    pub(crate) async fn load(
        db: &Db,
        class: &Class,
        plan: &Plan,
        members: Vec<Member>,
        view: View<'_>,
    ) -> Result<Self> {
        let students = grid::rows(db, &plan.catalogue, members, view).await?;
        let columns = Columns::load(db, plan, &class.id).await?;
        let cells = students.iter().flat_map(|row| &*row.exercises);
        let marked = cells.filter(|(_, cell)| cell.has_result()).map(|(slug, _)| slug);
        let opened = plan.tasks(plan.items_set_for_any()).into_iter().filter(Task::is_open_to_any);
        let marked = HashSet::<_>::from_iter(marked).into_iter().cloned().map(ItemKey::Exercise);
        let items =
            plan.catalogue.select(opened.map(|task| ItemKey::Exercise(task.slug)).chain(marked));
        let (mut units, mut tasks) = (plan.catalogue.units_of(&items), plan.tasks(items));
        for task in columns.removed() {
            // A removed exercise keeps its old position, so that the columns of an export do not shift.
            let listing = &plan.catalogue.removed()[&task.slug];
            let own: Vec<_> = (0..tasks.len()).filter(|at| tasks[*at].unit == task.unit).collect();
            let after_unit = own.last().map_or(tasks.len(), |last| last + 1);
            tasks.insert(*own.get(listing.position as usize).unwrap_or(&after_unit), task.clone());
            if units.iter().all(|unit| unit.slug != task.unit) {
                units.push(listing.unit().into());
            }
        }
        tasks.retain(|task| !task.setting.is_withdrawn);
        let (dropped, tasks) = tasks.into_iter().partition(|task| columns.is_dropped(task));
        let mut book = Self {
            students,
            tasks,
            dropped,
            units,
            late_counts: class.late_counts,
            usual_points: score::USUAL_POINTS,
        };
        if let Some(late_counts) = view.late_counts {
            book.late_counts = late_counts;
            book.tasks.iter_mut().for_each(|task| task.setting.late_counts = None);
        }
        book.keep(|_, _| true);
        Ok(book)
    }

    pub(crate) fn points(&self, task: &Task) -> u16 {
        task.points.unwrap_or(self.usual_points)
    }

    pub(crate) fn has_own_points(&self) -> bool {
        self.tasks.iter().any(|task| task.points.is_some())
    }

    pub(crate) fn late_counts(&self, task: &Task) -> bool {
        task.setting.late_counts_or(self.late_counts)
    }

    /// Completes "Late attempts are", for one unit or for all.
    pub(crate) fn late_rule(&self, unit: Option<&Unit>) -> &'static str {
        let tasks = self.tasks.iter().filter(|task| unit.is_none_or(|it| it.slug == task.unit));
        let mut rules = tasks.map(|task| self.late_counts(task));
        match rules.next().unwrap_or(self.late_counts) {
            first if rules.any(|other| other != first) => "counted in part",
            true => "counted",
            false => "not counted",
        }
    }

    /// `None` where nothing that counts was handed in, or it waits to be marked.
    pub(crate) fn mark(&self, row: &StudentRow, task: &Task) -> Option<f64> {
        row.cell(task).mark(self.late_counts(task))
    }

    /// The class's mean, among those who have a mark.
    pub(crate) fn mean(&self, task: &Task) -> Option<f64> {
        score::mean(self.students.iter().filter_map(|row| self.mark(row, task)))
    }

    /// `None` while any total waits for a mark, since the rest would not stand for the class.
    pub(crate) fn mean_total(&self, unit: &Unit) -> Option<f64> {
        let totals = Vec::from_iter(self.students.iter().map(|row| self.total(row, unit)));
        score::mean(totals.iter().filter_map(Total::share))
            .filter(|_| totals.iter().all(|it| !it.is_partial))
    }

    /// How many students' answers to an exercise wait to be marked.
    pub(crate) fn waiting(&self, task: &Task) -> usize {
        self.students.iter().filter(|row| row.cell(task).waits).count()
    }

    pub(super) fn keep_dates(&mut self, times: RangeInclusive<Timestamp>) {
        self.keep(|task, students| {
            let first_attempt = || students.iter().filter_map(|row| row.cell(task).first_at).min();
            let time = task.setting.due_at.or(task.setting.opens_at).or_else(first_attempt);
            time.is_some_and(|time| times.contains(&time))
        });
    }

    /// Keeps the columns that are wanted, and the units that have any.
    pub(super) fn keep(&mut self, wanted: impl Fn(&Task, &[StudentRow]) -> bool) {
        self.tasks.retain(|task| wanted(task, &self.students));
        self.units.retain(|unit| self.tasks.iter().any(|task| task.unit == unit.slug));
    }

    pub(crate) fn tasks_of<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = &'a Task> {
        self.tasks.iter().filter(|task| task.unit == unit.slug)
    }

    /// An exercise that is not set counts only for those who have a result in it. So does one in an exam, unless they
    /// sat that on paper.
    pub(crate) fn is_set_for(&self, row: &StudentRow, task: &Task) -> bool {
        let paper =
            || self.tasks.iter().filter(|it| it.unit == task.unit).map(|it| it.slug.as_str());
        match task.setting.exam {
            None => task.is_open_to(&row.member.id) || row.cell(task).has_result(),
            Some(_) => row.cell(task).has_result() || row.sat_on_paper(paper()),
        }
    }

    pub(crate) fn is_exam(&self, unit: &str) -> bool {
        self.tasks.iter().any(|task| task.unit == unit && task.setting.exam.is_some())
    }

    /// Why a student has no marks in a unit.
    pub(crate) fn why_left_out(&self, row: &StudentRow, unit: &str) -> &'static str {
        match row.turnout(unit) {
            Some(Turnout::Absent) => "absent",
            Some(Turnout::Sitting) => "sitting it",
            None if self.is_exam(unit) => "not sat",
            _ => "not set",
        }
    }

    /// The sum of the marks as they are shown. What is not done counts as 0.
    pub(crate) fn total(&self, row: &StudentRow, unit: &Unit) -> Total {
        let mut total = Total::default();
        for task in self.tasks_of(unit).filter(|task| self.is_set_for(row, task)) {
            total.out_of += u32::from(self.points(task));
            total.waiting += usize::from(row.cell(task).waits);
            match self.mark(row, task) {
                Some(mark) => total.points += score::out_of(mark, self.points(task)),
                None if row.cell(task).waits => total.is_partial = true,
                None if row.cell(task).has_result() => total.only_late += 1,
                None => total.not_done += 1,
            }
        }
        Total { points: (total.points * 100.0).round() / 100.0, ..total }
    }
}
