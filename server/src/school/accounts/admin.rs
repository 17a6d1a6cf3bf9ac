//! What an administrator does: invite teachers, reset their passwords, and remove them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{invites, teachers};
use crate::school::{Error, Result, Teacher};
use crate::store::invites::ListedInvite;
use crate::store::{self, Account, Db, Purpose, TeacherId};

/// An administrator cannot lock themselves out, so there is always one left.
fn refuse_own_account(admin: &Teacher, id: &TeacherId) -> Result<()> {
    if admin.id == *id {
        return Err(Error::conflict("Another administrator has to do that to your account."));
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Staff {
    pub(crate) teachers: Vec<Account>,
    /// One-time links that have not been used.
    pub(crate) invites: Vec<ListedInvite>,
}

pub(crate) async fn staff(db: &Db) -> Result<Staff> {
    Ok(Staff {
        teachers: teachers::list(db).await?,
        invites: store::invites::list(db, None).await?,
    })
}

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct NewInvite {
    /// The only address that can accept it. Without one, the new teacher gives theirs.
    email: Option<String>,
}

/// Creates an invitation for a new teacher, and returns the link's path.
pub(crate) async fn invite(db: &Db, admin: &Teacher, new: NewInvite) -> Result<String> {
    let email = new.email.filter(|email| !email.trim().is_empty());
    let email = email.as_deref().map(teachers::checked_email).transpose()?;
    let purpose = Purpose::NewTeacher { by: &admin.id, email: email.as_deref(), class_id: None };
    invites::create(db, purpose).await
}

/// Revokes all of a teacher's access, and returns the path of a link that sets a new password.
pub(crate) async fn reset(db: &Db, admin: &Teacher, id: &TeacherId) -> Result<String> {
    refuse_own_account(admin, id)?;
    let mut tx = db.write().await?;
    teachers::revoke_access(&mut tx, id).await?;
    let path =
        invites::create(&mut tx, Purpose::NewPassword { by: &admin.id, teacher_id: id }).await?;
    tx.commit().await?;
    Ok(path)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Role {
    is_admin: bool,
}

pub(crate) async fn set_role(db: &Db, admin: &Teacher, id: &TeacherId, role: Role) -> Result<()> {
    refuse_own_account(admin, id)?;
    let mut tx = db.write().await?;
    teachers::set_admin(&mut tx, id, role.is_admin).await?;
    Ok(tx.commit().await?)
}

/// Refuses to leave a class with no teacher, since nobody could then see or erase it.
pub(crate) async fn remove(db: &Db, admin: &Teacher, id: &TeacherId) -> Result<()> {
    refuse_own_account(admin, id)?;
    let Account { name, email, .. } = store::teachers::by_id(db, id).await?;
    let mut tx = db.write().await?;
    store::invites::delete_made_by(&mut tx, id).await?;
    // Stops them from coming back through an invitation that a colleague sent them earlier.
    store::invites::delete_for_email(&mut tx, &email).await?;
    if !store::teachers::delete(&mut tx, id).await? {
        return Err(Error::Conflict(format!(
            "{name} is the only teacher of a class. First hand it over to a colleague, under “All classes”."
        )));
    }
    Ok(tx.commit().await?)
}
