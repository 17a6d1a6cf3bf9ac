//! Which unit a teacher's page shows, and the others that it offers.

use std::sync::Arc;

use serde::Deserialize;

use crate::school::content::{Item, Unit};
use crate::school::progress::grid::StudentRow;
use crate::school::progress::in_use;
use crate::school::work::Plan;

#[derive(Deserialize)]
pub(crate) struct UnitQuery {
    pub(super) unit: Option<String>,
    /// Asks the gradebook for the totals of all units.
    pub(super) totals: Option<String>,
}

/// For `classes/units.html`.
pub(super) struct UnitTabs {
    pub(super) offered: Vec<Arc<Unit>>,
    pub(super) shown: Option<Arc<Unit>>,
}

impl UnitTabs {
    /// Shows the unit that is asked for, if it is offered, and otherwise the one in use.
    pub(super) fn new(
        plan: &Plan,
        offered: Vec<Arc<Unit>>,
        query: &UnitQuery,
        students: &[StudentRow],
    ) -> Self {
        let asked = offered.iter().find(|unit| query.unit.as_ref() == Some(&unit.slug));
        Self { shown: asked.or_else(|| in_use::unit(plan, &offered, students)).cloned(), offered }
    }

    /// Whether their links would take more than a row or two.
    pub(super) fn are_many(&self) -> bool {
        self.offered.len() > 5
    }

    /// All items of the unit that is shown, set or not.
    pub(super) fn items<'a>(&self, plan: &'a Plan) -> Vec<&'a Item> {
        self.shown.iter().flat_map(|unit| plan.catalogue.items_of(unit)).collect()
    }

    /// That of the unit that is shown, or else empty.
    pub(super) fn slug(&self) -> &str {
        self.shown.as_ref().map_or("", |unit| &unit.slug)
    }

    pub(super) fn shows(&self, slug: &str) -> bool {
        self.shown.as_ref().is_some_and(|unit| unit.slug == slug)
    }
}

/// For `work/unit_options.html`: the school's units, the course's and the course's exams, each with any heading.
pub(super) fn grouped(units: &[Arc<Unit>]) -> Vec<(Option<&'static str>, Vec<&Unit>)> {
    let headings = [None, Some("The Python course"), Some("The Python course’s exams")];
    let mut groups = Vec::from(headings.map(|heading| (heading, Vec::new())));
    for unit in units {
        groups[if unit.in_course { 1 + usize::from(unit.private) } else { 0 }].1.push(&**unit);
    }
    groups.retain(|(_, units)| !units.is_empty());
    groups
}
