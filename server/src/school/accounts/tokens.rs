//! Tokens: a browser's sign-in or a script's key. Only their hashes are stored.

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use utoipa::ToSchema;

use super::{clean_name, cookie};
use crate::access::Who;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};
use crate::limits;

/// Random enough that a fast hash protects it. The prefix lets secret scanners know it.
pub(super) fn random() -> String {
    format!("pgb_{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
}

pub(super) fn hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// The token that a request carries.
pub(crate) fn presented(headers: &HeaderMap) -> Option<String> {
    bearer(headers).map(str::to_owned).or_else(|| cookie::read(headers))
}

/// Runs for every request. With a bare `$1`, SQLite would plan the join again each time.
pub(crate) async fn holder(db: &Db, token: &str) -> Result<Option<Who>> {
    sql!(
        "SELECT COALESCE(s.id, t.id) AS id, COALESCE(s.name, t.name) AS name, s.class_id,
                CASE WHEN t.id IS NULL THEN 0 ELSE 1 END AS is_teacher, COALESCE(t.is_admin, 0) AS is_admin
         FROM tokens k
         LEFT JOIN teachers t ON t.id = k.teacher_id
         LEFT JOIN students s ON s.id = k.student_id
         LEFT JOIN classes c ON c.id = s.class_id
         WHERE k.hash = CAST($1 AS TEXT) AND COALESCE(k.expires_at, $2) >= $2 AND c.archived_at IS NULL",
        hash(token),
        db::now(),
    )
    .optional(db)
    .await
}

/// Starts a sign-in for somebody who has proved who they are.
pub(crate) async fn sign_in(db: &Db, who: &Who) -> Result<String> {
    let token = random();
    sql!(
        "INSERT INTO tokens (id, hash, student_id, teacher_id, label, created_at, expires_at)
         VALUES ($1, $2, $3, $4, 'Sign-in', $5, $6)",
        db::new_id(),
        hash(&token),
        who.student_id(),
        who.teacher_id(),
        db::now(),
        db::after(if who.is_teacher { limits::TEACHER_SIGN_IN } else { limits::STUDENT_SIGN_IN }),
    )
    .run(db)
    .await?;
    Ok(token)
}

/// Ends the sign-in, or revokes the API token, that a request carries.
pub(super) async fn sign_out(db: &Db, headers: &HeaderMap) -> Result<()> {
    if let Some(token) = presented(headers) {
        sql!("DELETE FROM tokens WHERE hash = $1", hash(&token)).run(db).await?;
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct NewToken {
    id: String,
    /// Shown this once.
    pub(crate) token: String,
}

/// Makes an API token, which lasts until it is revoked.
pub(crate) async fn create(db: &Db, teacher_id: &str, label: &str) -> Result<NewToken> {
    let new = NewToken { id: db::new_id(), token: random() };
    let insert = sql!(
        "INSERT INTO tokens (id, hash, teacher_id, label, created_at) SELECT $1, $2, $3, $4, $5
         WHERE (SELECT COUNT(*) FROM tokens WHERE teacher_id = $3 AND expires_at IS NULL) < $6",
        new.id,
        hash(&new.token),
        teacher_id,
        clean_name(label)?,
        db::now(),
        limits::API_TOKENS_EACH,
    );
    if insert.run(db).await? == 0 {
        let most = limits::API_TOKENS_EACH;
        return Err(Error::Conflict(format!(
            "A teacher can have {most} API tokens. Revoke one first."
        )));
    }
    Ok(new)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ListedToken {
    pub(super) id: String,
    pub(super) label: String,
    #[schema(format = DateTime)]
    pub(super) created_at: String,
    /// Null for an API token.
    #[schema(format = DateTime)]
    pub(super) expires_at: Option<String>,
    /// Whether this request was made with it.
    pub(super) is_current: bool,
}

pub(super) async fn list(
    db: &Db,
    teacher_id: &str,
    headers: &HeaderMap,
) -> Result<Vec<ListedToken>> {
    let current = presented(headers).map(|token| hash(&token));
    let rows = sql!(
        "SELECT id, label, created_at, expires_at, hash FROM tokens
         WHERE teacher_id = $1 AND (expires_at IS NULL OR expires_at > $2) ORDER BY id DESC",
        teacher_id,
        db::now(),
    );
    let listed =
        |(id, label, created_at, expires_at, hash): (_, _, _, Option<i64>, _)| ListedToken {
            id,
            label,
            created_at: db::rfc3339(created_at),
            expires_at: expires_at.map(db::rfc3339),
            is_current: current == Some(hash),
        };
    Ok(rows.all(db).await?.into_iter().map(listed).collect())
}

pub(super) async fn revoke(db: &Db, teacher_id: &str, id: &str) -> Result<()> {
    let revoked = sql!("DELETE FROM tokens WHERE id = $1 AND teacher_id = $2", id, teacher_id)
        .run(db)
        .await?;
    (revoked > 0).then_some(()).ok_or(Error::NotFound)
}
