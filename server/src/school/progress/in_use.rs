//! Which unit a class is at, so that its pages can open on that one.

use std::cmp::Reverse;
use std::sync::Arc;

use super::grid::StudentRow;
use super::turnout::Turnout;
use crate::school::content::Unit;
use crate::school::work::Plan;
use crate::store::ItemKey;
use crate::time::{self, Timestamp};

/// The unit in which most students did their latest work, so that one child's old homework does not move the live view
/// off the lesson. Before anybody has worked: the unit due next, or else the first that has opened.
/// An exam that is being sat comes before all of those.
pub(crate) fn unit<'a>(
    plan: &Plan,
    units: &'a [Arc<Unit>],
    students: &[StudentRow],
) -> Option<&'a Arc<Unit>> {
    let latest: Vec<_> = students.iter().filter_map(|student| latest_work(plan, student)).collect();
    let (tasks, now) = (plan.opened_tasks(), time::now());
    units.iter().min_by_key(|unit| {
        let times = || latest.iter().filter(|(_, slug)| *slug == unit.slug).map(|(at, _)| at);
        let opened = || tasks.iter().filter(|task| task.unit == unit.slug);
        let next_due =
            opened().filter_map(|task| task.setting.due_at).filter(|due_at| *due_at > now).min();
        let most_and_latest = Reverse((times().count(), times().max()));
        let is_sat = students.iter().any(|it| it.turnout(&unit.slug) == Some(Turnout::Sitting));
        (!is_sat, most_and_latest, next_due.unwrap_or(Timestamp::NEVER), opened().next().is_none())
    })
}

/// When the student last made an attempt or used a page, and the slug of its unit.
fn latest_work<'a>(plan: &'a Plan, student: &'a StudentRow) -> Option<(Timestamp, &'a str)> {
    let attempts = student.exercises.iter().filter(|(_, cell)| cell.attempts > 0);
    let tried = attempts.map(|(slug, cell)| (cell.last_at, slug)).max();
    let tried = tried.map(|(at, slug)| (at, ItemKey::Exercise(slug.clone())));
    let (at, key) = tried.max(student.presence.active_at.zip(student.presence.item.clone()))?;
    Some((at, &plan.catalogue.item(&key)?.unit.slug))
}
