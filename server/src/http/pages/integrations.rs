//! The administrator's list of providers and platforms.

use askama::Template;
use axum::Form;
use axum::extract::{Path, State};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::wording;
use crate::http::{Admin, App, BaseUrl, Page, render, with_form};
use crate::school::Result;
use crate::school::integrations::lti::{Platform, dynamic_registration, keys, platforms};
use crate::school::integrations::oidc::Provider;
use crate::store::{self, RegistrationId, identities, registrations};

#[derive(Template)]
#[template(path = "integrations/list.html")]
struct ListPage {
    page: Page,
    base: String,
    /// Each with the number of people who use it.
    providers: Vec<(Provider, i64)>,
    /// And with a deployment that waits to be allowed.
    platforms: Vec<(Platform, i64, Option<String>)>,
    typed: NewLink,
    link: Option<String>,
    problem: Option<String>,
}

impl ListPage {
    async fn new(app: &App, page: Page, base: String) -> Result<Self> {
        let (db, mut providers, mut platforms) = (&app.db, Vec::new(), Vec::new());
        for provider in registrations::all(db).await? {
            let people = identities::count(db, &provider.id).await?;
            providers.push((provider, people));
        }
        for platform in registrations::all(db).await? {
            let people = identities::count(db, &platform.id).await?;
            let refused = platforms::refused_deployment(db, &platform).await?;
            platforms.push((platform, people, refused));
        }
        Ok(Self {
            page,
            base,
            providers,
            platforms,
            typed: <_>::default(),
            link: None,
            problem: None,
        })
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    _: Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
) -> Result<Html<String>> {
    render(&ListPage::new(&app, page, base).await?)
}

#[derive(Default, Deserialize)]
pub(crate) struct NewLink {
    name: String,
    site: String,
}

pub(crate) async fn submit_link(
    State(app): State<App>,
    Admin(me): Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
    Form(typed): Form<NewLink>,
) -> Result<Response> {
    let made = dynamic_registration::invite(&app.db, &me, &typed.name, &typed.site).await;
    let shown = ListPage { typed, ..ListPage::new(&app, page, base.clone()).await? };
    Ok(match made {
        Ok(path) => render(&ListPage { link: Some(base + &path), ..shown }).into_response(),
        Err(refusal) => {
            let shown = ListPage { problem: Some(refusal.to_string()), ..shown };
            with_form(refusal, &shown)
        }
    })
}

#[derive(Deserialize)]
pub(crate) struct Deployment {
    deployment: String,
}

pub(crate) async fn allow_deployment(
    State(app): State<App>,
    _: Admin,
    Path(id): Path<RegistrationId>,
    Form(Deployment { deployment }): Form<Deployment>,
) -> Result<Redirect> {
    platforms::allow_deployment(&app.db, &id, &deployment).await?;
    Ok(Redirect::to("/admin/integrations"))
}

pub(crate) async fn remove(
    State(app): State<App>,
    _: Admin,
    Path(id): Path<RegistrationId>,
) -> Result<Redirect> {
    store::registrations::delete(&app.db, &id).await?;
    app.db.checkpoint().await?;
    Ok(Redirect::to("/admin/integrations"))
}

pub(crate) async fn replace_key(State(app): State<App>, _: Admin) -> Result<Redirect> {
    keys::replace(&app.db).await?;
    Ok(Redirect::to("/admin/platforms?new-key"))
}
