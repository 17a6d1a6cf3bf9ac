//! The demo's first page, which lets anybody in as its teacher or as one of its students.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::response::{IntoResponse, Redirect, Response};

use crate::http::{App, Page, cookie, render};
use crate::school::Result;
use crate::school::accounts::tokens;
use crate::school::demo::Demo;
use crate::store::Who;

#[derive(Template)]
#[template(path = "demo/welcome.html")]
struct WelcomePage {
    page: Page,
    demo: Arc<Demo>,
}

pub(crate) async fn welcome(Extension(demo): Extension<Arc<Demo>>, page: Page) -> Result<Response> {
    render(&WelcomePage { page, demo })
}

pub(crate) async fn as_teacher(
    app: App,
    Extension(demo): Extension<Arc<Demo>>,
) -> Result<Response> {
    sign_in(&app, &demo.teacher, &format!("/classes/{}", demo.class_id)).await
}

pub(crate) async fn as_student(
    app: App,
    Extension(demo): Extension<Arc<Demo>>,
) -> Result<Response> {
    sign_in(&app, &demo.student, "/").await
}

async fn sign_in(app: &App, who: &Who, next: &str) -> Result<Response> {
    let token = tokens::sign_in(&app.db, who).await?;
    Ok((cookie::set(app, token), Redirect::to(next)).into_response())
}
