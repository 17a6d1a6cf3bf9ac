//! What a row of a list changes about the student whom it is paired with.

use pegboard_roster::{Entry, ID_ROLES, Role, has_lost_letters, id_key};
use serde::Serialize;
use utoipa::ToSchema;

use crate::school::classes::students;
use crate::school::match_key;
use crate::store::Member;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Change {
    /// `name`, `email`, `username`, `school_id`, `canvas_id` or `section`.
    pub(super) field: &'static str,
    /// The field in words.
    label: &'static str,
    pub(super) old: Option<String>,
    pub(super) new: String,
}

/// The student, updated from the row. An empty cell erases nothing. Differences in case or accents, lost letters and
/// dropped leading zeros do not count as changes.
pub(super) fn apply(entry: &Entry, member: &Member) -> Member {
    let mut after = member.clone();
    if !has_lost_letters(&entry.name) || entry.name == member.name {
        take_name(entry, &mut after);
    }
    for (stored, given) in after.ids_mut().into_iter().zip(&entry.identity.ids) {
        let has_it =
            |stored: &String| id_key(stored) == id_key(given) && stored.len() >= given.len();
        if !given.is_empty() && !stored.as_ref().is_some_and(has_it) {
            *stored = Some(given.clone());
        }
    }
    after.section = filled(&entry.identity.section).or(after.section);
    after
}

pub(crate) fn newcomer(entry: &Entry) -> Member {
    apply(entry, &Member { name: entry.name.clone(), ..Member::default() })
}

fn take_name(entry: &Entry, member: &mut Member) {
    let (listed, own) = (member.listed_name().map(|it| match_key(&it)), match_key(&member.name));
    let key = match_key(&entry.name);
    let is_known = key == own || listed.as_ref() == Some(&key);
    // A name that the teacher chose, such as a nickname, outlasts the list's.
    if !is_known && listed.as_ref().is_none_or(|listed| *listed == own) {
        member.former_name.get_or_insert_with(|| member.name.clone());
        students::rename(member, entry.name.clone());
    }
    if !is_known || listed.is_none() || (member.family_name.is_none() && !entry.family.is_empty()) {
        (member.given_name, member.family_name) = (filled(&entry.given), filled(&entry.family));
    }
}

pub(super) fn changes(before: &Member, after: &Member) -> Vec<Change> {
    let change = |role: Role, old: Option<&str>, new: Option<&str>| {
        let label = if role == Role::Name { "Name" } else { role.label() };
        let new = new.filter(|_| new != old)?.to_owned();
        Some(Change { field: role.name(), label, old: old.map(str::to_owned), new })
    };
    let mut all = vec![change(Role::Name, Some(&before.name), Some(&after.name))];
    let ids = ID_ROLES.into_iter().zip(before.ids().into_iter().zip(after.ids()));
    all.extend(ids.map(|(role, (old, new))| change(role, old, new)));
    all.push(change(Role::Section, before.section.as_deref(), after.section.as_deref()));
    all.into_iter().flatten().collect()
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
