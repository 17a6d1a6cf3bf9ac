//! Which row of a table holds the headings, and what each column means.

use super::headings::{self, find_headings};
use super::table::Table;
use super::vocabulary::{self, Heading};
use super::{Refusal, contents, name};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ignore,
    Name,
    FamilyFirst,
    Given,
    Family,
    Email,
    Username,
    SchoolId,
    CanvasId,
    Section,
    /// Student, teacher or parent.
    Kind,
    /// Whether the person is still at the school.
    Status,
    /// A yes/no column, in which yes means that the person is suspended.
    Suspended,
}

impl Role {
    /// Each role, in the order above, with its name in the API and its label on a page.
    pub const ALL: [(Self, &str, &str); 13] = [
        (Self::Ignore, "ignore", "Leave out"),
        (Self::Name, "name", "Whole name"),
        (Self::FamilyFirst, "family_first", "Whole name, family first"),
        (Self::Given, "given", "Given name"),
        (Self::Family, "family", "Family name"),
        (Self::Email, "email", "E-mail"),
        (Self::Username, "username", "Username"),
        (Self::SchoolId, "school_id", "School ID"),
        (Self::CanvasId, "canvas_id", "Canvas ID"),
        (Self::Section, "section", "Section"),
        (Self::Kind, "role", "Role"),
        (Self::Status, "status", "Status"),
        (Self::Suspended, "suspended", "Suspended"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known, _)| *known == name).map(|(role, ..)| *role)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FamilyFirst | Self::Given | Self::Family)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The number of the row of headings, or 0 where there is none. Students stand below it.
    pub heading_row: usize,
    pub columns: Vec<Role>,
}

pub struct Guess {
    pub layout: Layout,
    /// Why a person must confirm the layout before it is used.
    pub doubt: Option<Refusal>,
}

impl Layout {
    pub fn guess(table: &Table) -> Guess {
        let mut guess = match find_headings(&table.rows) {
            Some((row, _)) => headings::layout(table, row),
            None => contents::layout(table),
        };
        let layout = &mut guess.layout;
        if let Some(column) = layout.position(Role::Name) {
            let mut names = table.column(column, layout.heading_row);
            if names.clone().count() > 1 && names.all(name::starts_in_capitals) {
                layout.columns[column] = Role::FamilyFirst;
            }
        }
        guess
    }

    /// The columns headed as passwords, which the preview must not show.
    pub fn password_columns(table: &Table) -> Vec<usize> {
        let Some((row, _)) = find_headings(&table.rows) else { return Vec::new() };
        let heading = |column| vocabulary::heading(row.cell(column));
        (0..row.width()).filter(|c| matches!(heading(*c), Some((Heading::Password, _)))).collect()
    }

    pub(super) fn position(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|other| *other == role)
    }
}
