//! A class's list of students: their labels, and adding, unlocking and erasing them.

use std::collections::HashSet;

use pegboard_roster::MAX_STUDENTS;

use super::cards::{self, Card};
use crate::limits;
use crate::school::accounts::words;
use crate::school::{Error, Result, clean_name, match_key};
use crate::store::{self, Class, ClassId, Db, Login, Member, Student, Tx};

/// In the order in which they were added.
pub(crate) async fn list(db: &Db, class_id: &ClassId) -> Result<Vec<Member>> {
    let mut members = store::students::of_class(db, class_id).await?;
    number_namesakes(&mut members);
    Ok(members)
}

pub(crate) async fn by_name(db: &Db, class_id: &ClassId) -> Result<Vec<Member>> {
    let mut members = list(db, class_id).await?;
    members.sort_by_cached_key(|member| deunicode::deunicode(&member.name).to_lowercase());
    Ok(members)
}

pub(crate) async fn details(db: &Db, student: &Student) -> Result<Member> {
    let members = list(db, &student.class_id).await?;
    members.into_iter().find(|member| member.id == student.id).ok_or(Error::NotFound)
}

/// Returns the class's students, and locks the list until the transaction ends. Also stores the numbers that tell
/// namesakes apart: they are printed on cards, so the coming change must not shift them.
pub(crate) async fn lock_list(tx: &mut Tx, class_id: &ClassId) -> Result<Vec<Member>> {
    store::classes::lock(tx, class_id).await?;
    let mut members = store::students::of_class(&mut *tx, class_id).await?;
    for member in number_namesakes(&mut members) {
        store::students::save_details(tx, member).await?;
    }
    Ok(members)
}

/// Sets each label, such as "Sam Lee (2)". Students with no number get the lowest free one, and are returned.
fn number_namesakes(members: &mut [Member]) -> Vec<&Member> {
    let stored = |member: &Member| Some((match_key(&member.name), member.namesake?));
    let mut taken: HashSet<_> = members.iter().filter_map(stored).collect();
    let mut numbered = Vec::new();
    for member in members {
        let is_new = member.namesake.is_none();
        if is_new {
            let key = match_key(&member.name);
            member.namesake = (1..).find(|number| taken.insert((key.clone(), *number)));
        }
        member.label = match member.namesake {
            Some(number @ 2..) => format!("{} ({number})", member.name),
            _ => member.name.clone(),
        };
        numbered.extend(is_new.then_some(&*member));
    }
    numbered
}

/// For the projector: numbers the students in a steady order that says nothing about the alphabet.
/// Each `page` has its own order, so that a raised hand on one does not point to a row on another.
pub(crate) fn anonymise(members: &mut [Member], page: &str) {
    members.sort_by_cached_key(|member| blake3::derive_key(page, member.id.as_bytes()));
    for (member, number) in members.iter_mut().zip(1..) {
        member.label = format!("Student {number}");
    }
}

pub(crate) fn rename(member: &mut Member, name: String) {
    member.namesake.take_if(|_| match_key(&name) != match_key(&member.name));
    member.name = name;
}

/// Refuses if a class cannot hold this many students.
pub(crate) fn check_size(size: usize) -> Result<()> {
    if size > MAX_STUDENTS {
        return Err(Error::Invalid(format!("A class holds {MAX_STUDENTS} students at most.")));
    }
    Ok(())
}

pub(crate) async fn add(db: &Db, base_url: &str, class: &Class, name: &str) -> Result<Card> {
    let name = clean_name(name)?;
    let secret = words::generate(1).await?.remove(0);
    let mut tx = db.write().await?;
    check_size(lock_list(&mut tx, &class.id).await?.len() + 1)?;
    let id = store::students::insert(&mut tx, &class.id, &name, &secret.hash).await?;
    tx.commit().await?;
    let mut cards = cards::make(db, base_url, class, vec![(id, secret.words)]).await?;
    cards.pop().ok_or(Error::NotFound)
}

pub(crate) async fn unlock(db: &Db, student: &Student) -> Result<()> {
    let login = Login::Student(&student.id, &student.class_id);
    Ok(store::lockouts::forgive(db, login, limits::FAILED_SIGN_INS).await?)
}

pub(crate) async fn erase(db: &Db, student: &Student) -> Result<()> {
    let mut tx = db.write().await?;
    lock_list(&mut tx, &student.class_id).await?;
    store::students::delete(&mut tx, &student.id).await?;
    tx.commit().await?;
    Ok(db.checkpoint().await?)
}
