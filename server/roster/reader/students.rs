//! Picks the students out of a table whose layout is known.

use super::refusal::{CellFault, Fault};
use super::table::{Row, Table};
use super::{Layout, MAX_STUDENTS, Refusal, Role, name, vocabulary};

#[derive(Debug, PartialEq)]
pub(crate) struct Roster {
    pub students: Vec<Entry>,
    /// Every other row that holds something, apart from the headings.
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// "Given Family".
    pub name: String,
    /// The whole name, where the list did not split it.
    pub given: String,
    pub family: String,
    pub identity: Identity,
}

/// How the school's other systems know a student. Empty where the list did not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Identity {
    pub email: String,
    pub username: String,
    pub school_id: String,
    pub canvas_id: String,
    pub section: String,
}

impl Identity {
    /// The fields that tell one person from another.
    pub(crate) fn ids(&self) -> [&str; 4] {
        [&self.email, &self.username, &self.school_id, &self.canvas_id]
    }

    fn is_known(&self) -> bool {
        self.ids().iter().any(|id| !id.is_empty())
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Skipped {
    pub row: usize,
    /// What stands where the name would.
    pub text: String,
    pub reason: &'static str,
}

impl Roster {
    pub(crate) fn from_table(table: &Table, layout: &Layout) -> Result<Self, Refusal> {
        let name_column = layout.columns.iter().position(|role| role.is_name());
        let name_column = name_column.ok_or(Refusal::NoNameColumn)?;
        let headings = table.rows.iter().find(|row| row.number == layout.heading_row);
        let mut roster = Self { students: Vec::new(), skipped: Vec::new() };
        let mut faults = Vec::new();
        let below = table.rows.iter().filter(|row| row.number > layout.heading_row);
        let mut lines = below.map(|row| Line { row, layout, headings });
        let first_with_id =
            lines.find(|line| line.identity().is_known()).map_or(0, |line| line.row.number);
        for row in table.rows.iter().filter(|row| row.number != layout.heading_row) {
            let line = Line { row, layout, headings };
            let mut skip = |reason| {
                let names: Vec<_> = line.name_cells().map(|(_, cell)| cell).collect();
                roster.skipped.push(Skipped { row: row.number, text: names.join(" "), reason });
            };
            if let Some(reason) = line.reason_to_skip(first_with_id) {
                skip(reason);
                continue;
            }
            match line.entry(name_column) {
                Ok(entry) if roster.students.iter().any(|seen| is_repeat(seen, &entry)) => {
                    skip("listed twice");
                }
                Ok(entry) => roster.students.push(entry),
                Err((column, fault)) => faults.push(CellFault { row: row.number, column, fault }),
            }
        }
        match roster.students.len() {
            _ if !faults.is_empty() => Err(Refusal::Cells(faults)),
            0 => {
                Err(match roster.skipped.iter().rfind(|skipped| skipped.row > layout.heading_row) {
                    Some(&Skipped { row, reason, .. }) => Refusal::AllLeftOut { row, reason },
                    None => Refusal::NoStudents,
                })
            }
            count if count > MAX_STUDENTS => Err(Refusal::TooManyStudents(count)),
            _ => Ok(roster),
        }
    }
}

/// The same name alone is no repeat: two children can share one.
fn is_repeat(seen: &Entry, entry: &Entry) -> bool {
    seen.name == entry.name
        && entry.identity.is_known()
        && seen.identity.ids() == entry.identity.ids()
}

struct Line<'a> {
    row: &'a Row,
    layout: &'a Layout,
    headings: Option<&'a Row>,
}

impl Line<'_> {
    fn cells(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = (usize, &str)> {
        let columns =
            self.layout.columns.iter().enumerate().filter(move |(_, role)| wanted(**role));
        columns
            .map(|(column, _)| (column, self.row.cell(column)))
            .filter(|(_, cell)| !cell.is_empty())
    }

    fn name_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells(Role::is_name)
    }

    fn text(&self, wanted: Role) -> String {
        let cells = self.cells(|role| role == wanted).map(|(_, cell)| cell);
        cells.collect::<Vec<_>>().join(" ")
    }

    fn identity(&self) -> Identity {
        let text = |role| self.text(role).replace(char::is_control, "");
        Identity {
            email: text(Role::Email),
            username: text(Role::Username),
            school_id: text(Role::SchoolId),
            canvas_id: text(Role::CanvasId),
            section: text(Role::Section),
        }
    }

    fn reason_to_skip(&self, first_with_id: usize) -> Option<&'static str> {
        let names: Vec<_> = self.name_cells().map(|(_, cell)| cell).collect();
        let kind = self.text(Role::Kind);
        let is_canvas = self.layout.position(Role::CanvasId).is_some();
        let is_about_marks = names.len() <= 1
            && names.iter().all(|cell| vocabulary::is_label(cell))
            && (!self.identity().is_known() || self.row.filled().any(vocabulary::is_label));
        // A gradebook has rows of dates and points above its students, labelled in any language.
        let has_halves = self.layout.position(Role::Family).is_some();
        let is_gradebooks_own = self.row.number < first_with_id
            && self
                .cells(|role| role == Role::Ignore)
                .any(|(_, cell)| cell.contains(char::is_numeric))
            && has_halves
            && names.len() == 1;
        if self.row.number < self.layout.heading_row {
            Some("above the headings")
        } else if self.headings.is_some_and(|headings| headings.filled().eq(self.row.filled())) {
            Some("the headings again")
        } else if !kind.is_empty() && !vocabulary::is_student_kind(&kind) {
            Some("its role is not student")
        } else if vocabulary::has_left(&self.text(Role::Status)) || self.is_disabled() {
            Some("no longer enrolled")
        } else if is_canvas && self.is_test_student(&names) {
            Some("Canvas's test student")
        } else if is_about_marks || is_gradebooks_own || self.is_remark() {
            Some("no student in this row")
        } else {
            None
        }
    }

    /// Whatever it is called in the teacher's language, its login is a hash and it has no school id.
    fn is_test_student(&self, names: &[&str]) -> bool {
        let Identity { username, school_id, .. } = self.identity();
        let is_hash = username.len() == 40 && username.bytes().all(|byte| byte.is_ascii_hexdigit());
        school_id.is_empty() && (is_hash || vocabulary::is_test_student(&names.join(" ")))
    }

    /// OneRoster has `enabledUser` beside `status`, and either can rule a person out.
    fn is_disabled(&self) -> bool {
        let heads = |cell: &String| cell.eq_ignore_ascii_case("enabledUser");
        let column = self.headings.and_then(|headings| headings.cells.iter().position(heads));
        column.is_some_and(|column| vocabulary::has_left(self.row.cell(column)))
    }

    /// A title, a comment or a footer such as "Printed 1 Sep 2026", alone in its row.
    fn is_remark(&self) -> bool {
        let [cell] = self.row.filled().collect::<Vec<_>>()[..] else { return false };
        let has_halves = self.layout.position(Role::Family).is_some();
        let has_digits = cell.contains(char::is_numeric);
        let is_class_title = has_digits && vocabulary::starts_like_a_title(cell);
        cell.starts_with("# ")
            || cell.ends_with(':')
            || is_class_title
            || (has_halves && has_digits)
    }

    fn entry(&self, name_column: usize) -> Result<Entry, (usize, Fault)> {
        if let Some(headings) = self.headings
            && self.row.width() > headings.cells.len()
        {
            return Err((headings.cells.len(), Fault::ExtraCell));
        }
        for (column, cell) in self.name_cells() {
            name::check(cell).map_err(|fault| (column, fault))?;
        }
        let (given, family) = (self.text(Role::Given), self.text(Role::Family));
        let (whole, family_first) = (self.text(Role::Name), self.text(Role::FamilyFirst));
        let (given, family) = if !whole.is_empty() {
            name::whole(&whole)
        } else if !family_first.is_empty() {
            name::family_first(&family_first)
        } else if family.starts_with(&format!("{given} ")) && self.family_is_headed_name() {
            (family, String::new())
        } else {
            (name::without_bullet(&given).to_owned(), name::without_bullet(&family).to_owned())
        };
        let name = format!("{given} {family}").trim().to_owned();
        if name.is_empty() {
            return Err((name_column, Fault::Missing));
        }
        name::check(&name).map_err(|fault| (name_column, fault))?;
        Ok(Entry { name, given, family, identity: self.identity() })
    }

    /// "Name" beside "First name" is usually the family name, but sometimes the whole one.
    fn family_is_headed_name(&self) -> bool {
        let heading = self.headings.zip(self.layout.position(Role::Family));
        let heading = heading.and_then(|(row, column)| vocabulary::heading(row.cell(column)));
        matches!(heading, Some((vocabulary::Heading::Name, _)))
    }
}
