//! Teachers' accounts and passwords.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::hashing::{self, Cost};
use super::{sign_in, tokens};
use crate::limits;
use crate::school::{Error, Result, Teacher, clean_name, match_key};
use crate::store::{self, Account, Db, TeacherId, Tx, Who};

pub(crate) struct PasswordHash(String);

impl PasswordHash {
    /// No password matches it.
    const NONE: Self = Self(String::new());

    pub(crate) async fn new(password: &str) -> Result<Self> {
        if !limits::PASSWORD_CHARS.contains(&password.chars().count()) {
            let (least, most) = limits::PASSWORD_CHARS.into_inner();
            return Err(Error::Invalid(format!(
                "A password has from {least} to {most} characters."
            )));
        }
        Ok(Self(hashing::hash(password.nfc().collect(), Cost::Password).await?))
    }
}

/// Normalises the password to NFC first, because keyboards differ in how they send an accent.
pub(super) async fn password_matches(typed: &str, hash: String) -> Result<bool> {
    hashing::matches(typed.nfc().collect(), hash).await
}

/// Checked and hashed, ready to be stored without keeping a transaction waiting.
pub(crate) struct NewTeacher {
    email: String,
    name: String,
    password: PasswordHash,
}

impl NewTeacher {
    pub(crate) async fn new(email: &str, name: &str, password: &str) -> Result<Self> {
        let checked = Self::without_password(email, name)?;
        Ok(Self { password: PasswordHash::new(password).await?, ..checked })
    }

    /// For a teacher who signs in with a school account.
    pub(crate) fn without_password(email: &str, name: &str) -> Result<Self> {
        let email = checked_email(email)?;
        Ok(Self { email, name: clean_name(name)?, password: PasswordHash::NONE })
    }
}

pub(crate) fn checked_email(typed: &str) -> Result<String> {
    let email = stored_email(typed);
    let has_parts =
        email.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty());
    let is_one_word = !email.contains(|it: char| it.is_whitespace() || it.is_control());
    if !has_parts || !is_one_word || email.len() > limits::EMAIL_BYTES {
        return Err(Error::invalid("Type an e-mail address, such as sam@school.example."));
    }
    Ok(email)
}

pub(super) fn stored_email(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// The first teacher becomes an administrator, and the server's set-up links are deleted.
pub(crate) async fn create(
    tx: &mut Tx,
    NewTeacher { email, name, password }: &NewTeacher,
) -> Result<TeacherId> {
    let taken = || Error::Conflict(format!("There is already a teacher with the address {email}."));
    let id = store::teachers::insert(tx, email, name, &password.0).await?.ok_or_else(taken)?;
    store::invites::delete_for_first_teacher(tx).await?;
    Ok(id)
}

pub(crate) async fn by_email(db: &Db, typed: &str) -> Result<Option<Account>> {
    Ok(store::teachers::by_email(db, &stored_email(typed)).await?)
}

pub(crate) async fn list(db: &Db) -> Result<Vec<Account>> {
    let mut all = store::teachers::all(db).await?;
    all.sort_by_cached_key(|account| match_key(&account.name));
    Ok(all)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct PasswordChange {
    /// Ignored for a teacher who has no password yet.
    current: String,
    new: String,
}

/// Returns a new sign-in token, because the change ends all the old sign-ins.
pub(crate) async fn change_password(
    db: &Db,
    teacher: &Teacher,
    change: &PasswordChange,
) -> Result<String> {
    let account = store::teachers::by_id(db, &teacher.id).await?;
    let who = if account.has_password() {
        let tried = sign_in::teacher(db, &account.email, &change.current).await;
        tried.map_err(|error| match error {
            Error::WrongSecret(_) => Error::invalid("That is not your current password."),
            other => other,
        })?
    } else {
        account.into()
    };
    let password = PasswordHash::new(&change.new).await?;
    let mut tx = db.write().await?;
    sign_in::confirm(&mut tx, &who).await?;
    set_password(&mut tx, &teacher.id, &password).await?;
    tx.commit().await?;
    tokens::sign_in(db, &Who { checked_hash: Some(password.0), ..who }).await
}

/// Also unlocks the account, and ends its sign-ins and its links for a new password.
pub(crate) async fn set_password(
    tx: &mut Tx,
    id: &TeacherId,
    password: &PasswordHash,
) -> Result<()> {
    store::teachers::set_password_hash(tx, id, &password.0).await?;
    store::tokens::delete_sign_ins(tx, id).await?;
    Ok(store::invites::delete_for_password(tx, id).await?)
}

/// Ends the password and every token, link and identity of an account that may be in the wrong hands.
pub(crate) async fn revoke_access(tx: &mut Tx, id: &TeacherId) -> Result<()> {
    set_password(tx, id, &PasswordHash::NONE).await?;
    store::identities::take_from_teacher(tx, id, None).await?;
    store::invites::delete_made_by(tx, id).await?;
    Ok(store::tokens::delete_of_teacher(tx, id).await?)
}

/// Taking the role away also deletes the one-time links that the administrator made.
pub(crate) async fn set_admin(tx: &mut Tx, id: &TeacherId, is_admin: bool) -> Result<()> {
    if store::teachers::by_id(&mut *tx, id).await?.is_admin && !is_admin {
        store::invites::delete_made_by(tx, id).await?;
    }
    Ok(store::teachers::set_admin(tx, id, is_admin).await?)
}
