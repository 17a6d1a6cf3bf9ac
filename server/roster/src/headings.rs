//! The layout of a table whose headings are in a language that we know.

use super::contents::{CellKind, could_be_a_name, usual_kind};
use super::layout::Guess;
use super::table::{Row, Table};
use super::vocabulary::{self, Heading};
use super::{Layout, Refusal, Role, name};

/// How far down the headings may stand, below titles and export details.
pub(super) const ROWS_SEARCHED: usize = 20;

/// The row that looks most like headings, and its score. One of them has to head a name column.
pub(super) fn find_headings(rows: &[Row]) -> Option<(&Row, usize)> {
    let scored = rows.iter().take(ROWS_SEARCHED).enumerate().filter_map(|(at, row)| {
        let mut known = Vec::new();
        for (heading, _) in row.filled().filter_map(vocabulary::heading) {
            if !known.contains(&heading) {
                known.push(heading);
            }
        }
        let is_name = |heading: &Heading| match heading {
            Heading::Is(role) => role.is_name(),
            other => *other == Heading::Name,
        };
        // "First name" is surely a heading. "Student" may be a role, or stand above two headings.
        let weight = |heading: &Heading| match heading {
            Heading::Is(Role::Given | Role::Family) => 3,
            _ => 1,
        };
        let follows_a_person = rows[..at].last().is_some_and(|above| {
            above.number + 1 == row.number
                && above.filled().count() == row.filled().count()
                && above.filled().all(could_be_a_name)
        });
        let may_be_a_person = (known.len() == 1 && row.filled().any(vocabulary::is_also_a_name))
            || (follows_a_person && row.filled().all(vocabulary::is_also_a_name));
        let is_data = may_be_a_person || row.filled().any(name::is_email);
        (known.iter().any(is_name) && !is_data).then(|| (row, known.iter().map(weight).sum()))
    });
    // Reversed, because `max_by_key` takes the last of equal scores and the first should win.
    scored.rev().max_by_key(|(_, score)| *score)
}

/// Whether the table is a Canvas gradebook, or `None` if that is unclear. Such a gradebook has known
/// headings with "SIS" in them or, if the teacher may not see those, sections and a row of points.
fn is_canvas(table: &Table, row: &Row) -> Option<bool> {
    let has_sis = |cell: &&str| cell.to_uppercase().split([' ', '-']).any(|word| word == "SIS");
    let mut sis = row.filled().filter(has_sis).peekable();
    let is_section =
        |cell| matches!(vocabulary::heading(cell), Some((Heading::Is(Role::Section), _)));
    let top = table.rows.iter().filter(|below| below.number > row.number).take(2);
    let has_points = top.flat_map(Row::filled).any(vocabulary::is_points_possible);
    let may_be =
        has_points || sis.peek().is_some() || row.filled().take(3).eq(["Student", "ID", "Section"]);
    let is = sis.any(|cell| vocabulary::heading(cell).is_some())
        || (has_points && row.filled().any(is_section));
    (is || !may_be).then_some(is)
}

pub(super) fn layout(table: &Table, row: &Row) -> Guess {
    let headings = (0..table.width()).map(|column| vocabulary::heading(row.cell(column))).collect();
    let mut columns = Columns { table, row, headings, roles: vec![Role::Ignore; table.width()] };
    columns.assign_details();
    let doubt_about_ids = columns.assign_ids();
    let doubt = columns.assign_names().or(doubt_about_ids);
    Guess { layout: Layout { heading_row: row.number, columns: columns.roles }, doubt }
}

/// The columns under a row of headings, while each is given its role.
struct Columns<'a> {
    table: &'a Table,
    row: &'a Row,
    /// Each column's heading with its rank, if it is a known one.
    headings: Vec<Option<(Heading, usize)>>,
    roles: Vec<Role>,
}

impl Columns<'_> {
    fn assign_details(&mut self) {
        for role in [Role::Email, Role::Username, Role::Section, Role::Status, Role::Suspended] {
            self.assign(self.best(Heading::Is(role)), role);
        }
        let kinds = self.best(Heading::Is(Role::Kind)).filter(|&column| {
            vocabulary::is_one_roster(self.row)
                || self.table.column(column, self.row.number).any(vocabulary::is_student_kind)
        });
        self.assign(kinds, Role::Kind);
    }

    /// Gives a doubt if a column headed "ID" may be Canvas's or the school's.
    fn assign_ids(&mut self) -> Option<Refusal> {
        let id = self.best(Heading::Id);
        let school_id = self.best(Heading::Is(Role::SchoolId));
        let canvas_id = self.best(Heading::Is(Role::CanvasId));
        let is_canvas = is_canvas(self.table, self.row);
        if is_canvas == Some(true) {
            self.assign(canvas_id.or(id), Role::CanvasId);
            self.assign(school_id, Role::SchoolId);
            return None;
        }
        self.assign(canvas_id, Role::CanvasId);
        // "School ID" may identify the school itself, in which case it is the same in every row.
        let personal = school_id.filter(|&column| self.varies(column));
        self.assign(personal.or(id).or(school_id), Role::SchoolId);
        id.filter(|_| is_canvas.is_none()).map(Refusal::WhoseIds)
    }

    /// Gives a doubt if there are family names but no given names.
    fn assign_names(&mut self) -> Option<Refusal> {
        let row = self.row.number;
        let [given, family] = [Role::Given, Role::Family].map(|role| self.best(Heading::Is(role)));
        let whole = [Role::Name, Role::FamilyFirst]
            .into_iter()
            .find_map(|role| Some((self.best(Heading::Is(role))?, role)));
        match (given, family, self.best(Heading::Name), whole) {
            (Some(given), Some(family), ..)
            | (Some(given), None, Some(family), _)
            | (None, Some(family), Some(given), _) => {
                self.assign(Some(given), Role::Given);
                self.assign(Some(family), Role::Family);
                self.assign(self.best(Heading::SecondFamily), Role::Family);
                if self.is_blank(given) && !self.is_blank(family) {
                    return Some(Refusal::NoGivenNames { row, column: family });
                }
            }
            (.., Some(column), Some((numbers, _)))
                if usual_kind(self.table, numbers, row) != CellKind::Words =>
            {
                self.assign(Some(column), Role::Name);
            }
            (.., Some((column, role))) => self.assign(Some(column), role),
            (Some(given), None, None, None) => self.assign(Some(given), Role::Given),
            (None, None, column, None) => self.assign(column, Role::Name),
            (None, Some(column), None, None) => {
                self.assign(Some(column), Role::Family);
                return Some(Refusal::NoGivenNames { row, column });
            }
        }
        None
    }

    /// The column with this heading. Of several, a filled one wins, and then the better rank.
    fn best(&self, wanted: Heading) -> Option<usize> {
        let ranked = self.headings.iter().enumerate().filter_map(|(column, found)| {
            let (_, rank) = found.filter(|(heading, _)| *heading == wanted)?;
            Some((self.is_blank(column), rank, column))
        });
        ranked.min().map(|(.., column)| column)
    }

    fn assign(&mut self, column: Option<usize>, role: Role) {
        if let Some(column) = column {
            self.roles[column] = role;
        }
    }

    fn is_blank(&self, column: usize) -> bool {
        self.table.column(column, self.row.number).next().is_none()
    }

    fn varies(&self, column: usize) -> bool {
        let mut cells = self.table.column(column, self.row.number);
        cells.clone().count() < 2 || cells.next().is_some_and(|first| cells.any(|it| it != first))
    }
}
