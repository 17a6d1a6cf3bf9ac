//! Following a one-time link, as a page and through the API.

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Form, Json};
use serde::Deserialize;
use utoipa::ToSchema;

use super::invites::Invite;
use super::sign_in::SignedIn;
use super::{sign_in_pages, tokens};
use crate::app::{App, Page, render};
use crate::error::{Error, Result};

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct Acceptance {
    /// Not needed for a new password.
    #[serde(default)]
    name: String,
    /// Not needed for a new password.
    #[serde(default)]
    email: String,
    password: String,
}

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

pub(crate) async fn submit(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Path(token): Path<String>,
    Form(typed): Form<Acceptance>,
) -> Result<Response> {
    let invite = Invite::find(&app.db, &token).await?;
    let accepted = match &invite {
        Some(invite) => invite.accept(&app.db, &typed.email, &typed.name, &typed.password).await,
        None => Err(Error::NotFound),
    };
    match accepted {
        Ok(who) => sign_in_pages::enter(&app, &headers, &who, "/classes").await,
        Err(refusal) => {
            let problem = Some(refusal.to_string());
            Ok(refusal.with_form(&SetupPage { page, invite, typed, problem }))
        }
    }
}

/// Use a one-time link to make an account or set a new password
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
    let who = invite.accept(&app.db, &given.email, &given.name, &given.password).await?;
    Ok(Json(SignedIn { token: tokens::sign_in(&app.db, &who).await? }))
}
