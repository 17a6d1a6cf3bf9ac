//! The exercises as they are set for a class.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, Slug, Taught};
use crate::school::Result;
use crate::school::classes::work::{self, Task, TaskChange};
use crate::school::progress::statistics::{self, Statistics};
use crate::store::Class;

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
    Taught(class): Taught<Class>,
) -> Result<Json<TaskList>> {
    Ok(Json(TaskList {
        exercises: work::tasks(&app, &class.id).await?,
        problems: work::problems(&app),
    }))
}

/// See how a class is doing at one exercise
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}", tag = "progress", responses((status = 200, body = Statistics)))]
pub(crate) async fn get_class_exercise(
    State(app): State<App>,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<Json<Statistics>> {
    statistics::of(&app, &class, &slug).await.map(Json)
}

/// Open or close an exercise, or set its due date
///
/// Attempts already made are marked late, or on time, by the new date.
#[utoipa::path(patch, path = "/classes/{id}/exercises/{slug}", tag = "classes", responses((status = 200, body = Task)))]
pub(crate) async fn set_class_exercise(
    State(app): State<App>,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
    Json(change): Json<TaskChange>,
) -> Result<Json<Task>> {
    work::set(&app, &class, &slug, change).await.map(Json)
}
