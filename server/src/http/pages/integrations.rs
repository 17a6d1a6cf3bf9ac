//! The administrator's list of providers and platforms, and the form for each.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::wording;
use crate::http::{Admin, App, BaseUrl, Page, render};
use crate::school::Result;
use crate::school::integrations::lti::platforms::PlatformForm;
use crate::school::integrations::lti::{Platform, ToolUrls, keys};
use crate::school::integrations::oidc::providers::{Kind, ProviderForm};
use crate::school::integrations::oidc::{Provider, redirect_uri};
use crate::store::registrations::{self, Registration, Settings, Usage};
use crate::store::{Db, RegistrationId};

#[derive(Template)]
#[template(path = "integrations/list.html")]
struct ListPage {
    page: Page,
    base: String,
    providers: Vec<(Provider, Usage)>,
    platforms: Vec<(Platform, Usage)>,
}

pub(crate) async fn show(
    app: App,
    _: Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
) -> Result<Response> {
    let providers = registrations::with_usage(&app.db).await?;
    let platforms = registrations::with_usage(&app.db).await?;
    render(&ListPage { page, base, providers, platforms })
}

/// A path with no id makes a new provider or platform.
type Id = Option<Path<RegistrationId>>;

async fn stored<S: Settings>(db: &Db, id: Id) -> Result<Option<Registration<S>>> {
    let Some(Path(id)) = id else { return Ok(None) };
    Ok(Some(registrations::by_id(db, &id).await?))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Asked {
    kind: Kind,
    saved: Option<String>,
}

#[derive(Template)]
#[template(path = "integrations/provider.html")]
struct ProviderPage {
    page: Page,
    base: String,
    old: Option<Provider>,
    form: ProviderForm,
    is_saved: bool,
}

pub(crate) async fn show_provider(
    app: App,
    _: Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
    id: Id,
    Query(asked): Query<Asked>,
) -> Result<Response> {
    let old = stored(&app.db, id).await?;
    let form = old.as_ref().map_or_else(|| ProviderForm::blank(asked.kind), ProviderForm::from);
    render(&ProviderPage { page, base, old, form, is_saved: asked.saved.is_some() })
}

#[derive(Template)]
#[template(path = "integrations/platform.html")]
struct PlatformPage {
    page: Page,
    base: String,
    old: Option<Platform>,
    form: PlatformForm,
    public_key: String,
}

pub(crate) async fn show_platform(
    app: App,
    _: Admin,
    page: Page,
    BaseUrl(base): BaseUrl,
    id: Id,
) -> Result<Response> {
    let old = stored(&app.db, id).await?;
    let form = old.as_ref().map(PlatformForm::from).unwrap_or_default();
    let public_key = keys::public_key(&app.db).await?;
    render(&PlatformPage { page, base, old, form, public_key })
}
