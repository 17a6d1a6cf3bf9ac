//! The page about one exercise in one class.

use askama::Template;
use axum::response::Response;

use super::chart::{self, Steps};
use super::shown::{self, Shown};
use super::{dates, wording};
use crate::http::{App, Page, Slug, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::students;
use crate::school::progress::board::Board;
use crate::school::progress::grid::StudentRow;
use crate::school::progress::group_hints;
use crate::school::progress::mistakes::{self, MistakeGroup};
use crate::school::progress::statistics::{self, Statistics};
use crate::school::work::Plan;
use crate::school::{Error, Result, Teacher, regrade};
use crate::store::Class;
use crate::store::group_hints::GroupHint;
use crate::time::Timestamp;

#[derive(Template)]
#[template(path = "progress/exercise.html")]
struct ExercisePage {
    shown: Shown,
    page: Page,
    class: Class,
    clock: Clock,
    statistics: Statistics,
    chart: Option<Steps>,
    mistakes: Vec<MistakeGroup>,
    hints: Vec<GroupHint>,
    teacher: Teacher,
    needs_regrade: bool,
    students: Vec<StudentRow>,
}

impl ExercisePage {
    /// Each student who has their own due date, with that date.
    fn extensions(&self) -> Vec<(&StudentRow, Timestamp)> {
        let own_date = |row| Some((row, StudentRow::cell(row, &self.statistics.task).extension?));
        self.students.iter().filter_map(own_date).collect()
    }
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    teacher: Teacher,
    page: Page,
    Slug(slug): Slug,
    shown: Shown,
) -> Result<Response> {
    let (db, plan) = (&app.db, Plan::load(&app.content, &class.id).await?);
    let statistics = statistics::of(db, &class, &plan, &slug).await?;
    let exercise = plan.catalogue.exercise(&slug).ok_or(Error::NotFound)?;
    let members = students::by_name(db, &class.id).await?;
    let mut board = Board::of(&app, &class.id, !shown.is_update).await?;
    let students = board.rows(&app.db, &plan.catalogue, members).await?;
    let tasks = std::slice::from_ref(&statistics.task);
    render(&ExercisePage {
        shown,
        page,
        clock: Clock::of(&class),
        chart: chart::steps(&statistics.solved_at, statistics.started_at, students.len()),
        mistakes: mistakes::groups(db, &plan.catalogue, &students, tasks, &mut board.examples)
            .await?,
        hints: group_hints::of_exercise(db, &class.id, &slug).await?,
        teacher,
        needs_regrade: regrade::is_needed(db, &class, exercise).await?,
        students,
        class,
        statistics,
    })
}
