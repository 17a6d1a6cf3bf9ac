//! Previewing a working copy while it is written, and trying it as a student would.

use std::sync::Arc;

use pegboard_grader::{
    Fault, Folder, Grader, Kind, Presentation, Problem, Report, Run, RunRequest,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::checking::{self, Remark};
use super::form::{self, MANIFEST};
use super::items;
use super::{files, publishing};
use crate::school::content::{Revision, ServedExercise};
use crate::school::markdown::Renderer;
use crate::school::pictures::Pictures;
use crate::school::progress::code;
use crate::school::variants::{self, Variant, Worth};
use crate::school::{Error, Result, School, Teacher, check_source, runs};
use crate::store::ItemKey;

#[derive(Serialize, ToSchema)]
pub(crate) struct ItemPreview {
    /// The task or the lesson, as sanitised HTML. Null while a lesson has a problem.
    pub(crate) html: Option<String>,
    results: Vec<ExpectedResult>,
    /// The values of the variant that is previewed, as in `n = 3`. Empty if there are none.
    values: String,
    /// The right answer to that variant, if it is a question with a program.
    answer: Option<String>,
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
    #[serde(flatten)]
    pub(crate) shown: Presentation,
    pub(crate) worth: Worth,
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
    let (html, results, values, answer, problems) = Default::default();
    let mut preview = ItemPreview {
        html,
        results,
        values,
        answer,
        problems,
        marks_could_change,
        student_view: None,
    };
    let problems = if key.is_lesson() {
        parsed.err().unwrap_or_default()
    } else {
        let folder = Folder::new(key.slug(), opened.files.clone());
        let work = move |grader: &Grader| match preview.fill_in(grader, &folder) {
            Err(Fault::Exercise(problem)) => Ok((preview, vec![problem])),
            outcome => outcome.map(|()| (preview, Vec::new())),
        };
        let problems;
        (preview, problems) = school.workers.in_background(&teacher.id, work).await?;
        problems
    };
    Ok((ItemPreview { problems: Remark::all(&opened.files, problems), ..preview }, revision))
}

impl ItemPreview {
    /// Adds an exercise's task, and what its right answer gives. It stops at the first problem.
    fn fill_in(&mut self, grader: &Grader, folder: &Folder) -> Result<(), Fault> {
        let markdown = folder.text("statement.md").unwrap_or_default();
        let html = self.html.insert(Renderer::new(&Pictures::beside(folder)).render(&markdown));
        let Some(sketch) = grader.sketch(folder)? else { return Ok(()) };
        (*html, self.values) = (variants::fill_html(&sketch, html), sketch.values().to_string());
        let is_empty = |name| folder.text(name).is_ok_and(|source| source.trim().is_empty());
        if is_empty("reference.py") || is_empty("reference.sql") {
            return Ok(());
        }
        if matches!(sketch.kind(), Kind::Predict | Kind::Trace | Kind::Short) {
            self.answer =
                grader.right_answer(&sketch)?.map(|it| code::readable(Some(&sketch), &it));
        }
        let cases = form::read(files::text(&folder.files, MANIFEST))
            .map(|form| form.cases)
            .unwrap_or_default();
        let results =
            cases.into_iter().zip(grader.expected(folder)?).map(|(case, it)| ExpectedResult {
                case: case.text,
                hidden: case.hidden,
                expected: it.answer.clone().ok(),
                problem: it.answer.err(),
                drawing: it.drawing,
            });
        self.results = results.collect();
        Ok(())
    }
}

/// The variant that an author tries, and what a student would be shown of it. `None` if it is broken.
pub(crate) async fn present(
    school: &School,
    teacher: &Teacher,
    exercise: Arc<ServedExercise>,
) -> Result<Option<(Variant, Presentation)>> {
    let present = move |grader: &Grader| {
        let variant = Variant::draw(grader, &exercise, 0)?;
        grader.present(&variant, 0).map(|shown| (variant, shown))
    };
    Ok(school
        .workers
        .in_background(&teacher.id, move |grader| unless_broken(present(grader)))
        .await?
        .ok())
}

fn unless_broken<T>(outcome: Result<T, Fault>) -> Result<Result<T, Problem>, Fault> {
    match outcome {
        Err(Fault::Exercise(problem)) => Ok(Err(problem)),
        outcome => outcome.map(Ok),
    }
}

/// Does some work on the working copy's first variant.
pub(super) async fn with_variant<T: Send + 'static>(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    work: impl FnOnce(&Grader, &Variant) -> Result<T, Fault> + Send + 'static,
) -> Result<T> {
    let exercise = exercise(school, teacher, slug).await?;
    let work = move |grader: &Grader| {
        unless_broken(Variant::draw(grader, &exercise, 0).and_then(|it| work(grader, &it)))
    };
    school.workers.in_background(&teacher.id, work).await?.map_err(|problem| not_ready(&[problem]))
}

/// Grades code against the working copy. Nothing is stored.
pub(crate) async fn test(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    source: String,
) -> Result<Report> {
    check_source(&source)?;
    let grade = move |grader: &Grader, variant: &Variant| {
        grader.accept(variant, &source)?;
        Ok(grader.grade(variant, &source, rand::random())?.report)
    };
    with_variant(school, teacher, slug, grade).await
}

/// Runs code with the working copy's given code and files.
pub(crate) async fn run(
    school: &School,
    teacher: &Teacher,
    slug: &str,
    request: RunRequest,
) -> Result<Run> {
    runs::check_request(&request)?;
    with_variant(school, teacher, slug, move |grader, variant| grader.run(Some(variant), &request))
        .await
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
