//! Teachers' hints for groups of students whose programs go wrong alike.

use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, LastInPath, PathExercise, Taught};
use crate::school::progress::group_hints;
use crate::school::{Result, Teacher};
use crate::store::group_hints::GroupHint;
use crate::store::{self, Class};

#[derive(Serialize, ToSchema)]
pub(crate) struct GroupHintList {
    hints: Vec<GroupHint>,
}

/// List the hints that this class's teachers have written for an exercise
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}/hints", responses((status = 200, body = GroupHintList)))]
pub(crate) async fn list_group_hints(
    app: App,
    Taught(class): Taught<Class>,
    PathExercise(exercise, _): PathExercise,
) -> Result<Json<GroupHintList>> {
    let hints = group_hints::of_exercise(&app.db, &class.id, exercise.slug()).await?;
    Ok(Json(GroupHintList { hints }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewGroupHint {
    /// Plain text.
    text: String,
}

/// Write a hint for a group of students
///
/// `group` is a `name` from the class's progress. The hint is shown with every attempt that goes
/// wrong in that way, now or later, in all the classes that you teach.
#[utoipa::path(put, path = "/classes/{id}/exercises/{slug}/hints/{group}", responses((status = 200, body = GroupHint)))]
pub(crate) async fn save_group_hint(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    PathExercise(exercise, _): PathExercise,
    LastInPath(group): LastInPath<String>,
    Json(NewGroupHint { text }): Json<NewGroupHint>,
) -> Result<Json<GroupHint>> {
    group_hints::save(&app.db, &teacher, &class.id, [exercise.slug(), &group], &text)
        .await
        .map(Json)
}

/// Take back your hint for a group, in all your classes
#[utoipa::path(delete, path = "/classes/{id}/exercises/{slug}/hints/{group}")]
pub(crate) async fn delete_group_hint(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    PathExercise(exercise, _): PathExercise,
    LastInPath(group): LastInPath<String>,
) -> Result<()> {
    let group = [exercise.slug(), &group];
    Ok(store::group_hints::delete(&app.db, &class.id, &teacher.id, group).await?)
}
