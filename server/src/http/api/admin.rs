//! What an administrator does: invite teachers, reset their passwords, and remove them.

use askama::Template;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, Redirect};
use axum::{Form, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::invites::{self, ListedInvite, Purpose};
use super::teachers::{self, Account};
use crate::access::Admin;
use crate::app::{App, Page, render};
use crate::error::{Error, Result};

/// An administrator cannot shut themselves out, so there is always one left.
fn somebody_else<'a>(Admin(admin): &Admin, id: &'a str) -> Result<&'a str> {
    let refusal =
        || Error::Conflict("Another administrator has to do that to your account.".into());
    (admin.id != id).then_some(id).ok_or_else(refusal)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Link {
    /// Works once. Pass it on in private.
    url: String,
}

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct NewInvite {
    /// The only address that can accept it. Without one, the new teacher gives theirs.
    email: Option<String>,
}

async fn invite(app: &App, admin: &Admin, headers: &HeaderMap, new: NewInvite) -> Result<Link> {
    let email = new.email.filter(|email| !email.trim().is_empty());
    let email = email.as_deref().map(teachers::checked_email).transpose()?;
    let purpose = Purpose::NewTeacher { by: &admin.0.id, email: email.as_deref(), class_id: None };
    Ok(Link { url: app.base_url(headers) + &invites::create(&app.db, purpose).await? })
}

async fn reset(app: &App, admin: &Admin, headers: &HeaderMap, id: &str) -> Result<Link> {
    let purpose = Purpose::NewPassword { by: &admin.0.id, teacher_id: somebody_else(admin, id)? };
    let mut tx = app.db.write().await?;
    teachers::shut_out(&mut tx, id).await?;
    let path = invites::create(&mut tx, purpose).await?;
    tx.commit().await?;
    Ok(Link { url: app.base_url(headers) + &path })
}

async fn set_role(app: &App, admin: &Admin, id: &str, role: Role) -> Result<()> {
    let mut tx = app.db.write().await?;
    teachers::set_admin(&mut tx, somebody_else(admin, id)?, role.is_admin).await?;
    tx.commit().await
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Staff {
    teachers: Vec<Account>,
    /// One-time links that have not been used.
    invites: Vec<ListedInvite>,
}

async fn staff(app: &App) -> Result<Staff> {
    Ok(Staff {
        teachers: teachers::list(&app.db).await?,
        invites: invites::list(&app.db, None).await?,
    })
}

/// List the teachers and the open invitations
#[utoipa::path(get, path = "/teachers", tag = "administration", responses((status = 200, body = Staff)))]
pub(crate) async fn list_teachers(State(app): State<App>, _: Admin) -> Result<Json<Staff>> {
    Ok(Json(staff(&app).await?))
}

/// Make a link with which a new teacher creates their account
#[utoipa::path(
    post, path = "/invites", tag = "administration",
    request_body = Option<NewInvite>, responses((status = 201, body = Link)),
)]
pub(crate) async fn create_invite(
    State(app): State<App>,
    admin: Admin,
    headers: HeaderMap,
    body: Bytes,
) -> Result<(StatusCode, Json<Link>)> {
    // `Option<Json>` would refuse an empty body that is labelled as JSON.
    let new: Option<NewInvite> = match &*body {
        [] => None,
        json => serde_json::from_slice(json).map_err(|error| Error::Invalid(error.to_string()))?,
    };
    Ok((StatusCode::CREATED, Json(invite(&app, &admin, &headers, new.unwrap_or_default()).await?)))
}

/// Cancel a one-time link
#[utoipa::path(delete, path = "/invites/{id}", tag = "administration", responses((status = 204)))]
pub(crate) async fn revoke_invite(
    State(app): State<App>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    invites::revoke(&app.db, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Reset a teacher's password
///
/// Their password, sign-ins, API tokens and the links that they made stop working at once. The link lets them choose a new password.
#[utoipa::path(
    post, path = "/teachers/{id}/reset", tag = "administration",
    responses((status = 201, body = Link)),
)]
pub(crate) async fn reset_teacher(
    State(app): State<App>,
    admin: Admin,
    headers: HeaderMap,
    Path(id): Path<String>,
) -> Result<(StatusCode, Json<Link>)> {
    Ok((StatusCode::CREATED, Json(reset(&app, &admin, &headers, &id).await?)))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Role {
    is_admin: bool,
}

/// Make a teacher an administrator, or no longer one
///
/// The links that they made end with the role.
#[utoipa::path(patch, path = "/teachers/{id}", tag = "administration", responses((status = 204)))]
pub(crate) async fn update_teacher(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<String>,
    Json(role): Json<Role>,
) -> Result<StatusCode> {
    set_role(&app, &admin, &id, role).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove a teacher who is not the only teacher of any class
#[utoipa::path(delete, path = "/teachers/{id}", tag = "administration", responses((status = 204)))]
pub(crate) async fn remove_teacher(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    teachers::remove(&app.db, somebody_else(&admin, &id)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Template)]
#[template(path = "accounts/admin.html")]
struct AdminPage {
    page: Page,
    me: String,
    staff: Staff,
    /// A link that was just made, and the teacher whose password it sets.
    link: Option<(Link, Option<String>)>,
}

async fn page_with(
    app: &App,
    admin: Admin,
    page: Page,
    link: Option<(Link, Option<String>)>,
) -> Result<Html<String>> {
    render(&AdminPage { page, me: admin.0.id, staff: staff(app).await?, link })
}

pub(crate) async fn show(State(app): State<App>, admin: Admin, page: Page) -> Result<Html<String>> {
    page_with(&app, admin, page, None).await
}

pub(crate) async fn submit_invite(
    State(app): State<App>,
    admin: Admin,
    page: Page,
    headers: HeaderMap,
    Form(new): Form<NewInvite>,
) -> Result<Html<String>> {
    let link = invite(&app, &admin, &headers, new).await?;
    page_with(&app, admin, page, Some((link, None))).await
}

pub(crate) async fn submit_cancel(
    State(app): State<App>,
    _: Admin,
    Path(id): Path<String>,
) -> Result<Redirect> {
    invites::revoke(&app.db, &id).await?;
    Ok(Redirect::to("/admin"))
}

pub(crate) async fn submit_reset(
    State(app): State<App>,
    admin: Admin,
    page: Page,
    headers: HeaderMap,
    Path(id): Path<String>,
) -> Result<Html<String>> {
    let link = reset(&app, &admin, &headers, &id).await?;
    page_with(&app, admin, page, Some((link, Some(teachers::by_id(&app.db, &id).await?.name))))
        .await
}

pub(crate) async fn submit_role(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<String>,
    Form(role): Form<Role>,
) -> Result<Redirect> {
    set_role(&app, &admin, &id, role).await?;
    Ok(Redirect::to("/admin"))
}

pub(crate) async fn submit_remove(
    State(app): State<App>,
    admin: Admin,
    Path(id): Path<String>,
) -> Result<Redirect> {
    teachers::remove(&app.db, somebody_else(&admin, &id)?).await?;
    Ok(Redirect::to("/admin"))
}
