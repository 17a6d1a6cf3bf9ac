//! A person's own programs and their files. A program is read and saved as a draft.

use axum::Json;
use pegboard_grader::{Run, RunRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, Created};
use crate::school::Result;
use crate::school::scratch::{self, ScratchFile, ScratchProgram};
use crate::store::Who;

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchList {
    programs: Vec<ScratchProgram>,
}

/// List your scratch programs that are not empty
#[utoipa::path(get, path = "/scratch", responses((status = 200, body = ScratchList)))]
pub(crate) async fn list_scratch_programs(app: App, who: Who) -> Result<Json<ScratchList>> {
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
#[utoipa::path(post, path = "/scratch", responses((status = 201, body = ProgramNumber)))]
pub(crate) async fn start_scratch_program(
    app: App,
    who: Who,
    Json(new): Json<NewProgram>,
) -> Result<Created<ProgramNumber>> {
    let number = scratch::start_program(&app.db, &who, &new.in_use).await?;
    Ok(Created(ProgramNumber { number }))
}

/// Run a program among your scratch files
///
/// What it writes is kept, unless `trace` is set. Begin with no `inputs`, and add one at a time.
#[utoipa::path(post, path = "/scratch/runs", responses((status = 200, body = Run)))]
pub(crate) async fn run_among_scratch_files(
    app: App,
    who: Who,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    scratch::run(&app, who, request).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ScratchFileList {
    files: Vec<ScratchFile>,
}

/// List your scratch files
#[utoipa::path(get, path = "/scratch/files", responses((status = 200, body = ScratchFileList)))]
pub(crate) async fn list_scratch_files(app: App, who: Who) -> Result<Json<ScratchFileList>> {
    Ok(Json(ScratchFileList { files: scratch::files(&app.db, &who).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct ScratchFileName {
    name: String,
}

/// Delete one of your scratch files
#[utoipa::path(delete, path = "/scratch/files")]
pub(crate) async fn delete_scratch_file(
    app: App,
    who: Who,
    Json(file): Json<ScratchFileName>,
) -> Result<()> {
    scratch::delete_file(&app.db, &who, &file.name).await
}
