//! The pages about one student: an overview, and their work on each exercise.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::Html;
use pegboard_grader::{Exercise, Language, Verdict};
use similar::ChangeTag;

use super::code::{self, DiffLine};
use super::grid::{self, Cell, StudentRow};
use super::timeline::{Paging, Timeline};
use super::wording;
use crate::access::Teacher;
use crate::app::{App, Page, render};
use crate::classes::work::Task;
use crate::classes::{Class, Clock, Member};
use crate::db::{Flag, sql};
use crate::error::{Error, Result};

#[derive(Template)]
#[template(path = "progress/student.html")]
struct StudentPage {
    page: Page,
    class: Class,
    clock: Clock,
    student: StudentRow,
    tasks: Vec<Task>,
    towers: Vec<PuzzleBest>,
    classes: Vec<Class>,
}

#[derive(sqlx::FromRow)]
struct PuzzleBest {
    size: i64,
    moves: i64,
    fewest: i64,
    #[sqlx(try_from = "Flag")]
    helped: bool,
}

async fn row(app: &App, teacher: &Teacher, id: &str) -> Result<(StudentRow, Class)> {
    let (member, class) = Member::taught(&app.db, teacher, id).await?;
    let row = grid::rows(app, &class.id, vec![member]).await?.pop().ok_or(Error::NotFound)?;
    Ok((row, class))
}

pub(crate) async fn overview(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let (student, class) = row(&app, &teacher, &id).await?;
    let tasks = Task::all(&app, &class.id).await?;
    let towers = sql!(
        "SELECT size, moves, fewest, helped FROM puzzle_bests WHERE student_id = $1 AND puzzle = 'tower' ORDER BY size",
        id
    );
    let towers = towers.all(&app.db).await?;
    let classes = Class::all_taught(&app.db, &teacher).await?;
    render(&StudentPage { page, clock: class.clock(), class, student, tasks, towers, classes })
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
    teacher: Teacher,
    page: Page,
    Path((id, slug)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Html<String>> {
    let (student, class) = row(&app, &teacher, &id).await?;
    let (task, exercise) = (Task::one(&app, &class.id, &slug).await?, app.exercise(&slug)?);
    let timeline = Timeline::load(&app.db, &id, &slug, &paging).await?;
    let mut page = WorkPage {
        page,
        clock: class.clock(),
        class,
        cell: student.cell(&task),
        member: student.member,
        task,
        timeline,
        versions: Vec::new(),
        draft: None,
        hints: exercise.hints().iter().map(|hint| crate::markdown::to_html(hint)).collect(),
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
