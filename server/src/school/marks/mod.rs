//! The gradebook, and its exports for people, for Canvas and for Moodle.

pub(crate) mod file;
mod headings;
pub(crate) mod matching;
pub(crate) mod overrides;
pub(crate) mod sheet;

use serde::Deserialize;
use utoipa::IntoParams;

use super::classes::{students, work};
use super::progress::grid;
use super::{Error, Result, School};
use crate::store::Class;
use sheet::{Gradebook, SheetLayout};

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
}

impl Gradebook {
    pub(crate) async fn load(school: &School, class: &Class, export: &Export) -> Result<Self> {
        let points = export.points.unwrap_or(100);
        if !(1..=MOST_POINTS).contains(&points) {
            return Err(Error::Invalid(format!(
                "An exercise is worth from 1 to {MOST_POINTS} points."
            )));
        }
        let mut members = students::by_name(&school.db, &class.id).await?;
        if export.layout != SheetLayout::Plain {
            matching::drop_false_ids(&mut members);
        }
        Ok(Self {
            students: grid::rows(school, &class.id, members).await?,
            points,
            tasks: work::tasks(school, &class.id).await?,
            late_counts: export.late_counts.unwrap_or(class.late_counts),
        })
    }

    /// Canvas takes no remark inside its file, so every file's name states the rule for late work.
    pub(crate) fn file_name(&self, class: &Class, layout: SheetLayout) -> String {
        let kind = match layout {
            SheetLayout::Plain => "marks",
            SheetLayout::Canvas => "canvas",
            SheetLayout::Moodle => "moodle",
        };
        format!("{} {kind} late {}", class.name, self.late_rule())
    }
}
