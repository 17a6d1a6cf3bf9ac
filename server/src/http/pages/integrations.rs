//! The administrator's list of providers and platforms.

use askama::Template;
use axum::response::Response;

use super::wording;
use crate::http::{Admin, App, BaseUrl, Page, render};
use crate::school::Result;
use crate::school::integrations::lti::{Platform, platforms};
use crate::school::integrations::oidc::Provider;
use crate::store::{identities, registrations};

#[derive(Template)]
#[template(path = "integrations/list.html")]
struct ListPage {
    page: Page,
    base: String,
    /// Each with the number of people who use it.
    providers: Vec<(Provider, i64)>,
    /// Each with the number of people who use it, and any deployment that waits to be allowed.
    platforms: Vec<(Platform, i64, Option<String>)>,
}

pub(crate) async fn show(
    app: App,
    _: Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
) -> Result<Response> {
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
    render(&ListPage { page, base, providers, platforms })
}
