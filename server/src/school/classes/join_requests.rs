//! People with a school account who wait for a teacher to say which student they are.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::students;
use crate::school::accounts::{student_identities, words};
use crate::school::roster::accounts;
use crate::school::{Error, Result, School};
use crate::store::student_identities::{Proof, subjects, tie};
use crate::store::{
    self, Class, Db, Identity, IdentityId, Member, Profile, StudentId, Tx, Who, identities,
    join_requests,
};

#[derive(Serialize, ToSchema)]
pub(crate) struct JoinRequest {
    #[serde(flatten)]
    pub(crate) identity: Identity,
    /// The students who have no account with that system yet.
    #[schema(value_type = Vec<String>)]
    pub(crate) candidates: Vec<StudentId>,
    /// The one of them whose name or address fits best.
    #[schema(value_type = Option<String>)]
    pub(crate) likeliest: Option<StudentId>,
}

impl JoinRequest {
    pub(crate) fn is_likeliest(&self, member: &Member) -> bool {
        self.likeliest.as_ref() == Some(&member.id)
    }
}

/// Gives the student instead, if they are in the class already.
pub(crate) async fn ask(school: &School, class: &Class, profile: &Profile) -> Result<Option<Who>> {
    let mut tx = school.db.write().await?;
    let id = identities::save(&mut tx, profile).await?;
    let known = student_identities::in_class(&mut tx, &id, class).await?;
    if known.is_none() {
        insert(&mut tx, class, &id).await?;
    }
    tx.commit().await?;
    school.class_touched(&class.id);
    Ok(known)
}

pub(crate) async fn insert(tx: &mut Tx, class: &Class, id: &IdentityId) -> Result<()> {
    let full = "Too many people are waiting to join this class. Tell your teacher.";
    let is_added = join_requests::insert(tx, &class.id, id).await?;
    is_added.then_some(()).ok_or_else(|| Error::Conflict(full.into()))
}

/// `members` are the class's.
pub(crate) async fn list(db: &Db, class: &Class, members: &[Member]) -> Result<Vec<JoinRequest>> {
    let mut waiting = join_requests::of_class(db, &class.id).await?;
    waiting.sort_by(|one, other| one.registration_id.cmp(&other.registration_id));
    let mut requests = Vec::new();
    for alike in waiting.chunk_by(|one, next| one.registration_id == next.registration_id) {
        let tied = subjects(db, &class.id, &alike[0].registration_id).await?;
        let mut free = members.to_vec();
        free.retain(|member| tied.iter().all(|(id, _)| *id != member.id));
        let entries: Vec<_> = alike.iter().map(|it| accounts::entry(&it.clone().into())).collect();
        let candidates: Vec<_> = free.iter().map(|member| member.id.clone()).collect();
        let likeliest = tokio::task::spawn_blocking(move || accounts::likeliest(&entries, &free));
        requests.extend(alike.iter().zip(likeliest.await?).map(|(identity, likeliest)| {
            JoinRequest { identity: identity.clone(), candidates: candidates.clone(), likeliest }
        }));
    }
    Ok(requests)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Confirmation {
    /// The id of the student whom the account is to sign in, or `new` to add one.
    student: String,
}

pub(crate) async fn confirm(
    school: &School,
    class: &Class,
    id: &IdentityId,
    Confirmation { student }: Confirmation,
) -> Result<()> {
    let mut tx = school.db.write().await?;
    let members = students::lock_list(&mut tx, &class.id).await?;
    join_requests::delete(&mut tx, &class.id, id).await?;
    let student_id = match members.iter().find(|member| *member.id == student) {
        Some(member) => member.id.clone(),
        None if student == "new" => {
            students::check_room(members.len())?;
            let entry = accounts::entry(&identities::by_id(&mut tx, id).await?.into());
            add(&mut tx, class, accounts::newcomer(&entry)).await?
        }
        None => return Err(Error::Invalid("Choose a student of this class.".into())),
    };
    if !tie(&mut tx, &student_id, id, Proof::Teacher).await? {
        let advice = "That student has such an account already. Disconnect it on their page first.";
        return Err(Error::Conflict(advice.into()));
    }
    tx.commit().await?;
    school.class_touched(&class.id);
    Ok(())
}

/// Adds a student who has no card until their teacher prints one.
pub(crate) async fn add(tx: &mut Tx, class: &Class, member: Member) -> Result<StudentId> {
    let id = store::students::insert(tx, &class.id, &member.name, &words::none()).await?;
    store::students::save_details(tx, &Member { id: id.clone(), ..member }).await?;
    Ok(id)
}

pub(crate) async fn decline(school: &School, class: &Class, id: &IdentityId) -> Result<()> {
    let mut tx = school.db.write().await?;
    join_requests::delete(&mut tx, &class.id, id).await?;
    identities::delete_unused(&mut tx).await?;
    tx.commit().await?;
    school.class_touched(&class.id);
    Ok(())
}
