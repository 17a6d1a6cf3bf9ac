//! A student's best solutions of the puzzles that a lesson lets them play by hand.

use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::App;
use crate::school::{Error, Result};
use crate::store::puzzles::PuzzleBest;
use crate::store::{self, Student};

#[derive(Serialize, ToSchema)]
pub(crate) struct PuzzleBests {
    /// By size, smallest first.
    bests: Vec<PuzzleBest>,
}

/// List your best result at each size of a puzzle
#[utoipa::path(
    get, path = "/puzzles/{puzzle}/bests",
    responses((status = 200, body = PuzzleBests)),
)]
pub(crate) async fn list_puzzle_bests(
    app: App,
    student: Student,
    Path(puzzle): Path<String>,
) -> Result<Json<PuzzleBests>> {
    Ok(Json(PuzzleBests { bests: store::puzzles::bests(&app.db, &student.id, &puzzle).await? }))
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
    post, path = "/puzzles/{puzzle}/solutions",
    responses((status = 200, body = PuzzleBests)),
)]
pub(crate) async fn create_puzzle_solution(
    app: App,
    student: Student,
    Path(puzzle): Path<String>,
    Json(PuzzleSolution { size, moves, helped }): Json<PuzzleSolution>,
) -> Result<Json<PuzzleBests>> {
    let replay = pegboard_grader::replay(&puzzle, size, &moves).map_err(Error::Invalid)?;
    store::puzzles::keep_if_best(&app.db, &student.id, &puzzle, size, replay, helped).await?;
    list_puzzle_bests(app, student, Path(puzzle)).await
}
