//! Tokens: a browser's sign-in or a script's key. Only their hashes are stored.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use utoipa::ToSchema;

use crate::limits;
use crate::school::{Error, Result, Teacher, clean_name};
use crate::store::tokens::ListedToken;
use crate::store::{self, Db, TeacherId, TokenId, Who};
use crate::time;

/// A new token, random enough that a fast hash protects it. The prefix lets secret scanners recognise it.
fn random() -> String {
    format!("pgb_{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
}

pub(in crate::school) fn hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

pub(crate) async fn holder(db: &Db, token: &str) -> Result<Option<Who>> {
    Ok(store::tokens::holder(db, &hash(token)).await?)
}

/// Starts a sign-in for somebody who has proved who they are.
pub(crate) async fn sign_in(db: &Db, who: &Who) -> Result<String> {
    let token = random();
    let lasts = if who.is_teacher { limits::TEACHER_SIGN_IN } else { limits::STUDENT_SIGN_IN };
    let mut tx = db.write().await?;
    super::sign_in::confirm(&mut tx, who).await?;
    store::tokens::insert_sign_in(&mut tx, who, &hash(&token), time::now() + lasts).await?;
    tx.commit().await?;
    Ok(token)
}

/// Ends a sign-in, or revokes an API token.
pub(crate) async fn sign_out(db: &Db, token: Option<&str>) -> Result<()> {
    let Some(token) = token else { return Ok(()) };
    Ok(store::tokens::delete_by_hash(db, &hash(token)).await?)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct NewToken {
    id: TokenId,
    /// Shown this once.
    pub(crate) token: String,
}

/// Makes an API token, which lasts until it is revoked.
pub(crate) async fn create(db: &Db, teacher_id: &TeacherId, label: &str) -> Result<NewToken> {
    let (token, label) = (random(), clean_name(label)?);
    match store::tokens::insert_api_token(db, teacher_id, &hash(&token), &label).await? {
        Some(id) => Ok(NewToken { id, token }),
        None => Err(Error::Conflict(format!(
            "A teacher can have {} API tokens. Revoke one first.",
            limits::API_TOKENS_EACH
        ))),
    }
}

/// `current` is the token that the teacher is using now.
pub(crate) async fn list(
    db: &Db,
    teacher: &Teacher,
    current: Option<&str>,
) -> Result<Vec<ListedToken>> {
    Ok(store::tokens::of_teacher(db, &teacher.id, current.map(hash).as_deref()).await?)
}
