//! Marks out: the gradebook as a page, a CSV file, a workbook, or a file for Canvas or Moodle.

mod file;
mod headings;
mod matching;
mod sheet;

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, Response};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::access::Teacher;
use crate::app::{App, Page, render};
use crate::classes::work::Task;
use crate::classes::{Class, Member};
use crate::error::{Error, Result};
use crate::progress::{grid, wording};
pub(crate) use file::download;
use matching::Matching;
use sheet::{Gradebook, SheetLayout};

const MOST_POINTS: u16 = 1000;
/// How many students a warning names before it only counts them.
const NAMES_SHOWN: usize = 8;

impl Gradebook {
    async fn load(app: &App, class: &Class, export: &Export) -> Result<Self> {
        let points = export.points.unwrap_or(100);
        if !(1..=MOST_POINTS).contains(&points) {
            return Err(Error::Invalid(format!(
                "An exercise is worth from 1 to {MOST_POINTS} points."
            )));
        }
        let mut members = Member::by_name(&app.db, &class.id).await?;
        if export.layout != SheetLayout::Plain {
            matching::drop_false_ids(&mut members);
        }
        Ok(Self {
            students: grid::rows(app, &class.id, members).await?,
            points,
            tasks: Task::all(app, &class.id).await?,
            late_counts: export.late_counts.unwrap_or(class.late_counts),
        })
    }

    /// Canvas takes no remark inside its file, so every file's name states the rule for late work.
    fn file_name(&self, class: &Class, layout: SheetLayout) -> String {
        let kind = match layout {
            SheetLayout::Plain => "marks",
            SheetLayout::Canvas => "canvas",
            SheetLayout::Moodle => "moodle",
        };
        format!("{} {kind} late {}", class.name, self.late_rule())
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Export {
    #[serde(default)]
    #[param(inline)]
    layout: SheetLayout,
    /// Whether attempts after a due date count. The default is the class's own rule.
    late_counts: Option<bool>,
    /// What each exercise is worth. The default is 100. Neither Canvas nor Moodle rescales.
    #[param(minimum = 1, maximum = 1000)]
    points: Option<u16>,
}

/// Export the gradebook as CSV
///
/// An exercise with no attempt that counts is an empty cell, which erases a mark in Canvas or Moodle.
#[utoipa::path(
    get, path = "/classes/{id}/grades.csv", tag = "marks", params(Export),
    responses((status = 200, content_type = "text/csv", body = String)),
)]
pub(crate) async fn export_csv(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Query(export): Query<Export>,
) -> Result<Response> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let book = Gradebook::load(&app, &class, &export).await?;
    let body =
        ([(CONTENT_TYPE, "text/csv; charset=utf-8")], file::csv(&book.sheet(export.layout))?);
    Ok(download(&book.file_name(&class, export.layout), "csv", body))
}

/// Export the gradebook as an Excel workbook
#[utoipa::path(
    get, path = "/classes/{id}/grades.xlsx", tag = "marks", params(Export),
    responses((status = 200, content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", body = String)),
)]
pub(crate) async fn export_xlsx(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Query(export): Query<Export>,
) -> Result<Response> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let book = Gradebook::load(&app, &class, &export).await?;
    let sheet = book.sheet(export.layout);
    let workbook = tokio::task::spawn_blocking(move || file::xlsx(&sheet)).await??;
    let kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    Ok(download(&book.file_name(&class, export.layout), "xlsx", ([(CONTENT_TYPE, kind)], workbook)))
}

#[derive(Template)]
#[template(path = "marks/gradebook.html")]
struct MarksPage {
    page: Page,
    class: Class,
    book: Gradebook,
    canvas: Matching,
    moodle: Matching,
}

pub(crate) async fn page(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let export = Export { layout: SheetLayout::Canvas, ..Export::default() };
    let book = Gradebook::load(&app, &class, &export).await?;
    let (canvas, moodle) = (matching::canvas(&book.members()), matching::moodle(&book.members()));
    render(&MarksPage { page, class, book, canvas, moodle })
}
