//! The `class_exercises` table: what is set for a class. A row's key is an exercise's slug,
//! `lessons/SLUG`, `units/SLUG` or [`EVERYTHING`].

use std::collections::HashMap;

use super::{ClassId, Db, Flag, On, Result, Tx, sql};

pub(super) const MINUTE_MS: i64 = 60_000;

/// The key of the row that says whether all that is not private is set. With no row, it is.
pub(crate) const EVERYTHING: &str = "*";

/// An item with no row has its unit's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Assignment {
    /// `None` leaves it to the item's unit or, for a unit, to [`EVERYTHING`].
    pub(crate) is_set: Option<bool>,
    pub(crate) set_at: Option<i64>,
    pub(crate) is_open: bool,
    pub(crate) opens_at: Option<i64>,
    pub(crate) due_at: Option<i64>,
    pub(crate) locates: bool,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            is_set: None,
            set_at: None,
            is_open: true,
            opens_at: None,
            due_at: None,
            locates: true,
        }
    }
}

pub(crate) type Assignments = HashMap<String, Assignment>;

type Row = (String, Option<Flag>, Option<i64>, Flag, Option<i64>, Option<i64>, Flag);

fn by_key(rows: Vec<Row>) -> Assignments {
    let entry = |(key, is_set, set_at, Flag(is_open), opens_at, due_at, Flag(locates)): Row| {
        (
            key,
            Assignment {
                is_set: is_set.map(bool::from),
                set_at,
                is_open,
                opens_at,
                due_at,
                locates,
            },
        )
    };
    rows.into_iter().map(entry).collect()
}

pub(crate) fn unit_key(slug: &str) -> String {
    format!("units/{slug}")
}

/// A due date is shown to the minute, and all of that minute is on time. So an attempt made at
/// `time` is late if it was due before this.
pub(crate) fn late_if_due_before(time: i64) -> i64 {
    time - time % MINUTE_MS
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Assignments> {
    let rows = sql!(
        "SELECT exercise, is_set, set_at, is_open, opens_at, due_at, locates FROM class_exercises
         WHERE class_id = $1",
        id
    );
    rows.all(on).await.map(by_key)
}

/// Only the rows that bear on one item.
pub(crate) async fn of_item(db: &Db, id: &ClassId, key: &str, unit: &str) -> Result<Assignments> {
    let rows = sql!(
        "SELECT exercise, is_set, set_at, is_open, opens_at, due_at, locates FROM class_exercises
         WHERE class_id = $1 AND exercise IN ($2, $3, $4)",
        id,
        key,
        unit_key(unit),
        EVERYTHING
    );
    rows.all(db).await.map(by_key)
}

/// Stores the rows of `new` in place of those of `old`.
pub(super) async fn replace(
    tx: &mut Tx,
    id: &ClassId,
    old: &Assignments,
    new: &Assignments,
) -> Result<()> {
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        sql!("DELETE FROM class_exercises WHERE class_id = $1 AND exercise = $2", id, key)
            .run(&mut *tx)
            .await?;
    }
    for (key, row) in new.iter().filter(|(key, row)| old.get(*key) != Some(row)) {
        let upsert = sql!(
            "INSERT INTO class_exercises (class_id, exercise, is_set, set_at, is_open, opens_at, due_at, locates)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (class_id, exercise)
             DO UPDATE SET is_set = $3, set_at = $4, is_open = $5, opens_at = $6, due_at = $7, locates = $8",
            id,
            key,
            row.is_set,
            row.set_at,
            row.is_open,
            row.opens_at,
            row.due_at,
            row.locates
        );
        upsert.run(&mut *tx).await?;
    }
    Ok(())
}

/// For an item that joins a unit: wherever that unit is set, the item is not, unless it is set by itself.
pub(crate) async fn hold_back(tx: &mut Tx, key: &str, unit: &str) -> Result<()> {
    sql!(
        "INSERT INTO class_exercises (class_id, exercise, is_set, locates)
         SELECT class_id, $1, 0, locates FROM class_exercises WHERE exercise = $2 AND is_set = 1
         ON CONFLICT (class_id, exercise) DO UPDATE SET is_set = COALESCE(class_exercises.is_set, 0)",
        key,
        unit_key(unit)
    )
    .run(tx)
    .await
}

/// For an item that leaves a private unit: it keeps, as its own, whatever it had from that unit.
pub(crate) async fn detach(tx: &mut Tx, key: &str, unit: &str) -> Result<()> {
    sql!(
        "INSERT INTO class_exercises (class_id, exercise, is_set, set_at, is_open, opens_at, due_at, locates)
         SELECT class_id, $1, COALESCE(is_set, 0), set_at, is_open, opens_at, due_at, locates
         FROM class_exercises WHERE exercise = $2
         ON CONFLICT (class_id, exercise) DO UPDATE SET is_set = excluded.is_set, set_at = excluded.set_at
         WHERE class_exercises.is_set IS NULL",
        key,
        unit_key(unit)
    )
    .run(tx)
    .await
}

/// Whether an item is set for some class, or some student has a mark for it. `unit` is a private one.
pub(crate) async fn is_in_use(tx: &mut Tx, key: &str, unit: &str) -> Result<bool> {
    sql!(
        "SELECT 1 FROM class_exercises c WHERE is_set = 1 AND (exercise = $1 OR exercise = $2 AND NOT EXISTS (
            SELECT 1 FROM class_exercises WHERE class_id = c.class_id AND exercise = $1 AND is_set = 0))
         UNION ALL SELECT 1 FROM standings WHERE exercise = $1
         UNION ALL SELECT 1 FROM overrides WHERE exercise = $1 LIMIT 1",
        key,
        unit_key(unit)
    )
    .exists(tx)
    .await
}
