//! Lays a class's marks out in rows and columns, for people, for Canvas and for Moodle.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Gradebook, headings, matching};
use crate::school::progress::grid::StudentRow;
use crate::school::work::{Releases, Task};
use crate::score;
use crate::store::Member;

const LATE_RULE: &str = "Late attempts";
const WAITING: &str = "Waiting to be marked or released";

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SheetLayout {
    #[default]
    Plain,
    Canvas,
    Moodle,
}

pub(crate) enum Value {
    Text(String),
    Number(f64),
    Empty,
}

pub(crate) type Sheet = Vec<Vec<Value>>;

pub(super) type Column = (&'static str, fn(&Member) -> Option<String>);

const PLAIN: [Column; 5] = [
    ("Name", |member| Some(member.label.clone())),
    ("School ID", |member| member.school_id.clone()),
    ("Username", |member| member.username.clone()),
    ("Email", |member| member.email.clone()),
    ("Section", |member| member.section.clone()),
];

/// Canvas reads these by position, and trusts `ID` above all, so only its own id may stand there.
pub(super) const CANVAS: [Column; 5] = [
    // Filled in afterwards, because a name for Canvas depends on the rest of the class.
    ("Student", |_| None),
    ("ID", |member| member.canvas_id.clone()),
    ("SIS User ID", |member| member.school_id.clone()),
    ("SIS Login ID", |member| member.username.clone()),
    ("Section", |member| member.section.clone()),
];

pub(super) const MOODLE: [Column; 5] = [
    ("First name", |member| Some(member.halves().map_or(&*member.name, |(given, _)| given).into())),
    ("Last name", |member| member.halves().map(|(_, family)| family.into())),
    ("ID number", |member| member.school_id.clone()),
    ("Username", |member| member.username.clone()),
    ("Email address", |member| member.email.clone()),
];

impl Gradebook {
    pub(crate) fn sheet(&self, layout: SheetLayout, releases: &Releases) -> Sheet {
        match layout {
            SheetLayout::Plain => {
                let is_used = |(heading, read): &Column| {
                    *heading == "Name"
                        || self.students.iter().any(|row| read(&row.member).is_some())
                };
                let columns: Vec<_> = PLAIN.into_iter().filter(is_used).collect();
                let slugs = self.tasks.iter().map(|task| task.slug.clone()).collect();
                let mut sheet = self.marks(&columns, slugs, None);
                self.append(&mut sheet, LATE_RULE, |_| text(self.late_rule(None)));
                self.append(&mut sheet, "Notes", |row| self.notes(row));
                self.append_totals(&mut sheet);
                sheet
            }
            SheetLayout::Canvas => {
                let titles = self.titles(&CANVAS, &headings::CANVAS_OWN, headings::for_canvas);
                let mut sheet = self.marks(&CANVAS, titles, Some(releases));
                let names = matching::names_for_canvas(&self.members());
                for (row, name) in sheet[1..].iter_mut().zip(names) {
                    row[0] = Value::Text(name);
                }
                let mut possible = vec![text("Points Possible")];
                possible.resize_with(CANVAS.len(), || Value::Empty);
                possible
                    .extend(self.tasks.iter().map(|task| Value::Number(self.points(task).into())));
                sheet.insert(1, possible);
                sheet
            }
            SheetLayout::Moodle => {
                let titles = self.titles(&MOODLE, &[LATE_RULE, WAITING], str::to_owned);
                let mut sheet = self.marks(&MOODLE, titles, Some(releases));
                self.append(&mut sheet, LATE_RULE, |_| text(self.late_rule(None)));
                if self.count_waiting(layout, releases) > 0 {
                    self.append(&mut sheet, WAITING, |row| {
                        let waiting =
                            self.tasks.iter().filter(|task| self.waits(row, task, Some(releases)));
                        text(&Vec::from_iter(waiting.map(|task| &*task.title)).join(", "))
                    });
                }
                sheet
            }
        }
    }

    /// With `releases`, a mark that an exam still withholds waits too.
    fn waits(&self, row: &StudentRow, task: &Task, releases: Option<&Releases>) -> bool {
        let is_withheld = |it: &Releases| !it.shows_results(&row.member.id, task);
        row.cell(task).waits || self.mark(row, task).is_some() && releases.is_some_and(is_withheld)
    }

    /// How many answers a file in this layout has no up-to-date mark for.
    pub(super) fn count_waiting(&self, layout: SheetLayout, releases: &Releases) -> usize {
        let releases = Some(releases).filter(|_| layout != SheetLayout::Plain);
        let of_student =
            |row| self.tasks.iter().filter(|task| self.waits(row, task, releases)).count();
        self.students.iter().map(of_student).sum()
    }

    pub(crate) fn members(&self) -> Vec<&Member> {
        self.students.iter().map(|row| &row.member).collect()
    }

    fn titles(
        &self,
        before: &[Column],
        after: &[&str],
        heading: fn(&str) -> String,
    ) -> Vec<String> {
        let others: Vec<_> =
            before.iter().map(|(heading, _)| *heading).chain(after.iter().copied()).collect();
        headings::distinct(&self.tasks, &others, heading)
    }

    /// A file for Canvas or Moodle is made with `releases`. It has only numbers, and none that is still withheld.
    fn marks(
        &self,
        columns: &[Column],
        exercises: Vec<String>,
        releases: Option<&Releases>,
    ) -> Sheet {
        let headings = columns.iter().map(|(heading, _)| text(heading));
        let headings = headings.chain(exercises.into_iter().map(Value::Text));
        let rows = self.students.iter().map(|row| {
            let who =
                columns.iter().map(|(_, read)| read(&row.member).map_or(Value::Empty, Value::Text));
            let marks = self.tasks.iter().map(|task| match self.mark(row, task) {
                Some(_) if releases.is_some_and(|it| !it.shows_results(&row.member.id, task)) => {
                    Value::Empty
                }
                Some(score) => Value::Number(score::out_of(score, self.points(task))),
                None if releases.is_some()
                    || task.setting.exam.is_some()
                    || self.is_set_for(row, task) =>
                {
                    Value::Empty
                }
                None => text("not set"),
            });
            who.chain(marks).collect()
        });
        std::iter::once(headings.collect()).chain(rows).collect()
    }

    fn append(&self, sheet: &mut Sheet, heading: &str, value: impl Fn(&StudentRow) -> Value) {
        let column = std::iter::once(text(heading)).chain(self.students.iter().map(value));
        sheet.iter_mut().zip(column).for_each(|(row, value)| row.push(value));
    }

    fn append_totals(&self, sheet: &mut Sheet) {
        for unit in &self.units {
            let total = |row: &StudentRow| {
                Some(self.total(row, unit)).filter(|it| it.out_of > 0 || !self.is_exam(&unit.slug))
            };
            let points =
                |row: &StudentRow| total(row).map_or(Value::Empty, |it| Value::Number(it.points));
            let out_of = |row: &StudentRow| {
                total(row).map_or(Value::Empty, |it| Value::Number(it.out_of.into()))
            };
            self.append(sheet, &format!("{} total", unit.slug), points);
            self.append(sheet, &format!("{} out of", unit.slug), out_of);
        }
    }

    fn notes(&self, row: &StudentRow) -> Value {
        let notes = self.tasks.iter().filter_map(|task| match row.cell(task) {
            cell if cell.waits => Some(format!("{} waiting to be marked", task.slug)),
            cell if cell.by_hand.is_some() => Some(format!("{} set by hand", task.slug)),
            cell => cell.late.then(|| format!("{} late", task.slug)),
        });
        let exams = self
            .units
            .iter()
            .filter(|unit| self.is_exam(&unit.slug) && self.total(row, unit).out_of == 0);
        let missed =
            exams.map(|unit| format!("{} {}", unit.slug, self.why_left_out(row, &unit.slug)));
        let notes = notes.chain(missed).collect::<Vec<_>>().join(", ");
        if notes.is_empty() { Value::Empty } else { Value::Text(notes) }
    }
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}
