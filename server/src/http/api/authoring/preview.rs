//! Previewing a working copy, and trying an exercise's as a student would.

use askama::Template;
use axum::Json;
use pegboard_grader::{Presentation, Report, Run, RunRequest};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::api::workbench::Program;
use crate::http::pages::wording;
use crate::http::{App, Slug};
use crate::school::authoring::preview::{self, ItemPreview, StudentView};
use crate::school::content::Body;
use crate::school::lessons::{Lesson, Part};
use crate::school::variants::{Variant, Worth};
use crate::school::{Result, Teacher};
use crate::score;
use crate::store::ItemKey;

#[derive(Template)]
#[template(path = "authoring/task.html")]
struct TaskPreview<'a> {
    exercise: &'a Variant,
    shown: &'a Presentation,
}

#[derive(Template)]
#[template(path = "authoring/lesson.html")]
struct LessonPreview<'a> {
    lesson: &'a Lesson,
}

/// Preview the working copy
///
/// For an exercise, this also gives what the right answer makes of each listed case.
#[utoipa::path(get, path = "/preview", responses((status = 200, body = ItemPreview)))]
pub(crate) async fn preview_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
) -> Result<Json<ItemPreview>> {
    let (mut preview, revision) = preview::preview(&app, &teacher, &key).await?;
    match revision.as_ref().map(|it| &it.body) {
        Some(Body::Lesson(lesson)) => preview.html = Some(LessonPreview { lesson }.render()?),
        Some(Body::Exercise(exercise)) => {
            if let Some((variant, shown)) =
                preview::present(&app, &teacher, exercise.clone()).await?
            {
                let html = TaskPreview { exercise: &variant, shown: &shown }.render()?;
                preview.student_view =
                    Some(StudentView { html, shown, worth: Worth::of(&variant) });
            }
        }
        None => {}
    }
    Ok(Json(preview))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct TrialReport {
    #[serde(flatten)]
    report: Report,
    /// The score out of 100, rounded as marks are.
    percent: f64,
}

/// Test code against the working copy
///
/// Nothing is stored.
#[utoipa::path(post, path = "/exercises/{slug}/preview/reports", responses((status = 200, body = TrialReport)))]
pub(crate) async fn test_in_preview(
    app: App,
    teacher: Teacher,
    Slug(slug): Slug,
    Json(Program { source }): Json<Program>,
) -> Result<Json<TrialReport>> {
    let report = preview::test(&app, &teacher, &slug, source).await?;
    Ok(Json(TrialReport { percent: score::percent(report.score), report }))
}

/// Run code with the working copy's given code and files
#[utoipa::path(post, path = "/exercises/{slug}/preview/runs", responses((status = 200, body = Run)))]
pub(crate) async fn run_in_preview(
    app: App,
    teacher: Teacher,
    Slug(slug): Slug,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    preview::run(&app, &teacher, &slug, request).await.map(Json)
}
