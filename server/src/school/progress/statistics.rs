//! One exercise in one class: who solved it when, and which test groups hold the others up.

use pegboard_grader::GroupResult;
use serde::Serialize;
use utoipa::ToSchema;

use crate::school::classes::work::{self, Task};
use crate::school::{Result, School};
use crate::store::{self, Class};
use crate::time;

#[derive(Serialize, ToSchema)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    pub(crate) task: Task,
    /// How many students have made an attempt.
    pub(crate) tried: usize,
    pub(crate) attempts: i64,
    /// When each student who has solved it first passed, or was given full marks, in order.
    pub(crate) solved_at: Vec<String>,
    pub(crate) groups: Vec<GroupRate>,
    /// The same as times.
    #[serde(skip)]
    pub(crate) solved_times: Vec<i64>,
    /// The first attempt or score of anybody.
    #[serde(skip)]
    pub(crate) started_at: Option<i64>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct GroupRate {
    pub(crate) name: String,
    /// How many students' best attempts pass every case of the group.
    pub(crate) passed: usize,
}

pub(crate) async fn of(school: &School, class: &Class, slug: &str) -> Result<Statistics> {
    let (task, exercise) = (work::task(school, &class.id, slug).await?, school.exercise(slug)?);
    let best = store::standings::best_in_class(&school.db, &class.id, slug).await?;
    let solved_times = store::standings::solved_times(&school.db, &class.id, slug).await?;
    let rate = |name: &str| {
        let passes = |group: &GroupResult| group.name == name && group.passed == group.total;
        let passed = best.iter().filter(|best| best.report.0.groups.iter().any(passes)).count();
        GroupRate { name: name.into(), passed }
    };
    Ok(Statistics {
        task,
        tried: best.len(),
        attempts: best.iter().map(|best| best.attempts).sum(),
        solved_at: solved_times.iter().copied().map(time::rfc3339).collect(),
        groups: exercise.groups().map(rate).collect(),
        started_at: best
            .iter()
            .map(|best| best.first_at)
            .chain(solved_times.first().copied())
            .min(),
        solved_times,
    })
}
