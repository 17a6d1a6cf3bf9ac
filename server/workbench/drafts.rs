//! The code in a person's editor: one draft for each exercise, replaced as they type.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::runs::Program;
use crate::access::Who;
use crate::app::App;
use crate::db::{self, Db, sql};
use crate::error::Result;

#[derive(Serialize, ToSchema)]
pub(crate) struct Draft {
    source: String,
    #[schema(format = DateTime)]
    saved_at: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnDraft {
    /// Null until something is saved.
    draft: Option<Draft>,
}

/// Read your draft
#[utoipa::path(get, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 200, body = OwnDraft)))]
pub(crate) async fn read_draft(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
) -> Result<Json<OwnDraft>> {
    let exercise = app.exercise(&slug)?;
    Ok(Json(OwnDraft { draft: find(&app.db, &who, exercise.slug()).await? }))
}

/// Save your draft
///
/// A draft is never graded. A student's teachers can read it.
#[utoipa::path(put, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 204, description = "Saved")))]
pub(crate) async fn save_draft(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
    Json(Program { source }): Json<Program>,
) -> Result<StatusCode> {
    let exercise = app.exercise(&slug)?;
    super::runs::check_source(&source)?;
    sql!(
        "INSERT INTO drafts (person_id, exercise, student_id, teacher_id, saved_at, source)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (person_id, exercise) DO UPDATE SET saved_at = excluded.saved_at, source = excluded.source",
        who.id,
        exercise.slug(),
        who.student_id(),
        who.teacher_id(),
        db::now(),
        source.as_bytes(),
    )
    .run(&app.db)
    .await?;
    super::tell_the_class(&app, &who);
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn find(db: &Db, who: &Who, slug: &str) -> Result<Option<Draft>> {
    #[derive(sqlx::FromRow)]
    struct Row {
        #[sqlx(try_from = "Vec<u8>")]
        source: String,
        saved_at: i64,
    }
    let query = sql!(
        "SELECT source, saved_at FROM drafts WHERE person_id = $1 AND exercise = $2",
        who.id,
        slug
    );
    let row = query.optional::<Row>(db).await?;
    Ok(row.map(|row| Draft { source: row.source, saved_at: db::rfc3339(row.saved_at) }))
}
