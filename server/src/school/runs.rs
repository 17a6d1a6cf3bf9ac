//! Work that is neither graded nor stored: Run, the stepper, the work curve and blocks shown as Python.

use pegboard_grader::blocks::{self, BlocksError};
use pegboard_grader::{Curve, Grader, Run, RunRequest};

use super::variants::Variant;
use super::{Error, Result, Visitor, Workers, check_source};
use crate::limits::{RUN_INPUT_BYTES, RUN_INPUT_LINES};

pub(crate) async fn run(
    workers: &Workers,
    visitor: &Visitor,
    exercise: Option<Variant>,
    request: RunRequest,
) -> Result<Run> {
    check_request(&request)?;
    let run = move |grader: &Grader| grader.run(exercise.as_deref(), &request);
    workers.run(visitor, run).await
}

/// `NotFound` if the exercise has no work curve.
pub(crate) async fn curve(
    workers: &Workers,
    visitor: &Visitor,
    exercise: Variant,
    source: String,
) -> Result<Curve> {
    check_source(&source)?;
    let measure = move |grader: &Grader| grader.curve(&exercise, &source);
    workers.rates.run(&visitor.key())?;
    workers.in_background(&visitor.key(), measure).await?.ok_or(Error::NotFound)
}

pub(crate) async fn blocks_as_python(
    workers: &Workers,
    visitor: &Visitor,
    source: String,
) -> Result<Result<String, BlocksError>> {
    check_source(&source)?;
    // On a worker, because a deep workspace needs its large stack.
    let translate = move |_: &Grader| Ok(blocks::to_python(&source).map(|it| it.python));
    workers.run(visitor, translate).await
}

pub(super) fn check_request(RunRequest { source, inputs, .. }: &RunRequest) -> Result<()> {
    check_source(source)?;
    check_inputs(inputs)
}

pub(super) fn check_inputs(inputs: &[String]) -> Result<()> {
    let bytes: usize = inputs.iter().map(String::len).sum();
    if inputs.len() > RUN_INPUT_LINES || bytes > RUN_INPUT_BYTES {
        let size = RUN_INPUT_BYTES / 1024;
        return Err(Error::TooLarge(format!(
            "One run can take {RUN_INPUT_LINES} answers, and {size} KiB in all."
        )));
    }
    if inputs.iter().any(|line| line.contains(['\n', '\r'])) {
        return Err(Error::invalid("Each of the inputs has to be a single line."));
    }
    Ok(())
}
