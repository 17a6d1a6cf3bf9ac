//! The page that a one-time link opens.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::connect::Offered;
use super::sign_in::{enter, providers};
use crate::http::{App, Page, render, render_form};
use crate::school::accounts::invites::{self, Acceptance};
use crate::school::accounts::sign_in;
use crate::school::integrations::oidc::Provider;
use crate::school::{Error, Result};
use crate::store::{Invite, Who};

#[derive(Template)]
#[template(path = "accounts/setup.html")]
struct SetupPage {
    page: Page,
    token: String,
    invite: Option<Invite>,
    providers: Vec<Provider>,
    /// The school account that will take the place of a password.
    offered: Option<Offered>,
    typed: Acceptance,
}

impl SetupPage {
    async fn new(app: &App, page: Page, token: String, offered: Option<Offered>) -> Result<Self> {
        let invite = invites::find(&app.db, &token).await?;
        let offered = offered.filter(|_| invite.as_ref().is_some_and(Invite::makes_an_account));
        let mut typed = Acceptance::default();
        if let Some(Offered { profile, .. }) = &offered {
            typed.name = profile.name.clone().unwrap_or_default();
            typed.email = profile.email.clone().unwrap_or_default();
        }
        let providers = providers(app).await;
        Ok(Self { page, token, invite, providers, offered, typed })
    }
}

#[derive(Deserialize)]
pub(crate) struct SetupQuery {
    /// Added on the way back from a provider.
    identity: Option<String>,
}

pub(crate) async fn show(
    app: App,
    page: Page,
    headers: HeaderMap,
    Path(token): Path<String>,
    Query(query): Query<SetupQuery>,
) -> Result<Response> {
    let offered = match query.identity {
        Some(_) => Offered::read(&app, &headers).await.ok(),
        None => None,
    };
    let shown = SetupPage::new(&app, page, token, offered).await?;
    let status = if shown.invite.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    Ok((status, render(&shown)).into_response())
}

#[derive(Deserialize)]
pub(crate) struct SetupForm {
    #[serde(flatten)]
    typed: Acceptance,
    /// Set by the page's form, so it shows that the link still worked when the page was loaded.
    was_open: Option<String>,
    /// The subject of the school account that the page showed.
    subject: Option<String>,
}

pub(crate) async fn submit(
    app: App,
    page: Page,
    headers: HeaderMap,
    Path(token): Path<String>,
    Form(SetupForm { typed, was_open, subject }): Form<SetupForm>,
) -> Result<Response> {
    let invite = invites::find(&app.db, &token).await?;
    let offered = match subject.filter(|_| invite.as_ref().is_some_and(Invite::makes_an_account)) {
        Some(subject) => Some(Offered::as_shown(&app, &headers, &subject).await?),
        None => None,
    };
    let mut accepted = match (&invite, &offered) {
        (Some(invite), Some(Offered { profile, .. })) => {
            invites::accept_with_identity(&app.db, invite, &typed, profile).await
        }
        (Some(invite), None) => invites::accept(&app.db, invite, page.who.as_ref(), &typed).await,
        (None, _) => Err(Error::NotFound),
    };
    if matches!(accepted, Err(Error::NotFound)) && (invite.is_some() || was_open.is_some()) {
        accepted = after_a_double_click(&app, &page, &typed).await.ok_or(Error::NotFound);
    }
    match accepted {
        Ok(who) => enter(&app, &headers, &who, "/classes").await,
        Err(refusal) => {
            let shown = SetupPage::new(&app, page, token, offered).await?;
            render_form(&SetupPage { typed, ..shown }, Some(refusal))
        }
    }
}

/// After a double click, the first request has used up the link, but the browser shows the answer to the second.
/// The account exists by then, so the typed address and password make an ordinary sign-in.
async fn after_a_double_click(app: &App, page: &Page, typed: &Acceptance) -> Option<Who> {
    if typed.password.is_empty() {
        return page.who.clone().filter(|who| who.is_teacher);
    }
    sign_in::teacher(&app.db, &typed.email, &typed.password).await.ok()
}
