//! Marks out: the gradebook as a page, a CSV file, a workbook, or a file for Canvas or Moodle.

mod file;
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
use crate::error::Result;
use crate::progress::grid::{self, StudentRow};
use crate::progress::wording;
pub(crate) use file::download;
use sheet::{Gradebook, SheetLayout};

impl Gradebook {
    async fn load(app: &App, class: &Class, late_counts: Option<bool>) -> Result<Self> {
        Ok(Self {
            students: grid::rows(app, &class.id, Member::by_name(&app.db, &class.id).await?)
                .await?,
            tasks: Task::all(app, &class.id).await?,
            late_counts: late_counts.unwrap_or(class.late_counts),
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Export {
    #[serde(default)]
    #[param(inline)]
    layout: SheetLayout,
    /// Whether attempts after a due date count. The default is the class's own rule.
    late_counts: Option<bool>,
}

/// Export the gradebook as CSV
///
/// Marks are out of 100. An exercise with no attempt that counts is an empty cell.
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
    let book = Gradebook::load(&app, &class, export.late_counts).await?;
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
    let book = Gradebook::load(&app, &class, export.late_counts).await?;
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
}

impl MarksPage {
    fn unknown_to_canvas(&self) -> usize {
        self.lacking(|member| [&member.canvas_id, &member.school_id, &member.username])
    }

    fn unknown_to_moodle(&self) -> usize {
        self.lacking(|member| [&member.email, &member.school_id, &member.username])
    }

    fn lacking(&self, ids: fn(&Member) -> [&Option<String>; 3]) -> usize {
        let lacks = |row: &&StudentRow| ids(&row.member).iter().all(|id| id.is_none());
        self.book.students.iter().filter(lacks).count()
    }
}

pub(crate) async fn page(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    render(&MarksPage { page, book: Gradebook::load(&app, &class, None).await?, class })
}
