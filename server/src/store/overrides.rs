//! A score that a teacher sets by hand. No attempt, due date or regrade changes it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::comments;
use crate::access::{self, Teacher};
use crate::app::App;
use crate::classes::changed;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Override {
    pub(super) exercise: String,
    pub(super) score: f64,
    pub(super) reason: String,
    /// Who set it. Null once their account is gone.
    pub(super) teacher: Option<String>,
    #[serde(serialize_with = "super::wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) created_at: i64,
}

pub(super) async fn of_student(db: &Db, student_id: &str) -> Result<Vec<Override>> {
    sql!(
        "SELECT o.exercise, o.score, o.reason, t.name AS teacher, o.created_at
         FROM overrides o LEFT JOIN teachers t ON t.id = o.teacher_id WHERE o.student_id = $1",
        student_id,
    )
    .all(db)
    .await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewOverride {
    /// From 0 to 1.
    score: f64,
    /// The student sees it.
    reason: String,
}

/// Set a student's score by hand
#[utoipa::path(put, path = "/students/{id}/exercises/{slug}/override", tag = "progress", responses((status = 200, body = Override)))]
pub(crate) async fn set_override(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
    Json(new): Json<NewOverride>,
) -> Result<Json<Override>> {
    let class_id = access::student(&app.db, &teacher, &id).await?;
    app.exercise(&slug)?;
    if !(0.0..=1.0).contains(&new.score) {
        return Err(Error::Invalid("A score runs from 0 to 1, which is 100%.".into()));
    }
    let set = Override {
        exercise: slug,
        // Adding zero turns a negative zero into a plain one.
        score: new.score + 0.0,
        reason: comments::checked(&new.reason, "reason")?.to_owned(),
        teacher: Some(teacher.name),
        created_at: db::now(),
    };
    sql!(
        "INSERT INTO overrides (student_id, exercise, teacher_id, created_at, score, reason)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (student_id, exercise) DO UPDATE SET teacher_id = $3, created_at = $4, score = $5, reason = $6",
        id,
        set.exercise,
        teacher.id,
        set.created_at,
        set.score,
        set.reason,
    )
    .run(&app.db)
    .await?;
    changed(&app, &class_id);
    Ok(Json(set))
}

/// Go back to the score of the student's best attempt
#[utoipa::path(delete, path = "/students/{id}/exercises/{slug}/override", tag = "progress", responses((status = 204)))]
pub(crate) async fn delete_override(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
) -> Result<StatusCode> {
    let class_id = access::student(&app.db, &teacher, &id).await?;
    sql!("DELETE FROM overrides WHERE student_id = $1 AND exercise = $2", id, slug)
        .run(&app.db)
        .await?;
    changed(&app, &class_id);
    Ok(StatusCode::NO_CONTENT)
}
