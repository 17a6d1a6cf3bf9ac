//! The gradebook, and its exports for people, for Canvas and for Moodle.

mod book;
pub(crate) mod columns;
pub(crate) mod file;
mod headings;
pub(crate) mod matching;
pub(crate) mod overrides;
pub(crate) mod sheet;

use pegboard_grader::MAX_POINTS;
use serde::Deserialize;
use utoipa::IntoParams;

use super::classes::clock::Clock;
use super::classes::students;
use super::progress::grid::View;
use super::work::changes::named_unit;
use super::work::{Plan, Releases};
use super::{Content, Error, Result};
use crate::score;
use crate::store::Class;
use crate::time::Timestamp;
pub(crate) use book::Gradebook;
use sheet::{Sheet, SheetLayout};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Export {
    #[serde(default)]
    #[param(inline)]
    layout: SheetLayout,
    /// Whether attempts after a due date count. The default is each unit's own rule, or else the class's.
    late_counts: Option<bool>,
    /// What an exercise is worth if it has no points of its own. The default is 100. Neither Canvas nor Moodle rescales.
    #[param(minimum = 1, maximum = 1000)]
    points: Option<u16>,
    /// Only this unit.
    unit: Option<String>,
    /// Only exercises of this day or later, such as `2027-01-08`. An exercise's day is its due
    /// date, or else its opening, or else that of the class's first attempt at it.
    from: Option<String>,
    /// Only exercises of this day or earlier.
    to: Option<String>,
}

/// A form also sends its empty fields, so a blank one counts as absent.
fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl Export {
    fn narrow(&self, book: &mut Gradebook, plan: &Plan, clock: &Clock) -> Result<()> {
        if let Some(slug) = given(&self.unit) {
            // A unit that is no longer served can still have marks.
            if book.units.iter().all(|unit| unit.slug != slug) {
                named_unit(&plan.catalogue, slug)?;
            }
            book.keep(|task, _| task.unit == slug);
        }
        let (mut from, mut to) = (given(&self.from), given(&self.to));
        if from.zip(to).is_some_and(|(from, to)| to < from) {
            (from, to) = (to, from);
        }
        let from = from.map(|text| clock.read_start(text)).transpose()?;
        let to = to.map(|text| clock.read_end(text)).transpose()?;
        if from.or(to).is_some() {
            book.keep_dates(from.unwrap_or_default()..=to.unwrap_or(Timestamp::NEVER));
        }
        Ok(())
    }

    /// Returns the sheet, and the name for its file.
    pub(crate) async fn make(&self, content: &Content, class: &Class) -> Result<(Sheet, String)> {
        let points = self.points.unwrap_or(score::USUAL_POINTS);
        if !(1..=MAX_POINTS).contains(&points) {
            return Err(Error::Invalid(format!(
                "An exercise is worth from 1 to {MAX_POINTS} points."
            )));
        }
        let plan = Plan::load(content, &class.id).await?;
        let mut members = students::by_name(&content.db, &class.id).await?;
        if self.layout != SheetLayout::Plain {
            matching::drop_false_ids(&mut members);
        }
        // Students see their marks in Canvas and Moodle, so those files have only what is released.
        let is_released = self.layout != SheetLayout::Plain;
        let view = View { is_released, late_counts: self.late_counts, only: None };
        let mut book = Gradebook::load(&content.db, class, &plan, members, view).await?;
        book.usual_points = points;
        self.narrow(&mut book, &plan, &Clock::of(class))?;
        let releases = Releases::load(&content.db, &class.id).await?;
        Ok((book.sheet(self.layout, &releases), self.file_name(class, &book, &releases)))
    }

    /// Canvas takes no remark inside its file, so every file's name states the rule for late work, and how much waits.
    fn file_name(&self, class: &Class, book: &Gradebook, releases: &Releases) -> String {
        let kind = match self.layout {
            SheetLayout::Plain => "marks",
            SheetLayout::Canvas => "canvas",
            SheetLayout::Moodle => "moodle",
        };
        let limits = [("", &self.unit), ("from", &self.from), ("to", &self.to)];
        let limits = limits.map(|(word, field)| given(field).map(|it| format!("{word} {it} ")));
        let limits: String = limits.into_iter().flatten().collect();
        let waiting = match book.count_waiting(self.layout, releases) {
            0 => String::new(),
            count => format!(" {count} waiting"),
        };
        format!("{} {limits}{kind} late {}{waiting}", class.name, book.late_rule(None))
    }
}
