//! The draft of a lesson's cell, and its earlier ones. They work as an exercise's do.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;

use super::drafts::DraftHistory;
use crate::http::App;
use crate::school::content::{Catalogue, lesson_key};
use crate::school::drafts::{self, DraftChange, OwnDraft};
use crate::school::work::reader::Reader;
use crate::school::{Error, Result};
use crate::store::drafts::NewEarlierDraft;
use crate::store::{self, Who};

fn key(reader: &Reader, slug: &str, cell: &str) -> Result<String> {
    let lesson = match lesson_key(slug) {
        key if Catalogue::is_opening(&key) => reader.plan.catalogue.opening(),
        key => reader.item(&key).and_then(|item| item.lesson()),
    };
    let has_cell = lesson.is_some_and(|lesson| lesson.cells().any(|it| it.id == cell));
    has_cell.then(|| drafts::cell_key(slug, cell)).ok_or(Error::NotFound)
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
    reader: Reader,
    Path((lesson, cell)): Path<(String, String)>,
) -> Result<Json<OwnDraft>> {
    drafts::read(&app.db, &who, &key(&reader, &lesson, &cell)?).await.map(Json)
}

/// Save your draft of a lesson's cell
#[utoipa::path(
    put, path = "/lessons/{slug}/cells/{cell}/draft", tag = "workbench",
    responses((status = 204, description = "Saved")),
)]
pub(crate) async fn save_cell_draft(
    State(app): State<App>,
    who: Who,
    reader: Reader,
    Path((lesson, cell)): Path<(String, String)>,
    Json(change): Json<DraftChange>,
) -> Result<StatusCode> {
    drafts::save(&app.db, &who, &key(&reader, &lesson, &cell)?, &change).await?;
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
    reader: Reader,
    Path((lesson, cell)): Path<(String, String)>,
) -> Result<Json<DraftHistory>> {
    let drafts = store::drafts::earlier(&app.db, &who.id, &key(&reader, &lesson, &cell)?).await?;
    Ok(Json(DraftHistory { drafts }))
}

/// Keep some code as an earlier draft of a lesson's cell
#[utoipa::path(
    put, path = "/lessons/{slug}/cells/{cell}/draft/history/{id}", tag = "workbench",
    responses((status = 204, description = "Kept")),
)]
pub(crate) async fn keep_earlier_cell_draft(
    State(app): State<App>,
    who: Who,
    reader: Reader,
    Path((lesson, cell, id)): Path<(String, String, String)>,
    Json(draft): Json<NewEarlierDraft>,
) -> Result<StatusCode> {
    drafts::keep_earlier(&app.db, &who, &key(&reader, &lesson, &cell)?, &id, &draft).await?;
    Ok(StatusCode::NO_CONTENT)
}
