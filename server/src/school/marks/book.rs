//! Which exercises have marks in a class, and what those add up to.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::school::content::Unit;
use crate::school::progress::grid::StudentRow;
use crate::school::work::{Plan, Task};
use crate::score;

pub(crate) struct Gradebook {
    pub(crate) students: Vec<StudentRow>,
    /// Those that have opened, and any other in which somebody has a result: taking an exam back
    /// must not lose its marks.
    pub(crate) tasks: Vec<Task>,
    /// The units of those.
    pub(crate) units: Vec<Arc<Unit>>,
    pub(crate) late_counts: bool,
    /// What each exercise is worth.
    pub(crate) points: u16,
}

/// A student's marks in one unit.
#[derive(Default)]
pub(crate) struct Total {
    pub(crate) points: f64,
    /// 0 if none of the unit was set for them.
    pub(crate) out_of: u32,
    /// How many of its exercises they have no mark for.
    pub(crate) not_done: usize,
}

impl Total {
    pub(crate) fn share(&self) -> Option<f64> {
        (self.out_of > 0).then(|| self.points / f64::from(self.out_of))
    }
}

impl Gradebook {
    pub(crate) fn new(plan: &Plan, students: Vec<StudentRow>, late_counts: bool) -> Self {
        let cells = students.iter().flat_map(|row| &*row.exercises);
        let marked = cells.filter(|(_, cell)| cell.has_result()).map(|(slug, _)| slug);
        let opened = plan.opened_items().into_iter().filter(|item| item.exercise().is_some());
        let items = plan.catalogue.select(opened.map(|item| &item.key).chain(marked));
        let (units, tasks) = (plan.catalogue.units_of(&items), plan.tasks(items));
        Self { students, tasks, units, late_counts, points: 100 }
    }

    pub(super) fn keep_unit(&mut self, unit: &Unit) {
        self.keep(|task, _| task.unit == unit.slug);
    }

    pub(super) fn keep_dates(&mut self, times: RangeInclusive<i64>) {
        self.keep(|task, students| {
            let first_attempt = || students.iter().filter_map(|row| row.cell(task).first_at).min();
            let time = task.setting.due_at.or(task.setting.opens_at).or_else(first_attempt);
            time.is_some_and(|time| times.contains(&time))
        });
    }

    fn keep(&mut self, wanted: impl Fn(&Task, &[StudentRow]) -> bool) {
        self.tasks.retain(|task| wanted(task, &self.students));
        self.units.retain(|unit| self.tasks.iter().any(|task| task.unit == unit.slug));
    }

    pub(crate) fn tasks_of<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = &'a Task> {
        self.tasks.iter().filter(|task| task.unit == unit.slug)
    }

    /// An exercise that is not set counts only for those who have a result in it.
    pub(crate) fn is_set_for(row: &StudentRow, task: &Task) -> bool {
        task.setting.has_opened() || row.cell(task).has_result()
    }

    /// The sum of the marks as they are shown. What is not done counts as 0.
    pub(crate) fn total(&self, row: &StudentRow, unit: &Unit) -> Total {
        let mut total = Total::default();
        for task in self.tasks_of(unit).filter(|task| Self::is_set_for(row, task)) {
            total.out_of += u32::from(self.points);
            match row.cell(task).mark(self.late_counts) {
                Some(mark) => total.points += score::out_of(mark, self.points),
                None => total.not_done += 1,
            }
        }
        Total { points: (total.points * 100.0).round() / 100.0, ..total }
    }
}
