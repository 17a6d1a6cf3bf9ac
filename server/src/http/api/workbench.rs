//! What the exercise page asks for besides a test: variants, hints, runs, examples, the work curve and blocks as Python.

use axum::Json;
use axum::extract::{Path, Query};
use pegboard_grader::blocks::BlocksError;
use pegboard_grader::{Curve, Examples, Run, RunRequest};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::http::{App, PathExercise, Slug};
use crate::school::exams::answering;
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
    PathExercise(exercise, access): PathExercise,
) -> Result<Json<OwnVariant>> {
    let variant = variants::own(&app, &visitor, exercise).await?;
    variants::show(&app, &visitor, &variant, access).await.map(Json)
}

/// Draw another variant
///
/// It has tries of its own only if what it shows is new to you. Values in work that only a teacher marks give 409.
#[utoipa::path(post, path = "/exercises/{slug}/variant", responses((status = 200, body = OwnVariant)))]
pub(crate) async fn draw_variant(
    app: App,
    who: Who,
    PathExercise(exercise, access): PathExercise,
) -> Result<Json<OwnVariant>> {
    let variant = variants::draw_another(&app, &who, exercise).await?;
    variants::show(&app, &Visitor::Person(who), &variant, access).await.map(Json)
}

/// Open a hint
///
/// The hints before it must be open already. A student's teachers see when each was first opened.
/// Nothing is recorded of a guest, who may open them in any order.
#[utoipa::path(put, path = "/exercises/{slug}/hints/{number}", responses((status = 200, body = Hint)))]
pub(crate) async fn open_hint(
    app: App,
    visitor: Visitor,
    PathExercise(exercise, _): PathExercise,
    Path((_slug, number)): Path<(String, u32)>,
) -> Result<Json<Hint>> {
    let exercise = variants::own(&app, &visitor, exercise).await?;
    hints::open(&app.db, &visitor, &exercise, number).await.map(Json)
}

/// Run a program without grading it
///
/// In an exam, this gives 403 if running is turned off, or if it would answer a question on the paper.
#[utoipa::path(post, path = "/runs", responses((status = 200, body = Run)))]
pub(crate) async fn run_program(
    app: App,
    visitor: Visitor,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    answering::run(&app, &visitor, None, request, false).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct RunQuery {
    /// For a teacher who tries an exam: refuses what a student would be refused in it.
    #[serde(default)]
    as_in_exam: bool,
}

/// Run a program with an exercise's given code and files
#[utoipa::path(post, path = "/exercises/{slug}/runs", params(RunQuery), responses((status = 200, body = Run)))]
pub(crate) async fn run_in_exercise(
    app: App,
    visitor: Visitor,
    PathExercise(exercise, _): PathExercise,
    Query(RunQuery { as_in_exam }): Query<RunQuery>,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    let exercise = variants::own(&app, &visitor, exercise).await?;
    answering::run(&app, &visitor, Some(exercise), request, as_in_exam).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct TriedExamples {
    /// Null if the exercise has no visible examples.
    examples: Option<Examples>,
}

/// Try a program on the visible examples
///
/// No hidden test is run. In an exam, the program also becomes your last tested answer.
#[utoipa::path(post, path = "/exercises/{slug}/examples", responses((status = 200, body = TriedExamples)))]
pub(crate) async fn try_examples(
    app: App,
    visitor: Visitor,
    Slug(slug): Slug,
    Json(Program { source }): Json<Program>,
) -> Result<Json<TriedExamples>> {
    Ok(Json(TriedExamples { examples: answering::test(&app, &visitor, &slug, source).await? }))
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
    PathExercise(exercise, _): PathExercise,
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
