//! The page on which a teacher previews and applies a regrade.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Html;

use super::summary::Regrade;
use crate::access::Teacher;
use crate::app::{App, Page, render};
use crate::classes::Class;
use crate::classes::work::Task;
use crate::error::Result;
use crate::progress::wording;

#[derive(Template)]
#[template(path = "regrade/regrade.html")]
struct RegradePage {
    page: Page,
    class: Class,
    task: Task,
    outdated: i64,
    regrade: Option<Regrade>,
}

pub(crate) async fn page(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    Path((id, slug)): Path<(String, String)>,
) -> Result<Html<String>> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let (task, exercise) = (Task::one(&app, &id, &slug).await?, app.exercise(&slug)?);
    let latest = Regrade::latest(&app.db, &class, &slug).await?;
    let regrade = latest
        .filter(|regrade| regrade.version == exercise.version() || regrade.status == "applying");
    let outdated = match &regrade {
        Some(regrade) if regrade.is_running() => 0,
        _ => super::outdated(&app.db, &id, &slug, exercise.version()).await?,
    };
    render(&RegradePage { page, class, task, outdated, regrade })
}
