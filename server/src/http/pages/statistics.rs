//! The page about one exercise in one class.

use askama::Template;
use axum::extract::State;
use axum::response::Html;

use super::chart::{self, Steps};
use super::wording;
use crate::http::{App, Page, Slug, Taught, render};
use crate::school::Result;
use crate::school::classes::clock::Clock;
use crate::school::classes::students;
use crate::school::progress::grid;
use crate::school::progress::mistakes::{self, MistakeGroup};
use crate::school::progress::statistics::{self, Statistics};
use crate::store::{self, Class};

#[derive(Template)]
#[template(path = "progress/exercise.html")]
struct ExercisePage {
    page: Page,
    class: Class,
    clock: Clock,
    statistics: Statistics,
    chart: Option<Steps>,
    mistakes: Vec<MistakeGroup>,
    needs_regrade: bool,
}

pub(crate) async fn show(
    State(app): State<App>,
    Taught(class): Taught<Class>,
    page: Page,
    Slug(slug): Slug,
) -> Result<Html<String>> {
    let statistics = statistics::of(&app, &class, &slug).await?;
    let students = grid::rows(&app, &class.id, students::list(&app.db, &class.id).await?).await?;
    render(&ExercisePage {
        page,
        clock: Clock::of(&class),
        chart: chart::steps(&statistics.solved_times, statistics.started_at, students.len()),
        mistakes: mistakes::groups(&app, &students, std::slice::from_ref(&statistics.task)).await?,
        needs_regrade: store::regrades::is_needed(&app.db, &class.id, &*app.exercise(&slug)?)
            .await?,
        class,
        statistics,
    })
}
