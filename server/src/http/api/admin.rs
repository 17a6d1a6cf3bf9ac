//! Teachers' accounts and invitations, for an administrator.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Path;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{Admin, App, BaseUrl, Created};
use crate::school::accounts::admin::{self, NewInvite, Role, Staff};
use crate::school::{Error, Result};
use crate::store::{self, InviteId, TeacherId};

#[derive(Serialize, ToSchema)]
pub(crate) struct Link {
    /// Works once. Pass it on in private.
    pub(super) url: String,
}

/// List the teachers and the open invitations
#[utoipa::path(get, path = "/teachers", responses((status = 200, body = Staff)))]
pub(crate) async fn list_teachers(app: App, _: Admin) -> Result<Json<Staff>> {
    admin::staff(&app.db).await.map(Json)
}

/// Make a link with which a new teacher creates their account
#[utoipa::path(
    post, path = "/invites",
    request_body = Option<NewInvite>, responses((status = 201, body = Link)),
)]
pub(crate) async fn create_invite(
    app: App,
    Admin(me): Admin,
    BaseUrl(base): BaseUrl,
    body: Bytes,
) -> Result<Created<Link>> {
    // `Option<Json>` would refuse an empty body that is labelled as JSON.
    let new: Option<NewInvite> = match &*body {
        [] => None,
        json => serde_json::from_slice(json).map_err(|error| Error::Invalid(error.to_string()))?,
    };
    let path = admin::invite(&app.db, &me, new.unwrap_or_default()).await?;
    Ok(Created(Link { url: base + &path }))
}

/// Cancel a one-time link
#[utoipa::path(delete, path = "/invites/{id}")]
pub(crate) async fn revoke_invite(app: App, _: Admin, Path(id): Path<InviteId>) -> Result<()> {
    Ok(store::invites::delete(&app.db, &id).await?)
}

/// Reset a teacher's password
///
/// Their password, sign-ins, API tokens and the links that they made stop working at once. The link lets them choose a new password.
#[utoipa::path(post, path = "/teachers/{id}/reset", responses((status = 201, body = Link)))]
pub(crate) async fn reset_teacher(
    app: App,
    Admin(me): Admin,
    BaseUrl(base): BaseUrl,
    Path(id): Path<TeacherId>,
) -> Result<Created<Link>> {
    let path = admin::reset(&app.db, &me, &id).await?;
    Ok(Created(Link { url: base + &path }))
}

/// Make a teacher an administrator, or no longer one
///
/// The links that they made end with the role.
#[utoipa::path(patch, path = "/teachers/{id}")]
pub(crate) async fn update_teacher(
    app: App,
    Admin(me): Admin,
    Path(id): Path<TeacherId>,
    Json(role): Json<Role>,
) -> Result<()> {
    admin::set_role(&app.db, &me, &id, role).await
}

/// Remove a teacher who is not the only teacher of any class
#[utoipa::path(delete, path = "/teachers/{id}")]
pub(crate) async fn remove_teacher(
    app: App,
    Admin(me): Admin,
    Path(id): Path<TeacherId>,
) -> Result<()> {
    admin::remove(&app.db, &me, &id).await
}
