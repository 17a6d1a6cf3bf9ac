//! Previewing a working copy, and trying an exercise's as a student would.

use askama::Template;
use axum::Json;
use pegboard_grader::{Language, Report, Run, RunRequest};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::api::workbench::Program;
use crate::http::pages::wording;
use crate::http::{App, Slug};
use crate::school::authoring::checking::Remark;
use crate::school::authoring::preview::{self, ExpectedResult};
use crate::school::content::ServedExercise;
use crate::school::lessons::{Lesson, Part};
use crate::school::{Result, Teacher};
use crate::score;
use crate::store::ItemKey;

#[derive(Serialize, ToSchema)]
pub(crate) struct ItemPreview {
    /// The task or the lesson, as sanitised HTML. Null while a lesson has a problem.
    html: Option<String>,
    results: Vec<ExpectedResult>,
    /// What stands in the way of the HTML or of the results.
    problems: Vec<Remark>,
    /// Whether publishing would change how the served exercise tests.
    marks_could_change: bool,
    /// Null for a lesson, and while an exercise is not whole.
    student_view: Option<StudentView>,
}

#[derive(Serialize, ToSchema)]
struct StudentView {
    /// The task with its rules, given code, files and hints, as sanitised HTML.
    html: String,
    starter: String,
    language: Language,
}

impl StudentView {
    fn of(exercise: &ServedExercise) -> Result<Self> {
        let html = TaskPreview { exercise }.render()?;
        Ok(Self { html, starter: exercise.starter().into(), language: exercise.language() })
    }
}

#[derive(Template)]
#[template(path = "authoring/task.html")]
struct TaskPreview<'a> {
    exercise: &'a ServedExercise,
}

#[derive(Template)]
#[template(path = "authoring/lesson.html")]
struct LessonPreview<'a> {
    lesson: &'a Lesson,
}

/// Preview the working copy
///
/// For an exercise, this also gives what the right answer makes of each listed case.
#[utoipa::path(get, path = "/preview", tag = "authoring", responses((status = 200, body = ItemPreview)))]
pub(crate) async fn preview_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
) -> Result<Json<ItemPreview>> {
    let preview::Preview { revision, statement_html, results, problems, marks_could_change } =
        preview::preview(&app, &teacher, &key).await?;
    let lesson = revision.as_ref().and_then(|it| it.lesson());
    let lesson_html = lesson.map(|lesson| LessonPreview { lesson }.render()).transpose()?;
    let exercise = revision.as_ref().and_then(|it| it.exercise());
    let student_view = exercise.map(|it| StudentView::of(it)).transpose()?;
    let html = statement_html.or(lesson_html);
    Ok(Json(ItemPreview { html, results, problems, marks_could_change, student_view }))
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
#[utoipa::path(post, path = "/exercises/{slug}/preview/reports", tag = "authoring", responses((status = 200, body = TrialReport)))]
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
#[utoipa::path(post, path = "/exercises/{slug}/preview/runs", tag = "authoring", responses((status = 200, body = Run)))]
pub(crate) async fn run_in_preview(
    app: App,
    teacher: Teacher,
    Slug(slug): Slug,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    preview::run(&app, &teacher, &slug, request).await.map(Json)
}
