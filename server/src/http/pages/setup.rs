//! The page that a one-time link opens.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::sign_in::enter;
use crate::http::{App, Page, render, with_form};
use crate::school::accounts::invites::{self, Acceptance};
use crate::school::accounts::sign_in;
use crate::school::{Error, Result};
use crate::store::{Invite, Who};

#[derive(Template)]
#[template(path = "accounts/setup.html")]
struct SetupPage {
    page: Page,
    invite: Option<Invite>,
    typed: Acceptance,
    problem: Option<String>,
}

pub(crate) async fn show(
    State(app): State<App>,
    page: Page,
    Path(token): Path<String>,
) -> Result<Response> {
    let invite = invites::find(&app.db, &token).await?;
    let status = if invite.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    Ok((status, render(&SetupPage { page, invite, typed: Acceptance::default(), problem: None }))
        .into_response())
}

#[derive(Deserialize)]
pub(crate) struct SetupForm {
    #[serde(flatten)]
    typed: Acceptance,
    /// Comes from the page, which has a form only while the link works.
    was_open: Option<String>,
}

pub(crate) async fn submit(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Path(token): Path<String>,
    Form(SetupForm { typed, was_open }): Form<SetupForm>,
) -> Result<Response> {
    let invite = invites::find(&app.db, &token).await?;
    let mut accepted = match &invite {
        Some(invite) => invites::accept(&app.db, invite, page.who.as_ref(), &typed).await,
        None => Err(Error::NotFound),
    };
    if matches!(accepted, Err(Error::NotFound)) && (invite.is_some() || was_open.is_some()) {
        accepted = after_a_double_click(&app, &page, &typed).await.ok_or(Error::NotFound);
    }
    match accepted {
        Ok(who) => enter(&app, &headers, &who, "/classes").await,
        Err(refusal) => {
            let invite = invites::find(&app.db, &token).await?;
            let problem = Some(refusal.to_string());
            Ok(with_form(refusal, &SetupPage { page, invite, typed, problem }))
        }
    }
}

/// The browser shows only the answer to the second click, and the first has used the link. What
/// was typed is by then an account's address and password, so this is an ordinary sign-in.
async fn after_a_double_click(app: &App, page: &Page, typed: &Acceptance) -> Option<Who> {
    if typed.password.is_empty() {
        return page.who.clone().filter(|who| who.is_teacher);
    }
    sign_in::teacher(&app.db, &typed.email, &typed.password).await.ok()
}
