//! Lays a class's marks out in rows and columns, for people, for Canvas and for Moodle.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::classes::Member;
use crate::classes::work::Task;
use crate::progress::grid::StudentRow;

const POINTS: f64 = 100.0;

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum SheetLayout {
    #[default]
    Plain,
    Canvas,
    Moodle,
}

pub(super) enum Value {
    Text(String),
    Number(f64),
    Empty,
}

pub(super) type Sheet = Vec<Vec<Value>>;

pub(super) struct Gradebook {
    pub(super) students: Vec<StudentRow>,
    pub(super) tasks: Vec<Task>,
    pub(super) late_counts: bool,
}

type Column = (&'static str, fn(&Member) -> Option<String>);

const PLAIN: [Column; 5] = [
    ("Name", |member| Some(member.label.clone())),
    ("School ID", |member| member.school_id.clone()),
    ("Username", |member| member.username.clone()),
    ("Email", |member| member.email.clone()),
    ("Section", |member| member.section.clone()),
];

/// Canvas reads these by position, and trusts `ID` above all, so only its own id may stand there.
const CANVAS: [Column; 5] = [
    ("Student", |member| match member.halves() {
        Some((given, family)) => Some(format!("{family}, {given}")),
        None => Some(member.name.clone()),
    }),
    ("ID", |member| member.canvas_id.clone()),
    ("SIS User ID", |member| member.school_id.clone()),
    ("SIS Login ID", |member| member.username.clone()),
    ("Section", |member| member.section.clone()),
];

const MOODLE: [Column; 5] = [
    ("First name", |member| Some(member.halves().map_or(&*member.name, |(given, _)| given).into())),
    ("Last name", |member| member.halves().map(|(_, family)| family.into())),
    ("ID number", |member| member.school_id.clone()),
    ("Username", |member| member.username.clone()),
    ("Email address", |member| member.email.clone()),
];

impl Gradebook {
    pub(super) fn late_rule(&self) -> &'static str {
        if self.late_counts { "counted" } else { "not counted" }
    }

    pub(super) fn sheet(&self, layout: SheetLayout) -> Sheet {
        match layout {
            SheetLayout::Plain => {
                let is_used = |(heading, read): &Column| {
                    *heading == "Name"
                        || self.students.iter().any(|row| read(&row.member).is_some())
                };
                let columns: Vec<_> = PLAIN.into_iter().filter(is_used).collect();
                let mut sheet = self.marks(&columns, |task| &task.slug);
                self.append(&mut sheet, "Late attempts", |_| text(self.late_rule()));
                self.append(&mut sheet, "Notes", |row| self.notes(row));
                sheet
            }
            SheetLayout::Canvas => {
                let mut sheet = self.marks(&CANVAS, |task| &task.title);
                let mut possible = vec![text("Points Possible")];
                possible.resize_with(CANVAS.len(), || Value::Empty);
                possible.extend(self.tasks.iter().map(|_| Value::Number(POINTS)));
                sheet.insert(1, possible);
                sheet
            }
            SheetLayout::Moodle => {
                let mut sheet = self.marks(&MOODLE, |task| &task.title);
                self.append(&mut sheet, "Late attempts", |_| text(self.late_rule()));
                sheet
            }
        }
    }

    fn marks(&self, columns: &[Column], heading: fn(&Task) -> &str) -> Sheet {
        let headings =
            columns.iter().map(|(heading, _)| *heading).chain(self.tasks.iter().map(heading));
        let rows = self.students.iter().map(|row| {
            let who =
                columns.iter().map(|(_, read)| read(&row.member).map_or(Value::Empty, Value::Text));
            let marks = self.tasks.iter().map(|task| match row.cell(task).mark(self.late_counts) {
                Some(score) => Value::Number((score * POINTS * 100.0).round() / 100.0),
                None => Value::Empty,
            });
            who.chain(marks).collect()
        });
        std::iter::once(headings.map(text).collect()).chain(rows).collect()
    }

    fn append(&self, sheet: &mut Sheet, heading: &str, value: impl Fn(&StudentRow) -> Value) {
        let column = std::iter::once(text(heading)).chain(self.students.iter().map(value));
        sheet.iter_mut().zip(column).for_each(|(row, value)| row.push(value));
    }

    fn notes(&self, row: &StudentRow) -> Value {
        let notes = self.tasks.iter().filter_map(|task| match row.cell(task) {
            cell if cell.by_hand.is_some() => Some(format!("{} set by hand", task.slug)),
            cell => cell.late.then(|| format!("{} late", task.slug)),
        });
        Some(notes.collect::<Vec<_>>().join(", "))
            .filter(|notes| !notes.is_empty())
            .map_or(Value::Empty, Value::Text)
    }
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}
