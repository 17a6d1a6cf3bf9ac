//! Reads one row of a table whose layout is known, as a student or as a reason to skip the row.

use super::ids::{self, ID_ROLES, Identity};
use super::refusal::Fault;
use super::students::Entry;
use super::table::Row;
use super::{Layout, Role, name, vocabulary};

pub(super) struct Line<'a> {
    pub(super) row: &'a Row,
    pub(super) layout: &'a Layout,
    pub(super) headings: Option<&'a Row>,
}

/// Facts about all the rows below the headings. Rows are given by their numbers.
pub(super) struct Shape {
    first_with_id: usize,
    names_have_digits: bool,
    /// Where a footer starts: one-cell rows that end the table, after a gap below fuller rows.
    footer: Option<usize>,
}

impl Shape {
    pub(super) fn of(lines: &[Line]) -> Self {
        let with_id = lines.iter().find(|line| line.identity().is_known());
        let has_digits = |line: &&Line| name::bare(&line.name_text()).contains(char::is_numeric);
        let is_lone = |line: &Line| line.row.filled().count() == 1;
        let mut blocks = lines.chunk_by(|above, line| above.row.number + 1 == line.row.number);
        let (body, rest) = lines.split_at(blocks.next().map_or(0, <[_]>::len));
        let has_footer = !body.iter().any(is_lone) && rest.iter().all(is_lone);
        Self {
            first_with_id: with_id.map_or(0, |line| line.row.number),
            names_have_digits: 2 * lines.iter().filter(has_digits).count() > lines.len(),
            footer: rest.first().filter(|_| has_footer).map(|line| line.row.number),
        }
    }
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
        self.cells(Role::is_name).filter(|(_, cell)| !name::is_absent(cell))
    }

    /// The text of the row's name columns.
    pub(super) fn name_text(&self) -> String {
        self.name_cells().map(|(_, cell)| cell).collect::<Vec<_>>().join(" ")
    }

    fn text(&self, wanted: Role) -> String {
        let cells = self.cells(|role| role == wanted).map(|(_, cell)| cell);
        cells.filter(|cell| !name::is_absent(cell)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn identity(&self) -> Identity {
        let text = |role| self.text(role).replace(char::is_control, "");
        Identity {
            ids: ID_ROLES.map(|role| ids::bare_id(&text(role)).to_owned()),
            section: text(Role::Section),
        }
    }

    pub(super) fn reason_to_skip(&self, list: &Shape) -> Option<&'static str> {
        let names: Vec<_> = self.name_cells().map(|(_, cell)| cell).collect();
        let kind = self.text(Role::Kind);
        let is_canvas = self.layout.position(Role::CanvasId).is_some();
        let is_about_marks = names.len() <= 1
            && names.iter().all(|cell| vocabulary::is_label(cell))
            && (!self.identity().is_known() || self.row.filled().any(vocabulary::is_label));
        // A gradebook has rows of dates and points above its students, labelled in any language.
        let has_halves = self.layout.position(Role::Family).is_some();
        let has_number = |(_, cell): (usize, &str)| cell.contains(char::is_numeric);
        let is_gradebooks_own = self.row.number < list.first_with_id
            && self.cells(|role| role == Role::Ignore).any(has_number)
            && has_halves
            && self.cells(Role::is_name).count() == 1;
        if self.row.number < self.layout.heading_row {
            Some("above the headings")
        } else if self.headings.is_some_and(|headings| headings.filled().eq(self.row.filled())) {
            Some("the headings again")
        } else if !kind.is_empty() && !vocabulary::is_student_kind(&kind) {
            Some("its role is not student")
        } else if self.has_left() {
            Some("no longer enrolled")
        } else if is_canvas && self.is_test_student() {
            Some("Canvas's test student")
        } else if is_about_marks || is_gradebooks_own || self.is_remark() || self.is_footer() {
            Some("no student in this row")
        } else {
            None
        }
    }

    /// Canvas's test student has no school ID, and either a known name or a hash as its login.
    fn is_test_student(&self) -> bool {
        let (username, school_id) = (self.text(Role::Username), self.text(Role::SchoolId));
        let is_hash = username.len() == 40 && username.bytes().all(|byte| byte.is_ascii_hexdigit());
        school_id.is_empty() && (is_hash || vocabulary::is_test_student(&self.name_text()))
    }

    /// OneRoster has `enabledUser` beside `status`, and either can rule a person out.
    fn has_left(&self) -> bool {
        let heads = |cell: &String| cell.eq_ignore_ascii_case("enabledUser");
        let column = self.headings.and_then(|headings| headings.cells.iter().position(heads));
        column.is_some_and(|column| vocabulary::has_left(self.row.cell(column)))
            || vocabulary::has_left(&self.text(Role::Status))
            || vocabulary::yes_or_no(&self.text(Role::Suspended)) == Some(true)
    }

    /// A title, a comment or a date, alone in its row.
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

    fn is_footer(&self) -> bool {
        match self.name_text() {
            name if name.is_empty() => self.row.filled().any(vocabulary::is_footer),
            name => vocabulary::is_footer(name::bare(&name)),
        }
    }

    /// Why the row, though it has a name, may not be a student.
    pub(super) fn doubt(&self, list: &Shape) -> Option<&'static str> {
        let text = self.name_text();
        let name = name::bare(&text);
        // Teachers do tell namesakes apart as "Sam 1" and "Sam 2".
        let unnumbered = name.strip_suffix(char::is_numeric).unwrap_or(name);
        let is_unlike_a_name =
            [":", "***", "---", "___", "www."].iter().any(|it| name.contains(it))
                || (unnumbered.contains(char::is_numeric) && !list.names_have_digits)
                || list.footer.is_some_and(|first| self.row.number >= first)
                || vocabulary::has_report_word(name);
        if vocabulary::yes_or_no(&self.text(Role::Suspended)).is_none() {
            Some("It is not clear whether this student is suspended.")
        } else if is_unlike_a_name {
            Some("This may be a title or a footer, and not a name.")
        } else if name::has_lost_letters(name) {
            Some("A “?” may be a lost letter. Export the list again, as xlsx or CSV UTF-8.")
        } else if self.headings.is_none() && !name.contains(' ') && vocabulary::is_also_a_name(name)
        {
            Some("This may be a heading, and not a name.")
        } else {
            None
        }
    }

    pub(super) fn entry(&self, name_column: usize) -> Result<Entry, (usize, Fault)> {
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
        let (row, identity) = (self.row.number, self.identity());
        Ok(Entry { row, name, given, family, identity, doubt: None })
    }

    /// "Name" beside "First name" is usually the family name, but sometimes the whole one.
    fn family_is_headed_name(&self) -> bool {
        let heading = self.headings.zip(self.layout.position(Role::Family));
        let heading = heading.and_then(|(row, column)| vocabulary::heading(row.cell(column)));
        matches!(heading, Some((vocabulary::Heading::Name, _)))
    }
}
