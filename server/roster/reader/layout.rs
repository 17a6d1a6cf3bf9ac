//! Works out which row holds the headings and what each column means.

use super::table::{Row, Table};
use super::vocabulary::{self, Heading};
use super::{Refusal, name};

/// How far down the headings may stand, below titles and export details.
pub(super) const ROWS_SEARCHED: usize = 20;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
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
}

impl Role {
    /// Each role with its name in the API and its label on a page.
    pub(crate) const ALL: [(Self, &str, &str); 12] = [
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
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known, _)| *known == name).map(|(role, ..)| *role)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL.iter().find(|(role, ..)| *role == self).map_or("ignore", |(_, name, _)| name)
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FamilyFirst | Self::Given | Self::Family)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The number of the row of headings, or 0 where there is none. Students stand below it.
    pub heading_row: usize,
    pub columns: Vec<Role>,
}

pub(crate) struct Guess {
    pub layout: Layout,
    /// Why a person must confirm the layout before it is used.
    pub doubt: Option<Refusal>,
}

impl Layout {
    pub(crate) fn guess(table: &Table) -> Guess {
        let mut guess = match find_headings(&table.rows) {
            Some((row, _)) => from_headings(table, row),
            None => from_contents(table),
        };
        let layout = &mut guess.layout;
        if let Some(column) = layout.position(Role::Name) {
            let mut names = values(table, layout.heading_row, column);
            if names.clone().count() > 1 && names.all(name::starts_in_capitals) {
                layout.columns[column] = Role::FamilyFirst;
            }
        }
        guess
    }

    /// The columns headed as passwords, which are not even shown.
    pub(crate) fn password_columns(table: &Table) -> Vec<usize> {
        let Some((row, _)) = find_headings(&table.rows) else { return Vec::new() };
        let heading = |column| vocabulary::heading(row.cell(column));
        (0..row.width()).filter(|c| matches!(heading(*c), Some((Heading::Password, _)))).collect()
    }

    pub(super) fn position(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|other| *other == role)
    }
}

/// The first of the rows with the most known headings, a name among them, and how many it has.
pub(super) fn find_headings(rows: &[Row]) -> Option<(&Row, usize)> {
    let scored = rows.iter().take(ROWS_SEARCHED).filter_map(|row| {
        let known: Vec<_> = row.filled().filter_map(vocabulary::heading).collect();
        let names = known.iter().filter(|(heading, _)| match heading {
            Heading::Is(role) => role.is_name(),
            other => *other == Heading::Name,
        });
        // Under "Role", "student" is a value; and no row of headings holds an address.
        let is_data = row.filled().any(|cell| name::is_email(cell) || cell == "student");
        let is_alone = row.filled().count() == 1;
        let is_first = rows.first().is_some_and(|first| first.number == row.number);
        (names.count() > 0 && (!is_data || is_alone || is_first)).then_some((row, known.len()))
    });
    scored.rev().max_by_key(|(_, known)| *known)
}

fn from_headings(table: &Table, row: &Row) -> Guess {
    let width = table.width();
    let headings: Vec<_> = (0..width).map(|column| vocabulary::heading(row.cell(column))).collect();
    let is_blank = |column| values(table, row.number, column).next().is_none();
    let best = |wanted: Heading| {
        let ranked = headings.iter().enumerate().filter_map(|(column, found)| match found {
            Some((heading, rank)) if *heading == wanted => Some((is_blank(column), *rank, column)),
            _ => None,
        });
        ranked.min().map(|(.., column)| column)
    };

    let mut columns = vec![Role::Ignore; width];
    let mut assign = |column: Option<usize>, role| {
        if let Some(column) = column {
            columns[column] = role;
        }
    };
    for role in [Role::Email, Role::Username, Role::SchoolId, Role::Section, Role::Status] {
        assign(best(Heading::Is(role)), role);
    }
    let lists_students =
        |column: &usize| values(table, row.number, *column).any(vocabulary::is_student_kind);
    let is_one_roster = row.filled().any(|cell| vocabulary::key(cell) == "sourcedid");
    let kinds = best(Heading::Is(Role::Kind));
    assign(kinds.filter(|column| is_one_roster || lists_students(column)), Role::Kind);

    let is_canvas =
        row.filled().any(|cell| cell.to_uppercase().split([' ', '-']).any(|word| word == "SIS"));
    if is_canvas {
        assign(best(Heading::Id), Role::CanvasId);
    } else if best(Heading::Is(Role::SchoolId)).is_none() {
        assign(best(Heading::Id), Role::SchoolId);
    }

    let vague = best(Heading::Name);
    let whole = [Role::Name, Role::FamilyFirst]
        .into_iter()
        .find_map(|role| Some((best(Heading::Is(role))?, role)));
    let mut doubt = None;
    match (best(Heading::Is(Role::Given)), best(Heading::Is(Role::Family)), vague, whole) {
        (Some(given), Some(family), ..)
        | (Some(given), None, Some(family), _)
        | (None, Some(family), Some(given), _) => {
            assign(Some(given), Role::Given);
            assign(Some(family), Role::Family);
            assign(best(Heading::SecondFamily), Role::Family);
            if is_blank(given) && !is_blank(family) {
                doubt = Some(Refusal::NoGivenNames { row: row.number, column: family });
            }
        }
        (.., Some(column), Some((numbers, _)))
            if kind_of(table, row.number, numbers) != Look::Words =>
        {
            assign(Some(column), Role::Name);
        }
        (.., Some((column, role))) => assign(Some(column), role),
        (Some(given), None, None, None) => assign(Some(given), Role::Given),
        (None, None, column, None) => assign(column, Role::Name),
        (None, Some(column), None, None) => {
            assign(Some(column), Role::Family);
            doubt = Some(Refusal::NoGivenNames { row: row.number, column });
        }
    }
    Guess { layout: Layout { heading_row: row.number, columns }, doubt }
}

/// What a cell looks like, for a table with no known headings.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Words,
    Email,
    Other,
}

fn look(cell: &str) -> Look {
    let cell = name::without_bullet(cell);
    if name::is_email(cell) {
        Look::Email
    } else if cell.chars().any(char::is_numeric) || !cell.chars().any(char::is_alphabetic) {
        Look::Other
    } else {
        Look::Words
    }
}

/// What most of a column looks like.
fn kind_of(table: &Table, heading_row: usize, column: usize) -> Look {
    let cells = values(table, heading_row, column);
    let most =
        |kind| 2 * cells.clone().filter(|cell| look(cell) == kind).count() > cells.clone().count();
    [Look::Words, Look::Email].into_iter().find(|kind| most(*kind)).unwrap_or(Look::Other)
}

fn from_contents(table: &Table) -> Guess {
    let mut columns = vec![Role::Ignore; table.width()];
    let used: Vec<_> =
        (0..columns.len()).filter(|c| values(table, 0, *c).next().is_some()).collect();
    let Some(first) = table.rows.first() else {
        return Guess { layout: Layout { heading_row: 0, columns }, doubt: Some(Refusal::Empty) };
    };
    if let [only] = used[..] {
        columns[only] = Role::Name;
        return Guess { layout: Layout { heading_row: 0, columns }, doubt: None };
    }

    let like = |kind| used.iter().copied().filter(move |c| kind_of(table, 0, *c) == kind);
    if let Some(column) = like(Look::Email).next() {
        columns[column] = Role::Email;
    }
    // Words above a column of numbers or addresses are a heading in a language we do not know.
    let is_headed = used.iter().any(|&column| {
        look(first.cell(column)) == Look::Words
            && kind_of(table, first.number, column) != Look::Words
    }) && table.rows.len() > 1;
    let words: Vec<_> = like(Look::Words).collect();
    let mut certain = !is_headed;
    match words[..] {
        [] => certain = false,
        [only] => columns[only] = Role::Name,
        [family, given] if table.comma_and_space => {
            (columns[family], columns[given]) = (Role::Family, Role::Given);
        }
        [given, family, ..] => {
            (columns[given], columns[family]) = (Role::Given, Role::Family);
            certain = false;
        }
    }
    let all_whole_names = first.filled().all(|cell| cell.contains(' '));
    let doubt = if table.rows.len() == 1 && words.len() > 1 && all_whole_names {
        Some(Refusal::NamesInOneRow(first.number))
    } else {
        (!certain).then_some(Refusal::UnknownColumns(first.number))
    };
    let heading_row = if is_headed { first.number } else { 0 };
    Guess { layout: Layout { heading_row, columns }, doubt }
}

/// The filled cells of a column, below the headings.
fn values(table: &Table, heading_row: usize, column: usize) -> impl Iterator<Item = &str> + Clone {
    let below = table.rows.iter().filter(move |row| row.number > heading_row);
    below.map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}
