//! The gradebook, and its exports for people, for Canvas and for Moodle.

mod book;
pub(crate) mod file;
mod headings;
pub(crate) mod matching;
pub(crate) mod overrides;
pub(crate) mod sheet;

use serde::Deserialize;
use utoipa::IntoParams;

use super::classes::clock::Clock;
use super::classes::students;
use super::progress::grid;
use super::work::Plan;
use super::work::changes::named_unit;
use super::{Error, Result, School};
use crate::store::{Class, Db};
pub(crate) use book::Gradebook;
use sheet::SheetLayout;

pub(crate) const MOST_POINTS: u16 = 1000;

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Export {
    #[serde(default)]
    #[param(inline)]
    pub(crate) layout: SheetLayout,
    /// Whether attempts after a due date count. The default is the class's own rule.
    pub(crate) late_counts: Option<bool>,
    /// What each exercise is worth. The default is 100. Neither Canvas nor Moodle rescales.
    #[param(minimum = 1, maximum = 1000)]
    pub(crate) points: Option<u16>,
    /// Only this unit.
    unit: Option<String>,
    /// Only exercises of this day or later, such as `2027-01-08`. An exercise's day is its due
    /// date, or else its opening, or else that of the class's first attempt at it.
    from: Option<String>,
    /// Only exercises of this day or earlier.
    to: Option<String>,
}

/// A form sends a field that was left empty, too.
fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl Export {
    fn narrow(&self, book: &mut Gradebook, plan: &Plan, clock: &Clock) -> Result<()> {
        if let Some(slug) = given(&self.unit) {
            book.keep_unit(named_unit(&plan.catalogue, slug)?);
        }
        let (mut from, mut to) = (given(&self.from), given(&self.to));
        if from.zip(to).is_some_and(|(from, to)| to < from) {
            (from, to) = (to, from);
        }
        let from = from.map(|text| clock.read_start(text)).transpose()?;
        let to = to.map(|text| clock.read_end(text)).transpose()?;
        if from.or(to).is_some() {
            book.keep_dates(from.unwrap_or(i64::MIN)..=to.unwrap_or(i64::MAX));
        }
        Ok(())
    }
}

impl Gradebook {
    /// The whole class, with the IDs that a file of this layout would have.
    pub(crate) async fn load(
        db: &Db,
        class: &Class,
        plan: &Plan,
        layout: SheetLayout,
    ) -> Result<Self> {
        let mut members = students::by_name(db, &class.id).await?;
        if layout != SheetLayout::Plain {
            matching::drop_false_ids(&mut members);
        }
        Ok(Self::new(plan, grid::rows(db, &plan.catalogue, members).await?, class.late_counts))
    }

    pub(crate) async fn for_export(
        school: &School,
        class: &Class,
        export: &Export,
    ) -> Result<Self> {
        let points = export.points.unwrap_or(100);
        if !(1..=MOST_POINTS).contains(&points) {
            return Err(Error::Invalid(format!(
                "An exercise is worth from 1 to {MOST_POINTS} points."
            )));
        }
        let plan = Plan::load(school, &class.id).await?;
        let mut book = Self::load(&school.db, class, &plan, export.layout).await?;
        book.points = points;
        book.late_counts = export.late_counts.unwrap_or(class.late_counts);
        export.narrow(&mut book, &plan, &Clock::of(class))?;
        Ok(book)
    }

    /// Canvas takes no remark inside its file, so every file's name states the rule for late work.
    pub(crate) fn file_name(&self, class: &Class, export: &Export) -> String {
        let kind = match export.layout {
            SheetLayout::Plain => "marks",
            SheetLayout::Canvas => "canvas",
            SheetLayout::Moodle => "moodle",
        };
        let limits = [("", &export.unit), ("from", &export.from), ("to", &export.to)];
        let limits = limits.map(|(word, field)| given(field).map(|it| format!("{word} {it} ")));
        let limits: String = limits.into_iter().flatten().collect();
        format!("{} {limits}{kind} late {}", class.name, self.late_rule())
    }
}
