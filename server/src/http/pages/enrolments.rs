//! The pages on which a student with a school account finds a class, and moves among their classes.

use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use serde::Deserialize;

use super::sign_in::{SignInQuery, enter};
use crate::http::{App, Page, cookie, render, with_form};
use crate::school::accounts::sign_in;
use crate::school::accounts::student_identities::{self, Newcomer};
use crate::school::classes::join_requests;
use crate::school::integrations::tickets;
use crate::school::{Error, Result};
use crate::store::{self, Profile, Who};

#[derive(Template)]
#[template(path = "accounts/connect.html")]
struct ConnectPage {
    page: Page,
    query: SignInQuery,
    system: String,
    profile: Profile,
    typed: Typed,
    problem: Option<String>,
    /// The name of the class whose teacher has been asked.
    asked: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Typed {
    code: String,
    name: String,
    secret: String,
    /// Whose account the page was made for. Another child may have come since.
    subject: String,
    /// The button for a child who has no card.
    ask: Option<String>,
}

impl ConnectPage {
    /// The account is a newcomer's, or the one with which a student is signed in.
    async fn new(app: &App, page: Page, query: SignInQuery, headers: &HeaderMap) -> Result<Self> {
        let ticket = cookie::value(headers, cookie::NEWCOMER).unwrap_or_default();
        let student = page.who.as_ref().filter(|who| !who.is_teacher);
        let profile = match (tickets::find(&app.db, &ticket).await?, student) {
            (Some(Newcomer(profile)), _) => profile,
            (None, Some(Who { identity_id: Some(id), .. })) => {
                store::identities::by_id(&app.db, id).await?.into()
            }
            (None, _) if page.who.is_none() => return Err(Error::SignedOut),
            (None, _) => {
                let whose = "This is only for students who have signed in with a school account.";
                return Err(Error::Forbidden(whose.into()));
            }
        };
        let typed = Typed {
            code: query.code.clone().unwrap_or_default(),
            name: profile.name.clone().unwrap_or_default(),
            ..Typed::default()
        };
        let system = store::registrations::name(&app.db, &profile.registration_id).await?;
        Ok(Self { page, query, system, profile, typed, problem: None, asked: None })
    }

    /// Nobody, if the teacher has been asked.
    async fn connect(&mut self, app: &App) -> Result<Option<Who>> {
        let Self { profile, typed, .. } = self;
        if typed.subject != profile.subject {
            *typed = Typed::default();
            return Err(Error::Conflict("Somebody else has signed in on this computer.".into()));
        }
        let class = sign_in::class(&app.db, &typed.code).await?;
        if typed.ask.is_none() {
            let tied =
                student_identities::tie_by_card(app, profile, &class, &typed.name, &typed.secret);
            return tied.await.map(Some);
        }
        let known = join_requests::ask(app, &class, profile).await?;
        self.asked = Some(class.name);
        Ok(known)
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
) -> Result<Html<String>> {
    render(&ConnectPage::new(&app, page, query, &headers).await?)
}

pub(crate) async fn submit(
    State(app): State<App>,
    page: Page,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
    Form(typed): Form<Typed>,
) -> Result<Response> {
    let mut shown = ConnectPage { typed, ..ConnectPage::new(&app, page, query, &headers).await? };
    let outcome = shown.connect(&app).await;
    if let Some(ticket) = cookie::value(&headers, cookie::NEWCOMER).filter(|_| outcome.is_ok()) {
        // Another tab may have spent it, which changes nothing.
        let _ = tickets::spend::<Newcomer>(&app.db, &ticket).await;
    }
    match outcome {
        Ok(Some(who)) => enter(&app, &headers, &who, shown.query.next().unwrap_or("/")).await,
        Ok(None) => {
            let jar = cookie::without_newcomer(&app, &headers, CookieJar::new());
            Ok((jar, render(&shown)).into_response())
        }
        Err(refusal) => {
            shown.problem = Some(refusal.to_string());
            Ok(with_form(refusal, &shown))
        }
    }
}

/// Goes on to `next` in another of the student's classes.
pub(crate) async fn switch(
    State(app): State<App>,
    who: Who,
    Path(id): Path<String>,
    Query(query): Query<SignInQuery>,
) -> Result<Response> {
    let who = student_identities::in_enrolment(&app.db, who, &id).await?;
    if *who.id != id {
        return Err(Error::NotFound);
    }
    let jar = CookieJar::new().add(cookie::enrolment(&app, &who));
    Ok((jar, Redirect::to(query.next().unwrap_or("/"))).into_response())
}
