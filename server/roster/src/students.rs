//! Picks the students out of a table whose layout is known.

use super::ids::{IdFilter, Identity};
use super::line::{Line, Shape};
use super::refusal::CellFault;
use super::table::{Accents, Table};
use super::{Layout, MAX_STUDENTS, Refusal, Role, vocabulary};

const GUESSED_ACCENTS: &str = "The file is not UTF-8, so its accents are a guess. \
    If a name looks wrong, save the file as CSV UTF-8.";

#[derive(Debug, Default, PartialEq)]
pub struct Roster {
    pub students: Vec<Entry>,
    /// Every other row that holds something, apart from the headings.
    pub skipped: Vec<Skipped>,
    /// Notes for the teacher on values that were dropped or guessed.
    pub notes: Vec<String>,
    /// Why a person must look at the students before they are imported.
    pub doubts: Vec<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Counted from 1, as a spreadsheet shows it.
    pub row: usize,
    /// "Given Family".
    pub name: String,
    /// The whole name, where the list did not split it.
    pub given: String,
    pub family: String,
    pub identity: Identity,
    /// Why this may not be a student.
    pub doubt: Option<&'static str>,
}

#[derive(Debug, PartialEq)]
pub struct Skipped {
    pub row: usize,
    /// The text of the row's name columns.
    pub text: String,
    pub reason: &'static str,
}

impl Roster {
    pub fn from_table(table: &Table, layout: &Layout) -> Result<Self, Refusal> {
        let mut roster = Self::read_rows(table, layout)?;
        let mut filter = IdFilter::new(layout);
        filter.drop_false(&mut roster.students);
        roster.skip_repeats();
        filter.drop_ambiguous(&mut roster.students, table.rows.last().map_or(0, |row| row.number));
        roster.notes = filter.notes;
        roster.raise_doubts(table, layout);
        let left_out = roster.skipped.iter().rfind(|skipped| skipped.row > layout.heading_row);
        match (roster.students.len(), left_out) {
            (0, Some(&Skipped { row, reason, .. })) => Err(Refusal::AllLeftOut { row, reason }),
            (0, None) => Err(Refusal::NoStudents),
            (count, _) if count > MAX_STUDENTS => Err(Refusal::TooManyStudents(count)),
            _ => Ok(roster),
        }
    }

    pub fn unless_doubted(mut self) -> Result<Self, Refusal> {
        self.doubts.pop().map_or(Ok(self), Err)
    }

    fn read_rows(table: &Table, layout: &Layout) -> Result<Self, Refusal> {
        let name_column = layout.columns.iter().position(|role| role.is_name());
        let name_column = name_column.ok_or(Refusal::NoNameColumn)?;
        let headings = table.row(layout.heading_row);
        let rows = table.rows.iter().filter(|row| row.number != layout.heading_row);
        let lines = rows.map(|row| Line { row, layout, headings });
        let below = lines.clone().filter(|line| line.row.number > layout.heading_row);
        let shape = Shape::of(&below.collect::<Vec<_>>());

        let (mut roster, mut faults) = (Self::default(), Vec::new());
        for line in lines {
            let row = line.row.number;
            if let Some(reason) = line.reason_to_skip(&shape) {
                roster.skipped.push(Skipped { row, text: line.name_text(), reason });
                continue;
            }
            match line.entry(name_column) {
                Ok(entry) => roster.students.push(Entry { doubt: line.doubt(&shape), ..entry }),
                Err((column, fault)) => faults.push(CellFault { row, column, fault }),
            }
        }
        if faults.is_empty() { Ok(roster) } else { Err(Refusal::Cells(faults)) }
    }

    fn skip_repeats(&mut self) {
        let all = std::mem::take(&mut self.students);
        for entry in &all {
            if all.iter().any(|other| is_repeat(entry, other)) {
                let (row, text) = (entry.row, entry.name.clone());
                self.skipped.push(Skipped { row, text, reason: "listed twice" });
            } else {
                self.students.push(entry.clone());
            }
        }
        self.skipped.sort_by_key(|skipped| skipped.row);
    }

    fn raise_doubts(&mut self, table: &Table, layout: &Layout) {
        let is_one_roster = table.row(layout.heading_row).is_some_and(vocabulary::is_one_roster);
        if is_one_roster && layout.position(Role::Kind).is_none() {
            self.doubts.push(Refusal::NoRoles);
        }
        match table.accents {
            _ if self.students.iter().all(|entry| entry.name.is_ascii()) => {}
            Accents::Certain => {}
            Accents::Guessed => self.notes.push(GUESSED_ACCENTS.into()),
            Accents::Ambiguous => self.doubts.push(Refusal::AmbiguousAccents),
        }
    }
}

/// Whether `other` is a better row for the same child: the same name, and all of `entry`'s IDs.
/// A name alone is not enough, since two children can share one. The row with more IDs is kept.
fn is_repeat(entry: &Entry, other: &Entry) -> bool {
    let is_better = || {
        !entry.identity.covers(&other.identity)
            || (&other.identity.section, other.row) < (&entry.identity.section, entry.row)
    };
    entry.name == other.name && other.identity.covers(&entry.identity) && is_better()
}
