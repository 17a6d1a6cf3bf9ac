//! A class's plan: what is set for it, and for when.
//!
//! An item is set as its unit is, until it is changed by itself. So one that is added to a unit
//! later is set with it. A change to a unit reaches all of its items.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::school::content::{Catalogue, Item, Unit};
use crate::school::{Error, Result};
use crate::store::class_exercises::{
    Assignment, Assignments, EVERYTHING, late_if_due_before, unit_key,
};
use crate::time;

/// How an item or a unit stands in a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub(crate) struct Setting {
    /// Students see only what is set.
    pub(crate) set: bool,
    /// And not before this time.
    #[serde(serialize_with = "time::serialize_option")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) opens_at: Option<i64>,
    /// A closed exercise takes no attempts.
    pub(crate) open: bool,
    /// Attempts after this minute has ended are kept, and marked late.
    #[serde(serialize_with = "time::serialize_option")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) due_at: Option<i64>,
    /// Whether students can ask "Where should I look?".
    pub(crate) locate: bool,
}

impl Setting {
    pub(super) fn of_item(rows: &Assignments, item: &Item) -> Self {
        Self::from(item_row(rows, item))
    }

    pub(crate) fn has_opened(&self) -> bool {
        self.set && self.opens_at.is_none_or(|opens_at| opens_at <= time::now())
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.due_at.is_some_and(|due_at| due_at < late_if_due_before(time::now()))
    }
}

impl From<Assignment> for Setting {
    fn from(Assignment { is_set, is_open, opens_at, due_at, locates, .. }: Assignment) -> Self {
        Self { set: is_set == Some(true), opens_at, open: is_open, due_at, locate: locates }
    }
}

fn follows_all(rows: &Assignments) -> bool {
    rows.get(EVERYTHING).and_then(|row| row.is_set).unwrap_or(true)
}

/// With what it inherits filled in, here and below.
fn unit_row(rows: &Assignments, unit: &Unit) -> Assignment {
    let own = rows.get(&unit_key(&unit.slug)).copied().unwrap_or_default();
    Assignment { is_set: own.is_set.or(Some(follows_all(rows) && !unit.private)), ..own }
}

fn item_row(rows: &Assignments, item: &Item) -> Assignment {
    let unit = unit_row(rows, &item.unit);
    match rows.get(&item.key) {
        Some(own) if own.is_set.is_some() => *own,
        Some(own) => Assignment { is_set: unit.is_set, set_at: unit.set_at, ..*own },
        None => unit,
    }
}

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    pub(crate) set: Option<bool>,
    pub(crate) open: Option<bool>,
    pub(crate) opens_at: Option<Option<i64>>,
    pub(crate) due_at: Option<Option<i64>>,
    pub(crate) locate: Option<bool>,
}

impl Change {
    pub(crate) const SET: Self =
        Self { set: Some(true), open: None, opens_at: None, due_at: None, locate: None };

    /// A lesson is never due, so its unit's date does not hold up a change to its opening.
    fn apply_to_item(self, row: &mut Assignment, item: &Item) -> Result<()> {
        let due_at = if item.lesson().is_some() { Some(None) } else { self.due_at };
        Self { due_at, ..self }.apply(row, item.title())
    }

    /// `title` names what is changed, in a refusal.
    fn apply(self, row: &mut Assignment, title: &str) -> Result<()> {
        if let Some(set) = self.set.filter(|set| row.is_set != Some(*set)) {
            (row.is_set, row.set_at) = (Some(set), set.then(time::now));
        }
        row.is_open = self.open.unwrap_or(row.is_open);
        row.locates = self.locate.unwrap_or(row.locates);
        row.opens_at = self.opens_at.unwrap_or(row.opens_at);
        row.due_at = self.due_at.unwrap_or(row.due_at);
        let moves_a_date = self.opens_at.is_some() || self.due_at.is_some();
        if moves_a_date && row.opens_at.zip(row.due_at).is_some_and(|(opens, due)| due < opens) {
            return Err(Error::Invalid(format!("“{title}” would be due before it opens.")));
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(super) rows: Assignments,
}

impl Plan {
    /// With no rows, all that is not private is set.
    pub(super) fn new(catalogue: Arc<Catalogue>, rows: Assignments) -> Self {
        Self { catalogue, rows }
    }

    pub(crate) fn setting(&self, item: &Item) -> Setting {
        Setting::of_item(&self.rows, item)
    }

    /// Its items may differ.
    pub(crate) fn unit_setting(&self, unit: &Unit) -> Setting {
        Setting::from(unit_row(&self.rows, unit))
    }

    /// Whether a new unit that is not private will be set by itself.
    pub(crate) fn follows_all(&self) -> bool {
        follows_all(&self.rows)
    }

    /// In the catalogue's order. It does not look at the items of units that are not set, so a
    /// class's pages cost the same however much the server holds.
    pub(crate) fn set_items(&self) -> Vec<&Item> {
        let units = self.catalogue.units().iter().filter(|unit| self.unit_setting(unit).set);
        let in_units = units.flat_map(|unit| self.catalogue.items_of(unit)).map(|item| &item.key);
        let mut items = self.catalogue.select(in_units.chain(self.rows.keys()));
        items.retain(|item| self.setting(item).set);
        items
    }

    /// Those that the students can see.
    pub(crate) fn opened_items(&self) -> Vec<&Item> {
        let mut items = self.set_items();
        items.retain(|item| self.setting(item).has_opened());
        items
    }

    /// Takes everything back, and forgets all dates.
    pub(crate) fn clear(&mut self) {
        self.rows =
            [(EVERYTHING.into(), Assignment { is_set: Some(false), ..<_>::default() })].into();
    }

    /// Either way, the units that there are now stay as they are.
    pub(super) fn set_follows_all(&mut self, follows_all: bool) {
        for unit in self.catalogue.units().iter().filter(|unit| !unit.private) {
            let row = unit_row(&self.rows, unit);
            self.rows.insert(unit_key(&unit.slug), row);
        }
        self.rows.entry(EVERYTHING.into()).or_default().is_set = Some(follows_all);
    }

    pub(crate) fn change_unit(&mut self, unit: &Unit, change: Change) -> Result<()> {
        change.apply(self.rows.entry(unit_key(&unit.slug)).or_default(), &unit.title)?;
        for item in self.catalogue.items_of(unit) {
            let Some(row) = self.rows.get_mut(&item.key) else { continue };
            if change.set.is_some() {
                (row.is_set, row.set_at) = (None, None);
            }
            Change { set: None, ..change }.apply_to_item(row, item)?;
        }
        self.catalogue.clone().items_of(unit).try_for_each(|item| self.set_embedded(item, change))
    }

    pub(crate) fn change_item(&mut self, item: &Item, change: Change) -> Result<()> {
        let inherited =
            Assignment { is_set: None, set_at: None, ..unit_row(&self.rows, &item.unit) };
        change.apply_to_item(self.rows.entry(item.key.clone()).or_insert(inherited), item)?;
        self.set_embedded(item, change)
    }

    /// If the change sets a lesson, its exercises are set with it. One that is set keeps its dates.
    fn set_embedded(&mut self, item: &Item, change: Change) -> Result<()> {
        let Some(lesson) = item.lesson().filter(|_| change.set == Some(true)) else {
            return Ok(());
        };
        let (catalogue, opens_at) = (self.catalogue.clone(), self.setting(item).opens_at);
        for exercise in lesson.exercises().filter_map(|slug| catalogue.item(slug)) {
            if !self.setting(exercise).set {
                self.change_item(exercise, Change { opens_at: opens_at.map(Some), ..change })?;
            }
        }
        Ok(())
    }

    /// Sets a unit, or one `item` of it, unless it is set or the teacher has taken it back. Says
    /// whether it did.
    pub(crate) fn set_unless_decided(&mut self, unit: &Unit, item: Option<&Item>) -> Result<bool> {
        let key = unit_key(&unit.slug);
        let is_decided = |key: &String| self.rows.get(key).is_some_and(|row| row.is_set.is_some());
        if self.unit_setting(unit).set
            || is_decided(&key)
            || item.is_some_and(|it| is_decided(&it.key))
        {
            return Ok(false);
        }
        match item {
            Some(item) => self.change_item(item, Change::SET)?,
            None => Change::SET.apply(self.rows.entry(key).or_default(), &unit.title)?,
        }
        Ok(true)
    }

    pub(crate) fn move_dates(&mut self, moved: impl Fn(i64) -> i64) {
        for row in self.rows.values_mut() {
            (row.opens_at, row.due_at) = (row.opens_at.map(&moved), row.due_at.map(&moved));
        }
    }

    /// The same work for another class, without following what is added later. Private work that
    /// opened as it was set gets that time as its opening, so that next year's class does not see
    /// the exam on its first day.
    pub(super) fn copy(&self) -> Self {
        let with_opening = |row: Assignment, unit: &Unit| {
            let set_at = row.set_at.filter(|_| unit.private);
            let opens_at =
                row.opens_at.or(set_at.map(|at| row.due_at.map_or(at, |due| at.min(due))));
            Assignment { opens_at, ..row }
        };
        let mut copy = self.clone();
        copy.clear();
        for unit in self.catalogue.units() {
            let row = unit_row(&self.rows, unit);
            if row != unit_row(&copy.rows, unit) {
                copy.rows.insert(unit_key(&unit.slug), with_opening(row, unit));
            }
        }
        for item in self.catalogue.items().iter().filter(|item| self.rows.contains_key(&item.key)) {
            copy.rows
                .insert(item.key.clone(), with_opening(item_row(&self.rows, item), &item.unit));
        }
        copy
    }
}
