//! Which enrolments a school account opens.
//!
//! Each tie is between one identity and one enrolment, and ties are never merged. So a teacher, who
//! can print a card for their own class, gains no way into a child's other classes.

use serde::{Deserialize, Serialize};

use super::sign_in;
use crate::school::integrations::oidc::Verified;
use crate::school::integrations::tickets::Ticket;
use crate::school::{Error, Result, School};
use crate::store::student_identities::{self, Enrolment, Proof};
use crate::store::{self, Class, Db, IdentityId, On, Profile, Student, Who, identities};

/// Somebody whom a provider has vouched for, and who has yet to find their class.
#[derive(Serialize, Deserialize)]
pub(crate) struct Newcomer(pub(crate) Profile);

impl Ticket for Newcomer {
    const PURPOSE: &'static str = "newcomer";
}

pub(crate) fn signed_in(student: Student, identity_id: &IdentityId) -> Who {
    Who { identity_id: Some(identity_id.clone()), ..student.into() }
}

/// Empty for anybody who has not signed in with a school account.
pub(crate) async fn enrolments(db: &Db, who: &Who) -> Result<Vec<Enrolment>> {
    match &who.identity_id {
        Some(id) if !who.is_teacher => Ok(student_identities::enrolments(db, id).await?),
        _ => Ok(Vec::new()),
    }
}

/// The same person in the enrolment that has this id, if their sign-in opens it.
pub(crate) async fn in_enrolment(db: &Db, who: Who, id: &str) -> Result<Who> {
    if *who.id == *id {
        return Ok(who);
    }
    Ok(match enrolments(db, &who).await?.into_iter().find(|it| *it.student.id == *id) {
        Some(Enrolment { student, class_name }) => {
            Who { class_name: Some(class_name), identity_id: who.identity_id, ..student.into() }
        }
        None => who,
    })
}

/// Whom a school account signs in: its teacher, or its student in `class` or in their newest class.
/// It is first tied wherever a class list has its address.
pub(crate) async fn recognise(
    school: &School,
    verified: &Verified,
    class: Option<&Class>,
) -> Result<Option<Who>> {
    let (db, profile) = (&school.db, &verified.profile);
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
    // An address that two students of a class share names neither.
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
    let mut students = enrolments.into_iter().map(|enrolment| enrolment.student);
    let found = students.find(|student| class.is_none_or(|class| student.class_id == class.id));
    Ok(found.map(|student| signed_in(student, &id)))
}

/// Nothing if the identity is not in that class.
pub(crate) async fn in_class(
    on: impl Into<On<'_>>,
    id: &IdentityId,
    class: &Class,
) -> Result<Option<Who>> {
    let enrolments = student_identities::enrolments(on, id).await?.into_iter();
    let found = enrolments.map(|it| it.student).find(|student| student.class_id == class.id);
    Ok(found.map(|student| signed_in(student, id)))
}

pub(crate) async fn tie_by_card(
    school: &School,
    profile: &Profile,
    class: &Class,
    name: &str,
    secret: &str,
) -> Result<Who> {
    let owner = sign_in::student(school, class, name, secret).await?;
    let student = owner.student().ok_or(Error::NotFound)?;
    let mut tx = school.db.write().await?;
    store::classes::lock(&mut tx, &class.id).await?;
    let id = identities::save(&mut tx, profile).await?;
    student_identities::tie(&mut tx, &student.id, &id, Proof::Card).await?;
    match in_class(&mut tx, &id, class).await? {
        Some(who) if who.id == owner.id => {
            tx.commit().await?;
            school.class_touched(&class.id);
            Ok(who)
        }
        Some(Who { name, .. }) => {
            Err(Error::Conflict(format!("Your account is in this class already, as {name}.")))
        }
        None => Err(Error::Conflict(
            "This card is connected to another account. If that is a mistake, ask your teacher to \
             disconnect it."
                .into(),
        )),
    }
}

pub(crate) async fn untie(school: &School, student: &Student, id: &IdentityId) -> Result<()> {
    let mut tx = school.db.write().await?;
    student_identities::untie(&mut tx, &student.id, id).await?;
    tx.commit().await?;
    school.class_touched(&student.class_id);
    Ok(())
}
