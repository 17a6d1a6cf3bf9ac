//! The routes for the draft of a lesson's cell, which work as an exercise's do.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;

use super::history::{self, DraftHistory, NewEarlierDraft};
use super::{DraftChange, OwnDraft};
use crate::access::Who;
use crate::app::App;
use crate::error::{Error, Result};

fn key(app: &App, lesson: &str, cell: &str) -> Result<String> {
    app.lessons.has_cell(lesson, cell).then(|| super::cell_key(lesson, cell)).ok_or(Error::NotFound)
}

/// Read your draft of a lesson's cell
///
/// `cell` is the id of the cell's element in the lesson's page.
#[utoipa::path(
    get, path = "/lessons/{slug}/cells/{cell}/draft", tag = "workbench",
    responses((status = 200, body = OwnDraft)),
)]
pub(crate) async fn read_cell_draft(
    State(app): State<App>,
    who: Who,
    Path((lesson, cell)): Path<(String, String)>,
) -> Result<Json<OwnDraft>> {
    let draft = super::find(&app.db, &who, &key(&app, &lesson, &cell)?).await?;
    Ok(Json(OwnDraft { draft }))
}

/// Save your draft of a lesson's cell
#[utoipa::path(
    put, path = "/lessons/{slug}/cells/{cell}/draft", tag = "workbench",
    responses((status = 204, description = "Saved")),
)]
pub(crate) async fn save_cell_draft(
    State(app): State<App>,
    who: Who,
    Path((lesson, cell)): Path<(String, String)>,
    Json(change): Json<DraftChange>,
) -> Result<StatusCode> {
    super::save(&app.db, &who, &key(&app, &lesson, &cell)?, &change).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List your earlier drafts of a lesson's cell
#[utoipa::path(
    get, path = "/lessons/{slug}/cells/{cell}/draft/history", tag = "workbench",
    responses((status = 200, body = DraftHistory)),
)]
pub(crate) async fn list_earlier_cell_drafts(
    State(app): State<App>,
    who: Who,
    Path((lesson, cell)): Path<(String, String)>,
) -> Result<Json<DraftHistory>> {
    history::list(&app.db, &who, &key(&app, &lesson, &cell)?).await.map(Json)
}

/// Keep some code as an earlier draft of a lesson's cell
#[utoipa::path(
    put, path = "/lessons/{slug}/cells/{cell}/draft/history/{id}", tag = "workbench",
    responses((status = 204, description = "Kept")),
)]
pub(crate) async fn keep_earlier_cell_draft(
    State(app): State<App>,
    who: Who,
    Path((lesson, cell, id)): Path<(String, String, String)>,
    Json(draft): Json<NewEarlierDraft>,
) -> Result<StatusCode> {
    history::add(&app.db, &who, &key(&app, &lesson, &cell)?, &id, &draft).await?;
    Ok(StatusCode::NO_CONTENT)
}
