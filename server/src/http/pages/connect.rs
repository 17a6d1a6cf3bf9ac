//! The page on which a teacher says that a school account is theirs.

use askama::Template;
use axum::Form;
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;

use crate::http::{App, Page, cookie, render};
use crate::school::accounts::teacher_identities::{self, Offer};
use crate::school::integrations::tickets;
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Profile};

/// The school account that has just signed in at a provider or platform, and that the teacher may connect.
pub(super) struct Offered {
    pub(super) system: String,
    pub(super) profile: Profile,
    ticket: String,
}

impl Offered {
    pub(super) async fn read(app: &App, headers: &HeaderMap) -> Result<Self> {
        let ticket = cookie::value(headers, cookie::OFFER).unwrap_or_default();
        let Offer(profile) = tickets::read(&app.db, &ticket).await?;
        let system = store::registrations::name(&app.db, &profile.registration_id).await?;
        Ok(Self { system, profile, ticket })
    }

    /// Like `read`, but refuses unless the account is the `subject` that the page showed. Another tab may change it.
    pub(super) async fn as_shown(app: &App, headers: &HeaderMap, subject: &str) -> Result<Self> {
        let offered =
            Some(Self::read(app, headers).await?).filter(|it| it.profile.subject == subject);
        offered.ok_or_else(|| {
            Error::Conflict("Another account has been used here since. Start again.".into())
        })
    }
}

#[derive(Template)]
#[template(path = "accounts/connect_teacher.html")]
struct ConnectPage {
    page: Page,
    teacher: Teacher,
    offered: Offered,
    is_done: bool,
}

pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
) -> Result<Response> {
    let offered = Offered::read(&app, &headers).await?;
    render(&ConnectPage { page, teacher, offered, is_done: false })
}

#[derive(Deserialize)]
pub(crate) struct Shown {
    subject: String,
}

pub(crate) async fn submit(
    app: App,
    teacher: Teacher,
    page: Page,
    headers: HeaderMap,
    Form(shown): Form<Shown>,
) -> Result<Response> {
    let offered = Offered::as_shown(&app, &headers, &shown.subject).await?;
    teacher_identities::connect(&app.db, &teacher, &offered.profile).await?;
    tickets::spend::<Offer>(&app.db, &offered.ticket).await?;
    render(&ConnectPage { page, teacher, offered, is_done: true })
}
