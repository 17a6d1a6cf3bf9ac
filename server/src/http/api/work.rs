//! The exercises as they are set for a class, and for one student.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, LastInPath, Slug, Taught};
use crate::school::progress::statistics::{self, Statistics};
use crate::school::work::changes::{self, TaskChange};
use crate::school::work::extensions::{self, NewExtension};
use crate::school::work::{Plan, Task};
use crate::school::{Error, Result};
use crate::store::{Class, ItemKey, PlanKey, Student};

#[derive(Serialize, ToSchema)]
pub(crate) struct TaskList {
    exercises: Vec<Task>,
    /// Why changes to the added exercises were left out.
    problems: Vec<String>,
}

/// List the exercises that are set for a class
#[utoipa::path(get, path = "/classes/{id}/exercises", responses((status = 200, body = TaskList)))]
pub(crate) async fn list_class_exercises(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<TaskList>> {
    let plan = Plan::load(&app.content, &class.id).await?;
    Ok(Json(TaskList {
        exercises: plan.tasks(plan.set_items()),
        problems: plan.catalogue.problems().to_vec(),
    }))
}

/// See how a class is doing at one exercise
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}", responses((status = 200, body = Statistics)))]
pub(crate) async fn get_class_exercise(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<Json<Statistics>> {
    let plan = Plan::load(&app.content, &class.id).await?;
    statistics::of(&app.db, &class, &plan, &slug).await.map(Json)
}

/// Set an exercise or take it back, open or close it, or change its times
///
/// Attempts already made are marked late, or on time, by the new date.
#[utoipa::path(patch, path = "/classes/{id}/exercises/{slug}", responses((status = 200, body = Task)))]
pub(crate) async fn set_class_exercise(
    app: App,
    Taught(class): Taught<Class>,
    key: ItemKey,
    Json(change): Json<TaskChange>,
) -> Result<Json<Task>> {
    changes::of_item(&app.content, class, &key, &change).await?.task(key.slug()).map(Json)
}

/// Give a student their own due date
///
/// Their attempts are marked late, or on time, by it. It never makes a date earlier than the
/// class's, and the exercise does not close for them before it.
#[utoipa::path(put, path = "/students/{id}/exercises/{slug}/extension", responses((status = 200, body = Task)))]
pub(crate) async fn set_extension(
    app: App,
    Taught(student): Taught<Student>,
    Slug(slug): Slug,
    Json(new): Json<NewExtension>,
) -> Result<Json<Task>> {
    let mut tasks =
        extensions::change(&app.content, &student, PlanKey::exercise(&slug), Some(&new)).await?;
    tasks.pop().map(Json).ok_or(Error::NotFound)
}

/// Go back to the class's due date for a student
#[utoipa::path(delete, path = "/students/{id}/exercises/{slug}/extension")]
pub(crate) async fn delete_extension(
    app: App,
    Taught(student): Taught<Student>,
    Slug(slug): Slug,
) -> Result<()> {
    extensions::change(&app.content, &student, PlanKey::exercise(&slug), None).await?;
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ExtendedUnit {
    /// With the dates that now hold for the student.
    exercises: Vec<Task>,
}

/// Give a student their own due date for a whole unit
///
/// Where they also have an extension for one exercise, the later date holds.
#[utoipa::path(put, path = "/students/{id}/units/{unit}/extension", responses((status = 200, body = ExtendedUnit)))]
pub(crate) async fn set_unit_extension(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(unit): LastInPath<String>,
    Json(new): Json<NewExtension>,
) -> Result<Json<ExtendedUnit>> {
    let mut exercises =
        extensions::change(&app.content, &student, PlanKey::unit(&unit), Some(&new)).await?;
    exercises.retain(|task| !task.is_removed);
    Ok(Json(ExtendedUnit { exercises }))
}

/// End a student's extension for a unit
///
/// Their extensions for single exercises stay.
#[utoipa::path(delete, path = "/students/{id}/units/{unit}/extension")]
pub(crate) async fn delete_unit_extension(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(unit): LastInPath<String>,
) -> Result<()> {
    extensions::change(&app.content, &student, PlanKey::unit(&unit), None).await?;
    Ok(())
}
