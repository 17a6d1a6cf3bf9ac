//! The demo's front door, which lets anybody in as its teacher or as one of its students.
//! Only `pegboard demo` has these routes.

mod lesson;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::Redirect;
use axum::routing::{MethodRouter, get, post};

use crate::access::Who;
use crate::accounts::{cookie, tokens};
use crate::app::{App, Page, render};
use crate::error::Result;
pub(crate) use lesson::play_lesson;

pub(crate) struct Cast {
    class_id: String,
    teacher: Who,
    student: Who,
}

#[derive(Template)]
#[template(path = "demo/welcome.html")]
struct WelcomePage {
    page: Page,
    teacher: String,
    student: String,
}

pub(crate) fn routes(Cast { class_id, teacher, student }: Cast) -> Router<App> {
    let names = (teacher.name.clone(), student.name.clone());
    let welcome =
        async move |page: Page| render(&WelcomePage { page, teacher: names.0, student: names.1 });
    Router::new()
        .route("/demo", get(welcome))
        .route("/demo/teacher", sign_in(teacher, format!("/classes/{class_id}")))
        .route("/demo/student", sign_in(student, "/".into()))
}

fn sign_in(who: Who, then: String) -> MethodRouter<App> {
    post(async move |State(app): State<App>| -> Result<_> {
        let token = tokens::sign_in(&app.db, &who).await?;
        Ok((cookie::set(&app, token), Redirect::to(&then)))
    })
}
