//! The school accounts with which a teacher signs in. A matching e-mail address is never enough to tie one.

use serde::{Deserialize, Serialize};

use crate::school::integrations::tickets::Ticket;
use crate::school::{Error, Result, Teacher};
use crate::store::{self, Db, IdentityId, Profile, TeacherId, Tx, Who, identities};

/// A school account that a signed-in or invited teacher has yet to confirm as theirs.
#[derive(Serialize, Deserialize)]
pub(crate) struct Offer(pub(crate) Profile);

impl Ticket for Offer {
    const PURPOSE: &'static str = "offer";
}

pub(crate) async fn recognise(db: &Db, profile: &Profile) -> Result<Option<Who>> {
    let found = identities::find(db, profile).await?;
    let Some((id, teacher_id)) = found.and_then(|it| Some((it.id, it.teacher_id?))) else {
        return Ok(None);
    };
    let account = store::teachers::by_id(db, &teacher_id).await?;
    Ok(Some(Who { identity_id: Some(id), ..account.into() }))
}

pub(crate) async fn connect(db: &Db, teacher: &Teacher, profile: &Profile) -> Result<()> {
    let mut tx = db.write().await?;
    tie_unless_a_students(&mut tx, &teacher.id, profile).await?;
    Ok(tx.commit().await?)
}

/// Refuses a student's account: on a classroom computer, a pupil may still be signed in to the provider.
pub(super) async fn tie_unless_a_students(
    tx: &mut Tx,
    to: &TeacherId,
    profile: &Profile,
) -> Result<IdentityId> {
    let id = tie(tx, to, profile).await?;
    if store::student_identities::is_a_students(tx, &id).await? {
        return Err(Error::conflict(
            "That account signs a student in. If it is yours, first disconnect it on that \
             student’s page.",
        ));
    }
    Ok(id)
}

pub(crate) async fn tie(tx: &mut Tx, to: &TeacherId, profile: &Profile) -> Result<IdentityId> {
    let id = identities::save(tx, profile).await?;
    match identities::give_to_teacher(tx, &id, to).await? {
        true => Ok(id),
        false => Err(Error::conflict("That account signs another teacher in.")),
    }
}

pub(crate) async fn disconnect(db: &Db, teacher: &Teacher, id: &IdentityId) -> Result<()> {
    let mut tx = db.write().await?;
    let own = identities::of_teacher(&mut tx, &teacher.id).await?;
    if own.iter().all(|identity| identity.id != *id) {
        return Err(Error::NotFound);
    }
    if own.len() == 1 && !store::teachers::by_id(&mut tx, &teacher.id).await?.has_password() {
        let advice = "This is your only way to sign in. Choose a password first.";
        return Err(Error::conflict(advice));
    }
    identities::take_from_teacher(&mut tx, &teacher.id, Some(id)).await?;
    Ok(tx.commit().await?)
}
