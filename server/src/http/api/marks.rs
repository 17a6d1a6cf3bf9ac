//! Scores set by hand, dropped columns, and the gradebook's exports.

use axum::Json;
use axum::extract::Query;
use axum::response::Response;

use crate::http::download::download;
use crate::http::{App, MarkedSlug, Slug, Taught};
use crate::school::marks::overrides::{self, NewOverride};
use crate::school::marks::{Export, columns, file};
use crate::school::{Result, Teacher};
use crate::store::{Class, Override, Student};

/// Set a student's score by hand
#[utoipa::path(put, path = "/students/{id}/exercises/{slug}/override", responses((status = 200, body = Override)))]
pub(crate) async fn set_override(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    MarkedSlug(slug): MarkedSlug,
    Json(new): Json<NewOverride>,
) -> Result<Json<Override>> {
    overrides::set(&app.db, &teacher, &student, &slug, new).await.map(Json)
}

/// Go back to the score of the student's best attempt
#[utoipa::path(delete, path = "/students/{id}/exercises/{slug}/override")]
pub(crate) async fn delete_override(
    app: App,
    Taught(student): Taught<Student>,
    Slug(slug): Slug,
) -> Result<()> {
    overrides::delete(&app.db, &student, &slug).await
}

/// Drop the column of an exercise that is no longer set
///
/// It leaves the marks, totals and exports. No work is deleted. An exercise that is set gives 409.
#[utoipa::path(delete, path = "/classes/{id}/exercises/{slug}/column")]
pub(crate) async fn drop_column(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<()> {
    columns::set_dropped(&app.content, &class, &slug, true).await
}

/// Bring back a column that was dropped
#[utoipa::path(put, path = "/classes/{id}/exercises/{slug}/column")]
pub(crate) async fn restore_column(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<()> {
    columns::set_dropped(&app.content, &class, &slug, false).await
}

/// Export the gradebook as CSV
///
/// An exercise with no attempt that counts is an empty cell, which erases a mark in Canvas or Moodle.
#[utoipa::path(
    get, path = "/classes/{id}/grades.csv", params(Export),
    responses((status = 200, content_type = "text/csv", body = String)),
)]
pub(crate) async fn export_csv(
    app: App,
    Taught(class): Taught<Class>,
    Query(export): Query<Export>,
) -> Result<Response> {
    let (sheet, name) = export.make(&app.content, &class).await?;
    let csv = file::csv(&sheet)?;
    Ok(download(&name, "csv", "text/csv; charset=utf-8", csv))
}

/// Export the gradebook as an Excel workbook
#[utoipa::path(
    get, path = "/classes/{id}/grades.xlsx", params(Export),
    responses((status = 200, content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", body = String)),
)]
pub(crate) async fn export_xlsx(
    app: App,
    Taught(class): Taught<Class>,
    Query(export): Query<Export>,
) -> Result<Response> {
    let (sheet, name) = export.make(&app.content, &class).await?;
    let workbook = tokio::task::spawn_blocking(move || file::xlsx(&sheet)).await??;
    let kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    Ok(download(&name, "xlsx", kind, workbook))
}
