//! One exercise in one class: who solved it when, and which test groups hold the others up.

use serde::Serialize;
use utoipa::ToSchema;

use super::grid::{self, CellState, View};
use crate::school::work::{Plan, Task};
use crate::school::{Error, Result};
use crate::store::standings::Best;
use crate::store::{self, Class, Db};
use crate::time::Timestamp;

#[derive(Serialize, ToSchema)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    pub(crate) task: Task,
    /// How many students have made an attempt.
    pub(crate) tried: usize,
    pub(crate) attempts: i64,
    /// When each student who has solved it first passed, or was given full marks, in order.
    pub(crate) solved_at: Vec<Timestamp>,
    pub(crate) groups: Vec<GroupRate>,
    /// The first attempt or score of anybody.
    #[serde(skip)]
    pub(crate) started_at: Option<Timestamp>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct GroupRate {
    pub(crate) name: String,
    /// How many students' best attempts pass every case of the group.
    pub(crate) passed: usize,
}

pub(crate) async fn of(db: &Db, class: &Class, plan: &Plan, slug: &str) -> Result<Statistics> {
    let (task, exercise) =
        (plan.task(slug)?, plan.catalogue.exercise(slug).ok_or(Error::NotFound)?);
    let best = store::standings::best_in_class(db, &class.id, slug).await?;
    let mut solved_at = store::standings::solved_times(db, &class.id, slug).await?;
    if exercise.is_untested() {
        let cells = grid::cells(db, &plan.catalogue, &class.id, View::default()).await?;
        let solved =
            cells.values().filter_map(|it| it.get(slug)).filter(|it| it.state == CellState::Solved);
        solved_at =
            solved.map(|it| if it.by_hand.is_some() { it.marked_at } else { it.last_at }).collect();
        solved_at.sort_unstable();
    }
    let rate = |(index, name): (usize, &str)| {
        // Within one version a group keeps its index, though it may be renamed.
        let passes = |Best { report, version, .. }: &&Best| {
            let group = match *version == exercise.version() {
                true => report.0.groups.get(index),
                false => report.0.groups.iter().find(|group| group.name == name),
            };
            group.is_some_and(|group| group.passed == group.total)
        };
        GroupRate { name: name.into(), passed: best.iter().filter(passes).count() }
    };
    Ok(Statistics {
        task,
        tried: best.len(),
        attempts: best.iter().map(|best| best.attempts).sum(),
        groups: exercise.groups().enumerate().map(rate).collect(),
        started_at: best.iter().map(|best| best.first_at).chain(solved_at.first().copied()).min(),
        solved_at,
    })
}
