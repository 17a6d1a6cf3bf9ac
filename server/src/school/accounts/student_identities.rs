//! Which enrolments a school account opens.
//!
//! Each tie is between one identity and one enrolment, and ties are never merged. So a teacher, who
//! can print a card for their own class, gains no way into a child's other classes.

use serde::{Deserialize, Serialize};

use crate::school::integrations::oidc::Verified;
use crate::school::integrations::tickets::Ticket;
use crate::school::{Error, Result, names};
use crate::store::student_identities::{self, Proof};
use crate::store::{self, Class, Db, IdentityId, On, Profile, Student, Who, identities};

/// Somebody who has signed in with a provider, but is not in a class yet.
#[derive(Serialize, Deserialize)]
pub(crate) struct Newcomer(pub(crate) Profile);

impl Ticket for Newcomer {
    const PURPOSE: &'static str = "newcomer";
}

/// Switches `who` to their enrolment with this id. Returns `who` unchanged if their sign-in does not open it.
pub(crate) async fn in_enrolment(db: &Db, who: Who, id: &str) -> Result<Who> {
    if *who.id == *id {
        return Ok(who);
    }
    Ok(in_each_class(db, &who).await?.into_iter().find(|it| *it.id == *id).unwrap_or(who))
}

/// One `Who` for each class that this sign-in opens. Without a school account there is only one.
pub(crate) async fn in_each_class(db: &Db, who: &Who) -> Result<Vec<Who>> {
    match &who.identity_id {
        Some(id) if !who.is_teacher => {
            let all = student_identities::enrolments(db, id).await?;
            Ok(all.into_iter().map(|it| Who { sitting: who.sitting.clone(), ..it }).collect())
        }
        _ => Ok(vec![who.clone()]),
    }
}

/// Finds whom a school account signs in: its teacher, its student in `class`, or else its student in the newest class.
/// The account is first tied to every student who is listed with its e-mail address.
pub(crate) async fn recognise(
    db: &Db,
    verified: &Verified,
    class: Option<&Class>,
) -> Result<Option<Who>> {
    let profile = &verified.profile;
    if let Some(who) = super::teacher_identities::recognise(db, profile).await? {
        return Ok(Some(who));
    }
    let listed = match verified.school_address() {
        Some(email) => {
            student_identities::untied_with_address(db, &profile.registration_id, email).await?
        }
        None => Vec::new(),
    };
    let mut tx = db.write().await?;
    // If two students of a class share the address, neither is tied.
    let listed = listed.chunk_by(|one, next| one.class_id == next.class_id);
    let listed: Vec<_> = listed.filter(|sharers| sharers.len() == 1).flatten().collect();
    for student in &listed {
        store::classes::lock(&mut tx, &student.class_id).await?;
    }
    if listed.is_empty() && identities::find(&mut tx, profile).await?.is_none() {
        return Ok(None);
    }
    let id = identities::save(&mut tx, profile).await?;
    for student in listed {
        student_identities::tie(&mut tx, &student.id, &id, Proof::Address).await?;
    }
    let enrolments = student_identities::enrolments(&mut tx, &id).await?;
    tx.commit().await?;
    let wanted = class.and_then(|class| enrolments.iter().find(|who| who.is_in(&class.id)));
    Ok(wanted.or(enrolments.first()).cloned())
}

/// The identity's student in this class, if it has one.
pub(crate) async fn in_class(
    on: impl Into<On<'_>>,
    id: &IdentityId,
    class: &Class,
) -> Result<Option<Who>> {
    Ok(student_identities::enrolments(on, id).await?.into_iter().find(|who| who.is_in(&class.id)))
}

/// Ties a school account to `owner`, whose card was typed, and returns the student to sign in.
/// If the card's name is not the account's, the card may be another child's. Without `is_confirmed`,
/// nothing is tied then, and the result is `None`.
pub(crate) async fn tie_by_card(
    db: &Db,
    profile: &Profile,
    class: &Class,
    owner: &Who,
    is_confirmed: bool,
) -> Result<Option<Who>> {
    let student = owner.student().ok_or(Error::NotFound)?;
    let mut tx = db.write().await?;
    store::classes::lock(&mut tx, &class.id).await?;
    super::sign_in::confirm(&mut tx, owner).await?;
    let id = identities::save(&mut tx, profile).await?;
    let is_new = student_identities::tie(&mut tx, &student.id, &id, Proof::Card).await?;
    let is_same_name = profile.name.as_ref().is_some_and(|it| names::are_same(it, &owner.name));
    match in_class(&mut tx, &id, class).await? {
        _ if is_new && !is_same_name && !is_confirmed => Ok(None),
        Some(who) if who.id == owner.id => {
            tx.commit().await?;
            Ok(Some(who))
        }
        Some(Who { name, .. }) => {
            Err(Error::Conflict(format!("Your account is in this class already, as {name}.")))
        }
        None => Err(Error::conflict(
            "This card is connected to another account. If that is a mistake, ask your teacher to \
             disconnect it.",
        )),
    }
}

pub(crate) async fn untie(db: &Db, student: &Student, id: &IdentityId) -> Result<()> {
    let mut tx = db.write().await?;
    student_identities::untie(&mut tx, &student.id, id).await?;
    Ok(tx.commit().await?)
}
