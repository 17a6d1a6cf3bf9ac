//! Sign-in providers and LTI platforms, for an administrator.

use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::admin::Link;
use crate::http::{Admin, App, BaseUrl, Created};
use crate::school::Result;
use crate::school::integrations::lti::platforms::{self, PlatformForm};
use crate::school::integrations::lti::{dynamic_registration, keys};
use crate::school::integrations::oidc::providers::{self, ProviderForm};
use crate::store::{RegistrationId, registrations};

#[derive(Serialize, ToSchema)]
pub(crate) struct AddedProvider {
    id: RegistrationId,
}

/// Add an OpenID provider
///
/// Pegboard fetches the provider's own document, and stores nothing unless that agrees.
#[utoipa::path(post, path = "/admin/providers", responses((status = 201, body = AddedProvider)))]
pub(crate) async fn add_provider(
    app: App,
    _: Admin,
    Json(form): Json<ProviderForm>,
) -> Result<Created<AddedProvider>> {
    let id = providers::set_up(&app, None, &form).await?;
    Ok(Created(AddedProvider { id }))
}

/// Change an OpenID provider, but not its issuer
#[utoipa::path(put, path = "/admin/providers/{id}")]
pub(crate) async fn change_provider(
    app: App,
    _: Admin,
    Path(id): Path<RegistrationId>,
    Json(form): Json<ProviderForm>,
) -> Result<()> {
    providers::set_up(&app, Some(&registrations::by_id(&app.db, &id).await?), &form).await?;
    Ok(())
}

/// Register an LTI platform by hand
#[utoipa::path(post, path = "/admin/platforms")]
pub(crate) async fn add_platform(app: App, _: Admin, Json(form): Json<PlatformForm>) -> Result<()> {
    platforms::register(&app.db, None, &form).await
}

/// Change an LTI platform, but not its issuer
#[utoipa::path(put, path = "/admin/platforms/{id}")]
pub(crate) async fn change_platform(
    app: App,
    _: Admin,
    Path(id): Path<RegistrationId>,
    Json(form): Json<PlatformForm>,
) -> Result<()> {
    platforms::register(&app.db, Some(&registrations::by_id(&app.db, &id).await?), &form).await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewDeployment {
    deployment: String,
}

/// Allow launches from another of a platform's deployments
#[utoipa::path(post, path = "/admin/platforms/{id}/deployments")]
pub(crate) async fn allow_deployment(
    app: App,
    _: Admin,
    Path(id): Path<RegistrationId>,
    Json(new): Json<NewDeployment>,
) -> Result<()> {
    platforms::allow_deployment(&app.db, &id, &new.deployment).await
}

/// Remove a provider or a platform
///
/// Its accounts are deleted and signed out. Classes and their work stay.
#[utoipa::path(delete, path = "/admin/integrations/{id}")]
pub(crate) async fn remove_integration(
    app: App,
    _: Admin,
    Path(id): Path<RegistrationId>,
) -> Result<()> {
    registrations::delete(&app.db, &id).await?;
    Ok(app.db.checkpoint().await?)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewRegistrationLink {
    name: String,
    /// The address at which people open the platform.
    site: String,
}

/// Make a link with which a platform registers itself
#[utoipa::path(post, path = "/admin/registration-links", responses((status = 201, body = Link)))]
pub(crate) async fn create_registration_link(
    app: App,
    Admin(me): Admin,
    BaseUrl(base): BaseUrl,
    Json(new): Json<NewRegistrationLink>,
) -> Result<Created<Link>> {
    let path = dynamic_registration::invite(&app.db, &me, &new.name, &new.site).await?;
    Ok(Created(Link { url: base + &path }))
}

/// Replace the key with which Pegboard signs what it sends to platforms
#[utoipa::path(post, path = "/admin/signing-key")]
pub(crate) async fn replace_signing_key(app: App, _: Admin) -> Result<()> {
    keys::replace(&app.db).await
}
