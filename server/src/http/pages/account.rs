//! A teacher's own account: their password, sign-ins and API tokens.

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Form, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cookie;
use super::sign_in::{self, SignedIn};
use super::teachers::{self, Account, PasswordHash};
use super::tokens::{self, ListedToken, NewToken};
use crate::access::{Teacher, Who};
use crate::app::{App, Page, render};
use crate::db::Db;
use crate::error::{Error, Result};

/// Say who is signed in
#[utoipa::path(get, path = "/me", tag = "accounts", responses((status = 200, body = Who)))]
pub(crate) async fn read_me(who: Who) -> Json<Who> {
    Json(who)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct PasswordChange {
    current: String,
    new: String,
}

/// Gives a new sign-in, since the change ends all the old ones.
async fn change(db: &Db, teacher: &Teacher, change: &PasswordChange) -> Result<String> {
    let account = teachers::by_id(db, &teacher.id).await?;
    let who =
        sign_in::teacher(db, &account.email, &change.current).await.map_err(
            |error| match error {
                Error::WrongSecret(_) => {
                    Error::Invalid("That is not your current password.".into())
                }
                other => other,
            },
        )?;
    let password = PasswordHash::new(&change.new).await?;
    let mut tx = db.write().await?;
    teachers::set_password(&mut tx, &teacher.id, &password).await?;
    tx.commit().await?;
    tokens::sign_in(db, &who).await
}

/// Change your password
///
/// This ends your sign-ins and gives a new one. API tokens go on working.
#[utoipa::path(put, path = "/me/password", tag = "accounts", responses((status = 200, body = SignedIn)))]
pub(crate) async fn change_password(
    State(app): State<App>,
    teacher: Teacher,
    Json(given): Json<PasswordChange>,
) -> Result<Json<SignedIn>> {
    Ok(Json(SignedIn { token: change(&app.db, &teacher, &given).await? }))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct TokenList {
    tokens: Vec<ListedToken>,
}

/// List your sign-ins and API tokens
#[utoipa::path(get, path = "/tokens", tag = "accounts", responses((status = 200, body = TokenList)))]
pub(crate) async fn list_tokens(
    State(app): State<App>,
    teacher: Teacher,
    headers: HeaderMap,
) -> Result<Json<TokenList>> {
    Ok(Json(TokenList { tokens: tokens::list(&app.db, &teacher.id, &headers).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TokenRequest {
    /// What the token is for.
    label: String,
}

/// Make an API token
#[utoipa::path(post, path = "/tokens", tag = "accounts", responses((status = 201, body = NewToken)))]
pub(crate) async fn create_token(
    State(app): State<App>,
    teacher: Teacher,
    Json(request): Json<TokenRequest>,
) -> Result<(StatusCode, Json<NewToken>)> {
    Ok((StatusCode::CREATED, Json(tokens::create(&app.db, &teacher.id, &request.label).await?)))
}

/// Revoke one of your sign-ins or API tokens
#[utoipa::path(delete, path = "/tokens/{id}", tag = "accounts", responses((status = 204)))]
pub(crate) async fn revoke_token(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    tokens::revoke(&app.db, &teacher.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Template)]
#[template(path = "accounts/account.html")]
struct AccountPage {
    page: Page,
    account: Account,
    tokens: Vec<ListedToken>,
    outcome: Outcome,
}

/// What the form that was just sent led to.
enum Outcome {
    Nothing,
    PasswordChanged,
    PasswordRefused(String),
    TokenMade(String),
    TokenRefused { problem: String, label: String },
}

impl AccountPage {
    async fn new(
        app: &App,
        page: Page,
        teacher: &Teacher,
        headers: &HeaderMap,
        outcome: Outcome,
    ) -> Result<Self> {
        let account = teachers::by_id(&app.db, &teacher.id).await?;
        Ok(Self {
            page,
            account,
            tokens: tokens::list(&app.db, &teacher.id, headers).await?,
            outcome,
        })
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
) -> Result<Html<String>> {
    render(&AccountPage::new(&app, page, &teacher, &headers, Outcome::Nothing).await?)
}

pub(crate) async fn submit_password(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
    Form(typed): Form<PasswordChange>,
) -> Result<Response> {
    let changed = change(&app.db, &teacher, &typed).await;
    let mut shown =
        AccountPage::new(&app, page, &teacher, &headers, Outcome::PasswordChanged).await?;
    match changed {
        Ok(token) => {
            // The one sign-in that is left is the one that this answer hands over.
            shown.tokens.iter_mut().for_each(|it| it.is_current = it.expires_at.is_some());
            Ok((cookie::set(&app, token), render(&shown)).into_response())
        }
        Err(refusal) => {
            shown.outcome = Outcome::PasswordRefused(refusal.to_string());
            Ok(refusal.with_form(&shown))
        }
    }
}

pub(crate) async fn submit_token(
    State(app): State<App>,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
    Form(TokenRequest { label }): Form<TokenRequest>,
) -> Result<Response> {
    let made = tokens::create(&app.db, &teacher.id, &label).await;
    let shown = |outcome| AccountPage::new(&app, page, &teacher, &headers, outcome);
    match made {
        Ok(new) => Ok(render(&shown(Outcome::TokenMade(new.token)).await?).into_response()),
        Err(refusal) => {
            let form = shown(Outcome::TokenRefused { problem: refusal.to_string(), label }).await?;
            Ok(refusal.with_form(&form))
        }
    }
}

pub(crate) async fn submit_revoke(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Redirect> {
    tokens::revoke(&app.db, &teacher.id, &id).await?;
    Ok(Redirect::to("/account"))
}
