//! The `class_exercises` table. An exercise that has no row is open, with no due date.

use super::{ClassId, Flag, On, Result, Tx, sql};

pub(super) const MINUTE_MS: i64 = 60_000;

#[derive(sqlx::FromRow)]
pub(crate) struct Setting {
    pub(crate) exercise: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_open: bool,
    pub(crate) due_at: Option<i64>,
}

/// A due date is shown to the minute, and all of that minute is on time. So an attempt made at
/// `time` is late if it was due before this.
pub(crate) fn late_if_due_before(time: i64) -> i64 {
    time - time % MINUTE_MS
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Vec<Setting>> {
    sql!("SELECT exercise, is_open, due_at FROM class_exercises WHERE class_id = $1", id)
        .all(on)
        .await
}

/// Makes sure that there is a row, opens or closes it if asked to, and gives its due date.
pub(crate) async fn upsert(
    tx: &mut Tx,
    class_id: &ClassId,
    slug: &str,
    open: Option<bool>,
) -> Result<Option<i64>> {
    sql!(
        "INSERT INTO class_exercises (class_id, exercise, is_open) VALUES ($1, $2, COALESCE($3, 1))
         ON CONFLICT (class_id, exercise) DO UPDATE SET is_open = COALESCE($3, class_exercises.is_open)
         RETURNING due_at",
        class_id,
        slug,
        open
    )
    .value(tx)
    .await
}
