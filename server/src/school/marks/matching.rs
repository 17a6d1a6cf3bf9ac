//! Whether Canvas and Moodle will find each student of an export, and no other.

use pegboard_roster::{ID_ROLES, check_id};

use super::sheet::{CANVAS, Column, MOODLE};
use crate::school::classes::ids::Holders;
use crate::school::match_key;
use crate::store::Member;

/// Blanks each value that would send a mark to the wrong child: one that is no ID, or is shared.
/// `members` must be the whole class.
pub(crate) fn drop_false_ids(members: &mut [Member]) {
    let holders = Holders::of(&*members);
    for member in members {
        for (field, role) in ID_ROLES.into_iter().enumerate() {
            let is_shared = holders.rival(field, member, None).is_some();
            member.ids_mut()[field].take_if(|id| is_shared || check_id(role, id).is_err());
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
    let [_name, ids @ .., _section] = &CANVAS;
    let all_have_ids = class.iter().all(|member| member.canvas_id.is_some());
    Matching {
        column: if all_have_ids { "Canvas ID" } else { "school ID or username" },
        unmatched: lacking(class, ids),
    }
}

/// Moodle uses one column for all rows, and stops at the first row in which that is empty.
pub(crate) fn moodle(class: &[&Member]) -> Matching {
    let [_given, _family, ids @ ..] = &MOODLE;
    let by = |column: &Column| Matching { column: column.0, unmatched: lacking(class, &[*column]) };
    // From the last, so that the e-mail address wins a tie.
    ids.iter().rev().map(by).min_by_key(|by| by.unmatched.len()).unwrap_or_default()
}

/// The labels of the students who have nothing in any of these columns.
fn lacking(class: &[&Member], columns: &[Column]) -> Vec<String> {
    let lacking =
        class.iter().filter(|member| columns.iter().all(|(_, read)| read(member).is_none()));
    lacking.map(|member| member.label.clone()).collect()
}
