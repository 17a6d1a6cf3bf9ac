//! Shows how a class list is understood, so that a teacher can reassign its columns.

use askama::Template;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::response::Html;
use serde::Serialize;
use utoipa::ToSchema;

use super::Assignment;
use super::import::{Listed, compare};
use super::reader::{Layout, Role, Roster, Table, column_letters};
use crate::access::{self, Teacher};
use crate::app::{App, Page, render};
use crate::classes::{Class, Member};
use crate::error::Result;

/// How many rows are shown, from the headings down.
const ROWS_SHOWN: usize = 6;

#[derive(Serialize, ToSchema)]
pub(crate) struct Preview {
    heading_row: usize,
    columns: Vec<PreviewColumn>,
    /// The top of the table. A column of passwords is blanked.
    rows: Vec<PreviewRow>,
    /// Why the columns are only a guess. To import the list, send them back in `columns`.
    doubt: Option<String>,
    /// Why the list cannot be imported with these columns.
    problem: Option<String>,
    students: Vec<Listed>,
    skipped: Vec<SkippedRow>,
}

#[derive(Serialize, ToSchema)]
struct PreviewColumn {
    letters: String,
    holds: &'static str,
}

#[derive(Serialize, ToSchema)]
struct PreviewRow {
    number: usize,
    cells: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct SkippedRow {
    number: usize,
    text: String,
    reason: &'static str,
}

fn preview(file: &[u8], assignment: &Assignment, members: &[Member]) -> Result<Preview> {
    let table = Table::read(file)?;
    let (layout, doubt) = assignment.layout(&table)?;
    let columns = layout.columns.iter().enumerate();
    let mut preview = Preview {
        heading_row: layout.heading_row,
        columns: columns
            .map(|(index, role)| PreviewColumn {
                letters: column_letters(index),
                holds: role.name(),
            })
            .collect(),
        rows: top_rows(&table, &layout),
        doubt: doubt.map(|doubt| doubt.to_string()),
        problem: None,
        students: Vec::new(),
        skipped: Vec::new(),
    };
    match Roster::from_table(&table, &layout) {
        Ok(Roster { students, skipped }) => {
            preview.students = compare(&students, members);
            let rows = skipped.into_iter();
            preview.skipped = rows
                .map(|row| SkippedRow { number: row.row, text: row.text, reason: row.reason })
                .collect();
        }
        Err(refusal) => preview.problem = Some(refusal.to_string()),
    }
    Ok(preview)
}

fn top_rows(table: &Table, layout: &Layout) -> Vec<PreviewRow> {
    let passwords = Layout::password_columns(table);
    let above = table.rows.iter().take_while(|row| row.number < layout.heading_row).count();
    let rows = table.rows.iter().take(above + ROWS_SHOWN).map(|row| {
        let cell =
            |column| if passwords.contains(&column) { "" } else { row.cell(column) }.to_owned();
        PreviewRow { number: row.number, cells: (0..layout.columns.len()).map(cell).collect() }
    });
    rows.collect()
}

/// See how a class list is understood, without importing it
#[utoipa::path(
    post, path = "/classes/{id}/roster/preview", tag = "students", params(Assignment),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Preview)),
)]
pub(crate) async fn preview_roster(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Query(assignment): Query<Assignment>,
    file: Bytes,
) -> Result<Json<Preview>> {
    access::class(&app.db, &teacher, &id).await?;
    let members = Member::all(&app.db, &id).await?;
    Ok(Json(tokio::task::spawn_blocking(move || preview(&file, &assignment, &members)).await??))
}

#[derive(Template)]
#[template(path = "roster/import.html")]
struct ImportPage {
    page: Page,
    class: Class,
}

pub(crate) async fn page(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    render(&ImportPage { page, class: Class::taught(&app.db, &teacher, &id).await? })
}
