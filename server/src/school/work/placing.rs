//! What becomes of every class's plan when an item joins or leaves a unit.

use std::collections::BTreeSet;

use super::window::{item_row, unit_row};
use crate::school::Result;
use crate::school::content::Unit;
use crate::store::class_exercises::{self, Assignment, Assignments};
use crate::store::{self, ItemKey, PlanKey, Tx};
use crate::time::{self, Timestamp};

/// A stand-in for the unit with this slug. It is private, as everything written in the browser is.
fn private(slug: &str) -> Unit {
    Unit::new(slug, "", true)
}

/// Gives the item a new row in each class for which `row` makes one.
async fn rewrite(
    tx: &mut Tx,
    key: &ItemKey,
    unit: &str,
    row: impl Fn(&Assignments, &Unit) -> Option<Assignment>,
) -> Result<()> {
    for id in class_exercises::classes_with(tx, key, unit).await? {
        store::classes::lock(tx, &id).await?;
        let old = class_exercises::of_item(&mut *tx, &id, key, unit).await?;
        let mut new = old.clone();
        new.extend(row(&old, &private(unit)).map(|row| (key.into(), row)));
        store::marks::set_assignments(tx, &id, [&old, &new]).await?;
    }
    Ok(())
}

/// For an item that joins a unit. In classes that have the unit set, the item is not set until the teacher sets it. It
/// then takes the unit's opening time, but no due date or closing time that has already passed.
pub(crate) async fn hold_back(tx: &mut Tx, key: &ItemKey, unit: &str) -> Result<()> {
    let ahead = |date: Option<Timestamp>| date.filter(|date| *date > time::now());
    rewrite(tx, key, unit, |rows, unit| {
        let unit = Some(unit_row(rows, unit)).filter(|row| row.is_set == Some(true))?;
        let (due_at, closes_at) = (ahead(unit.due_at), ahead(unit.closes_at));
        let inherited = Assignment { is_set: None, set_at: None, ..unit };
        let new = Assignment { is_open: true, due_at, closes_at, closed_at: None, ..inherited };
        let own = rows.get(&key.into()).copied().unwrap_or(new);
        Some(Assignment { is_set: own.is_set.or(Some(false)), ..own })
    })
    .await
}

/// For an item that leaves a unit. It keeps whatever it had from that unit, extensions too. One that leaves an exam
/// is taken back, so that it does not open as ordinary work.
pub(crate) async fn detach(tx: &mut Tx, key: &ItemKey, unit: &str) -> Result<()> {
    rewrite(tx, key, unit, |rows, unit| {
        let row = item_row(rows, key, unit);
        Some(Assignment { is_set: row.is_set.map(|it| it && row.exam_minutes.is_none()), ..row })
    })
    .await?;
    Ok(store::marks::copy_extensions(tx, &PlanKey::unit(unit), key).await?)
}

/// For an exercise whose unit has changed or been renamed in the folder. Unless it is set by itself, it does not open
/// before its new unit. In a class that has marks for it, it keeps its due date, late rule and extensions.
pub(crate) async fn keep_marks(tx: &mut Tx, key: &ItemKey, from: &Unit, to: &Unit) -> Result<()> {
    let mut classes =
        BTreeSet::from_iter(class_exercises::classes_with(tx, key, &from.slug).await?);
    classes.extend(class_exercises::classes_with(tx, key, &to.slug).await?);
    for id in classes {
        store::classes::lock(tx, &id).await?;
        let old = class_exercises::of_class(&mut *tx, &id).await?;
        let is_tried = !store::attempts::authors_in_class(tx, &id, key.slug()).await?.is_empty();
        let (before, unit) = (item_row(&old, key, from), unit_row(&old, to));
        let Assignment { due_at, late_counts, .. } = before;
        let inherited = Assignment { is_set: None, set_at: None, due_at, late_counts, ..unit };
        let Some(mut own) = old.get(&key.into()).copied().or(is_tried.then_some(inherited)) else {
            continue;
        };
        if own.is_set.is_none() {
            own.opens_at = own.opens_at.max(unit.opens_at);
        }
        let mut new = old.clone();
        new.insert(key.into(), own);
        store::marks::set_assignments(tx, &id, [&old, &new]).await?;
    }
    Ok(store::marks::copy_extensions(tx, &PlanKey::unit(&from.slug), key).await?)
}

/// Whether an item is set for some class, or some student has a mark for it.
pub(crate) async fn is_in_use(tx: &mut Tx, key: &ItemKey, unit: &str) -> Result<bool> {
    for id in class_exercises::classes_with(tx, key, unit).await? {
        let rows = class_exercises::of_item(&mut *tx, &id, key, unit).await?;
        if item_row(&rows, key, &private(unit)).is_set == Some(true) {
            return Ok(true);
        }
    }
    Ok(!key.is_lesson() && store::columns::is_marked_anywhere(tx, key.slug()).await?)
}
