//! People with a school account who wait for a teacher to say which student they are.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ids::Holders;
use super::students;
use crate::limits::TURNED_AWAY;
use crate::school::accounts::{student_identities, words};
use crate::school::integrations::tickets::{self, Ticket};
use crate::school::roster::accounts;
use crate::school::{Error, Result};
use crate::store::student_identities::{Proof, subjects, tie};
use crate::store::{
    self, Class, ClassId, Db, Identity, IdentityId, Member, Profile, StudentId, Tx, Who,
    identities, join_requests,
};

#[derive(Serialize, ToSchema)]
pub(crate) struct JoinRequest {
    #[serde(flatten)]
    pub(crate) identity: Identity,
    /// The students who have no account with that system yet.
    pub(crate) candidates: Vec<StudentId>,
    /// The one of them whose name or address fits best.
    pub(crate) likeliest: Option<StudentId>,
}

impl JoinRequest {
    pub(crate) fn is_likeliest(&self, member: &Member) -> bool {
        self.likeliest.as_ref() == Some(&member.id)
    }
}

/// All that is kept of a request that was declined. It is found by the account's key.
#[derive(Serialize, Deserialize)]
struct TurnedAway {
    class_id: ClassId,
}

impl Ticket for TurnedAway {
    const PURPOSE: &'static str = "turned away";
}

/// What has become of an account's requests, by the classes' names.
#[derive(Clone, Default)]
pub(crate) struct Requests {
    pub(crate) waiting: Vec<String>,
    /// The last class that declined the account, unless the account has asked again or joined it since.
    pub(crate) turned_away: Option<String>,
    pub(crate) has_class: bool,
}

pub(crate) async fn of_account(db: &Db, profile: &Profile) -> Result<Requests> {
    let (mut enrolments, mut waiting) = (Vec::new(), Vec::new());
    if let Some(Identity { id, .. }) = identities::find(db, profile).await? {
        enrolments = store::student_identities::enrolments(db, &id).await?;
        waiting = join_requests::class_names(db, &id).await?;
    }
    let turned_away = match declined_by(db, profile).await? {
        Some(id) if enrolments.iter().any(|who| who.is_in(&id)) => None,
        Some(id) => store::classes::by_id(db, &id).await.ok().map(|class| class.name),
        None => None,
    };
    Ok(Requests { waiting, turned_away, has_class: !enrolments.is_empty() })
}

pub(crate) async fn declined_by(db: &Db, profile: &Profile) -> Result<Option<ClassId>> {
    Ok(tickets::find(db, &profile.key()).await?.map(|TurnedAway { class_id }| class_id))
}

/// Asks to join the class. If the account is already in it, returns its student instead.
pub(crate) async fn ask(db: &Db, class: &Class, profile: &Profile) -> Result<Option<Who>> {
    tickets::discard::<TurnedAway>(db, &profile.key()).await?;
    let mut tx = db.write().await?;
    let id = identities::save(&mut tx, profile).await?;
    let known = student_identities::in_class(&mut tx, &id, class).await?;
    if known.is_none() {
        insert(&mut tx, class, &id).await?;
    }
    tx.commit().await?;
    Ok(known)
}

pub(crate) async fn insert(tx: &mut Tx, class: &Class, id: &IdentityId) -> Result<()> {
    let full = "Too many people are waiting to join this class. Tell your teacher.";
    let is_added = join_requests::insert(tx, &class.id, id).await?;
    is_added.then_some(()).ok_or_else(|| Error::conflict(full))
}

/// Lists the waiting requests. `members` are the students of the class.
pub(crate) async fn list(db: &Db, class: &Class, members: &[Member]) -> Result<Vec<JoinRequest>> {
    let mut waiting = join_requests::of_class(db, &class.id).await?;
    waiting.sort_by(|one, other| one.profile.registration_id.cmp(&other.profile.registration_id));
    let mut requests = Vec::new();
    for alike in
        waiting.chunk_by(|one, next| one.profile.registration_id == next.profile.registration_id)
    {
        let tied = subjects(db, &class.id, &alike[0].profile.registration_id).await?;
        let mut free = members.to_vec();
        free.retain(|member| !tied.contains_key(&member.id));
        let entries: Vec<_> = alike.iter().map(|it| accounts::entry(&it.profile)).collect();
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
    db: &Db,
    class: &Class,
    id: &IdentityId,
    Confirmation { student }: Confirmation,
) -> Result<()> {
    let mut tx = db.write().await?;
    let members = students::lock_list(&mut tx, &class.id).await?;
    join_requests::delete(&mut tx, &class.id, id).await?;
    let student_id = match members.iter().find(|member| *member.id == student) {
        Some(member) => member.id.clone(),
        None if student == "new" => {
            students::check_size(members.len() + 1)?;
            let entry = accounts::entry(&identities::by_id(&mut tx, id).await?.profile);
            add(&mut tx, class, accounts::newcomer(&entry), &mut Holders::of(&members)).await?
        }
        None => return Err(Error::invalid("Choose a student of this class.")),
    };
    if !tie(&mut tx, &student_id, id, Proof::Teacher).await? {
        let advice = "That student has such an account already. Disconnect it on their page first.";
        return Err(Error::conflict(advice));
    }
    Ok(tx.commit().await?)
}

/// Adds a student who has no card until their teacher prints one.
pub(crate) async fn add(
    tx: &mut Tx,
    class: &Class,
    member: Member,
    holders: &mut Holders,
) -> Result<StudentId> {
    let id = store::students::insert(tx, &class.id, &member.name, &words::none()).await?;
    store::students::save_details(tx, &holders.admit(Member { id: id.clone(), ..member }, None))
        .await?;
    Ok(id)
}

pub(crate) async fn decline(db: &Db, class: &Class, id: &IdentityId) -> Result<()> {
    let mut tx = db.write().await?;
    join_requests::delete(&mut tx, &class.id, id).await?;
    let key = identities::by_id(&mut tx, id).await?.profile.key();
    identities::delete_unused(&mut tx).await?;
    tx.commit().await?;
    tickets::discard::<TurnedAway>(db, &key).await?;
    tickets::put(db, &key, &TurnedAway { class_id: class.id.clone() }, TURNED_AWAY).await
}
