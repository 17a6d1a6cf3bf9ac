//! Reads the IDs in a class list, and drops the values that identify nobody.

use std::collections::{HashMap, HashSet};

use super::students::Entry;
use super::{Layout, Role, column_letters, vocabulary};

/// The columns that tell one person from another, in the order of `Identity::ids`.
pub const ID_ROLES: [Role; 4] = [Role::Email, Role::Username, Role::SchoolId, Role::CanvasId];

/// How the school's other systems know a student. Empty where the list did not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub ids: [String; 4],
    pub section: String,
}

impl Identity {
    pub(super) fn is_known(&self) -> bool {
        self.ids.iter().any(|id| !id.is_empty())
    }

    /// Whether `other` has IDs, and this has every one of them.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let has =
            |(own, theirs): (&String, &String)| theirs.is_empty() || id_key(own) == id_key(theirs);
        other.is_known() && self.ids.iter().zip(&other.ids).all(has)
    }
}

/// An ID as it is compared. Excel drops the zeros in front of a number when it saves a file again.
pub fn id_key(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

/// An ID without an export's decoration. `="004101"`, `'004101` and Brightspace's `#004101` keep a
/// spreadsheet from dropping the zeros. `4101.0` is an ID that was formatted as a decimal.
pub fn bare_id(cell: &str) -> &str {
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let id = quoted.or(cell.strip_prefix(['\'', '#'])).unwrap_or(cell).trim();
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if whole.parse::<u64>().is_ok() => whole,
        _ => id,
    }
}

/// Why a value is not taken as an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum NotAnId {
    #[error("is a long number that Excel has spoilt by saving the file")]
    Spoilt,
    #[error("is not an ID")]
    Placeholder,
    #[error("is not an e-mail address")]
    NoAddress,
    #[error("stands in several rows")]
    Shared,
    #[error("only numbers the row")]
    RowNumber,
}

/// Checks one ID by itself, without comparing it with the other rows.
pub fn check_id(role: Role, id: &str) -> Result<(), NotAnId> {
    let may_be_initials =
        role == Role::Username && id.len() <= 3 && id.chars().all(char::is_lowercase);
    let is_remark = role != Role::Username
        && id.contains(' ')
        && !id.contains(|it| it == '@' || char::is_numeric(it));
    if is_spoilt(id) {
        Err(NotAnId::Spoilt)
    } else if id_key(id).is_empty()
        || is_remark
        // Canvas sends the name of its variable where it has no value.
        || id.starts_with("$Person.")
        || (vocabulary::is_placeholder(id) && !may_be_initials)
    {
        Err(NotAnId::Placeholder)
    } else if role == Role::Email && !id.contains('@') {
        Err(NotAnId::NoAddress)
    } else {
        Ok(())
    }
}

/// Excel saves a number of twelve digits or more as `2.02601E+11`, and reads that back as
/// `202601000000`. `2E5` may be a real ID.
fn is_spoilt(id: &str) -> bool {
    let is_scientific = id.split_once(['E', 'e']).is_some_and(|(digits, power)| {
        digits.replace(',', ".").parse::<f64>().is_ok()
            && power.parse::<u8>().is_ok()
            && id.contains(['.', ',', '+'])
    });
    let is_rounded = id.parse::<u128>().is_ok_and(|number| {
        number >= 100_000_000_000 && number.to_string().trim_end_matches('0').len() <= 6
    });
    is_scientific || is_rounded
}

/// Blanks values that are not IDs, with one note for each column and reason.
pub(super) struct IdFilter<'a> {
    layout: &'a Layout,
    noted: HashSet<(usize, NotAnId)>,
    pub(super) notes: Vec<String>,
}

impl<'a> IdFilter<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Self { layout, noted: HashSet::new(), notes: Vec::new() }
    }

    /// Drops the values that fail `check_id`, and IDs shared by students with different names.
    pub(super) fn drop_false(&mut self, entries: &mut [Entry]) {
        for (field, role) in ID_ROLES.into_iter().enumerate() {
            self.drop(entries, field, |id| check_id(role, id).err());
        }
        self.drop_shared(entries, |one, other| one.name != other.name);
    }

    /// Drops IDs that namesakes share, and mere row numbers. Call it after removing repeated rows.
    pub(super) fn drop_ambiguous(&mut self, entries: &mut [Entry], last_row: usize) {
        self.drop_shared(entries, |one, other| one.row != other.row);
        for (field, role) in ID_ROLES.into_iter().enumerate() {
            if role != Role::CanvasId && self.numbers_the_rows(entries, field, last_row) {
                self.drop(entries, field, |_| Some(NotAnId::RowNumber));
            }
        }
    }

    /// Whether the IDs are just row numbers. Sorting or deleting may have left disorder and gaps.
    fn numbers_the_rows(&self, entries: &[Entry], field: usize, last_row: usize) -> bool {
        let ids = entries.iter().map(|entry| &entry.identity.ids[field]);
        let is_plain = |id: &String| !id.starts_with(['0', '+']);
        let number =
            |id: &String| id.trim_matches(['#', '.', ')']).parse().ok().filter(|_| is_plain(id));
        let numbers: Option<Vec<usize>> = ids.filter(|id| !id.is_empty()).map(number).collect();
        numbers.is_some_and(|numbers| {
            numbers.iter().any(|number| *number <= self.layout.heading_row + 1)
                && numbers.iter().all(|number| *number <= 2 * last_row)
        })
    }

    fn drop_shared(&mut self, entries: &mut [Entry], are_two: fn(&Entry, &Entry) -> bool) {
        for field in 0..ID_ROLES.len() {
            let (mut owners, mut shared) = (HashMap::new(), HashSet::new());
            for entry in &*entries {
                let key = id_key(&entry.identity.ids[field]);
                if are_two(owners.entry(key.clone()).or_insert(entry), entry) {
                    shared.insert(key);
                }
            }
            self.drop(entries, field, |id| shared.contains(&id_key(id)).then_some(NotAnId::Shared));
        }
    }

    fn drop(&mut self, entries: &mut [Entry], field: usize, why: impl Fn(&str) -> Option<NotAnId>) {
        let Some(column) = self.layout.position(ID_ROLES[field]) else { return };
        for entry in entries.iter_mut().filter(|entry| !entry.identity.ids[field].is_empty()) {
            let Some(why) = why(&entry.identity.ids[field]) else { continue };
            let id = std::mem::take(&mut entry.identity.ids[field]);
            if self.noted.insert((column, why)) {
                let (row, column) = (entry.row, column_letters(column));
                self.notes.push(format!(
                    "Row {row}, column {column}: “{id}” {why}. Values like it are not kept."
                ));
            }
        }
    }
}
