//! The `puzzle_bests` table.

use super::{Db, Flag, Result, StudentId, sql};
use crate::time;

#[derive(sqlx::FromRow)]
pub(crate) struct PuzzleResult {
    pub(crate) size: i64,
    pub(crate) moves: i64,
    pub(crate) fewest: i64,
    #[sqlx(try_from = "Flag")]
    pub(crate) helped: bool,
}

/// Smallest first.
pub(crate) async fn bests(
    db: &Db,
    student_id: &StudentId,
    puzzle: &str,
) -> Result<Vec<PuzzleResult>> {
    sql!(
        "SELECT size, moves, fewest, helped FROM puzzle_bests
         WHERE student_id = {student_id} AND puzzle = {puzzle} ORDER BY size"
    )
    .all(db)
    .await
}

/// A result without help beats one with, and then fewer moves win.
pub(crate) async fn keep_if_best(
    db: &Db,
    student_id: &StudentId,
    puzzle: &str,
    result: &PuzzleResult,
) -> Result<()> {
    sql!(
        "INSERT INTO puzzle_bests (student_id, puzzle, size, moves, fewest, helped, achieved_at)
         VALUES ({student_id}, {puzzle}, {result.size}, {result.moves}, {result.fewest}, {result.helped},
            {time::now()})
         ON CONFLICT (student_id, puzzle, size) DO UPDATE
         SET moves = excluded.moves, helped = excluded.helped, achieved_at = excluded.achieved_at
         WHERE (excluded.helped, excluded.moves) < (puzzle_bests.helped, puzzle_bests.moves)"
    )
    .run(db)
    .await
}
