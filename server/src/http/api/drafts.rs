//! The draft of an exercise, and its earlier ones.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, PathExercise};
use crate::school::Result;
use crate::school::drafts::{self, DraftChange, OwnDraft};
use crate::store::drafts::{EarlierDraft, NewEarlierDraft};
use crate::store::{self, Who};

/// Read your draft
#[utoipa::path(get, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 200, body = OwnDraft)))]
pub(crate) async fn read_draft(
    State(app): State<App>,
    who: Who,
    PathExercise(exercise): PathExercise,
) -> Result<Json<OwnDraft>> {
    drafts::read(&app.db, &who, exercise.slug()).await.map(Json)
}

/// Save your draft
///
/// A draft is never graded. A student's teachers can read it. If `base` is not the stored revision,
/// the answer is 409 and nothing changes.
#[utoipa::path(put, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 204, description = "Saved")))]
pub(crate) async fn save_draft(
    State(app): State<App>,
    who: Who,
    PathExercise(exercise): PathExercise,
    Json(change): Json<DraftChange>,
) -> Result<StatusCode> {
    drafts::save_for_exercise(&app, &who, &exercise, &change).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftHistory {
    /// Newest first.
    pub(crate) drafts: Vec<EarlierDraft>,
}

/// List your earlier drafts
#[utoipa::path(get, path = "/exercises/{slug}/draft/history", tag = "workbench", responses((status = 200, body = DraftHistory)))]
pub(crate) async fn list_earlier_drafts(
    State(app): State<App>,
    who: Who,
    PathExercise(exercise): PathExercise,
) -> Result<Json<DraftHistory>> {
    Ok(Json(DraftHistory {
        drafts: store::drafts::earlier(&app.db, &who.id, exercise.slug()).await?,
    }))
}

/// Keep some code as an earlier draft
///
/// You choose the id. The code replaces an earlier draft that has the same id or the same code.
/// Only the latest 20 are kept.
#[utoipa::path(
    put, path = "/exercises/{slug}/draft/history/{id}", tag = "workbench",
    responses((status = 204, description = "Kept")),
)]
pub(crate) async fn keep_earlier_draft(
    State(app): State<App>,
    who: Who,
    PathExercise(exercise): PathExercise,
    Path((_slug, id)): Path<(String, String)>,
    Json(draft): Json<NewEarlierDraft>,
) -> Result<StatusCode> {
    drafts::keep_earlier(&app.db, &who, exercise.slug(), &id, &draft).await?;
    Ok(StatusCode::NO_CONTENT)
}
