//! A student's best solutions of the puzzles that a lesson lets them play by hand.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::access::Student;
use crate::app::App;
use crate::db::{self, Flag, sql};
use crate::error::{Error, Result};

#[derive(Serialize, ToSchema)]
pub(crate) struct PuzzleBests {
    /// By size, smallest first.
    bests: Vec<PuzzleBest>,
}

#[derive(Serialize, ToSchema)]
struct PuzzleBest {
    size: i64,
    moves: i64,
    helped: bool,
    /// The fewest moves that there are, with no help.
    perfect: bool,
}

/// List your best result at each size of a puzzle
#[utoipa::path(
    get, path = "/puzzles/{puzzle}/bests", tag = "puzzles",
    responses((status = 200, body = PuzzleBests)),
)]
pub(crate) async fn list_puzzle_bests(
    State(app): State<App>,
    student: Student,
    Path(puzzle): Path<String>,
) -> Result<Json<PuzzleBests>> {
    bests_of(&app, &student, &puzzle).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct PuzzleSolution {
    size: u32,
    /// Every move from the start, with spaces between.
    moves: String,
    /// Whether the page played any of the moves.
    #[serde(default)]
    helped: bool,
}

/// Hand in a solution of a puzzle
///
/// The server plays the moves, and refuses them unless they are legal and finish the puzzle. The
/// result is kept if it is your best: one without help beats one with, and then fewer moves win.
#[utoipa::path(
    post, path = "/puzzles/{puzzle}/solutions", tag = "puzzles",
    responses((status = 200, body = PuzzleBests)),
)]
pub(crate) async fn create_puzzle_solution(
    State(app): State<App>,
    student: Student,
    Path(puzzle): Path<String>,
    Json(PuzzleSolution { size, moves, helped }): Json<PuzzleSolution>,
) -> Result<Json<PuzzleBests>> {
    let replay = pegboard_grader::replay(&puzzle, size, &moves).map_err(Error::Invalid)?;
    sql!(
        "INSERT INTO puzzle_bests (student_id, puzzle, size, moves, fewest, helped, achieved_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (student_id, puzzle, size) DO UPDATE
         SET moves = excluded.moves, helped = excluded.helped, achieved_at = excluded.achieved_at
         WHERE (excluded.helped, excluded.moves) < (puzzle_bests.helped, puzzle_bests.moves)",
        student.id,
        puzzle,
        size,
        replay.moves,
        replay.fewest,
        helped,
        db::now()
    )
    .run(&app.db)
    .await?;
    bests_of(&app, &student, &puzzle).await.map(Json)
}

async fn bests_of(app: &App, student: &Student, puzzle: &str) -> Result<PuzzleBests> {
    #[derive(sqlx::FromRow)]
    struct Row {
        puzzle: String,
        size: i64,
        moves: i64,
        fewest: i64,
        #[sqlx(try_from = "Flag")]
        helped: bool,
    }
    // The puzzle is picked out below, as a name from the path may hold a NUL, which Postgres refuses.
    let rows = sql!(
        "SELECT puzzle, size, moves, fewest, helped FROM puzzle_bests WHERE student_id = $1 ORDER BY size",
        student.id
    );
    let bests = rows.all::<Row>(&app.db).await?.into_iter().filter(|row| row.puzzle == puzzle);
    let bests = bests.map(|Row { size, moves, fewest, helped, .. }| PuzzleBest {
        size,
        moves,
        helped,
        perfect: moves == fewest && !helped,
    });
    Ok(PuzzleBests { bests: bests.collect() })
}
