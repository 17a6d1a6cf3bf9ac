//! Filling a class with a course's learners: the whole list, or one learner at their launch.
//! No student is ever removed, because that would erase their work.

use std::collections::{HashMap, HashSet};

use pegboard_roster::{Entry, Role as Column, check_id};

use super::Platform;
use super::message::Launch;
use super::roles::Role;
use super::services::{CourseMember, Services};
use super::staff;
use crate::limits;
use crate::school::accounts::student_identities::in_class;
use crate::school::classes::ids::Holders;
use crate::school::classes::{join_requests, students};
use crate::school::integrations::Address;
use crate::school::integrations::id_token::Person;
use crate::school::roster::accounts::{self, Pairing};
use crate::school::{Error, Result, School};
use crate::store::lti_courses::{self, Course};
use crate::store::student_identities::{self, Proof};
use crate::store::{self, Class, Db, Identity, Member, Profile, Tx, Who, identities};

/// The index of the school ID in an entry's `ids`.
const SCHOOL_ID: usize = 2;

struct Learner {
    profile: Profile,
    entry: Entry,
}

impl Learner {
    fn new(profile: Profile, school_id: Option<&str>) -> Self {
        let is_one =
            |id: &&str| id.len() <= limits::EMAIL_BYTES && check_id(Column::SchoolId, id).is_ok();
        let mut entry = accounts::entry(&profile);
        entry.identity.ids[SCHOOL_ID] =
            school_id.map(str::trim).filter(is_one).unwrap_or_default().into();
        Self { profile, entry }
    }
}

/// Reads the list at the first launch that offers it. Moodle offers none before its first activity exists.
pub(super) async fn read_once(school: &School, class: &Class, course: &Course) -> Result<()> {
    match course.members_read_at.is_none() && course.context.members_url.is_some() {
        true => read(school, class).await,
        false => Ok(()),
    }
}

/// Reads the course's members. A problem with the list is stored for the teacher to see, and not returned.
pub(crate) async fn read(school: &School, class: &Class) -> Result<()> {
    let course = lti_courses::of_class(&school.db, &class.id).await?;
    let problem = match take_list(school, class, &course).await {
        Err(Error::Outside(problem) | Error::Invalid(problem) | Error::Conflict(problem)) => {
            Some(problem)
        }
        outcome => outcome.map(|()| None)?,
    };
    lti_courses::note_members_read(&school.db, &class.id, problem.as_deref()).await?;
    Ok(())
}

async fn take_list(school: &School, class: &Class, course: &Course) -> Result<()> {
    let platform: &Platform =
        &store::registrations::by_id(&school.db, &course.context.registration_id).await?;
    let withheld = || Error::invalid("The course has not offered its list of members.");
    let list = Address::parse(course.context.members_url.as_deref().ok_or_else(withheld)?)?;
    let members = Services { school, platform }.members(list).await?;
    let posts = staff::posts(&school.db, class).await?;
    let (mut seen, mut learners, mut others) = (HashSet::new(), Vec::new(), Vec::new());
    for CourseMember { person, user_id, roles, status, lis_person_sourcedid } in members {
        let Some(profile) = Person { sub: Some(user_id), ..person }.profile(&platform.id) else {
            continue;
        };
        let is_active = status.is_none_or(|status| status == "Active");
        match Role::among(&roles).filter(|_| is_active && seen.insert(profile.subject.clone())) {
            Some(Role::Learner) if !posts.contains_key(&profile.key()) => {
                learners.push(Learner::new(profile, lis_person_sourcedid.as_deref()));
            }
            Some(role) => others.push((role, profile)),
            None => {}
        }
    }
    students::check_size(learners.len())?;
    let mut tx = school.db.write().await?;
    for (role, profile) in &others {
        match role {
            Role::Teacher => staff::add(&mut tx, class, profile).await?,
            Role::TestStudent => staff::leave_out(&mut tx, class, profile).await?,
            Role::Learner => {}
        }
    }
    take_in(&mut tx, class, learners, true).await?;
    Ok(tx.commit().await?)
}

/// The student whom a learner's launch signs in. `None` if the teacher has to say who that is.
pub(super) async fn enrol(db: &Db, class: &Class, launch: &Launch) -> Result<Option<Who>> {
    let profile = &launch.profile;
    let known = identities::find(db, profile).await?;
    let is_current = |Identity { profile: known, .. }: &Identity| {
        profile.name.is_none()
            || (&known.name, &known.family_name) == (&profile.name, &profile.family_name)
    };
    if let Some(known) = known.filter(is_current)
        && let Some(who) = in_class(db, &known.id, class).await?
    {
        return Ok(Some(who));
    }
    let mut tx = db.write().await?;
    let learner = Learner::new(profile.clone(), launch.school_id.as_deref());
    take_in(&mut tx, class, vec![learner], false).await?;
    let id = identities::save(&mut tx, profile).await?;
    let who = in_class(&mut tx, &id, class).await?;
    tx.commit().await?;
    Ok(who)
}

async fn take_in(
    tx: &mut Tx,
    class: &Class,
    learners: Vec<Learner>,
    is_whole_list: bool,
) -> Result<()> {
    let Some(first) = learners.first() else { return Ok(()) };
    let members = students::lock_list(tx, &class.id).await?;
    let (mut size, mut holders) = (members.len(), Holders::of(&members));
    let subjects =
        student_identities::subjects(&mut *tx, &class.id, &first.profile.registration_id).await?;
    let (tied, free): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|it| subjects.contains_key(&it.id));
    let tied: HashMap<_, _> =
        tied.into_iter().map(|member| (&subjects[&member.id], member)).collect();

    let (known, strangers): (Vec<_>, Vec<_>) =
        learners.into_iter().partition(|learner| tied.contains_key(&learner.profile.subject));
    for Learner { profile, entry } in &known {
        identities::save(tx, profile).await?;
        update(tx, entry, &tied[&profile.subject], &mut holders).await?;
    }
    let entries: Vec<_> = strangers.iter().map(|learner| learner.entry.clone()).collect();
    let pairings =
        tokio::task::spawn_blocking(move || accounts::pair(&entries, &free, is_whole_list));
    for (Learner { profile, entry }, pairing) in strangers.iter().zip(pairings.await?) {
        let id = identities::save(tx, profile).await?;
        let student_id = match pairing {
            Pairing::Same(member) => {
                update(tx, entry, &member, &mut holders).await.map(|()| member.id)?
            }
            Pairing::New => {
                size += 1;
                students::check_size(size)?;
                join_requests::add(tx, class, accounts::newcomer(entry), &mut holders).await?
            }
            Pairing::Unsure => {
                join_requests::insert(tx, class, &id).await?;
                continue;
            }
        };
        student_identities::tie(tx, &student_id, &id, Proof::Course).await?;
    }
    Ok(())
}

async fn update(tx: &mut Tx, entry: &Entry, member: &Member, holders: &mut Holders) -> Result<()> {
    let after = holders.admit(accounts::updated(entry, member), Some(member));
    if after != *member {
        store::students::save_details(tx, &after).await?;
    }
    Ok(())
}
