//! The `teachers` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Db, Flag, On, Result, TeacherId, Tx, Who, ids, sql};
use crate::time;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Account {
    pub(crate) id: TeacherId,
    pub(crate) email: String,
    pub(crate) name: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_admin: bool,
    /// Empty for a teacher who has no password.
    #[serde(skip)]
    pub(crate) password_hash: String,
}

impl Account {
    pub(crate) fn has_password(&self) -> bool {
        !self.password_hash.is_empty()
    }
}

impl From<Account> for Who {
    fn from(Account { id, name, is_admin, .. }: Account) -> Self {
        Self { id: (&id).into(), name, is_teacher: true, is_admin, ..Self::default() }
    }
}

/// Returns `None` if the address is taken. The first teacher is an administrator.
pub(crate) async fn insert(
    tx: &mut Tx,
    email: &str,
    name: &str,
    password_hash: &str,
) -> Result<Option<TeacherId>> {
    let id = TeacherId::from(ids::generate());
    let insert = sql!(
        "INSERT INTO teachers (id, email, name, password_hash, created_at, is_admin)
         VALUES ({id}, {email}, {name}, {password_hash}, {time::now()},
            CASE WHEN EXISTS (SELECT 1 FROM teachers) THEN 0 ELSE 1 END)
         ON CONFLICT DO NOTHING"
    );
    Ok(insert.changes_any(tx).await?.then_some(id))
}

pub(crate) async fn by_id(on: impl Into<On<'_>>, id: &TeacherId) -> Result<Account> {
    sql!("SELECT id, email, name, is_admin, password_hash FROM teachers WHERE id = {id}")
        .one(on)
        .await
}

/// Addresses are stored in lower case.
pub(crate) async fn by_email(db: &Db, email: &str) -> Result<Option<Account>> {
    sql!("SELECT id, email, name, is_admin, password_hash FROM teachers WHERE email = {email}")
        .optional(db)
        .await
}

pub(crate) async fn all(db: &Db) -> Result<Vec<Account>> {
    sql!("SELECT id, email, name, is_admin, password_hash FROM teachers").all(db).await
}

/// Also unlocks the account.
pub(crate) async fn set_password_hash(tx: &mut Tx, id: &TeacherId, hash: &str) -> Result<()> {
    sql!(
        "UPDATE teachers SET password_hash = {hash}, failed_sign_ins = 0, locked_until = 0 WHERE id = {id}"
    )
        .run(tx)
        .await
}

pub(crate) async fn set_admin(tx: &mut Tx, id: &TeacherId, is_admin: bool) -> Result<()> {
    sql!("UPDATE teachers SET is_admin = {is_admin} WHERE id = {id}").run(tx).await
}

/// False, and nothing is deleted, if they are the only teacher of a class.
pub(crate) async fn delete(tx: &mut Tx, id: &TeacherId) -> Result<bool> {
    sql!(
        "DELETE FROM teachers WHERE id = {id} AND NOT EXISTS (
         SELECT 1 FROM class_teachers own WHERE own.teacher_id = {id} AND NOT EXISTS (
             SELECT 1 FROM class_teachers other WHERE other.class_id = own.class_id AND other.teacher_id <> {id}))"
    )
        .changes_any(tx)
        .await
}
