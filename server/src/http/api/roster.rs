//! Previewing and importing a class list.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;

use crate::http::{App, BaseUrl, Taught};
use crate::school::Result;
use crate::school::roster::ListOptions;
use crate::school::roster::import::{self, Import, ImportOptions};
use crate::school::roster::preview::{self, Preview};
use crate::store::Class;

/// Import a class list
///
/// The body is the file: one name a line, CSV, TSV or xlsx. New students are added, and the names
/// and IDs of known ones are corrected. Nobody is removed. If any row cannot be understood, or may
/// be more than one child, nothing is imported.
#[utoipa::path(
    post, path = "/classes/{id}/roster", params(ImportOptions, ListOptions),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Import)),
)]
pub(crate) async fn import_roster(
    app: App,
    Taught(class): Taught<Class>,
    Query(options): Query<ImportOptions>,
    Query(list): Query<ListOptions>,
    BaseUrl(base): BaseUrl,
    file: Bytes,
) -> Result<Json<Import>> {
    import::import(&app.db, &base, &class, file.into(), list, options).await.map(Json)
}

/// See how a class list is understood, without importing it
#[utoipa::path(
    post, path = "/classes/{id}/roster/preview", params(ListOptions),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Preview)),
)]
pub(crate) async fn preview_roster(
    app: App,
    Taught(class): Taught<Class>,
    Query(list): Query<ListOptions>,
    file: Bytes,
) -> Result<Json<Preview>> {
    preview::preview(&app.db, &class, file.into(), list).await.map(Json)
}
