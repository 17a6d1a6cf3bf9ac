//! One exercise in one class: who solved it when, and which test groups hold the others up.

use askama::Template;
use axum::Json;
use axum::extract::{Path, State};
use axum::response::Html;
use pegboard_grader::GroupResult;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::chart::{self, Steps};
use super::mistakes::{self, MistakeGroup};
use super::{grid, wording};
use crate::access::Teacher;
use crate::app::{App, Page, render};
use crate::classes::work::Task;
use crate::classes::{Class, Clock, Member};
use crate::db::{self, sql};
use crate::error::Result;
use crate::{regrade, score};

#[derive(Serialize, ToSchema)]
pub(crate) struct Statistics {
    #[serde(flatten)]
    task: Task,
    /// How many students have made an attempt.
    tried: usize,
    attempts: i64,
    /// When each student who has solved it first passed, or was given full marks, in order.
    solved_at: Vec<String>,
    groups: Vec<GroupRate>,
    #[serde(skip)]
    chart: Option<Steps>,
}

#[derive(Serialize, ToSchema)]
struct GroupRate {
    name: String,
    /// How many students' best attempts pass every case of the group.
    passed: usize,
}

/// The part of a stored report that is needed here.
#[derive(Deserialize)]
struct Groups {
    groups: Vec<GroupResult>,
}

async fn statistics(app: &App, class: &Class, slug: &str) -> Result<Statistics> {
    let (task, exercise) = (Task::one(app, &class.id, slug).await?, app.exercise(slug)?);
    let best: Vec<(i64, i64, String)> = sql!(
        "SELECT t.attempts, t.first_at, a.report FROM students s
         JOIN standings t ON t.student_id = s.id AND t.exercise = $2
         JOIN attempts a ON a.id = t.best_attempt_id WHERE s.class_id = $1",
        class.id,
        slug,
    )
    .all(&app.db)
    .await?;

    let mut groups: Vec<_> =
        exercise.groups().map(|name| GroupRate { name: name.into(), passed: 0 }).collect();
    for (.., report) in &best {
        let results = serde_json::from_str::<Groups>(report)?.groups;
        for group in &mut groups {
            let passes =
                |result: &GroupResult| result.name == group.name && result.passed == result.total;
            group.passed += usize::from(results.iter().any(passes));
        }
    }
    let solved = solved_at(app, class, slug).await?;
    let started_at =
        best.iter().map(|(_, first_at, ..)| *first_at).chain(solved.first().copied()).min();
    Ok(Statistics {
        task,
        tried: best.len(),
        attempts: best.iter().map(|(attempts, ..)| attempts).sum(),
        chart: chart::steps(&solved, started_at, class.student_count as usize),
        solved_at: solved.into_iter().map(db::rfc3339).collect(),
        groups,
    })
}

async fn solved_at(app: &App, class: &Class, slug: &str) -> Result<Vec<i64>> {
    let marks: Vec<(Option<f64>, Option<f64>, Option<i64>)> = sql!(
        "SELECT t.best_score, o.score, COALESCE(t.solved_at, o.created_at) FROM students s
         LEFT JOIN standings t ON t.student_id = s.id AND t.exercise = $2
         LEFT JOIN overrides o ON o.student_id = s.id AND o.exercise = $2 WHERE s.class_id = $1",
        class.id,
        slug,
    )
    .all(&app.db)
    .await?;
    let solved = marks.into_iter().filter(|(best, by_hand, _)| score::is_solved(*best, *by_hand));
    let mut times: Vec<_> = solved.filter_map(|(.., at)| at).collect();
    times.sort_unstable();
    Ok(times)
}

/// See how a class is doing at one exercise
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}", tag = "progress", responses((status = 200, body = Statistics)))]
pub(crate) async fn get_class_exercise(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
) -> Result<Json<Statistics>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    Ok(Json(statistics(&app, &class, &slug).await?))
}

#[derive(Template)]
#[template(path = "progress/exercise.html")]
struct ExercisePage {
    page: Page,
    class: Class,
    clock: Clock,
    statistics: Statistics,
    mistakes: Vec<MistakeGroup>,
    needs_regrade: bool,
}

pub(crate) async fn page(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path((id, slug)): Path<(String, String)>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let statistics = statistics(&app, &class, &slug).await?;
    let students = grid::rows(&app, &id, Member::all(&app.db, &id).await?).await?;
    let mistakes =
        mistakes::groups(&app, &students, std::slice::from_ref(&statistics.task)).await?;
    let needs_regrade = regrade::is_called_for(&app, &id, &slug).await?;
    render(&ExercisePage { page, clock: class.clock(), class, statistics, mistakes, needs_regrade })
}
