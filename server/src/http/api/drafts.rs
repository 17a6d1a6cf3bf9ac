//! The routes for the draft of an exercise.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;

use super::history::{self, DraftHistory, NewEarlierDraft};
use super::{DraftChange, OwnDraft};
use crate::access::Who;
use crate::app::App;
use crate::error::Result;

/// Read your draft
#[utoipa::path(get, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 200, body = OwnDraft)))]
pub(crate) async fn read_draft(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
) -> Result<Json<OwnDraft>> {
    let draft = super::find(&app.db, &who, app.exercise(&slug)?.slug()).await?;
    Ok(Json(OwnDraft { draft }))
}

/// Save your draft
///
/// A draft is never graded. A student's teachers can read it. If `base` is not the stored revision,
/// the answer is 409 and nothing changes.
#[utoipa::path(put, path = "/exercises/{slug}/draft", tag = "workbench", responses((status = 204, description = "Saved")))]
pub(crate) async fn save_draft(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
    Json(change): Json<DraftChange>,
) -> Result<StatusCode> {
    super::save(&app.db, &who, app.exercise(&slug)?.slug(), &change).await?;
    app.tell_the_class(&who);
    Ok(StatusCode::NO_CONTENT)
}

/// List your earlier drafts
#[utoipa::path(get, path = "/exercises/{slug}/draft/history", tag = "workbench", responses((status = 200, body = DraftHistory)))]
pub(crate) async fn list_earlier_drafts(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
) -> Result<Json<DraftHistory>> {
    history::list(&app.db, &who, app.exercise(&slug)?.slug()).await.map(Json)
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
    Path((slug, id)): Path<(String, String)>,
    Json(draft): Json<NewEarlierDraft>,
) -> Result<StatusCode> {
    history::add(&app.db, &who, app.exercise(&slug)?.slug(), &id, &draft).await?;
    Ok(StatusCode::NO_CONTENT)
}
