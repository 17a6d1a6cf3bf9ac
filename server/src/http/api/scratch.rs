//! A person's own programs and their files. A program is a draft, and works as an exercise's does.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use pegboard_grader::{FullRun, RunRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::drafts::DraftHistory;
use crate::http::App;
use crate::school::Result;
use crate::school::drafts::{self, DraftChange, OwnDraft};
use crate::school::scratch::{self, ScratchFile, ScratchProgram};
use crate::store::drafts::NewEarlierDraft;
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

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewProgram {
    /// Numbers not to give.
    #[serde(default)]
    in_use: Vec<u8>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ProgramNumber {
    number: u8,
}

/// Start an empty scratch program
#[utoipa::path(post, path = "/scratch", tag = "workbench", responses((status = 201, body = ProgramNumber)))]
pub(crate) async fn start_scratch_program(
    State(app): State<App>,
    who: Who,
    Json(new): Json<NewProgram>,
) -> Result<(StatusCode, Json<ProgramNumber>)> {
    let number = scratch::start_program(&app.db, &who, &new.in_use).await?;
    Ok((StatusCode::CREATED, Json(ProgramNumber { number })))
}

/// Run a program among your scratch files
///
/// What it writes is kept, unless `trace` is set. Begin with no `inputs`, and add one at a time.
#[utoipa::path(post, path = "/scratch/runs", tag = "workbench", responses((status = 200, body = FullRun)))]
pub(crate) async fn run_among_scratch_files(
    State(app): State<App>,
    who: Who,
    Json(request): Json<RunRequest>,
) -> Result<Json<FullRun>> {
    scratch::run(&app, who, request).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchFileList {
    files: Vec<ScratchFile>,
}

/// List your scratch files
#[utoipa::path(get, path = "/scratch/files", tag = "workbench", responses((status = 200, body = ScratchFileList)))]
pub(crate) async fn list_scratch_files(
    State(app): State<App>,
    who: Who,
) -> Result<Json<ScratchFileList>> {
    Ok(Json(ScratchFileList { files: scratch::files(&app.db, &who).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct ScratchFileName {
    name: String,
}

/// Delete one of your scratch files
#[utoipa::path(delete, path = "/scratch/files", tag = "workbench", responses((status = 204)))]
pub(crate) async fn delete_scratch_file(
    State(app): State<App>,
    who: Who,
    Json(file): Json<ScratchFileName>,
) -> Result<StatusCode> {
    scratch::delete_file(&app.db, &who, &file.name).await?;
    Ok(StatusCode::NO_CONTENT)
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
    drafts::read(&app.db, &who, &scratch::key(number)?).await.map(Json)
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
    drafts::keep_earlier(&app.db, &who, &scratch::key(number)?, &id, &draft).await?;
    Ok(StatusCode::NO_CONTENT)
}
