//! A student's own marked work on an exercise that they can no longer open. It leaves out the task,
//! because another class may still have to sit it.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use pegboard_grader::{Exercise, Language, Report};

use super::wording;
use crate::http::{App, Page, Slug, render};
use crate::school::progress::code;
use crate::school::progress::own_work::{self, OwnWork};
use crate::school::progress::remarks::Remarks;
use crate::school::progress::timeline::{Paging, Timeline};
use crate::school::work::reader::Reader;
use crate::school::{Error, Result, content};
use crate::store::timeline::FullAttempt;
use crate::store::{AttemptId, Student};
use crate::time::Timestamp;

#[derive(Template)]
#[template(path = "progress/marked.html")]
struct MarkedPage {
    page: Page,
    work: OwnWork,
    remarks: Remarks,
    /// Newest first.
    attempts: Vec<OwnAttempt>,
    next: Option<AttemptId>,
}

/// An attempt, without the hidden cases that its teacher sees.
struct OwnAttempt {
    created_at: Timestamp,
    late: bool,
    counts: bool,
    code: String,
    report: Option<Report>,
}

pub(crate) async fn show(
    app: App,
    student: Student,
    page: Page,
    reader: Reader,
    Slug(slug): Slug,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let (db, plan) = (&app.db, &reader.plan);
    let (all, remarks) = own_work::of(db, &reader, &student).await?;
    let work = all.into_iter().find(|work| work.task.slug == slug).ok_or(Error::NotFound)?;
    let exercise = content::last_served(db, &plan.catalogue, &slug).await?;
    // The code around the blanks is part of the task.
    let exercise = exercise.filter(|it| it.language() != Language::Blanks);
    let Timeline { attempts, next, .. } = Timeline::load(db, &student.id, &slug, &paging).await?;
    let own = |FullAttempt { created_at, late, counts, source, report, .. }| OwnAttempt {
        counts,
        created_at,
        late,
        code: code::readable(exercise.as_ref().map(|it| -> &Exercise { it }), &source),
        report,
    };
    let attempts = attempts.into_iter().map(own).collect();
    remarks.mark_read(db, &slug).await?;
    let remarks = remarks.filled(&app, &student).await?;
    render(&MarkedPage { page, work, remarks, attempts, next })
}
