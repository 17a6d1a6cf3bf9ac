//! The `class_exercises` table: what is set for a class. `school::work::window` says what the rows mean.

use std::collections::HashMap;

use super::query::NullableFlag;
use super::{ClassId, Db, Flag, ItemKey, On, PlanKey, Result, Tx, sql};
use crate::time::{self, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, sqlx::FromRow)]
pub(crate) struct Assignment {
    /// `None` inherits from the item's unit or, for a unit, from [`PlanKey::Everything`].
    #[sqlx(try_from = "NullableFlag")]
    pub(crate) is_set: Option<bool>,
    pub(crate) set_at: Option<Timestamp>,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_open: bool,
    pub(crate) opens_at: Option<Timestamp>,
    pub(crate) due_at: Option<Timestamp>,
    pub(crate) closes_at: Option<Timestamp>,
    /// When a teacher closed it by hand. `closes_at` is kept, for when they reopen it.
    pub(crate) closed_at: Option<Timestamp>,
    /// `None` follows the class's rule.
    #[sqlx(try_from = "NullableFlag")]
    pub(crate) late_counts: Option<bool>,
    #[sqlx(try_from = "Flag")]
    pub(crate) locates: bool,
    /// The length, if the unit is an exam. This and `exam_can_run` mean nothing in an item's row.
    pub(crate) exam_minutes: Option<i64>,
    #[sqlx(try_from = "Flag")]
    pub(crate) exam_can_run: bool,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            is_set: None,
            set_at: None,
            is_open: true,
            opens_at: None,
            due_at: None,
            closes_at: None,
            closed_at: None,
            late_counts: None,
            locates: true,
            exam_minutes: None,
            exam_can_run: true,
        }
    }
}

pub(crate) type Assignments = HashMap<PlanKey, Assignment>;

#[derive(sqlx::FromRow)]
struct Row {
    exercise: PlanKey,
    #[sqlx(flatten)]
    assignment: Assignment,
}

fn by_key(rows: Vec<Row>) -> Assignments {
    rows.into_iter().map(|row| (row.exercise, row.assignment)).collect()
}

macro_rules! select_rows {
    ($rest:literal) => {
        sql!("SELECT exercise, is_set, set_at, is_open, opens_at, due_at, closes_at, closed_at, late_counts, locates,
                exam_minutes, exam_can_run
              FROM class_exercises " $rest)
    };
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Assignments> {
    select_rows!("WHERE class_id = {id}").all(on).await.map(by_key)
}

/// Only the rows that bear on one item.
pub(crate) async fn of_item(
    on: impl Into<On<'_>>,
    id: &ClassId,
    key: &ItemKey,
    unit: &str,
) -> Result<Assignments> {
    let rows = select_rows!(
        "WHERE class_id = {id} AND exercise IN ({key}, {PlanKey::unit(unit)}, {PlanKey::Everything})"
    );
    rows.all(on).await.map(by_key)
}

/// The classes that have a row for an item or for its unit, in the order in which to lock them.
pub(crate) async fn classes_with(tx: &mut Tx, key: &ItemKey, unit: &str) -> Result<Vec<ClassId>> {
    sql!(
        "SELECT DISTINCT class_id FROM class_exercises WHERE exercise IN ({key}, {PlanKey::unit(unit)})
         ORDER BY class_id"
    )
    .values(tx)
    .await
}

pub(crate) async fn classes_with_work_ahead(db: &Db) -> Result<Vec<ClassId>> {
    sql!("SELECT DISTINCT class_id FROM class_exercises WHERE opens_at > {time::now()}")
        .values(db)
        .await
}

/// Stores the rows of `new` in place of those of `old`.
pub(super) async fn replace(
    tx: &mut Tx,
    id: &ClassId,
    old: &Assignments,
    new: &Assignments,
) -> Result<()> {
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        sql!("DELETE FROM class_exercises WHERE class_id = {id} AND exercise = {key}")
            .run(&mut *tx)
            .await?;
    }
    for (key, row) in new.iter().filter(|(key, row)| old.get(*key) != Some(row)) {
        let upsert = sql!(
            "INSERT INTO class_exercises (class_id, exercise, is_set, set_at, is_open, opens_at, due_at,
                                          closes_at, closed_at, late_counts, locates, exam_minutes, exam_can_run)
             VALUES ({id}, {key}, {row.is_set}, {row.set_at}, {row.is_open}, {row.opens_at}, {row.due_at},
                {row.closes_at}, {row.closed_at}, {row.late_counts}, {row.locates}, {row.exam_minutes},
                {row.exam_can_run}) ON CONFLICT (class_id, exercise)
             DO UPDATE SET is_set = {row.is_set}, set_at = {row.set_at}, is_open = {row.is_open},
                opens_at = {row.opens_at}, due_at = {row.due_at}, closes_at = {row.closes_at},
                closed_at = {row.closed_at}, late_counts = {row.late_counts}, locates = {row.locates},
                exam_minutes = {row.exam_minutes}, exam_can_run = {row.exam_can_run}"
        );
        upsert.run(&mut *tx).await?;
    }
    Ok(())
}

/// The units that are an exam in any class.
pub(crate) async fn exams_anywhere(db: &Db) -> Result<Vec<PlanKey>> {
    sql!("SELECT DISTINCT exercise FROM class_exercises WHERE exam_minutes IS NOT NULL")
        .values(db)
        .await
}
