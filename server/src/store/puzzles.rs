//! The `puzzle_bests` table.

use pegboard_grader::Replay;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Db, Flag, Result, StudentId, sql};
use crate::time;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct PuzzleBest {
    pub(crate) size: i64,
    pub(crate) moves: i64,
    #[serde(skip)]
    pub(crate) fewest: i64,
    #[sqlx(try_from = "Flag")]
    pub(crate) helped: bool,
    /// The fewest moves that there are, with no help.
    #[sqlx(try_from = "Flag")]
    pub(crate) perfect: bool,
}

/// Smallest first.
pub(crate) async fn bests(
    db: &Db,
    student_id: &StudentId,
    puzzle: &str,
) -> Result<Vec<PuzzleBest>> {
    sql!(
        "SELECT size, moves, fewest, helped,
            CAST(CASE WHEN moves = fewest AND helped = 0 THEN 1 ELSE 0 END AS BIGINT) AS perfect
         FROM puzzle_bests WHERE student_id = {student_id} AND puzzle = {puzzle} ORDER BY size"
    )
    .all(db)
    .await
}

/// A result without help beats one with, and then fewer moves win.
pub(crate) async fn keep_if_best(
    db: &Db,
    student_id: &StudentId,
    puzzle: &str,
    size: u32,
    replay: Replay,
    helped: bool,
) -> Result<()> {
    sql!(
        "INSERT INTO puzzle_bests (student_id, puzzle, size, moves, fewest, helped, achieved_at)
         VALUES ({student_id}, {puzzle}, {size}, {replay.moves}, {replay.fewest}, {helped}, {time::now()})
         ON CONFLICT (student_id, puzzle, size) DO UPDATE
         SET moves = excluded.moves, helped = excluded.helped, achieved_at = excluded.achieved_at
         WHERE (excluded.helped, excluded.moves) < (puzzle_bests.helped, puzzle_bests.moves)"
    )
    .run(db)
    .await
}
