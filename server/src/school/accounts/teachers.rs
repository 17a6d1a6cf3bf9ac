//! Teachers' accounts and passwords.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::hashing::{self, Cost};
use super::{clean_name, invites};
use crate::access::Who;
use crate::db::{self, Db, Flag, On, Tx, sql};
use crate::error::{Error, Result};
use crate::limits;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Account {
    pub(crate) id: String,
    pub(crate) email: String,
    pub(crate) name: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_admin: bool,
}

impl From<Account> for Who {
    fn from(Account { id, name, is_admin, .. }: Account) -> Self {
        Self { id, name, is_teacher: true, is_admin, class_id: None }
    }
}

pub(crate) struct PasswordHash(String);

impl PasswordHash {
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

/// Composed first, because keyboards differ in how they send an accent.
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
        let email = checked_email(email)?;
        Ok(Self { email, name: clean_name(name)?, password: PasswordHash::new(password).await? })
    }
}

pub(crate) fn checked_email(typed: &str) -> Result<String> {
    let email = stored_email(typed);
    let has_parts =
        email.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty());
    let is_one_word = !email.contains(|it: char| it.is_whitespace() || it.is_control());
    if !has_parts || !is_one_word || email.len() > limits::EMAIL_BYTES {
        return Err(Error::Invalid("Type an e-mail address, such as sam@school.example.".into()));
    }
    Ok(email)
}

pub(super) fn stored_email(typed: &str) -> String {
    typed.trim().to_lowercase()
}

/// Gives the new teacher's id. The first teacher is an administrator, and ends the set-up links.
pub(crate) async fn create(tx: &mut Tx, new: &NewTeacher) -> Result<String> {
    let id = db::new_id();
    let insert = sql!(
        "INSERT INTO teachers (id, email, name, password_hash, created_at, is_admin)
         VALUES ($1, $2, $3, $4, $5, CASE WHEN EXISTS (SELECT 1 FROM teachers) THEN 0 ELSE 1 END)
         ON CONFLICT DO NOTHING",
        id,
        new.email,
        new.name,
        new.password.0,
        db::now(),
    );
    if insert.run(&mut *tx).await? == 0 {
        return Err(Error::Conflict(format!(
            "There is already a teacher with the address {}.",
            new.email
        )));
    }
    sql!("DELETE FROM invites WHERE purpose = 'first_teacher'").run(tx).await?;
    Ok(id)
}

pub(super) async fn by_id(on: impl Into<On<'_>>, id: &str) -> Result<Account> {
    sql!("SELECT id, email, name, is_admin FROM teachers WHERE id = $1", id).one(on).await
}

pub(crate) async fn by_email(db: &Db, email: &str) -> Result<Option<Account>> {
    sql!("SELECT id, email, name, is_admin FROM teachers WHERE email = $1", stored_email(email))
        .optional(db)
        .await
}

pub(crate) async fn list(db: &Db) -> Result<Vec<Account>> {
    let mut all: Vec<Account> =
        sql!("SELECT id, email, name, is_admin FROM teachers").all(db).await?;
    all.sort_by_cached_key(|account| super::match_key(&account.name));
    Ok(all)
}

/// Also unlocks the account, and ends its sign-ins and its links for a new password.
pub(crate) async fn set_password(tx: &mut Tx, id: &str, password: &PasswordHash) -> Result<()> {
    sql!("UPDATE teachers SET password_hash = $2, failed_sign_ins = 0, locked_until = 0 WHERE id = $1", id, password.0)
        .run(&mut *tx)
        .await?;
    sql!("DELETE FROM tokens WHERE teacher_id = $1 AND expires_at IS NOT NULL", id)
        .run(&mut *tx)
        .await?;
    sql!("DELETE FROM invites WHERE teacher_id = $1", id).run(tx).await.map(drop)
}

/// Makes the password, every token and every link useless, for an account that may be in the wrong hands.
pub(crate) async fn shut_out(tx: &mut Tx, id: &str) -> Result<()> {
    set_password(tx, id, &PasswordHash(String::new())).await?;
    invites::end_made_by(tx, id).await?;
    sql!("DELETE FROM tokens WHERE teacher_id = $1", id).run(tx).await.map(drop)
}

pub(crate) async fn set_admin(tx: &mut Tx, id: &str, is_admin: bool) -> Result<()> {
    if by_id(&mut *tx, id).await?.is_admin && !is_admin {
        invites::end_made_by(tx, id).await?;
    }
    sql!("UPDATE teachers SET is_admin = $2 WHERE id = $1", id, is_admin).run(tx).await.map(drop)
}

/// Refuses to leave a class with no teacher, since nobody could then see or erase it.
pub(super) async fn remove(db: &Db, id: &str) -> Result<()> {
    let account = by_id(db, id).await?;
    let mut tx = db.write().await?;
    invites::end_made_by(&mut tx, id).await?;
    // Nor can they come back through a link that a colleague sent them earlier.
    sql!("DELETE FROM invites WHERE email = $1", account.email).run(&mut tx).await?;
    let delete = sql!(
        "DELETE FROM teachers WHERE id = $1 AND NOT EXISTS (
             SELECT 1 FROM class_teachers own WHERE own.teacher_id = $1 AND NOT EXISTS (
                 SELECT 1 FROM class_teachers other WHERE other.class_id = own.class_id AND other.teacher_id <> $1))",
        id,
    );
    if delete.run(&mut tx).await? == 0 {
        let name = account.name;
        return Err(Error::Conflict(format!(
            "{name} is the only teacher of a class. They must first add a co-teacher or erase the class."
        )));
    }
    tx.commit().await
}
