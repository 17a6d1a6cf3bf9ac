//! A unit as a zip, down and up, and questions from CodeRunner.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;

use crate::http::App;
use crate::http::download::download;
use crate::limits::UPLOAD_BYTES;
use crate::school::authoring::import::Import;
use crate::school::authoring::{archive, coderunner};
use crate::school::{Error, Result, Teacher};

/// Download a unit
///
/// The zip holds the unit's folder with all that is published, solutions and hidden cases included.
#[utoipa::path(get, path = "/units/{unit}/zip", tag = "authoring", responses((status = 200, content_type = "application/zip")))]
pub(crate) async fn download_unit(
    State(app): State<App>,
    _: Teacher,
    Path(unit): Path<String>,
) -> Result<Response> {
    let zip = archive::download(&app, &unit).await?;
    Ok(download(&unit, "zip", ([(CONTENT_TYPE, "application/zip")], zip)))
}

/// Upload a unit
///
/// The body is a zip of a unit's folder. The unit is made, or is brought up to date if it is yours.
/// Each item that passes the check is published.
#[utoipa::path(
    post, path = "/imports/zip", tag = "authoring",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Import)),
)]
pub(crate) async fn upload_unit(
    State(app): State<App>,
    teacher: Teacher,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Import>> {
    archive::upload(&app, &teacher, uploaded(body)?).await.map(Json)
}

/// Import questions from CodeRunner
///
/// The body is a Moodle XML export. Its `python3` and `python3_w_input` questions make a new unit.
#[utoipa::path(
    post, path = "/imports/coderunner", tag = "authoring",
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Import)),
)]
pub(crate) async fn import_from_coderunner(
    State(app): State<App>,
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
