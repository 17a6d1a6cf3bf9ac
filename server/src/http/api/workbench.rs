//! Work that is neither graded nor stored: Run, the stepper, the work curve and blocks shown as Python.

use axum::Json;
use axum::extract::{Path, State};
use pegboard_grader::{Curve, Run, RunRequest, blocks};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::access::Visitor;
use crate::app::App;
use crate::error::{Error, Result};
use crate::limits::{RUN_INPUT_BYTES, RUN_INPUT_LINES, check_source};
use crate::queue::Priority;

#[derive(Deserialize, ToSchema)]
pub(crate) struct Program {
    /// Python, or the text of a Blockly workspace.
    source: String,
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

/// Run a program without grading it
#[utoipa::path(post, path = "/runs", tag = "workbench", responses((status = 200, body = Run)))]
pub(crate) async fn run_program(
    State(app): State<App>,
    visitor: Visitor,
    Json(request): Json<RunRequest>,
) -> Result<Json<Run>> {
    check_source(&request.source)?;
    check_inputs(&request.inputs)?;
    app.rates.run(&visitor)?;
    Ok(Json(
        app.queue.run(visitor.key(), Priority::Live, move |grader| grader.run(&request)).await?,
    ))
}

/// Measure how a program's work grows
///
/// An exercise that has no work curve gives 404.
#[utoipa::path(post, path = "/exercises/{slug}/curve", tag = "workbench", responses((status = 200, body = Curve)))]
pub(crate) async fn measure_curve(
    State(app): State<App>,
    visitor: Visitor,
    Path(slug): Path<String>,
    Json(Program { source }): Json<Program>,
) -> Result<Json<Curve>> {
    let exercise = app.exercise(&slug)?;
    check_source(&source)?;
    app.rates.run(&visitor)?;
    let curve = app
        .queue
        .run(visitor.key(), Priority::Background, move |grader| grader.curve(&exercise, &source));
    curve.await?.map(Json).ok_or(Error::NotFound)
}

/// Show blocks as Python
///
/// This is the program that Run and Test use.
#[utoipa::path(post, path = "/blocks/python", tag = "workbench", responses((status = 200, body = BlocksAsPython)))]
pub(crate) async fn show_as_python(
    State(app): State<App>,
    visitor: Visitor,
    Json(Program { source }): Json<Program>,
) -> Result<Json<BlocksAsPython>> {
    check_source(&source)?;
    app.rates.run(&visitor)?;
    // A deep workspace wants a worker's large stack.
    let translation = app
        .queue
        .run(visitor.key(), Priority::Live, move |_| Ok(blocks::to_python(&source)))
        .await?;
    Ok(Json(match translation {
        Ok(translation) => BlocksAsPython { python: Some(translation.python), problem: None },
        Err(blocks::BlocksError { message, block }) => {
            BlocksAsPython { python: None, problem: Some(BlocksProblem { message, block }) }
        }
    }))
}

fn check_inputs(inputs: &[String]) -> Result<()> {
    if inputs.len() > RUN_INPUT_LINES
        || inputs.iter().map(String::len).sum::<usize>() > RUN_INPUT_BYTES
    {
        let size = RUN_INPUT_BYTES / 1024;
        return Err(Error::TooLarge(format!(
            "One run can take {RUN_INPUT_LINES} answers, and {size} KiB in all."
        )));
    }
    if inputs.iter().any(|line| line.contains(['\n', '\r'])) {
        return Err(Error::Invalid("Each of the inputs has to be a single line.".into()));
    }
    Ok(())
}
