//! Who may see what. A handler names an extractor from here, and asks here about any id it is given.
//!
//! A student sees their own work. A teacher sees the classes they teach. An administrator manages
//! teachers' accounts, and sees no more classes than any other teacher.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts, OptionalFromRequestParts, RawPathParams};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use serde::Serialize;
use utoipa::ToSchema;

use crate::accounts::tokens;
use crate::app::App;
use crate::db::{Db, Flag, sql};
use crate::error::{Error, Result};

/// Anybody who is signed in.
#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Who {
    pub(crate) id: String,
    pub(crate) name: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_teacher: bool,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_admin: bool,
    /// A student's class.
    pub(crate) class_id: Option<String>,
}

impl Who {
    pub(crate) fn student_id(&self) -> Option<&str> {
        (!self.is_teacher).then_some(&self.id)
    }

    pub(crate) fn teacher_id(&self) -> Option<&str> {
        self.is_teacher.then_some(&self.id)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Teacher {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) is_admin: bool,
}

pub(crate) struct Admin(pub(crate) Teacher);

#[derive(Clone, Debug)]
pub(crate) struct Student {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) class_id: String,
}

/// Somebody who may run code.
#[derive(Clone, Debug)]
pub(crate) enum Visitor {
    Person(Who),
    Guest(IpAddr),
}

impl Visitor {
    pub(crate) fn who(&self) -> Option<&Who> {
        match self {
            Self::Person(who) => Some(who),
            Self::Guest(_) => None,
        }
    }

    /// Whose turn and whose allowance the visitor's work counts against.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Person(who) => who.id.clone(),
            Self::Guest(address) => address.to_string(),
        }
    }
}

/// A teacher may see a class that they teach.
pub(crate) async fn class(db: &Db, teacher: &Teacher, class_id: &str) -> Result<()> {
    let teaches = sql!(
        "SELECT 1 FROM class_teachers WHERE class_id = $1 AND teacher_id = $2",
        class_id,
        teacher.id
    );
    teaches.exists(db).await?.then_some(()).ok_or(Error::NotFound)
}

/// A teacher may see a student in a class that they teach. Gives the id of that class.
pub(crate) async fn student(db: &Db, teacher: &Teacher, student_id: &str) -> Result<String> {
    sql!(
        "SELECT s.class_id FROM students s JOIN class_teachers t ON t.class_id = s.class_id
         WHERE s.id = $1 AND t.teacher_id = $2",
        student_id,
        teacher.id,
    )
    .value(db)
    .await
}

/// An attempt is for its author and the author's teachers. A guest's is for whoever has its id.
pub(crate) async fn attempt(db: &Db, visitor: &Visitor, attempt_id: &str) -> Result<()> {
    let visible = sql!(
        "SELECT 1 FROM attempts a
         LEFT JOIN students s ON s.id = a.student_id
         LEFT JOIN class_teachers t ON t.class_id = s.class_id AND t.teacher_id = $2
         WHERE a.id = $1 AND (COALESCE(a.student_id, a.teacher_id, '') = $2 OR t.teacher_id IS NOT NULL)",
        attempt_id,
        visitor.who().map_or("", |who| &who.id),
    );
    visible.exists(db).await?.then_some(()).ok_or(Error::NotFound)
}

/// Who a request's token or cookie belongs to, if anybody.
pub(crate) async fn identify(app: &App, headers: &HeaderMap) -> Result<Option<Who>> {
    match tokens::presented(headers) {
        Some(token) => tokens::holder(&app.db, &token).await,
        None => Ok(None),
    }
}

impl OptionalFromRequestParts<App> for Who {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        if let Some(known) = parts.extensions.get::<Option<Who>>() {
            return Ok(known.clone());
        }
        let who = identify(app, &parts.headers).await?;
        // A page's script says whom the page was made for. On a shared computer, the cookie may
        // by now be somebody else's, and a forgotten tab must not save into their account.
        match (&who, parts.headers.get("pegboard-person")) {
            (Some(who), Some(expected)) if who.id != *expected => {
                let message = "Somebody else has signed in on this computer. Reload the page.";
                return Err(Error::Conflict(message.into()));
            }
            (None, Some(expected)) if !expected.is_empty() => return Err(Error::SignedOut),
            (None, _) if tokens::bearer(&parts.headers).is_some() => {
                return Err(Error::SignedOut);
            }
            _ => {}
        }
        parts.extensions.insert(who.clone());
        Ok(who)
    }
}

async fn anybody(parts: &mut Parts, app: &App) -> Result<Option<Who>> {
    <Who as OptionalFromRequestParts<App>>::from_request_parts(parts, app).await
}

/// The refusal for the wrong kind of person. An address with an id in it is somebody else's data.
async fn only_for(whom: &str, parts: &mut Parts) -> Error {
    match RawPathParams::from_request_parts(parts, &()).await {
        Ok(ids) if ids.iter().next().is_some() => Error::NotFound,
        _ => Error::Forbidden(format!("This is only for {whom}.")),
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
        match anybody(parts, app).await?.ok_or(Error::SignedOut)? {
            Who { id, name, is_teacher: true, is_admin, .. } => Ok(Self { id, name, is_admin }),
            _ => Err(only_for("teachers", parts).await),
        }
    }
}

impl FromRequestParts<App> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        match Teacher::from_request_parts(parts, app).await? {
            teacher if teacher.is_admin => Ok(Self(teacher)),
            _ => Err(only_for("administrators", parts).await),
        }
    }
}

impl FromRequestParts<App> for Student {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        match anybody(parts, app).await?.ok_or(Error::SignedOut)? {
            Who { id, name, class_id: Some(class_id), .. } => Ok(Self { id, name, class_id }),
            _ => Err(only_for("students", parts).await),
        }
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
