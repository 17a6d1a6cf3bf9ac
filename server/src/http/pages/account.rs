//! The page of a teacher's own account: their password, sign-ins and API tokens.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Redirect, Response};

use crate::http::api::accounts::TokenRequest;
use crate::http::{App, Page, access, cookie, render, with_form};
use crate::school::accounts::teachers::{self, PasswordChange};
use crate::school::accounts::tokens;
use crate::school::integrations::oidc::Provider;
use crate::school::{Result, Teacher};
use crate::store::tokens::ListedToken;
use crate::store::{self, Account, Identity, TokenId};

#[derive(Template)]
#[template(path = "accounts/account.html")]
struct AccountPage {
    page: Page,
    account: Account,
    has_password: bool,
    identities: Vec<Identity>,
    providers: Vec<Provider>,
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
        let account = store::teachers::by_id(&app.db, &teacher.id).await?;
        let tokens = tokens::list(&app.db, teacher, access::token(headers).as_deref()).await?;
        let has_password = teachers::has_password(&app.db, &teacher.id).await?;
        let identities = store::identities::of_teacher(&app.db, &teacher.id).await?;
        let mut providers: Vec<Provider> = store::registrations::all(&app.db).await?;
        providers.retain(|it| identities.iter().all(|own| own.registration_id != it.id));
        Ok(Self { page, account, has_password, identities, providers, tokens, outcome })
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
    let changed = teachers::change_password(&app.db, &teacher, &typed).await;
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
            Ok(with_form(refusal, &shown))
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
            Ok(with_form(refusal, &form))
        }
    }
}

pub(crate) async fn submit_revoke(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<TokenId>,
) -> Result<Redirect> {
    store::tokens::delete(&app.db, &teacher.id, &id).await?;
    Ok(Redirect::to("/account"))
}
