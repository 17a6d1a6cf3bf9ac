//! Checking who somebody says they are, and the API's routes for it.
//!
//! Failures are counted for the account and not the address, because a school shares one address.
//! A try is counted before it is checked, so that many at once get no more guesses than one by one.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use utoipa::ToSchema;

use super::{match_key, names, teachers, tokens, words};
use crate::access::Who;
use crate::app::App;
use crate::classes::Member;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};
use crate::events::Topic;
use crate::limits;
use crate::roster::without_number;

const NO_SUCH_CLASS: &str = "No class has that code. Check it with your teacher.";
const WRONG_CARD: &str =
    "That name and those words do not match. Type both just as they are on your card.";
const WRONG_PASSWORD: &str = "That e-mail address and password do not match.";

#[derive(sqlx::FromRow)]
pub(super) struct Class {
    id: String,
    pub(super) name: String,
    pub(super) code: String,
}

pub(super) async fn class(db: &Db, typed_code: &str) -> Result<Class> {
    let code = names::class_code(typed_code);
    let class =
        sql!("SELECT id, name, code FROM classes WHERE code = $1 AND archived_at IS NULL", code);
    class.optional(db).await?.ok_or(Error::WrongSecret(NO_SUCH_CLASS))
}

/// Students may share a name, and then the words tell them apart. A wrong try counts only against
/// the one whose label was typed, so that one child's slips cannot lock the other out.
pub(super) async fn student(app: &App, class: &Class, name: &str, secret: &str) -> Result<Who> {
    let namesakes = answering_to(name, Member::all(&app.db, &class.id).await?);
    let named = namesakes.first().ok_or(Error::WrongSecret(WRONG_CARD))?;
    STUDENTS.count_try(&app.db, &named.id).await?;
    let mut owner = None;
    for member in namesakes.iter().filter(|member| member.id == named.id || !member.locked) {
        if words::matches(secret, member.secret_hash.clone()).await? {
            owner = Some(member);
            break;
        }
    }
    if owner.is_some() {
        // Earlier tries may have been guesses at a namesake's words, so those still count.
        let tries = if namesakes.len() == 1 { limits::FAILED_SIGN_INS } else { 1 };
        STUDENTS.forgive(&app.db, &named.id, tries).await?;
    }
    // The live view shows who is locked out.
    app.events.publish(Topic::Class(class.id.clone()), &named.id);
    let Member { id, name, class_id, .. } = owner.ok_or(Error::WrongSecret(WRONG_CARD))?.clone();
    Ok(Who { id, name, is_teacher: false, is_admin: false, class_id: Some(class_id) })
}

/// The students whose card may bear this name, with or without a number. The likeliest is first.
fn answering_to(typed: &str, mut members: Vec<Member>) -> Vec<Member> {
    let label = match_key(typed);
    members.sort_by_cached_key(|member| (match_key(&member.label) != label, member.namesake));
    let name = match members.first() {
        Some(member) if match_key(&member.label) == label => match_key(&member.name),
        _ => match_key(without_number(typed)),
    };
    members.retain(|member| {
        member.former_name.iter().chain([&member.name]).any(|own| match_key(own) == name)
    });
    members
}

pub(super) async fn teacher(db: &Db, email: &str, password: &str) -> Result<Who> {
    let account = teachers::by_email(db, email).await?.ok_or(Error::WrongSecret(WRONG_PASSWORD))?;
    if !teachers::password_matches(password, TEACHERS.count_try(db, &account.id).await?).await? {
        return Err(Error::WrongSecret(WRONG_PASSWORD));
    }
    TEACHERS.forgive(db, &account.id, limits::FAILED_SIGN_INS).await?;
    Ok(account.into())
}

/// A table of accounts that lock.
struct Accounts {
    table: &'static str,
    hash_column: &'static str,
    way_out: &'static str,
}

const STUDENTS: Accounts = Accounts {
    table: "students",
    hash_column: "secret_hash",
    way_out: "Ask your teacher to unlock you, or wait",
};
const TEACHERS: Accounts =
    Accounts { table: "teachers", hash_column: "password_hash", way_out: "Wait" };

impl Accounts {
    /// Gives the hash to check the try against, unless the account is locked.
    async fn count_try(&self, db: &Db, id: &str) -> Result<String> {
        let Self { table, hash_column, way_out } = self;
        // An account whose lock has run out starts counting again.
        let count = format!(
            "UPDATE {table} SET
                 failed_sign_ins = failed_sign_ins % $3 + 1,
                 locked_until = CASE WHEN failed_sign_ins % $3 + 1 = $3 THEN $4 ELSE 0 END
             WHERE id = $1 AND locked_until <= $2 RETURNING {hash_column}"
        );
        let count = sql!(
            AssertSqlSafe(count),
            id,
            db::now(),
            limits::FAILED_SIGN_INS,
            db::after(limits::LOCKED_FOR)
        );
        let mut tx = db.write().await?;
        let hash = count.values(&mut tx).await?.pop();
        tx.commit().await?;
        if let Some(hash) = hash {
            return Ok(hash);
        }
        let until =
            sql!(AssertSqlSafe(format!("SELECT locked_until FROM {table} WHERE id = $1")), id);
        let wait = until.value::<i64>(db).await?.saturating_sub(db::now()).max(1).unsigned_abs();
        let minutes = match wait.div_ceil(60_000) {
            1 => "a minute".to_owned(),
            minutes => format!("{minutes} minutes"),
        };
        let message = format!("That was too many wrong tries. {way_out} {minutes}.");
        Err(Error::TooMany { message, retry_after: Duration::from_millis(wait) })
    }

    /// Takes back up to that many counted tries.
    async fn forgive(&self, db: &Db, id: &str, tries: i64) -> Result<()> {
        let forgive = format!(
            "UPDATE {} SET locked_until = 0,
                 failed_sign_ins = CASE WHEN failed_sign_ins > $2 THEN failed_sign_ins - $2 ELSE 0 END
             WHERE id = $1",
            self.table
        );
        sql!(AssertSqlSafe(forgive), id, tries).run(db).await.map(drop)
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct StudentSignIn {
    class_code: String,
    name: String,
    /// The words on the student's card.
    secret: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SignedIn {
    /// To be sent as `Authorization: Bearer TOKEN`.
    pub(super) token: String,
}

/// Sign in as a student
#[utoipa::path(post, path = "/sign-in", tag = "accounts", security(()), responses((status = 200, body = SignedIn)))]
pub(crate) async fn sign_in_student(
    State(app): State<App>,
    Json(card): Json<StudentSignIn>,
) -> Result<Json<SignedIn>> {
    let who =
        student(&app, &class(&app.db, &card.class_code).await?, &card.name, &card.secret).await?;
    Ok(Json(SignedIn { token: tokens::sign_in(&app.db, &who).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TeacherSignIn {
    pub(super) email: String,
    pub(super) password: String,
}

/// Sign in as a teacher
#[utoipa::path(post, path = "/teachers/sign-in", tag = "accounts", security(()), responses((status = 200, body = SignedIn)))]
pub(crate) async fn sign_in_teacher(
    State(app): State<App>,
    Json(given): Json<TeacherSignIn>,
) -> Result<Json<SignedIn>> {
    let who = teacher(&app.db, &given.email, &given.password).await?;
    Ok(Json(SignedIn { token: tokens::sign_in(&app.db, &who).await? }))
}

/// Revoke the token that this request carries
#[utoipa::path(post, path = "/sign-out", tag = "accounts", responses((status = 204)))]
pub(crate) async fn sign_out(
    State(app): State<App>,
    _: Who,
    headers: HeaderMap,
) -> Result<StatusCode> {
    tokens::sign_out(&app.db, &headers).await?;
    Ok(StatusCode::NO_CONTENT)
}
