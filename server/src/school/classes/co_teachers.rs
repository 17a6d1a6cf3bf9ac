//! The teachers of a class. All of them have the same rights in it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::school::accounts::{invites, teachers};
use crate::school::{Error, Result, Teacher};
use crate::store::class_teachers::{self, CoTeacher};
use crate::store::handovers::{self, Handover};
use crate::store::invites::ListedInvite;
use crate::store::{self, Class, Db, Purpose, TeacherId};

#[derive(Serialize, ToSchema)]
pub(crate) struct CoTeacherList {
    pub(crate) teachers: Vec<CoTeacher>,
    /// Invitations to the class that have not been used.
    pub(crate) invites: Vec<ListedInvite>,
    /// Each time that an administrator joined the class or handed it over.
    pub(crate) handovers: Vec<Handover>,
}

pub(crate) async fn list(db: &Db, class: &Class) -> Result<CoTeacherList> {
    Ok(CoTeacherList {
        teachers: class_teachers::of_class(db, &class.id).await?,
        invites: store::invites::list(db, Some(&class.id)).await?,
        handovers: handovers::of_class(db, &class.id).await?,
    })
}

/// Adds the teacher who has this address. If there is none, gives the path of a link that invites them.
pub(crate) async fn add(
    db: &Db,
    by: &Teacher,
    class: &Class,
    email: &str,
) -> Result<Option<String>> {
    let email = teachers::checked_email(email)?;
    if let Some(account) = teachers::by_email(db, &email).await? {
        class_teachers::add(db, &class.id, &account.id).await?;
        return Ok(None);
    }
    let purpose =
        Purpose::NewTeacher { by: &by.id, email: Some(&email), class_id: Some(&class.id) };
    invites::create(db, purpose).await.map(Some)
}

/// The class's unused invitations end too, so that nobody can come back through one.
pub(crate) async fn remove(db: &Db, class: &Class, teacher_id: &TeacherId) -> Result<()> {
    let mut tx = db.write().await?;
    store::classes::lock(&mut tx, &class.id).await?;
    class_teachers::remove(&mut tx, &class.id, teacher_id).await?;
    if class_teachers::of_class(&mut tx, &class.id).await?.is_empty() {
        return Err(Error::conflict("A class needs a teacher. Add another one first."));
    }
    store::invites::delete_for_class(&mut tx, &class.id).await?;
    Ok(tx.commit().await?)
}
