//! The work that is set: which exercises are open to a class, and when they are due.

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{Class, Clock, changed};
use crate::access::{self, Teacher};
use crate::app::App;
use crate::attempts::standings;
use crate::db::{self, Tx, sql};
use crate::error::{Error, Result};

/// An exercise as it is set for one class.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Task {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) stars: u8,
    /// A closed exercise takes no attempts.
    pub(crate) open: bool,
    /// Attempts after this minute has ended are kept, and marked late.
    #[serde(serialize_with = "crate::progress::wire::optional_time")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) due_at: Option<i64>,
}

impl Task {
    /// Every exercise of the catalogue, in its order.
    pub(crate) async fn all(app: &App, class_id: &str) -> Result<Vec<Self>> {
        let rows: Vec<(String, i64, Option<i64>)> = sql!(
            "SELECT exercise, is_open, due_at FROM class_exercises WHERE class_id = $1",
            class_id
        )
        .all(&app.db)
        .await?;
        let set: HashMap<_, _> =
            rows.into_iter().map(|(slug, open, due)| (slug, (open != 0, due))).collect();
        let tasks = app.catalogue.iter().map(|exercise| {
            let (open, due_at) = set.get(exercise.slug()).copied().unwrap_or((true, None));
            let (slug, title) = (exercise.slug().to_owned(), exercise.title().to_owned());
            Self { slug, title, stars: exercise.stars(), open, due_at }
        });
        Ok(tasks.collect())
    }

    pub(crate) async fn one(app: &App, class_id: &str, slug: &str) -> Result<Self> {
        Self::all(app, class_id)
            .await?
            .into_iter()
            .find(|task| task.slug == slug)
            .ok_or(Error::NotFound)
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct TaskList {
    exercises: Vec<Task>,
    /// Why added exercises were left out.
    problems: Vec<String>,
}

/// List the exercises, as they are set for a class
#[utoipa::path(get, path = "/classes/{id}/exercises", tag = "classes", responses((status = 200, body = TaskList)))]
pub(crate) async fn list_class_exercises(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<TaskList>> {
    access::class(&app.db, &teacher, &id).await?;
    Ok(Json(TaskList { exercises: Task::all(&app, &id).await?, problems: problems(&app) }))
}

pub(super) fn problems(app: &App) -> Vec<String> {
    app.catalogue.broken().iter().map(ToString::to_string).collect()
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaskChange {
    open: Option<bool>,
    /// `2027-01-08T15:30` in the class's time zone, a date for the end of that day, or a time
    /// with an offset. Null for no due date.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    due_at: Option<Option<String>>,
}

/// Tells a field that is null from one that is missing.
pub(super) fn present<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// Open or close an exercise, or set its due date
///
/// Attempts already made are marked late, or on time, by the new date.
#[utoipa::path(patch, path = "/classes/{id}/exercises/{slug}", tag = "classes", responses((status = 200, body = Task)))]
pub(crate) async fn set_class_exercise(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
    Json(change): Json<TaskChange>,
) -> Result<Json<Task>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    app.catalogue.get(&slug).ok_or(Error::NotFound)?;
    let read = |text: Option<String>| text.map(|text| class.clock().read(&text)).transpose();
    let due_at = change.due_at.map(read).transpose()?;
    let mut tx = app.db.write().await?;
    let was_due_at = sql!(
        "INSERT INTO class_exercises (class_id, exercise, is_open) VALUES ($1, $2, COALESCE($3, 1))
         ON CONFLICT (class_id, exercise) DO UPDATE SET is_open = COALESCE($3, class_exercises.is_open)
         RETURNING due_at",
        id,
        slug,
        change.open,
    )
    .value(&mut tx)
    .await?;
    if let Some(due_at) = due_at.filter(|due_at| *due_at != was_due_at) {
        set_due_date(&mut tx, &id, &slug, was_due_at, due_at).await?;
    }
    tx.commit().await?;
    changed(&app, &id);
    Ok(Json(Task::one(&app, &id, &slug).await?))
}

async fn set_due_date(
    tx: &mut Tx,
    class_id: &str,
    slug: &str,
    old: Option<i64>,
    new: Option<i64>,
) -> Result<()> {
    sql!(
        "UPDATE class_exercises SET due_at = $3 WHERE class_id = $1 AND exercise = $2",
        class_id,
        slug,
        new
    )
    .run(&mut *tx)
    .await?;
    // Nothing can be late by a date that is still to come.
    if [old, new].into_iter().flatten().all(|due_at| due_at > db::now()) {
        return Ok(());
    }
    let students = sql!("SELECT id FROM students WHERE class_id = $1 ORDER BY id", class_id);
    for student_id in students.values::<String>(&mut *tx).await? {
        standings::mark_late(tx, &student_id, slug, new).await?;
    }
    Ok(())
}

/// Keeps the time of day of each due date when a class changes its time zone.
pub(super) async fn move_due_dates(tx: &mut Tx, class: &Class, to: &Clock) -> Result<()> {
    let due = sql!(
        "SELECT exercise, due_at FROM class_exercises WHERE class_id = $1 AND due_at IS NOT NULL",
        class.id
    );
    for (slug, due_at) in due.all::<(String, i64)>(&mut *tx).await? {
        let moved = class.clock().same_reading_on(to, due_at);
        set_due_date(tx, &class.id, &slug, Some(due_at), Some(moved)).await?;
    }
    Ok(())
}

/// Judges all of a student's lateness by the class that they have moved to.
pub(super) async fn adopt_due_dates(tx: &mut Tx, student_id: &str, class_id: &str) -> Result<()> {
    sql!("UPDATE students SET moved_at = 0 WHERE id = $1", student_id).run(&mut *tx).await?;
    let tried = sql!(
        "SELECT t.exercise, c.due_at FROM standings t
         LEFT JOIN class_exercises c ON c.class_id = $2 AND c.exercise = t.exercise
         WHERE t.student_id = $1",
        student_id,
        class_id,
    );
    for (slug, due_at) in tried.all::<(String, Option<i64>)>(&mut *tx).await? {
        standings::mark_late(tx, student_id, &slug, due_at).await?;
    }
    Ok(())
}
