//! One-time links, with which a teacher makes their account or chooses a new password.

use serde::Serialize;
use utoipa::ToSchema;

use super::teachers::{self, NewTeacher, PasswordHash};
use super::tokens;
use crate::access::Who;
use crate::db::{self, Db, On, sql};
use crate::error::{Error, Result};
use crate::limits;

pub(crate) enum Purpose {
    FirstTeacher,
    /// The teacher who accepts joins the class, if one is given.
    NewTeacher {
        class_id: Option<String>,
    },
    NewPassword {
        teacher_id: String,
    },
}

/// Gives the link's path.
pub(crate) async fn create(on: impl Into<On<'_>>, purpose: Purpose) -> Result<String> {
    let (purpose, teacher_id, class_id) = match purpose {
        Purpose::FirstTeacher => ("first_teacher", None, None),
        Purpose::NewTeacher { class_id } => ("new_teacher", None, class_id),
        Purpose::NewPassword { teacher_id } => ("new_password", Some(teacher_id), None),
    };
    // Hexadecimal, because a terminal or a mail program may leave a final `-` out of a link.
    let token = format!("{:032x}", rand::random::<u128>());
    sql!(
        "INSERT INTO invites (id, hash, purpose, teacher_id, class_id, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
        db::new_id(),
        tokens::hash(&token),
        purpose,
        teacher_id,
        class_id,
        db::now(),
        db::after(limits::INVITE),
    )
    .run(on)
    .await?;
    Ok(format!("/setup/{token}"))
}

/// A link for the first teacher, unless there is one already.
pub(crate) async fn for_first_teacher(db: &Db) -> Result<Option<String>> {
    if sql!("SELECT 1 FROM teachers LIMIT 1").exists(db).await? {
        return Ok(None);
    }
    create(db, Purpose::FirstTeacher).await.map(Some)
}

#[derive(sqlx::FromRow)]
pub(super) struct Invite {
    id: String,
    purpose: String,
    teacher_id: Option<String>,
    class_id: Option<String>,
    /// The account whose password the link sets.
    pub(super) email: Option<String>,
}

impl Invite {
    pub(super) async fn find(db: &Db, token: &str) -> Result<Option<Self>> {
        sql!(
            "SELECT i.id, i.purpose, i.teacher_id, i.class_id, t.email
             FROM invites i LEFT JOIN teachers t ON t.id = i.teacher_id WHERE i.hash = $1 AND i.expires_at > $2",
            tokens::hash(token),
            db::now(),
        )
        .optional(db)
        .await
    }

    pub(super) fn is_first(&self) -> bool {
        self.purpose == "first_teacher"
    }

    /// Uses the link up. For a new password, the name and the address are ignored.
    pub(super) async fn accept(
        &self,
        db: &Db,
        email: &str,
        name: &str,
        password: &str,
    ) -> Result<Who> {
        let (mut tx, id);
        if let Some(teacher_id) = &self.teacher_id {
            let password = PasswordHash::new(password).await?;
            tx = db.write().await?;
            revoke(&mut tx, &self.id).await?;
            teachers::set_password(&mut tx, teacher_id, &password).await?;
            id = teacher_id.clone();
        } else {
            let new = NewTeacher::new(email, name, password).await?;
            tx = db.write().await?;
            revoke(&mut tx, &self.id).await?;
            id = teachers::create(&mut tx, &new).await?;
        }
        if let Some(class_id) = &self.class_id {
            sql!("INSERT INTO class_teachers (class_id, teacher_id) VALUES ($1, $2)", class_id, id)
                .run(&mut tx)
                .await?;
        }
        let account = teachers::by_id(&mut tx, &id).await?;
        tx.commit().await?;
        Ok(account.into())
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ListedInvite {
    pub(super) id: String,
    /// The teacher whose password the link sets. Null if it makes a new account.
    pub(super) email: Option<String>,
    #[schema(format = DateTime)]
    pub(super) created_at: String,
    #[schema(format = DateTime)]
    pub(super) expires_at: String,
}

/// The links that have not been used yet.
pub(super) async fn list(db: &Db) -> Result<Vec<ListedInvite>> {
    let rows = sql!(
        "SELECT i.id, t.email, i.created_at, i.expires_at
         FROM invites i LEFT JOIN teachers t ON t.id = i.teacher_id WHERE i.expires_at > $1 ORDER BY i.id DESC",
        db::now(),
    );
    let listed = |(id, email, created_at, expires_at)| ListedInvite {
        id,
        email,
        created_at: db::rfc3339(created_at),
        expires_at: db::rfc3339(expires_at),
    };
    Ok(rows.all(db).await?.into_iter().map(listed).collect())
}

pub(super) async fn revoke(on: impl Into<On<'_>>, id: &str) -> Result<()> {
    let revoked = sql!("DELETE FROM invites WHERE id = $1", id).run(on).await?;
    (revoked > 0).then_some(()).ok_or(Error::NotFound)
}
