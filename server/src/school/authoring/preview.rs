//! Previewing a working copy while it is written, and trying it as a student would.

use std::sync::Arc;

use pegboard_grader::{Fault, Folder, Grader, Language, Problem, Report, Run, RunRequest};
use serde::Serialize;
use tokio::task::spawn_blocking;
use utoipa::ToSchema;

use super::checking::{self, Remark};
use super::form::{self, MANIFEST};
use super::items;
use super::{files, publishing};
use crate::school::content::{Revision, ServedExercise};
use crate::school::markdown::Renderer;
use crate::school::pictures::Pictures;
use crate::school::{Error, Result, School, Teacher, Workers, check_source, runs};
use crate::store::ItemKey;

#[derive(Serialize, ToSchema)]
pub(crate) struct ItemPreview {
    /// The task or the lesson, as sanitised HTML. Null while a lesson has a problem.
    pub(crate) html: Option<String>,
    results: Vec<ExpectedResult>,
    /// What stands in the way of the HTML or of the results.
    problems: Vec<Remark>,
    /// Whether publishing would change how the served exercise tests.
    marks_could_change: bool,
    /// Null for a lesson, and while an exercise is not whole.
    pub(crate) student_view: Option<StudentView>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentView {
    /// The task with its rules, given code, files and hints, as sanitised HTML.
    pub(crate) html: String,
    pub(crate) starter: String,
    pub(crate) language: Language,
}

/// What the right answer gives for one of the listed cases.
#[derive(Serialize, ToSchema)]
pub(crate) struct ExpectedResult {
    /// As the form has it.
    case: String,
    /// Whether it is a hidden case, which may have other files than a visible one of the same text.
    hidden: bool,
    /// Exactly one of these two is null.
    expected: Option<String>,
    problem: Option<String>,
    /// SVG, for a drawing.
    drawing: Option<String>,
}

/// Also gives the revision, if the files can be read. From that the caller renders a lesson's `html`, or an
/// exercise's `student_view`, because those need templates.
pub(crate) async fn preview(
    school: &School,
    teacher: &Teacher,
    key: &ItemKey,
) -> Result<(ItemPreview, Option<Arc<Revision>>)> {
    let opened = items::open(&school.content, key).await?;
    school.workers.rates.run(&teacher.id)?;
    let parsed = checking::parse(&opened).await?;
    let revision = parsed.as_ref().ok().map(|(revision, _)| revision.clone());
    let marks_could_change = revision
        .as_ref()
        .is_some_and(|it| publishing::could_change_marks(&school.content.catalogue(), it));
    let (html, results, problems) = if key.is_lesson() {
        (None, Vec::new(), parsed.err().unwrap_or_default())
    } else {
        let folder = Arc::new(Folder::new(key.slug(), opened.files.clone()));
        let (results, problem) = results(&school.workers, teacher, folder.clone()).await?;
        (Some(spawn_blocking(move || statement(&folder)).await?), results, Vec::from_iter(problem))
    };
    let problems = Remark::all(&opened.files, problems);
    Ok((ItemPreview { html, results, problems, marks_could_change, student_view: None }, revision))
}

fn statement(folder: &Folder) -> String {
    let markdown = folder.text("statement.md").unwrap_or_default();
    Renderer::new(&Pictures::beside(folder)).render(&markdown)
}

/// The right answer's result for each listed case, or the problem if it does not run at all.
async fn results(
    workers: &Workers,
    teacher: &Teacher,
    folder: Arc<Folder>,
) -> Result<(Vec<ExpectedResult>, Option<Problem>)> {
    let cases =
        form::read(files::text(&folder.files, MANIFEST)).map(|form| form.cases).unwrap_or_default();
    let is_unwritten = folder.text("reference.py").is_ok_and(|source| source.trim().is_empty());
    if is_unwritten {
        return Ok((Vec::new(), None));
    }
    let work = move |grader: &Grader| match grader.expected(&folder) {
        Err(Fault::Exercise(problem)) => Ok((Vec::new(), Some(problem))),
        outcome => Ok((outcome?, None)),
    };
    let (all, problem) = workers.in_background(&teacher.id, work).await?;
    let results = cases.into_iter().zip(all).map(|(case, it)| ExpectedResult {
        case: case.text,
        hidden: case.hidden,
        expected: it.answer.clone().ok(),
        problem: it.answer.err(),
        drawing: it.drawing,
    });
    Ok((results.collect(), problem))
}

/// Grades code against the working copy. Nothing is stored.
pub(crate) async fn test(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    source: String,
) -> Result<Report> {
    check_source(&source)?;
    let exercise = exercise(school, teacher, slug).await?;
    let grade = move |grader: &Grader| match grader.grade(&exercise, &source, rand::random()) {
        Err(Fault::Exercise(problem)) => Ok(Err(problem)),
        outcome => outcome.map(Ok),
    };
    let graded = school.workers.in_background(&teacher.id, grade).await?;
    graded.map(|it| it.report).map_err(|problem| not_ready(&[problem]))
}

/// Runs code with the working copy's given code and files.
pub(crate) async fn run(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    request: RunRequest,
) -> Result<Run> {
    runs::check_request(&request)?;
    let exercise = exercise(school, teacher, slug).await?;
    let run = move |grader: &Grader| grader.run(Some(&exercise), &request);
    school.workers.in_background(&teacher.id, run).await
}

async fn exercise(school: &School, teacher: &Teacher, slug: &str) -> Result<Arc<ServedExercise>> {
    let opened = &items::open(&school.content, &ItemKey::Exercise(slug.into())).await?;
    school.workers.rates.run(&teacher.id)?;
    let (revision, _) = checking::parse(opened).await?.map_err(|it| not_ready(&it))?;
    revision.exercise().cloned().ok_or(Error::NotFound)
}

fn not_ready(problems: &[Problem]) -> Error {
    let first = problems.first().map(ToString::to_string).unwrap_or_default();
    Error::Invalid(format!("The exercise is not ready to be tried. {first}"))
}
