//! What a link leads to: an exercise, a lesson or a unit. A link holds only its key, so that it
//! means the same in a copy of the course.

use crate::school::content::{Catalogue, Item, Unit};
use crate::school::work::{Change, Plan};
use crate::score::USUAL_POINTS;
use crate::store::PlanKey;

#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    Item(&'a Item),
    Unit(&'a Unit),
}

impl<'a> Work<'a> {
    pub(super) fn find(catalogue: &'a Catalogue, key: &PlanKey) -> Option<Self> {
        match key {
            PlanKey::Unit(slug) => catalogue.unit(slug).map(|unit| Self::Unit(unit)),
            PlanKey::Item(key) => catalogue.item(key).map(Self::Item),
            PlanKey::Everything => None,
        }
    }

    pub(super) fn title(self) -> &'a str {
        match self {
            Self::Item(item) => item.title(),
            Self::Unit(unit) => &unit.title,
        }
    }

    /// Where a launch lands.
    pub(super) fn path(self) -> String {
        match self {
            Self::Item(item) => format!("/{}", item.key.place()),
            Self::Unit(unit) => format!("/#unit-{}", unit.slug),
        }
    }

    /// A lesson comes with the exercises in it.
    fn items(self, catalogue: &'a Catalogue) -> Vec<&'a Item> {
        match self {
            Self::Unit(unit) => catalogue.items_of(unit).collect(),
            Self::Item(item) => {
                let embedded = item.lesson().into_iter().flat_map(|lesson| lesson.exercise_keys());
                [item].into_iter().chain(embedded.filter_map(|key| catalogue.item(&key))).collect()
            }
        }
    }

    pub(super) fn exercises(self, catalogue: &'a Catalogue) -> Vec<&'a Item> {
        let mut items = self.items(catalogue);
        items.retain(|item| item.exercise().is_some());
        items.sort_by_key(|item| &item.key);
        items.dedup_by_key(|item| item.key.clone());
        items
    }

    /// What its column is out of. Work in which no exercise has points of its own is out of 100.
    pub(super) fn points(self, catalogue: &'a Catalogue) -> u32 {
        let all =
            Vec::from_iter(self.exercises(catalogue).into_iter().map(|it| it.exercise()?.points()));
        match all.iter().any(Option::is_some) {
            true => all.into_iter().map(|points| u32::from(points.unwrap_or(USUAL_POINTS))).sum(),
            false => USUAL_POINTS.into(),
        }
    }

    /// The exam that the work is, or is part of.
    pub(super) fn exam(self, plan: &Plan) -> Option<&'a Unit> {
        let unit = match self {
            Self::Item(item) => &item.unit,
            Self::Unit(unit) => unit,
        };
        plan.unit_setting(unit).exam.map(|_| unit)
    }

    pub(super) fn has_opened(self, plan: &Plan) -> bool {
        match self {
            Self::Item(item) => plan.setting(item).has_opened(),
            Self::Unit(unit) => {
                plan.catalogue.items_of(unit).any(|it| plan.setting(it).has_opened())
            }
        }
    }

    pub(super) fn set(self, plan: &mut Plan, catalogue: &'a Catalogue) {
        if let Self::Unit(unit) = self {
            return plan.change_unit(unit, Change::set());
        }
        for item in self.items(catalogue) {
            plan.change_item(item, Change::set());
        }
    }

    /// Sets the work, except what the teacher has taken back. Returns whether it set anything.
    pub(super) fn set_unless_decided(self, plan: &mut Plan, catalogue: &'a Catalogue) -> bool {
        let Self::Unit(unit) = self else {
            let items = self.items(catalogue).into_iter();
            return items.filter(|it| plan.set_unless_decided(&it.unit, Some(it))).count() > 0;
        };
        plan.set_unless_decided(unit, None)
    }
}
