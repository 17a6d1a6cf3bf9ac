//! A unit as a zip, down and up, and questions from CodeRunner.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::http::App;
use crate::http::download::download;
use crate::http::error::{PROBLEM_JSON, Problem};
use crate::limits::UPLOAD_BYTES;
use crate::school::authoring::import::Import;
use crate::school::authoring::{archive, coderunner};
use crate::school::{Error, Result, Teacher};

/// Download a unit
///
/// The zip holds the unit's folder with all that is published, solutions and hidden cases included.
#[utoipa::path(get, path = "/units/{unit}/zip", responses((status = 200, content_type = "application/zip")))]
pub(crate) async fn download_unit(
    app: App,
    teacher: Teacher,
    Path(unit): Path<String>,
) -> Result<Response> {
    let zip = archive::download(&app.content, &teacher, &unit).await?;
    Ok(download(&unit, "zip", "application/zip", zip))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct UploadOptions {
    /// Go ahead even if that replaces newer work.
    #[serde(default)]
    replace: bool,
}

#[derive(Serialize, ToSchema)]
struct WouldReplace {
    #[serde(flatten)]
    problem: Problem,
    /// The titles of the newer work. Absent if the conflict is another.
    #[schema(required = false)]
    newer: Vec<String>,
}

/// Upload a unit
///
/// The body is a zip of a unit's folder. The unit is made, or is brought up to date if it is yours.
/// Each item that passes the check is published. If that would replace newer work, the answer is 409
/// and nothing changes.
#[utoipa::path(
    post, path = "/imports/zip", params(UploadOptions),
    request_body(content = String, content_type = "application/octet-stream"),
    responses(
        (status = 200, body = Import),
        (status = 409, body = WouldReplace, content_type = "application/problem+json"),
    ),
)]
pub(crate) async fn upload_unit(
    app: App,
    teacher: Teacher,
    Query(options): Query<UploadOptions>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Response> {
    let newer = match archive::upload(&app, &teacher, uploaded(body)?, options.replace).await? {
        Ok(import) => return Ok(Json(import).into_response()),
        Err(newer) => newer,
    };
    let status = StatusCode::CONFLICT;
    let detail = format!("This zip would replace newer work: {}.", newer.join("; "));
    let refusal = WouldReplace { problem: Problem::new(status, detail), newer };
    Ok((status, [(CONTENT_TYPE, PROBLEM_JSON)], Json(refusal)).into_response())
}

/// Import questions from CodeRunner
///
/// The body is a Moodle XML export. Its `python3` and `python3_w_input` questions make a new unit.
#[utoipa::path(
    post, path = "/imports/coderunner",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Import)),
)]
pub(crate) async fn import_from_coderunner(
    app: App,
    teacher: Teacher,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Import>> {
    coderunner::import(&app, &teacher, uploaded(body)?).await.map(Json)
}

fn uploaded(body: Result<Bytes, BytesRejection>) -> Result<Vec<u8>> {
    let limit =
        || format!("An upload can be {} MiB at most, and has to arrive whole.", UPLOAD_BYTES >> 20);
    body.map(Vec::from).map_err(|_| Error::TooLarge(limit()))
}
