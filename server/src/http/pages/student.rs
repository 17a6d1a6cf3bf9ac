//! The pages about one student: an overview, and their work on each exercise.

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Html;
use pegboard_grader::{Exercise, Language, Verdict};
use similar::ChangeTag;

use super::wording;
use crate::http::{App, Page, Slug, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::students;
use crate::school::classes::work::{self, Task};
use crate::school::progress::code::{self, DiffLine};
use crate::school::progress::grid::{self, Cell, StudentRow};
use crate::school::progress::timeline::{Paging, Timeline};
use crate::school::{Error, Result, Teacher, markdown};
use crate::store::puzzles::PuzzleResult;
use crate::store::{self, Class, Member, Student};

#[derive(Template)]
#[template(path = "progress/student.html")]
struct StudentPage {
    page: Page,
    class: Class,
    clock: Clock,
    student: StudentRow,
    tasks: Vec<Task>,
    towers: Vec<PuzzleResult>,
    classes: Vec<Class>,
}

async fn row(app: &App, student: &Student) -> Result<(StudentRow, Class)> {
    let class = store::classes::by_id(&app.db, &student.class_id).await?;
    let member = students::details(&app.db, student).await?;
    let row = grid::rows(app, &class.id, vec![member]).await?.pop().ok_or(Error::NotFound)?;
    Ok((row, class))
}

pub(crate) async fn overview(
    State(app): State<App>,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    page: Page,
) -> Result<Html<String>> {
    let (student, class) = row(&app, &student).await?;
    let tasks = work::tasks(&app, &class.id).await?;
    let towers = store::puzzles::bests(&app.db, &student.member.id, "tower").await?;
    let classes = store::classes::all_taught_by(&app.db, &teacher.id).await?;
    render(&StudentPage { page, clock: Clock::of(&class), class, student, tasks, towers, classes })
}

/// One version of a program, and how it differs from the one before.
struct Version {
    code: String,
    changes: Vec<Vec<DiffLine>>,
}

#[derive(Template)]
#[template(path = "progress/work.html")]
struct WorkPage {
    page: Page,
    class: Class,
    clock: Clock,
    member: Member,
    task: Task,
    cell: Cell,
    timeline: Timeline,
    /// One for each attempt of the timeline.
    versions: Vec<Version>,
    draft: Option<Version>,
    /// As HTML.
    hints: Vec<String>,
    is_blocks: bool,
    is_first_page: bool,
}

pub(crate) async fn work(
    State(app): State<App>,
    Taught(student): Taught<Student>,
    page: Page,
    Slug(slug): Slug,
    Query(paging): Query<Paging>,
) -> Result<Html<String>> {
    let (student, class) = row(&app, &student).await?;
    let (task, exercise) = (work::task(&app, &class.id, &slug).await?, app.exercise(&slug)?);
    let timeline = Timeline::load(&app.db, &student.member.id, &slug, &paging).await?;
    let mut page = WorkPage {
        page,
        clock: Clock::of(&class),
        class,
        cell: student.cell(&task),
        member: student.member,
        task,
        timeline,
        versions: Vec::new(),
        draft: None,
        hints: exercise.hints().iter().map(|hint| markdown::to_html(hint)).collect(),
        is_blocks: exercise.language() == Language::Blocks,
        is_first_page: paging.from.is_none(),
    };
    let compare_and_render = move || {
        page.compare(&exercise);
        render(&page)
    };
    tokio::task::spawn_blocking(compare_and_render).await?
}

impl WorkPage {
    fn compare(&mut self, exercise: &Exercise) {
        let oldest = self.timeline.source_before.as_deref().unwrap_or(exercise.starter());
        let mut before = code::readable(exercise, oldest);
        let mut next = |source: &str| {
            let code = code::readable(exercise, source);
            let changes = code::diff(&std::mem::replace(&mut before, code.clone()), &code);
            Version { code, changes }
        };
        self.versions =
            self.timeline.attempts.iter().rev().map(|attempt| next(&attempt.source)).collect();
        self.versions.reverse();
        let draft = self.timeline.draft.as_ref().filter(|_| self.is_first_page);
        self.draft = draft.map(|draft| next(&draft.source));
    }

    fn hint(&self, number: &i64) -> &str {
        let index = usize::try_from(number - 1).ok();
        index.and_then(|index| self.hints.get(index)).map_or("", String::as_str)
    }
}
