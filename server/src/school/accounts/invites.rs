//! One-time links, with which a teacher makes their account or chooses a new password.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::teachers::{self, NewTeacher, PasswordHash};
use super::{sign_in, tokens};
use crate::access::Who;
use crate::db::{self, Db, On, Tx, sql};
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::wire;

/// `by` is the id of the teacher who makes the link.
pub(crate) enum Purpose<'a> {
    FirstTeacher,
    /// The teacher who accepts must have the address, and joins the class, where those are given.
    NewTeacher {
        by: &'a str,
        email: Option<&'a str>,
        class_id: Option<&'a str>,
    },
    NewPassword {
        by: &'a str,
        teacher_id: &'a str,
    },
}

/// Gives the link's path.
pub(crate) async fn create(on: impl Into<On<'_>>, purpose: Purpose<'_>) -> Result<String> {
    let (purpose, by, teacher_id, email, class_id) = match purpose {
        Purpose::FirstTeacher => ("first_teacher", None, None, None, None),
        Purpose::NewTeacher { by, email, class_id } => {
            ("new_teacher", Some(by), None, email, class_id)
        }
        Purpose::NewPassword { by, teacher_id } => {
            ("new_password", Some(by), Some(teacher_id), None, None)
        }
    };
    // Hexadecimal, because a terminal or a mail program may leave a final `-` out of a link.
    let token = format!("{:032x}", rand::random::<u128>());
    sql!(
        "INSERT INTO invites (id, hash, purpose, created_by, teacher_id, email, class_id, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        db::new_id(),
        tokens::hash(&token),
        purpose,
        by,
        teacher_id,
        email,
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
    /// The account whose password the link sets.
    teacher_id: Option<String>,
    class_id: Option<String>,
    pub(super) class_name: Option<String>,
    /// The address that the link is for.
    pub(super) email: Option<String>,
    /// The account that has been made for that address since a class invited it.
    pub(super) colleague_id: Option<String>,
}

impl Invite {
    pub(super) async fn find(db: &Db, token: &str) -> Result<Option<Self>> {
        sql!(
            "SELECT i.id, i.purpose, i.teacher_id, i.class_id, c.name AS class_name,
                COALESCE(t.email, i.email) AS email, colleague.id AS colleague_id
             FROM invites i
             LEFT JOIN teachers t ON t.id = i.teacher_id
             LEFT JOIN classes c ON c.id = i.class_id
             LEFT JOIN teachers colleague ON colleague.email = i.email AND i.class_id IS NOT NULL
             WHERE i.hash = $1 AND i.expires_at > $2",
            tokens::hash(token),
            db::now(),
        )
        .optional(db)
        .await
    }

    pub(super) fn is_first(&self) -> bool {
        self.purpose == "first_teacher"
    }

    pub(super) fn is_for_a_password(&self) -> bool {
        self.teacher_id.is_some()
    }

    /// Whether the invited colleague is the one who is signed in, and so needs no password.
    pub(super) fn is_for(&self, who: Option<&Who>) -> bool {
        who.is_some_and(|who| self.colleague_id.as_ref() == Some(&who.id))
    }

    /// Uses the link up. The name is needed only for a new account, and the address only where the
    /// link has none.
    pub(super) async fn accept(
        &self,
        db: &Db,
        visitor: Option<&Who>,
        given: &Acceptance,
    ) -> Result<Who> {
        let (mut tx, id);
        if let Some(teacher_id) = &self.teacher_id {
            let password = PasswordHash::new(&given.password).await?;
            tx = self.use_up(db).await?;
            teachers::set_password(&mut tx, teacher_id, &password).await?;
            id = teacher_id.clone();
        } else if let Some(colleague) = self.colleague(db, visitor, given).await? {
            tx = self.use_up(db).await?;
            id = colleague.id;
        } else {
            let new = NewTeacher::new(self.address(given)?, &given.name, &given.password).await?;
            tx = self.use_up(db).await?;
            id = teachers::create(&mut tx, &new).await?;
        }
        if let Some(class_id) = &self.class_id {
            crate::classes::teachers::add(&mut tx, class_id, &id).await?;
        }
        let account = teachers::by_id(&mut tx, &id).await?;
        tx.commit().await?;
        Ok(account.into())
    }

    async fn use_up(&self, db: &Db) -> Result<Tx> {
        let mut tx = db.write().await?;
        revoke(&mut tx, &self.id).await?;
        Ok(tx)
    }

    /// The account that joins the class, if there is one already and this is its owner.
    async fn colleague(
        &self,
        db: &Db,
        visitor: Option<&Who>,
        given: &Acceptance,
    ) -> Result<Option<Who>> {
        if self.is_for(visitor) {
            return Ok(visitor.cloned());
        }
        let email = self.address(given)?;
        if self.class_id.is_none() || teachers::by_email(db, email).await?.is_none() {
            return Ok(None);
        }
        sign_in::teacher(db, email, &given.password).await.map(Some)
    }

    fn address<'a>(&'a self, given: &'a Acceptance) -> Result<&'a str> {
        let typed = teachers::stored_email(&given.email);
        match &self.email {
            None => Ok(&given.email),
            Some(own) if typed.is_empty() || typed == *own => Ok(own),
            Some(own) => Err(Error::Invalid(format!("This invitation is for {own}."))),
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct Acceptance {
    /// Needed only for a new account.
    #[serde(default)]
    pub(super) name: String,
    /// Needed only if the link was not made for an address.
    #[serde(default)]
    pub(super) email: String,
    /// A new one or, to join a class with an account that exists, that account's.
    pub(super) password: String,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct ListedInvite {
    pub(crate) id: String,
    /// The teacher whose password the link sets. Null if it is an invitation.
    pub(crate) email: Option<String>,
    /// The address that an invitation is for. Null if it is for whoever has the link.
    pub(crate) invited: Option<String>,
    /// The name of the teacher who made it, if that is known.
    pub(crate) created_by: Option<String>,
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    created_at: i64,
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(crate) expires_at: i64,
}

/// The links that have not been used yet: one class's, or all.
pub(crate) async fn list(db: &Db, class_id: Option<&str>) -> Result<Vec<ListedInvite>> {
    sql!(
        "SELECT i.id, t.email, i.email AS invited, maker.name AS created_by, i.created_at, i.expires_at
         FROM invites i
         LEFT JOIN teachers t ON t.id = i.teacher_id
         LEFT JOIN teachers maker ON maker.id = i.created_by
         WHERE i.expires_at > $1 AND (i.class_id = $2 OR $2 IS NULL) ORDER BY i.id DESC",
        db::now(),
        class_id,
    )
    .all(db)
    .await
}

/// Ends the links that a teacher made, and those whose maker is not known and may be them.
pub(super) async fn end_made_by(tx: &mut Tx, teacher_id: &str) -> Result<()> {
    sql!("DELETE FROM invites WHERE COALESCE(created_by, $1) = $1", teacher_id)
        .run(tx)
        .await
        .map(drop)
}

pub(super) async fn revoke(on: impl Into<On<'_>>, id: &str) -> Result<()> {
    let revoked = sql!("DELETE FROM invites WHERE id = $1", id).run(on).await?;
    (revoked > 0).then_some(()).ok_or(Error::NotFound)
}
