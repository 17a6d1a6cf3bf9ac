//! A person's own programs. Each is a draft, and works as an exercise's does.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::drafts::{DraftHistory, NewEarlierDraft, OwnDraft};
use crate::http::App;
use crate::school::Result;
use crate::school::drafts::{self, DraftChange};
use crate::school::scratch::{self, ScratchProgram};
use crate::store::{self, Who};

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchList {
    programs: Vec<ScratchProgram>,
}

/// List your scratch programs that are not empty
#[utoipa::path(get, path = "/scratch", tag = "workbench", responses((status = 200, body = ScratchList)))]
pub(crate) async fn list_scratch_programs(
    State(app): State<App>,
    who: Who,
) -> Result<Json<ScratchList>> {
    Ok(Json(ScratchList { programs: scratch::programs(&app.db, &who).await? }))
}

/// Read one of your scratch programs
///
/// They are numbered from 1 to 30.
#[utoipa::path(get, path = "/scratch/{number}/draft", tag = "workbench", responses((status = 200, body = OwnDraft)))]
pub(crate) async fn read_scratch_draft(
    State(app): State<App>,
    who: Who,
    Path(number): Path<u8>,
) -> Result<Json<OwnDraft>> {
    Ok(Json(OwnDraft {
        draft: store::drafts::find(&app.db, &who.id, &scratch::key(number)?).await?,
    }))
}

/// Save one of your scratch programs
#[utoipa::path(put, path = "/scratch/{number}/draft", tag = "workbench", responses((status = 204, description = "Saved")))]
pub(crate) async fn save_scratch_draft(
    State(app): State<App>,
    who: Who,
    Path(number): Path<u8>,
    Json(change): Json<DraftChange>,
) -> Result<StatusCode> {
    drafts::save(&app.db, &who, &scratch::key(number)?, &change).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List your earlier drafts of a scratch program
#[utoipa::path(get, path = "/scratch/{number}/draft/history", tag = "workbench", responses((status = 200, body = DraftHistory)))]
pub(crate) async fn list_earlier_scratch_drafts(
    State(app): State<App>,
    who: Who,
    Path(number): Path<u8>,
) -> Result<Json<DraftHistory>> {
    Ok(Json(DraftHistory {
        drafts: store::drafts::earlier(&app.db, &who.id, &scratch::key(number)?).await?,
    }))
}

/// Keep some code as an earlier draft of a scratch program
#[utoipa::path(
    put, path = "/scratch/{number}/draft/history/{id}", tag = "workbench",
    responses((status = 204, description = "Kept")),
)]
pub(crate) async fn keep_earlier_scratch_draft(
    State(app): State<App>,
    who: Who,
    Path((number, id)): Path<(u8, String)>,
    Json(draft): Json<NewEarlierDraft>,
) -> Result<StatusCode> {
    drafts::keep_earlier(&app.db, &who, &scratch::key(number)?, &id, &draft.source).await?;
    Ok(StatusCode::NO_CONTENT)
}
