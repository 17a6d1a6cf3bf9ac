//! Who may see what. A handler's extractors say who may call it.
//!
//! A student sees their own work. A teacher sees the classes they teach. An administrator manages
//! teachers' accounts and can list all classes, but must join one to see inside it.

use std::net::SocketAddr;

use axum::extract::{ConnectInfo, FromRequestParts, OptionalFromRequestParts, RawPathParams};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};

use super::extract::path_parameter;
use super::{App, cookie, enrolment};
use crate::school::accounts::{student_identities, tokens};
use crate::school::{Error, Result, Teacher, Visitor};
use crate::store::{self, Class, Student, Who};

const PERSON: &str = "pegboard-person";

pub(crate) struct Admin(pub(crate) Teacher);

/// The class or the student that the path's `{id}` names, if the teacher who asks teaches them.
pub(crate) struct Taught<T>(pub(crate) T);

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The token that a request carries.
pub(crate) fn token(headers: &HeaderMap) -> Option<String> {
    bearer(headers).map(str::to_owned).or_else(|| cookie::value(headers, cookie::SIGN_IN))
}

/// Who a request's token or cookie belongs to, if anybody. `enrolment` chooses among a school account's classes.
async fn holder(app: &App, headers: &HeaderMap, enrolment: Option<&str>) -> Result<Option<Who>> {
    let Some(token) = token(headers) else { return Ok(None) };
    match (tokens::holder(&app.db, &token).await?, enrolment) {
        (Some(who), Some(id)) => student_identities::in_enrolment(&app.db, who, id).await.map(Some),
        (who, _) => Ok(who),
    }
}

/// Finds who is asking. A school account can open several classes, so the page's address or else the
/// `Pegboard-Person` header chooses the enrolment.
pub(crate) async fn identify(app: &App, headers: &HeaderMap, uri: &Uri) -> Result<Option<Who>> {
    let in_header = headers.get(PERSON).and_then(|id| id.to_str().ok());
    holder(app, headers, enrolment::split(uri.path()).0.or(in_header)).await
}

/// Like [`identify`], but asks the database only once for a request.
pub(super) async fn signed_in(parts: &mut Parts, app: &App) -> Result<Option<Who>> {
    if let Some(known) = parts.extensions.get::<Option<Who>>() {
        return Ok(known.clone());
    }
    let who = identify(app, &parts.headers, &parts.uri).await?;
    parts.extensions.insert(who.clone());
    Ok(who)
}

/// A short hash that tells the request's sign-in from the same person's others.
pub(super) fn sign_in_mark(headers: &HeaderMap) -> String {
    blake3::hash(format!("sitting {}", token(headers).unwrap_or_default()).as_bytes()).to_hex()
        [..12]
        .into()
}

/// Whether the request's sign-in can act as the person, or enrolment, with this id.
pub(super) async fn opens(app: &App, headers: &HeaderMap, id: &str) -> Result<bool> {
    Ok(holder(app, headers, Some(id)).await?.is_some_and(|who| *who.id == *id))
}

impl OptionalFromRequestParts<App> for Who {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        let who = signed_in(parts, app).await?;
        // A page's script says whom the page was made for. On a shared computer, the cookie may
        // by now be somebody else's, and a forgotten tab must not save into their account.
        match (&who, parts.headers.get(PERSON)) {
            (Some(who), Some(expected)) if *expected != *who.id => {
                let message = "Somebody else has signed in on this computer, or you have been signed out of \
                    this class. Reload the page.";
                return Err(Error::Conflict(message.into()));
            }
            (None, Some(expected)) if !expected.is_empty() => return Err(Error::SignedOut),
            (None, _) if bearer(&parts.headers).is_some() => return Err(Error::SignedOut),
            _ => {}
        }
        Ok(who)
    }
}

pub(super) async fn anybody(parts: &mut Parts, app: &App) -> Result<Option<Who>> {
    <Who as OptionalFromRequestParts<App>>::from_request_parts(parts, app).await
}

/// Refuses somebody who lacks a role. A path with a parameter names somebody else's data, so it gives `NotFound`.
async fn only_for<T>(whom: &str, in_role: Option<T>, parts: &mut Parts) -> Result<T> {
    if let Some(in_role) = in_role {
        return Ok(in_role);
    }
    match RawPathParams::from_request_parts(parts, &()).await {
        Ok(ids) if ids.iter().next().is_some() => Err(Error::NotFound),
        _ => Err(Error::Forbidden(format!("This is only for {whom}."))),
    }
}

impl FromRequestParts<App> for Who {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        anybody(parts, app).await?.ok_or(Error::SignedOut)
    }
}

impl FromRequestParts<App> for Teacher {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = anybody(parts, app).await?.ok_or(Error::SignedOut)?;
        only_for("teachers", Self::of(&who), parts).await
    }
}

impl FromRequestParts<App> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let teacher = Teacher::from_request_parts(parts, app).await?;
        only_for("administrators", teacher.is_admin.then_some(Self(teacher)), parts).await
    }
}

impl FromRequestParts<App> for Student {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let who = anybody(parts, app).await?.ok_or(Error::SignedOut)?;
        only_for("students", who.student(), parts).await
    }
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        match (anybody(parts, app).await?, parts.extensions.get::<ConnectInfo<SocketAddr>>()) {
            (Some(who), _) => Ok(Self::Person(who)),
            (None, Some(peer)) if app.guests => {
                Ok(Self::Guest(app.address.client(peer.ip(), &parts.headers)))
            }
            (None, _) => Err(Error::SignedOut),
        }
    }
}

impl FromRequestParts<App> for Taught<Class> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let teacher = Teacher::from_request_parts(parts, app).await?;
        let id = path_parameter(parts, "id").await?.into();
        Ok(Self(store::classes::taught_by(&app.db, &teacher.id, &id).await?))
    }
}

impl FromRequestParts<App> for Taught<Student> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let teacher = Teacher::from_request_parts(parts, app).await?;
        let id = path_parameter(parts, "id").await?.into();
        Ok(Self(store::students::taught_by(&app.db, &teacher.id, &id).await?))
    }
}
