//! Going to an OpenID provider, and coming back.

use askama::Template;
use axum::Extension;
use axum::extract::{Path, Query};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::sign_in::{enter, local_path, with_query};
use crate::http::error::TryAgain;
use crate::http::{App, BaseUrl, Page, cookie, enrolment, render, sign_out};
use crate::school::accounts::sign_in as accounts;
use crate::school::accounts::student_identities::{self, Newcomer};
use crate::school::accounts::teacher_identities::Offer;
use crate::school::integrations::oidc::providers::Kind;
use crate::school::integrations::oidc::sign_in::{self, Callback, Purpose};
use crate::school::integrations::oidc::{Provider, Verified};
use crate::school::integrations::tickets;
use crate::school::{Error, Result};
use crate::store::{self, RegistrationId};

/// The longest value carried through a sign-in. Any of Pegboard's paths fits, and the cookie stays small enough.
const LONGEST_CARRIED: usize = 500;

#[derive(Deserialize)]
pub(crate) struct Start {
    next: Option<String>,
    /// The code of the class that the student is looking for.
    code: Option<String>,
    invitation: Option<String>,
    connect: Option<String>,
    trial: Option<String>,
}

impl From<Start> for Purpose {
    fn from(start: Start) -> Self {
        let carried = |text: Option<String>| text.filter(|text| text.len() <= LONGEST_CARRIED);
        match start {
            Start { trial: Some(_), .. } => Self::Trial,
            Start { connect: Some(_), .. } => Self::Connect,
            Start { invitation, next, code, .. } => match carried(invitation) {
                Some(token) => Self::Invitation(token),
                None => Self::SignIn { next: carried(next), class_code: carried(code) },
            },
        }
    }
}

fn start_address((id, purpose): (RegistrationId, Purpose)) -> String {
    let path = format!("/oidc/start/{id}");
    match purpose {
        Purpose::SignIn { next, class_code } => {
            with_query(&path, [("code", class_code.as_deref()), ("next", next.as_deref())])
        }
        Purpose::Invitation(token) => with_query(&path, [("invitation", Some(&token))]),
        Purpose::Connect => format!("{path}?connect"),
        Purpose::Trial => format!("{path}?trial"),
    }
}

/// Each sign-in has a cookie of its own, so that one in another tab does not spoil it.
fn cookie_name(state: &str) -> String {
    format!("pegboard-sign-in-{:.8}", blake3::hash(state.as_bytes()).to_hex())
}

pub(crate) async fn start(
    app: App,
    BaseUrl(base): BaseUrl,
    Path(id): Path<RegistrationId>,
    Query(start): Query<Start>,
) -> Result<Response> {
    let provider = store::registrations::by_id(&app.db, &id).await?;
    let departure = sign_in::begin(&app, &base, &provider, start.into())?;
    let mut pending = cookie::brief(&app, &cookie_name(&departure.state), departure.pending);
    pending.set_path("/oidc/callback");
    Ok((CookieJar::new().add(pending), Redirect::to(&departure.to.to_string())).into_response())
}

#[derive(Template)]
#[template(path = "integrations/trial.html")]
struct TrialPage {
    page: Page,
    provider: Provider,
    verified: Verified,
}

pub(crate) async fn callback(
    app: App,
    BaseUrl(base): BaseUrl,
    page: Page,
    headers: HeaderMap,
    Query(callback): Query<Callback>,
) -> Result<Response> {
    let pending = cookie::value(&headers, &cookie_name(&callback.state)).unwrap_or_default();
    let finished = sign_in::finish(&app, &base, &callback, &pending).await;
    let (provider, verified, purpose) = match finished {
        Ok(finished) => finished,
        Err(refusal) => {
            let again = sign_in::begun(&app, &pending).map_or("/sign-in".into(), start_address);
            return Ok((Extension(TryAgain(again)), refusal).into_response());
        }
    };
    match purpose {
        Purpose::SignIn { next, class_code } => {
            let next = next.as_deref().and_then(local_path);
            sign_in(&app, &headers, verified, next, class_code.as_deref()).await
        }
        Purpose::Connect => offer(&app, Offer(verified.profile), "/account/connect").await,
        Purpose::Invitation(token) => {
            let token: String = url::form_urlencoded::byte_serialize(token.as_bytes()).collect();
            offer(&app, Offer(verified.profile), &format!("/setup/{token}?identity")).await
        }
        Purpose::Trial if page.who.as_ref().is_some_and(|who| who.is_admin) => {
            render(&TrialPage { page, provider, verified })
        }
        Purpose::Trial => Err(Error::Forbidden("This is only for administrators.".into())),
    }
}

async fn sign_in(
    app: &App,
    headers: &HeaderMap,
    verified: Verified,
    next: Option<&str>,
    code: Option<&str>,
) -> Result<Response> {
    let class = match code {
        Some(code) => accounts::class(&app.db, code).await.ok(),
        None => None,
    };
    let find_class = with_query("/connect", [("code", code), ("next", next)]);
    if let Some(who) = student_identities::recognise(&app.db, &verified, class.as_ref()).await? {
        let home = if who.is_teacher { "/classes" } else { "/" };
        let next = match class {
            Some(class) if !who.is_teacher && !who.is_in(&class.id) => find_class,
            Some(_) => enrolment::address(app, &who, next.unwrap_or(home)).await?,
            None => next.unwrap_or(home).to_owned(),
        };
        return enter(app, headers, &who, &next).await;
    }
    let ticket = tickets::issue(&app.db, &Newcomer(verified.profile)).await?;
    let jar = sign_out::leave(app, headers).await.add(cookie::new(app, cookie::NEWCOMER, ticket));
    Ok((jar, Redirect::to(&find_class)).into_response())
}

/// The ticket travels in a cookie, so that no link can make a teacher connect a stranger's account.
pub(super) async fn offer(app: &App, offer: Offer, next: &str) -> Result<Response> {
    let ticket = cookie::brief(app, cookie::OFFER, tickets::issue(&app.db, &offer).await?);
    Ok((CookieJar::new().add(ticket), Redirect::to(next)).into_response())
}
