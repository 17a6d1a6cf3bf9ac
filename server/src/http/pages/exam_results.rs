//! The page that shows how a class did in an exam.

use askama::Template;
use axum::response::Response;

use super::wording;
use crate::http::{App, LastInPath, Page, Taught, render};
use crate::school::exams::Exam;
use crate::school::exams::results::ExamResults;
use crate::school::{Result, Teacher};
use crate::store::Class;

#[derive(Template)]
#[template(path = "exams/results.html")]
struct ResultsPage {
    page: Page,
    class: Class,
    exam: Exam,
    results: ExamResults,
}

pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    LastInPath(unit): LastInPath<String>,
) -> Result<Response> {
    let (exam, results) = ExamResults::load(&app, &teacher, &class, &unit).await?;
    render(&ResultsPage { page, class, exam, results })
}
