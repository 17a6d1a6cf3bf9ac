//! The exercise page. Anybody may read it; what it lets them do depends on who they are.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Html;
use pegboard_grader::{Exercise, Language};
use serde::Serialize;

use super::hints::{self, Hint};
use crate::app::{App, Page, render};
use crate::drafts::{self, Draft};
use crate::error::Result;
use crate::lessons::{self, Link};
use crate::markdown;
use crate::progress::remarks::{self, Remarks};

#[derive(Template)]
#[template(path = "workbench/exercise.html")]
struct ExercisePage {
    page: Page,
    exercise: Arc<Exercise>,
    statement: String,
    hints: Vec<Hint>,
    remarks: Remarks,
    /// Where the exercise is set, which is also the way on from it.
    lesson: Option<Link>,
    /// A [`Setup`]. As JSON, code keeps the line ends and control characters that HTML would change.
    setup: String,
}

/// What the page's script starts from.
#[derive(Serialize)]
struct Setup<'a> {
    slug: &'a str,
    title: &'a str,
    language: Language,
    starter: &'a str,
    has_curve: bool,
    draft: Option<Draft>,
}

pub(crate) async fn show(
    State(app): State<App>,
    page: Page,
    Path(slug): Path<String>,
) -> Result<Html<String>> {
    let exercise = app.exercise(&slug)?;
    let (draft, hints) = match &page.who {
        Some(who) => (
            drafts::find(&app.db, who, &slug).await?,
            hints::opened(&app.db, who, &exercise).await?,
        ),
        None => (None, Vec::new()),
    };
    let setup = serde_json::to_string(&Setup {
        slug: &slug,
        title: exercise.title(),
        language: exercise.language(),
        starter: exercise.starter(),
        has_curve: exercise.has_curve(),
        draft,
    })?;
    render(&ExercisePage {
        remarks: remarks::for_page(&app, page.who.as_ref()).await?,
        page,
        statement: markdown::to_html(exercise.statement()),
        exercise,
        hints,
        lesson: lessons::place_of(&app, &slug),
        setup,
    })
}
