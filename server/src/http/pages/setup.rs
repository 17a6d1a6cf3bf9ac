//! Following a one-time link, as a page and through the API.

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Form, Json};
use serde::Deserialize;

use super::invites::{Acceptance, Invite};
use super::sign_in::{self, SignedIn};
use super::{sign_in_pages, tokens};
use crate::access::Who;
use crate::app::{App, Page, render};
use crate::error::{Error, Result};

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
    let invite = Invite::find(&app.db, &token).await?;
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
    let invite = Invite::find(&app.db, &token).await?;
    let mut accepted = match &invite {
        Some(invite) => invite.accept(&app.db, page.who.as_ref(), &typed).await,
        None => Err(Error::NotFound),
    };
    if matches!(accepted, Err(Error::NotFound)) && (invite.is_some() || was_open.is_some()) {
        accepted = after_a_double_click(&app, &page, &typed).await.ok_or(Error::NotFound);
    }
    match accepted {
        Ok(who) => sign_in_pages::enter(&app, &headers, &who, "/classes").await,
        Err(refusal) => {
            let invite = Invite::find(&app.db, &token).await?;
            let problem = Some(refusal.to_string());
            Ok(refusal.with_form(&SetupPage { page, invite, typed, problem }))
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

/// Use a one-time link to make an account, join a class or set a new password
#[utoipa::path(
    post, path = "/setup/{token}", tag = "accounts", security(()),
    params(("token" = String, Path, description = "The last part of the link")),
    responses((status = 200, body = SignedIn)),
)]
pub(crate) async fn accept_invite(
    State(app): State<App>,
    Path(token): Path<String>,
    Json(given): Json<Acceptance>,
) -> Result<Json<SignedIn>> {
    let invite = Invite::find(&app.db, &token).await?.ok_or(Error::NotFound)?;
    let who = invite.accept(&app.db, None, &given).await?;
    Ok(Json(SignedIn { token: tokens::sign_in(&app.db, &who).await? }))
}
