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
         WHERE student_id = $1 AND puzzle = $2 ORDER BY size",
        student_id,
        puzzle,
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
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (student_id, puzzle, size) DO UPDATE
         SET moves = excluded.moves, helped = excluded.helped, achieved_at = excluded.achieved_at
         WHERE (excluded.helped, excluded.moves) < (puzzle_bests.helped, puzzle_bests.moves)",
        student_id,
        puzzle,
        result.size,
        result.moves,
        result.fewest,
        result.helped,
        time::now()
    )
    .run(db)
    .await
}
