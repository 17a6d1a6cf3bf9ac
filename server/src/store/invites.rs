//! The `invites` table: the hashes of one-time links.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, InviteId, On, Result, TeacherId, Tx, Who, ids, sql};
use crate::limits;
use crate::time::{self, Timestamp};

/// `by` is the id of the teacher who makes the link.
pub(crate) enum Purpose<'a> {
    FirstTeacher,
    /// With an `email`, only that address can accept. With a `class_id`, the new teacher joins that class.
    NewTeacher {
        by: &'a TeacherId,
        email: Option<&'a str>,
        class_id: Option<&'a ClassId>,
    },
    NewPassword {
        by: &'a TeacherId,
        teacher_id: &'a TeacherId,
    },
}

pub(crate) async fn insert(on: impl Into<On<'_>>, hash: &str, purpose: Purpose<'_>) -> Result<()> {
    let (purpose, by, teacher_id, email, class_id) = match purpose {
        Purpose::FirstTeacher => ("first_teacher", None, None, None, None),
        Purpose::NewTeacher { by, email, class_id } => {
            ("new_teacher", Some(by), None, email, class_id)
        }
        Purpose::NewPassword { by, teacher_id } => {
            ("new_password", Some(by), Some(teacher_id), None, None)
        }
    };

    sql!(
        "INSERT INTO invites (id, hash, purpose, created_by, teacher_id, email, class_id, created_at, expires_at)
         VALUES ({ids::generate()}, {hash}, {purpose}, {by}, {teacher_id}, {email}, {class_id}, {time::now()},
            {time::now() + limits::INVITE})"
    )
    .run(on)
    .await
}

#[derive(sqlx::FromRow)]
pub(crate) struct Invite {
    pub(crate) id: InviteId,
    purpose: String,
    /// The account whose password the link sets.
    pub(crate) teacher_id: Option<TeacherId>,
    pub(crate) class_id: Option<ClassId>,
    pub(crate) class_name: Option<String>,
    /// The address that the link is for.
    pub(crate) email: Option<String>,
    /// The account that has been made for that address since a class invited it.
    pub(crate) colleague_id: Option<TeacherId>,
}

impl Invite {
    pub(crate) fn is_first(&self) -> bool {
        self.purpose == "first_teacher"
    }

    pub(crate) fn is_for_a_password(&self) -> bool {
        self.teacher_id.is_some()
    }

    pub(crate) fn makes_an_account(&self) -> bool {
        !self.is_for_a_password() && self.colleague_id.is_none()
    }

    /// Whether the invited colleague is the one who is signed in, and so needs no password.
    pub(crate) fn is_for(&self, who: Option<&Who>) -> bool {
        who.is_some_and(|who| self.colleague_id.as_deref() == Some(&who.id))
    }
}

pub(crate) async fn find(db: &Db, hash: &str) -> Result<Option<Invite>> {
    sql!(
        "SELECT i.id, i.purpose, i.teacher_id, i.class_id, c.name AS class_name,
            COALESCE(t.email, i.email) AS email, colleague.id AS colleague_id
         FROM invites i
         LEFT JOIN teachers t ON t.id = i.teacher_id
         LEFT JOIN classes c ON c.id = i.class_id
         LEFT JOIN teachers colleague ON colleague.email = i.email AND i.class_id IS NOT NULL
         WHERE i.hash = {hash} AND i.expires_at > {time::now()}"
    )
    .optional(db)
    .await
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct ListedInvite {
    pub(crate) id: InviteId,
    /// The teacher whose password the link sets. Null if it is an invitation.
    pub(crate) email: Option<String>,
    /// The address that an invitation is for. Null if it is for whoever has the link.
    pub(crate) invited: Option<String>,
    /// The name of the teacher who made it, if that is known.
    pub(crate) created_by: Option<String>,
    created_at: Timestamp,
    pub(crate) expires_at: Timestamp,
}

/// The links that have not been used yet: one class's, or all.
pub(crate) async fn list(db: &Db, class_id: Option<&ClassId>) -> Result<Vec<ListedInvite>> {
    sql!(
        "SELECT i.id, t.email, i.email AS invited, maker.name AS created_by, i.created_at, i.expires_at
         FROM invites i
         LEFT JOIN teachers t ON t.id = i.teacher_id
         LEFT JOIN teachers maker ON maker.id = i.created_by
         WHERE i.expires_at > {time::now()} AND (i.class_id = {class_id} OR {class_id} IS NULL) ORDER BY i.id DESC"
    )
    .all(db)
    .await
}

pub(crate) async fn delete(on: impl Into<On<'_>>, id: &InviteId) -> Result<()> {
    sql!("DELETE FROM invites WHERE id = {id}").must_change(on).await
}

pub(crate) async fn delete_in_class(db: &Db, class_id: &ClassId, id: &InviteId) -> Result<()> {
    sql!("DELETE FROM invites WHERE id = {id} AND class_id = {class_id}").must_change(db).await
}

pub(crate) async fn delete_for_class(tx: &mut Tx, id: &ClassId) -> Result<()> {
    sql!("DELETE FROM invites WHERE class_id = {id}").run(tx).await
}

pub(crate) async fn delete_for_first_teacher(tx: &mut Tx) -> Result<()> {
    sql!("DELETE FROM invites WHERE purpose = 'first_teacher'").run(tx).await
}

pub(crate) async fn delete_for_password(tx: &mut Tx, id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM invites WHERE teacher_id = {id}").run(tx).await
}

pub(crate) async fn delete_for_email(tx: &mut Tx, email: &str) -> Result<()> {
    sql!("DELETE FROM invites WHERE email = {email}").run(tx).await
}

/// Also deletes the links whose maker is unknown, since that may be this teacher.
pub(crate) async fn delete_made_by(tx: &mut Tx, id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM invites WHERE COALESCE(created_by, {id}) = {id}").run(tx).await
}
