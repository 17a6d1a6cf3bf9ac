//! What the exercise page asks for besides a test: variants, hints, runs, the work curve and blocks as Python.

use axum::Json;
use axum::extract::Path;
use pegboard_grader::blocks::BlocksError;
use pegboard_grader::{Curve, Run, RunRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, PathExercise};
use crate::school::hints::{self, Hint};
use crate::school::variants::{self, OwnVariant};
use crate::school::{Result, Visitor, runs};
use crate::store::Who;

/// Read your own variant of an exercise
///
/// It is the same on every device, until you draw another.
#[utoipa::path(get, path = "/exercises/{slug}/variant", responses((status = 200, body = OwnVariant)))]
pub(crate) async fn read_variant(
    app: App,
    visitor: Visitor,
    PathExercise(exercise): PathExercise,
) -> Result<Json<OwnVariant>> {
    let variant = variants::own(&app, &visitor, exercise).await?;
    variants::show(&app, &visitor, &variant).await.map(Json)
}

/// Draw another variant
///
/// It has tries of its own only if what it shows is new to you. Values in work that only a teacher marks give 409.
#[utoipa::path(post, path = "/exercises/{slug}/variant", responses((status = 200, body = OwnVariant)))]
pub(crate) async fn draw_variant(
    app: App,
    who: Who,
    PathExercise(exercise): PathExercise,
) -> Result<Json<OwnVariant>> {
    let variant = variants::draw_another(&app, &who, exercise).await?;
    variants::show(&app, &Visitor::Person(who), &variant).await.map(Json)
}

/// Open a hint
///
/// The hints before it must be open already. A student's teachers see when each was first opened.
/// Nothing is recorded of a guest, who may open them in any order.
#[utoipa::path(put, path = "/exercises/{slug}/hints/{number}", responses((status = 200, body = Hint)))]
pub(crate) async fn open_hint(
    app: App,
    visitor: Visitor,
    PathExercise(exercise): PathExercise,
    Path((_slug, number)): Path<(String, u32)>,
) -> Result<Json<Hint>> {
    let exercise = variants::own(&app, &visitor, exercise).await?;
    hints::open(&app.db, &visitor, &exercise, number).await.map(Json)
}

/// Run a program without grading it
#[utoipa::path(post, path = "/runs", responses((status = 200, body = Run)))]
pub(crate) async fn run_program(
    app: App,
    visitor: Visitor,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    runs::run(&app.workers, &visitor, None, request).await.map(Json)
}

/// Run a program with an exercise's given code and files
#[utoipa::path(post, path = "/exercises/{slug}/runs", responses((status = 200, body = Run)))]
pub(crate) async fn run_in_exercise(
    app: App,
    visitor: Visitor,
    PathExercise(exercise): PathExercise,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    let exercise = variants::own(&app, &visitor, exercise).await?;
    runs::run(&app.workers, &visitor, Some(exercise), request).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Program {
    /// Python, or the text of a Blockly workspace.
    pub(super) source: String,
}

/// Measure how a program's work grows
///
/// An exercise that has no work curve gives 404.
#[utoipa::path(post, path = "/exercises/{slug}/curve", responses((status = 200, body = Curve)))]
pub(crate) async fn measure_curve(
    app: App,
    visitor: Visitor,
    PathExercise(exercise): PathExercise,
    Json(Program { source }): Json<Program>,
) -> Result<Json<Curve>> {
    let exercise = variants::own(&app, &visitor, exercise).await?;
    runs::curve(&app.workers, &visitor, exercise, source).await.map(Json)
}

/// Exactly one of the two fields is null.
#[derive(Serialize, ToSchema)]
pub(crate) struct BlocksAsPython {
    python: Option<String>,
    problem: Option<BlocksProblem>,
}

/// Why the blocks are not a program yet.
#[derive(Serialize, ToSchema)]
pub(crate) struct BlocksProblem {
    message: String,
    /// The id of the block to blame.
    block: Option<String>,
}

/// Show blocks as Python
///
/// This is the program that Run and Test use.
#[utoipa::path(post, path = "/blocks/python", responses((status = 200, body = BlocksAsPython)))]
pub(crate) async fn show_as_python(
    app: App,
    visitor: Visitor,
    Json(Program { source }): Json<Program>,
) -> Result<Json<BlocksAsPython>> {
    Ok(Json(match runs::blocks_as_python(&app.workers, &visitor, source).await? {
        Ok(python) => BlocksAsPython { python: Some(python), problem: None },
        Err(BlocksError { message, block }) => {
            BlocksAsPython { python: None, problem: Some(BlocksProblem { message, block }) }
        }
    }))
}
