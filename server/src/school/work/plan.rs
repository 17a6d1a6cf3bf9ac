//! A class's plan: what is set for it, and for when.
//!
//! An item is set as its unit is, until it is changed by itself. So one that is added to a unit
//! later is set with it. A change to a unit reaches all of its items.

use std::sync::Arc;

use super::disclosure::Disclosure;
use super::window::{ExamRules, Setting, follows_all, item_row, unit_row};
use crate::school::content::{Catalogue, Item, Unit};
use crate::store::class_exercises::{Assignment, Assignments};
use crate::store::rubrics::Rubrics;
use crate::store::student_exercises::Chosen;
use crate::store::{ItemKey, PlanKey};
use crate::time::{self, Timestamp};

/// A change to a row of a plan. A field that is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    pub(crate) set: Option<bool>,
    pub(crate) open: Option<bool>,
    pub(crate) opens_at: Option<Option<Timestamp>>,
    pub(crate) due_at: Option<Option<Timestamp>>,
    pub(crate) closes_at: Option<Option<Timestamp>>,
    /// True closes it now, if it has opened. False undoes whatever has closed it.
    pub(crate) closed: Option<bool>,
    pub(crate) late_counts: Option<Option<bool>>,
    pub(crate) locate: Option<bool>,
    /// Whether the work is being set again. A past date is then cleared if the new dates would put it out of order.
    pub(crate) renews: bool,
}

impl Change {
    pub(crate) fn set() -> Self {
        Self { set: Some(true), ..Self::default() }
    }

    /// A lesson is never due and never closes.
    fn apply_to_item(self, row: &mut Assignment, key: &ItemKey) {
        self.apply(row);
        if key.is_lesson() {
            (row.due_at, row.closes_at, row.closed_at) = (None, None, None);
        }
    }

    fn apply(self, row: &mut Assignment) {
        if let Some(set) = self.set.filter(|set| row.is_set != Some(*set)) {
            (row.is_set, row.set_at) = (Some(set), set.then(time::now));
        }
        if self.renews {
            let (opens_at, due_at) = (self.opens_at.flatten(), self.due_at.flatten());
            let is_over =
                |old: Timestamp, new: Option<Timestamp>| old <= time::now() && Some(old) < new;
            row.due_at.take_if(|old| is_over(*old, opens_at));
            for closing in [&mut row.closes_at, &mut row.closed_at] {
                closing.take_if(|old| is_over(*old, opens_at.max(due_at)));
            }
        }
        row.is_open = self.open.unwrap_or(row.is_open);
        row.locates = self.locate.unwrap_or(row.locates);
        row.opens_at = self.opens_at.unwrap_or(row.opens_at);
        row.due_at = self.due_at.unwrap_or(row.due_at);
        row.closes_at = self.closes_at.unwrap_or(row.closes_at);
        row.late_counts = self.late_counts.unwrap_or(row.late_counts);
        row.closed_at.take_if(|_| self.closes_at.is_some());
        match self.closed {
            Some(true) if row.opens_at <= Some(time::now()) => {
                row.closed_at.get_or_insert_with(time::now);
            }
            Some(false) => reopen(row),
            _ => {}
        }
    }
}

/// Reopens a row. Its closing time is kept only if it is in the future, and not before the other dates.
fn reopen(row: &mut Assignment) {
    let not_before = row.due_at.max(row.opens_at).map(Timestamp::minute);
    row.closes_at.take_if(|at| *at <= time::now() || Some(at.minute()) < not_before);
    (row.is_open, row.closed_at) = (true, None);
}

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(super) rows: Assignments,
    /// The class's own rubrics.
    pub(crate) rubrics: Arc<Rubrics>,
    /// The students for whom an exercise is set, where it is not set for the class.
    pub(super) chosen: Arc<Chosen>,
    /// Makes this the plan as one student has it.
    pub(super) disclosure: Option<Arc<Disclosure>>,
}

impl Plan {
    /// With no rows, all that is open to all is set.
    pub(super) fn new(catalogue: Arc<Catalogue>, rows: Assignments) -> Self {
        Self { catalogue, rows, rubrics: Arc::default(), chosen: Arc::default(), disclosure: None }
    }

    pub(crate) fn setting(&self, item: &Item) -> Setting {
        self.setting_of(&item.key, &item.unit)
    }

    pub(super) fn setting_of(&self, key: &ItemKey, unit: &Unit) -> Setting {
        let setting = Setting::of_item(&self.rows, key, unit);
        self.disclosure.as_ref().map_or(setting, |it| setting.disclosed(it, key, unit))
    }

    /// The units that are exams, in the catalogue's order.
    pub(crate) fn exams(&self) -> Vec<&Arc<Unit>> {
        self.catalogue
            .units()
            .iter()
            .filter(|unit| self.unit_setting(unit).exam.is_some())
            .collect()
    }

    /// Makes a unit an exam or, without `rules`, ordinary work again.
    pub(crate) fn set_exam(&mut self, unit: &Unit, rules: Option<ExamRules>) {
        let row = self.rows.entry(PlanKey::unit(&unit.slug)).or_default();
        (row.exam_minutes, row.exam_can_run) =
            (rules.map(|it| it.minutes), rules.is_none_or(|it| it.can_run));
    }

    /// Takes over the exams of an `old` plan. Their marks and their secrecy depend on them.
    pub(super) fn keep_exams_of(&mut self, old: &Self) {
        for unit in old.exams() {
            let items = old.catalogue.items_of(unit).map(|item| PlanKey::from(&item.key));
            for key in items.chain([PlanKey::unit(&unit.slug)]) {
                self.rows.remove(&key);
                self.rows.extend(old.rows.get(&key).map(|row| (key, *row)));
            }
        }
    }

    /// The unit's own setting. Those of its items may differ.
    pub(crate) fn unit_setting(&self, unit: &Unit) -> Setting {
        Setting::from(unit_row(&self.rows, unit))
    }

    /// Whether a new unit that is not private will be set automatically.
    pub(crate) fn follows_all(&self) -> bool {
        follows_all(&self.rows)
    }

    /// In the catalogue's order. It does not look at the items of units that are not set, so a
    /// class's pages cost the same however much the server holds.
    pub(crate) fn set_items(&self) -> Vec<&Item> {
        let units = self.catalogue.units().iter().filter(|unit| self.unit_setting(unit).set);
        let in_units =
            units.flat_map(|unit| self.catalogue.items_of(unit)).map(|it| it.key.clone());
        let with_rows = self.rows.keys().filter_map(|key| match key {
            PlanKey::Item(key) => Some(key.clone()),
            _ => None,
        });
        let mut items = self.catalogue.select(in_units.chain(with_rows));
        items.retain(|item| self.setting(item).set);
        items
    }

    /// The items that the students can see.
    pub(crate) fn opened_items(&self) -> Vec<&Item> {
        let mut items = self.set_items();
        items.retain(|item| self.setting(item).has_opened());
        items
    }

    /// Takes everything back, and forgets all dates.
    pub(crate) fn clear(&mut self) {
        self.rows =
            [(PlanKey::Everything, Assignment { is_set: Some(false), ..<_>::default() })].into();
    }

    /// Affects only units that are added later. The existing units stay as they are.
    pub(super) fn set_follows_all(&mut self, follows_all: bool) {
        for unit in self.catalogue.units().iter().filter(|unit| unit.is_open_to_all()) {
            let row = unit_row(&self.rows, unit);
            self.rows.insert(PlanKey::unit(&unit.slug), row);
        }
        self.rows.entry(PlanKey::Everything).or_default().is_set = Some(follows_all);
    }

    pub(crate) fn change_unit(&mut self, unit: &Unit, change: Change) {
        change.apply(self.rows.entry(PlanKey::unit(&unit.slug)).or_default());
        let (catalogue, is_exam) = (self.catalogue.clone(), self.unit_setting(unit).exam.is_some());
        let removed = catalogue.removed().values().filter(|it| it.unit == unit.slug);
        let removed = removed.map(|it| ItemKey::Exercise(it.exercise.clone()));
        for key in catalogue.items_of(unit).map(|it| it.key.clone()).chain(removed) {
            let Some(row) = self.rows.get_mut(&PlanKey::from(&key)) else { continue };
            // A question that is off an exam's paper stays off it, or taking the exam back would change its marks.
            if change.set.is_some() && !(is_exam && row.is_set == Some(false)) {
                (row.is_set, row.set_at) = (None, None);
            }
            Change { set: None, ..change }.apply_to_item(row, &key);
        }
        catalogue.items_of(unit).for_each(|item| self.set_embedded(item, change));
    }

    pub(crate) fn change_item(&mut self, item: &Item, change: Change) {
        let inherited =
            Assignment { is_set: None, set_at: None, ..unit_row(&self.rows, &item.unit) };
        change.apply_to_item(self.rows.entry((&item.key).into()).or_insert(inherited), &item.key);
        self.set_embedded(item, change);
        self.postpone_with_items(&item.unit);
    }

    /// Gives an item its unit's dates and rules. It stays set, or not.
    pub(super) fn reset_item(&mut self, item: &Item) {
        let unit = unit_row(&self.rows, &item.unit);
        if let Some(own) = self.rows.get_mut(&(&item.key).into()) {
            *own = Assignment { is_set: own.is_set, set_at: own.set_at, ..unit };
        }
    }

    /// If none of a private unit's set items has opened yet, postpones the unit and its other items to match. So a
    /// question that joins an exam does not open before the rest.
    pub(super) fn postpone_with_items(&mut self, unit: &Unit) {
        let catalogue = self.catalogue.clone();
        let (set, others): (Vec<_>, Vec<_>) =
            catalogue.items_of(unit).partition(|item| self.setting(item).set);
        let opens_at = set.iter().map(|item| self.setting(item).opens_at).min().flatten();
        if !unit.private || opens_at <= Some(time::now()) {
            return;
        }
        let exercises = set.iter().filter(|item| item.exercise().is_some());
        let exercises: Vec<_> = exercises.map(|item| self.setting(item)).collect();
        let due_at = exercises.iter().filter_map(|it| it.due_at).min();
        let closes_at = exercises.iter().filter_map(|it| it.closes_at).min();
        // Having no date is later than having any.
        let later = |own: Option<Timestamp>, items: Option<Timestamp>| {
            own.zip(items).map(|(a, b)| a.max(b))
        };
        self.rows.entry(PlanKey::unit(&unit.slug)).or_default();
        for key in others.iter().map(|item| (&item.key).into()).chain([PlanKey::unit(&unit.slug)]) {
            let Some(row) = self.rows.get_mut(&key) else { continue };
            row.opens_at = row.opens_at.max(opens_at);
            if !exercises.is_empty() {
                (row.due_at, row.closes_at) =
                    (later(row.due_at, due_at), later(row.closes_at, closes_at));
            }
        }
    }

    /// If the change sets a lesson, its exercises are set with it. One that is set keeps its dates.
    fn set_embedded(&mut self, item: &Item, change: Change) {
        let Some(lesson) = item.lesson().filter(|_| change.set == Some(true)) else { return };
        let (catalogue, opens_at) = (self.catalogue.clone(), self.setting(item).opens_at);
        for exercise in lesson.exercise_keys().filter_map(|key| catalogue.item(&key)) {
            if !self.setting(exercise).set {
                self.change_item(exercise, Change { opens_at: opens_at.map(Some), ..change });
            }
        }
    }

    /// Sets a unit, or one `item` of it, unless it is set or the teacher has taken it back. Returns whether it did.
    pub(crate) fn set_unless_decided(&mut self, unit: &Unit, item: Option<&Item>) -> bool {
        let key = PlanKey::unit(&unit.slug);
        let is_decided = |key: &PlanKey| self.rows.get(key).is_some_and(|row| row.is_set.is_some());
        let is_item_decided = item.is_some_and(|it| is_decided(&(&it.key).into()));
        if self.unit_setting(unit).set || is_decided(&key) || is_item_decided {
            return false;
        }
        match item {
            Some(item) => self.change_item(item, Change::set()),
            None => Change::set().apply(self.rows.entry(key).or_default()),
        }
        true
    }

    pub(crate) fn move_dates(&mut self, moved: impl Fn(Timestamp) -> Timestamp) {
        for row in self.rows.values_mut() {
            for date in [&mut row.opens_at, &mut row.due_at, &mut row.closes_at] {
                *date = date.map(&moved);
            }
        }
    }

    pub(crate) fn reopen(&mut self) {
        self.rows.values_mut().for_each(reopen);
    }

    /// Copies the plan for another class. Units added later are not set automatically. Private work with no opening
    /// time gets the time at which it was set, so that next year's class does not see a test on its first day.
    /// An exam loses its window, and waits for the teacher.
    pub(super) fn copy(&self) -> Self {
        let with_opening = |row: Assignment, unit: &Unit| {
            if row.exam_minutes.is_some() {
                return Assignment {
                    opens_at: None,
                    closes_at: None,
                    closed_at: None,
                    is_open: true,
                    ..row
                };
            }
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
                copy.rows.insert(PlanKey::unit(&unit.slug), with_opening(row, unit));
            }
        }
        let has_row = |item: &&Item| self.rows.contains_key(&(&item.key).into());
        for item in self.catalogue.items().iter().filter(has_row) {
            let row = item_row(&self.rows, &item.key, &item.unit);
            copy.rows.insert((&item.key).into(), with_opening(row, &item.unit));
        }
        copy
    }
}
