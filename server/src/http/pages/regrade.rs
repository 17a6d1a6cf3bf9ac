//! The page on which a teacher previews and applies a regrade.

use askama::Template;
use axum::response::Response;

use super::wording;
use crate::http::{App, Page, Slug, Taught, render};
use crate::school::work::{Plan, Task};
use crate::school::{Error, Result, regrade};
use crate::store::{self, Class, Regrade};

#[derive(Template)]
#[template(path = "regrade/regrade.html")]
struct RegradePage {
    page: Page,
    class: Class,
    task: Task,
    outdated: i64,
    regrade: Option<Regrade>,
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Slug(slug): Slug,
) -> Result<Response> {
    let plan = Plan::load(&app.content, &class.id).await?;
    let task = plan.task(&slug)?;
    let version = plan.catalogue.exercise(&slug).ok_or(Error::NotFound)?.version();
    let latest = regrade::latest(&app.content, &class, &slug).await?;
    let regrade =
        latest.filter(|regrade| regrade.version == version || regrade.status == "applying");
    let outdated = match &regrade {
        Some(regrade) if regrade.is_running() => 0,
        _ => store::regrades::count_outdated(&app.db, &class.id, &slug, version).await?,
    };
    render(&RegradePage { page, class, task, outdated, regrade })
}
