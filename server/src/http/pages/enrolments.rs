//! The page on which a student with a school account finds a class.

use askama::Template;
use axum::Form;
use axum::extract::Query;
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;

use super::sign_in::{SignInQuery, enter};
use crate::http::page::Account;
use crate::http::{App, Page, enrolment, render, render_form};
use crate::school::accounts::{sign_in, student_identities};
use crate::school::classes::join_requests;
use crate::school::{Error, Result};
use crate::store::{Class, Who};

#[derive(Template)]
#[template(path = "accounts/connect.html")]
struct ConnectPage {
    page: Page,
    query: SignInQuery,
    account: Account,
    typed: Typed,
    step: Step,
}

enum Step {
    Form,
    /// The teacher of this class has been asked.
    Asked(Class),
    /// The name on the card for this class differs from the account's name.
    OtherName(Class, String),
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
    /// The button that says that the card and the account are one child's, whatever their names.
    confirmed: Option<String>,
}

impl ConnectPage {
    /// The account is a newcomer's, or the one with which a student is signed in.
    async fn new(app: &App, page: Page, query: SignInQuery) -> Result<Self> {
        let page = page.with_requests(app).await?;
        let account = match (&page.account, &page.who) {
            (Some(account), None | Some(Who { is_teacher: false, .. })) => account.clone(),
            (None, None) => return Err(Error::SignedOut),
            _ => {
                let whose = "This is only for students who have signed in with a school account.";
                return Err(Error::Forbidden(whose.into()));
            }
        };
        let typed = Typed {
            code: query.code.clone().unwrap_or_default(),
            name: account.profile.name.clone().unwrap_or_default(),
            ..Typed::default()
        };
        Ok(Self { page, query, account, typed, step: Step::Form })
    }

    /// Returns the student to sign in, or `None` if the page has another step to show.
    async fn connect(&mut self, app: &App) -> Result<Option<Who>> {
        let Self { account: Account { profile, .. }, typed, .. } = self;
        if typed.subject != profile.subject {
            *typed = Typed::default();
            return Err(Error::Conflict("Somebody else has signed in on this computer.".into()));
        }
        let class = sign_in::class(&app.db, &typed.code).await?;
        if typed.ask.is_some() {
            let known = join_requests::ask(&app.db, &class, profile).await?;
            self.step = Step::Asked(class);
            // This step reports the new request itself, and the requests loaded earlier are now out of date.
            if let Some(account) = &mut self.page.account {
                account.requests = <_>::default();
            }
            return Ok(known);
        }
        let owner = sign_in::student(&app.db, &class, &typed.name, &typed.secret).await?;
        let is_confirmed = typed.confirmed.is_some();
        let tied =
            student_identities::tie_by_card(&app.db, profile, &class, &owner, is_confirmed).await?;
        if tied.is_none() {
            self.step = Step::OtherName(class, owner.name);
        }
        Ok(tied)
    }
}

pub(crate) async fn show(
    app: App,
    page: Page,
    Query(query): Query<SignInQuery>,
) -> Result<Response> {
    render(&ConnectPage::new(&app, page, query).await?)
}

pub(crate) async fn submit(
    app: App,
    page: Page,
    headers: HeaderMap,
    Query(query): Query<SignInQuery>,
    Form(typed): Form<Typed>,
) -> Result<Response> {
    let mut shown = ConnectPage { typed, ..ConnectPage::new(&app, page, query).await? };
    let connected = shown.connect(&app).await;
    if let Ok(Some(who)) = connected {
        let next = enrolment::address(&app, &who, shown.query.next().unwrap_or("/")).await?;
        return enter(&app, &headers, &who, &next).await;
    }
    render_form(&shown, connected.err())
}
