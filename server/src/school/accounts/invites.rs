//! One-time links, with which a teacher makes their account or chooses a new password.

use serde::Deserialize;
use utoipa::ToSchema;

use super::teachers::{self, NewTeacher, PasswordHash};
use super::{sign_in, teacher_identities, tokens};
use crate::school::integrations::tickets;
use crate::school::{Error, Result};
use crate::store::{self, Db, Invite, On, Profile, Purpose, TeacherId, Tx, Who};

/// Returns the new link's path.
pub(crate) async fn create(on: impl Into<On<'_>>, purpose: Purpose<'_>) -> Result<String> {
    let token = tickets::random();
    store::invites::insert(on, &tokens::hash(&token), purpose).await?;
    Ok(format!("/setup/{token}"))
}

/// Creates a link for the first teacher. `None` if the server already has a teacher.
pub(crate) async fn for_first_teacher(db: &Db) -> Result<Option<String>> {
    if !store::teachers::all(db).await?.is_empty() {
        return Ok(None);
    }
    create(db, Purpose::FirstTeacher).await.map(Some)
}

pub(crate) async fn find(db: &Db, token: &str) -> Result<Option<Invite>> {
    Ok(store::invites::find(db, &tokens::hash(token)).await?)
}

#[derive(Default, Deserialize, ToSchema)]
pub(crate) struct Acceptance {
    /// Needed only for a new account.
    #[serde(default)]
    pub(crate) name: String,
    /// Needed only if the link was not made for an address.
    #[serde(default)]
    pub(crate) email: String,
    /// A new one or, to join a class with an account that exists, that account's.
    pub(crate) password: String,
}

/// Uses the link up, and gives the teacher whose account it made, changed or added to a class.
pub(crate) async fn accept(
    db: &Db,
    invite: &Invite,
    visitor: Option<&Who>,
    given: &Acceptance,
) -> Result<Who> {
    let (mut tx, id);
    if let Some(teacher_id) = &invite.teacher_id {
        let password = PasswordHash::new(&given.password).await?;
        tx = use_up(db, invite).await?;
        teachers::set_password(&mut tx, teacher_id, &password).await?;
        id = teacher_id.clone();
    } else if let Some(colleague_id) = colleague(db, invite, visitor, given).await? {
        tx = use_up(db, invite).await?;
        id = colleague_id;
    } else {
        let new = NewTeacher::new(address(invite, given)?, &given.name, &given.password).await?;
        tx = use_up(db, invite).await?;
        id = teachers::create(&mut tx, &new).await?;
    }
    finish(tx, invite, &id).await
}

/// Accepts an invitation for a new teacher who will sign in with a school account, and have no password.
pub(crate) async fn accept_with_identity(
    db: &Db,
    invite: &Invite,
    given: &Acceptance,
    profile: &Profile,
) -> Result<Who> {
    let new = NewTeacher::without_password(address(invite, given)?, &given.name)?;
    let mut tx = use_up(db, invite).await?;
    let id = teachers::create(&mut tx, &new).await?;
    let identity_id = teacher_identities::tie_unless_a_students(&mut tx, &id, profile).await?;
    Ok(Who { identity_id: Some(identity_id), ..finish(tx, invite, &id).await? })
}

async fn finish(mut tx: Tx, invite: &Invite, id: &TeacherId) -> Result<Who> {
    if let Some(class_id) = &invite.class_id {
        store::class_teachers::add(&mut tx, class_id, id).await?;
    }
    let account = store::teachers::by_id(&mut tx, id).await?;
    tx.commit().await?;
    Ok(account.into())
}

async fn use_up(db: &Db, invite: &Invite) -> Result<Tx> {
    let mut tx = db.write().await?;
    store::invites::delete(&mut tx, &invite.id).await?;
    Ok(tx)
}

/// The existing account that an invitation adds to its class, if any. The visitor must prove that it is theirs.
async fn colleague(
    db: &Db,
    invite: &Invite,
    visitor: Option<&Who>,
    given: &Acceptance,
) -> Result<Option<TeacherId>> {
    if invite.is_for(visitor) {
        return Ok(invite.colleague_id.clone());
    }
    let email = address(invite, given)?;
    if invite.class_id.is_none() || teachers::by_email(db, email).await?.is_none() {
        return Ok(None);
    }
    sign_in::teacher(db, email, &given.password).await.map(|who| who.teacher_id())
}

fn address<'a>(invite: &'a Invite, given: &'a Acceptance) -> Result<&'a str> {
    let typed = teachers::stored_email(&given.email);
    match &invite.email {
        None => Ok(&given.email),
        Some(own) if typed.is_empty() || typed == *own => Ok(own),
        Some(own) => Err(Error::Invalid(format!("This invitation is for {own}."))),
    }
}
