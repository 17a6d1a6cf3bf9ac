//! An exam on paper: each student's copy with their own values, or the mark scheme for those copies.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use pegboard_grader::{Kind, Language};
use serde::Deserialize;

use super::wording;
use crate::http::{App, LastInPath, Page, Taught, render};
use crate::school::classes::students;
use crate::school::exams::Exam;
use crate::school::exams::papers::{self, Question};
use crate::school::progress::code;
use crate::school::{Result, Teacher};
use crate::store::{Class, Member, StudentId};

#[derive(Deserialize)]
pub(crate) struct PrintQuery {
    /// Asks for the mark scheme in place of the papers.
    scheme: Option<String>,
    /// Only this student's.
    student: Option<StudentId>,
}

#[derive(Template)]
#[template(path = "exams/print.html")]
struct PrintPage {
    page: Page,
    class: Class,
    exam: Exam,
    query: PrintQuery,
    copies: Vec<PrintedPaper>,
}

struct PrintedPaper {
    member: Member,
    questions: Vec<Question>,
    /// One for each question, in a mark scheme.
    right: Vec<Option<String>>,
}

pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    LastInPath(unit): LastInPath<String>,
    Query(query): Query<PrintQuery>,
) -> Result<Response> {
    let (exam, mut copies) = (Exam::load(&app.content, &class.id, &unit).await?, Vec::new());
    let mut members = students::by_name(&app.db, &class.id).await?;
    members.retain(|member| query.student.as_ref().is_none_or(|id| *id == member.id));
    for member in members {
        let questions = papers::of_person(&app, &teacher.id, &exam, &(&member.id).into()).await?;
        let right = match query.scheme {
            Some(_) => papers::mark_scheme(&app, &teacher.id, &questions).await?,
            None => Vec::new(),
        };
        copies.push(PrintedPaper { member, questions, right });
    }
    render(&PrintPage { page, class, exam, query, copies })
}
