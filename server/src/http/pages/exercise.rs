//! The exercise page. Anybody may read it; what it lets them do depends on who they are.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use pegboard_grader::{Exercise, Language};
use serde::Serialize;

use super::wording;
use crate::http::{App, Page, PathExercise, render};
use crate::school::hints::{self, Hint};
use crate::school::lessons::Link;
use crate::school::progress::remarks::{self, Remarks};
use crate::school::{Result, markdown};
use crate::store::{self, Draft};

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
    PathExercise(exercise): PathExercise,
) -> Result<Html<String>> {
    let (draft, hints) = match &page.who {
        Some(who) => (
            store::drafts::find(&app.db, &who.id, exercise.slug()).await?,
            hints::opened(&app.db, who, &exercise).await?,
        ),
        None => (None, Vec::new()),
    };
    let setup = serde_json::to_string(&Setup {
        slug: exercise.slug(),
        title: exercise.title(),
        language: exercise.language(),
        starter: exercise.starter(),
        has_curve: exercise.has_curve(),
        draft,
    })?;
    render(&ExercisePage {
        remarks: remarks::for_reader(&app, page.who.as_ref()).await?,
        page,
        statement: markdown::to_html(exercise.statement()),
        lesson: app.lessons.link_to(exercise.slug()),
        exercise,
        hints,
        setup,
    })
}
