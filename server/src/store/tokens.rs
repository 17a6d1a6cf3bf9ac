//! The `tokens` table: the hashes of browsers' sign-ins, which expire, and of API tokens, which do not.

use serde::Serialize;
use utoipa::ToSchema;

use super::sittings::{self, Running};
use super::{
    ClassId, Db, Flag, IdentityId, PersonId, Result, StudentId, TeacherId, TokenId, Tx, ids, sql,
};
use crate::limits;
use crate::time::{self, Timestamp};

/// Anybody who is signed in.
#[derive(Clone, Default, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Who {
    pub(crate) id: PersonId,
    pub(crate) name: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_teacher: bool,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_admin: bool,
    /// A student's class.
    pub(crate) class_id: Option<ClassId>,
    #[serde(skip)]
    pub(crate) class_name: Option<String>,
    /// What they signed in with, if not a card or a password. It opens all of its enrolments.
    #[serde(skip)]
    pub(crate) identity_id: Option<IdentityId>,
    /// The hash of the password or the words that were checked in this request.
    #[serde(skip)]
    #[sqlx(skip)]
    pub(crate) checked_hash: Option<String>,
    /// The exam that this child is in the middle of, in any of their classes.
    #[serde(skip)]
    #[sqlx(skip)]
    pub(crate) sitting: Option<Box<Running>>,
}

impl Who {
    pub(crate) fn student_id(&self) -> Option<StudentId> {
        (!self.is_teacher).then(|| self.id.to_string().into())
    }

    pub(crate) fn is_in(&self, class_id: &ClassId) -> bool {
        self.class_id.as_ref() == Some(class_id)
    }

    pub(crate) fn teacher_id(&self) -> Option<TeacherId> {
        self.is_teacher.then(|| self.id.to_string().into())
    }
}

#[derive(sqlx::FromRow)]
struct Holder {
    #[sqlx(flatten)]
    who: Who,
    /// Whether anybody at all is sitting an exam. Mostly nobody is, which spares a query.
    #[sqlx(try_from = "Flag")]
    is_exam_on: bool,
}

/// Runs for every request. Without the `CAST` of the hash, SQLite would plan the join again each time.
pub(crate) async fn holder(db: &Db, hash: &str) -> Result<Option<Who>> {
    let holder = sql!(
        "SELECT COALESCE(s.id, t.id) AS id, COALESCE(s.name, t.name) AS name, s.class_id,
                c.name AS class_name, k.identity_id,
                CASE WHEN t.id IS NULL THEN 0 ELSE 1 END AS is_teacher, COALESCE(t.is_admin, 0) AS is_admin,
            CASE WHEN EXISTS (SELECT 1 FROM sittings WHERE handed_in_at IS NULL AND ends_at > {time::now()})
                THEN 1 ELSE 0 END AS is_exam_on
         FROM tokens k
         LEFT JOIN teachers t ON t.id = k.teacher_id
         LEFT JOIN students s ON s.id = k.student_id
         LEFT JOIN classes c ON c.id = s.class_id
         WHERE k.hash = CAST({hash} AS TEXT) AND COALESCE(k.expires_at, {time::now()}) >= {time::now()}
            AND c.archived_at IS NULL"
    );
    let Some(Holder { mut who, is_exam_on }) = holder.optional(db).await? else { return Ok(None) };
    if let Some(id) = who.student_id().filter(|_| is_exam_on) {
        who.sitting = sittings::running(db, &id).await?.map(Box::new);
    }
    Ok(Some(who))
}

/// Whether the secret that was checked is still theirs. A reset then waits until `tx` ends.
pub(crate) async fn lock_secret(tx: &mut Tx, who: &Who, hash: &str) -> Result<bool> {
    let lock = if who.is_teacher {
        sql!("UPDATE teachers SET name = name WHERE id = {who.id} AND password_hash = {hash}")
    } else {
        sql!("UPDATE students SET name = name WHERE id = {who.id} AND secret_hash = {hash}")
    };
    lock.changes_any(tx).await
}

pub(crate) async fn insert_sign_in(
    tx: &mut Tx,
    who: &Who,
    hash: &str,
    expires_at: Timestamp,
) -> Result<()> {
    sql!(
        "INSERT INTO tokens (id, hash, student_id, teacher_id, label, created_at, expires_at, identity_id)
         VALUES ({ids::generate()}, {hash}, {who.student_id()}, {who.teacher_id()}, 'Sign-in', {time::now()},
            {expires_at}, {who.identity_id})"
    )
    .run(tx)
    .await
}

/// Returns `None` if the teacher already has the most API tokens allowed.
pub(crate) async fn insert_api_token(
    db: &Db,
    teacher_id: &TeacherId,
    hash: &str,
    label: &str,
) -> Result<Option<TokenId>> {
    let id = TokenId::from(ids::generate());
    let insert = sql!(
        "INSERT INTO tokens (id, hash, teacher_id, label, created_at)
         SELECT {id}, {hash}, {teacher_id}, {label}, {time::now()}
         WHERE (SELECT COUNT(*) FROM tokens WHERE teacher_id = {teacher_id} AND expires_at IS NULL)
            < {limits::API_TOKENS_EACH}"
    );
    Ok(insert.changes_any(db).await?.then_some(id))
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct ListedToken {
    pub(crate) id: TokenId,
    pub(crate) label: String,
    pub(crate) created_at: Timestamp,
    /// Null for an API token.
    pub(crate) expires_at: Option<Timestamp>,
    /// Whether this request was made with it.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_current: bool,
}

pub(crate) async fn of_teacher(
    db: &Db,
    id: &TeacherId,
    current_hash: Option<&str>,
) -> Result<Vec<ListedToken>> {
    sql!(
        "SELECT id, label, created_at, expires_at, CASE WHEN hash = {current_hash} THEN 1 ELSE 0 END AS is_current
         FROM tokens WHERE teacher_id = {id} AND (expires_at IS NULL OR expires_at > {time::now()}) ORDER BY id DESC"
    )
    .all(db)
    .await
}

pub(crate) async fn delete(db: &Db, teacher_id: &TeacherId, id: &TokenId) -> Result<()> {
    sql!("DELETE FROM tokens WHERE id = {id} AND teacher_id = {teacher_id}").must_change(db).await
}

pub(crate) async fn delete_by_hash(db: &Db, hash: &str) -> Result<()> {
    sql!("DELETE FROM tokens WHERE hash = {hash}").run(db).await
}

pub(crate) async fn delete_sign_ins(tx: &mut Tx, id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM tokens WHERE teacher_id = {id} AND expires_at IS NOT NULL").run(tx).await
}

pub(crate) async fn delete_of_teacher(tx: &mut Tx, id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM tokens WHERE teacher_id = {id}").run(tx).await
}

/// Ends the student's sign-ins. One made with a school account goes on in its other classes.
pub(crate) async fn sign_out_student(tx: &mut Tx, id: &StudentId) -> Result<()> {
    move_to_other_class(tx, id).await?;
    sql!("DELETE FROM tokens WHERE student_id = {id}").run(tx).await
}

/// Ends the sign-ins that were made with the student's words, and not with a school account.
pub(crate) async fn sign_out_card(tx: &mut Tx, id: &StudentId) -> Result<()> {
    sql!("DELETE FROM tokens WHERE student_id = {id} AND identity_id IS NULL").run(tx).await
}

pub(crate) async fn sign_out_class(tx: &mut Tx, id: &ClassId) -> Result<()> {
    let signed_in = sql!(
        "SELECT DISTINCT s.id FROM students s JOIN tokens k ON k.student_id = s.id WHERE s.class_id = {id}"
    );
    for student_id in signed_in.values::<StudentId>(&mut *tx).await? {
        sign_out_student(tx, &student_id).await?;
    }
    Ok(())
}

/// A sign-in is stored with one enrolment. This moves the student's school-account sign-ins to the
/// account's newest other enrolment, if it has one.
pub(super) async fn move_to_other_class(tx: &mut Tx, from: &StudentId) -> Result<()> {
    sql!(
        "UPDATE tokens SET student_id = COALESCE((
            SELECT MAX(s.id) FROM student_identities t
            JOIN students s ON s.id = t.student_id JOIN classes c ON c.id = s.class_id
            WHERE t.identity_id = tokens.identity_id AND s.id <> {from} AND c.archived_at IS NULL
         ), student_id) WHERE student_id = {from}"
    )
    .run(tx)
    .await
}
