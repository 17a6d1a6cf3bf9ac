//! Whether Canvas and Moodle will find each student of an export, and no other.

use std::collections::HashMap;

use pegboard_roster::{ID_ROLES, check_id, id_key};

use crate::school::match_key;
use crate::store::Member;

/// Blanks each value that would send a mark to the wrong child: one that is no ID, or is shared.
pub(super) fn drop_false_ids(members: &mut [Member]) {
    for (field, role) in ID_ROLES.into_iter().enumerate() {
        let mut holders = HashMap::<String, usize>::new();
        for id in members.iter().filter_map(|member| member.ids()[field]) {
            *holders.entry(id_key(id)).or_default() += 1;
        }
        for member in &mut *members {
            member.ids_mut()[field]
                .take_if(|id| check_id(role, id).is_err() || holders[&id_key(id)] > 1);
        }
    }
}

/// If no ID matches, Canvas takes the first student of that name. So a namesake with no Canvas ID gets a number after
/// their name. That matches nobody, and Canvas asks the teacher.
pub(super) fn names_for_canvas(class: &[&Member]) -> Vec<String> {
    let keys: Vec<_> = class.iter().map(|member| match_key(&member.name)).collect();
    let name = |(member, key): (&&Member, &String)| {
        let has_namesake = keys.iter().filter(|other| *other == key).count() > 1;
        match member.halves() {
            _ if has_namesake && member.canvas_id.is_none() => {
                format!("{} ({})", member.name, member.namesake.unwrap_or(1))
            }
            Some((given, family)) => format!("{family}, {given}"),
            None => member.name.clone(),
        }
    };
    class.iter().zip(&keys).map(name).collect()
}

/// How well Canvas or Moodle will match a class's students on import.
#[derive(Default)]
pub(crate) struct Matching {
    /// The column that matches the students best.
    pub(crate) column: &'static str,
    /// The labels of the students whom it cannot match.
    pub(crate) unmatched: Vec<String>,
}

/// Canvas tries its own ID, then the school's, then the login, for each row by itself.
pub(crate) fn canvas(class: &[&Member]) -> Matching {
    let all_have_ids = class.iter().all(|member| member.canvas_id.is_some());
    Matching {
        column: if all_have_ids { "Canvas ID" } else { "school ID or username" },
        unmatched: lacking(class, |it| {
            it.canvas_id.as_ref().or(it.school_id.as_ref()).or(it.username.as_ref())
        }),
    }
}

/// Moodle uses one column for all rows, and stops at the first row in which that is empty.
pub(crate) fn moodle(class: &[&Member]) -> Matching {
    let by = |column, id| Matching { column, unmatched: lacking(class, id) };
    let columns = [
        by("Email address", |member| member.email.as_ref()),
        by("Username", |member| member.username.as_ref()),
        by("ID number", |member| member.school_id.as_ref()),
    ];
    columns.into_iter().min_by_key(|by| by.unmatched.len()).unwrap_or_default()
}

fn lacking(class: &[&Member], id: fn(&Member) -> Option<&String>) -> Vec<String> {
    class.iter().filter(|member| id(member).is_none()).map(|member| member.label.clone()).collect()
}
