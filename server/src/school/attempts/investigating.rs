//! What can be asked about an attempt that failed: where to look, and the steps of its failing call.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use pegboard_grader::{Grader, Location, Run, Verdict};

use crate::school::content::ServedExercise;
use crate::school::variants::Variant;
use crate::school::work::{Access, reader};
use crate::school::{Error, Result, School, Visitor, Workers};
use crate::store::locations::Place;
use crate::store::{self, Attempt, AttemptId};

/// Answers "Where should I look?". Only the attempt's author may ask, and their teachers see that they did.
pub(crate) async fn locate(
    school: &School,
    visitor: &Visitor,
    id: &AttemptId,
) -> Result<Option<Place>> {
    let attempt = super::read(school, visitor, id, Duration::ZERO).await?.into_inner();
    if attempt.author.as_ref() != visitor.who().map(|who| &who.id) {
        return Err(Error::NotFound);
    }
    let (exercise, setting) =
        reader::exercise(&school.content, visitor.who(), &attempt.exercise).await?;
    if !setting.locate {
        return Err(Error::forbidden("Your teacher has turned this off for this exercise."));
    }
    match attempt.report.as_ref().map(|stored| stored.0.verdict) {
        None => return Err(Error::conflict("This attempt has not been tested yet.")),
        Some(Verdict::Passed) => return Ok(None),
        Some(_) => {}
    }
    if store::locations::find(&school.db, id).await?.is_none() {
        let found = search(&school.workers, visitor, exercise, attempt).await?;
        store::locations::insert(&school.db, id, visitor.who(), found.as_ref()).await?;
    }
    Ok(store::locations::find(&school.db, id).await?.and_then(|asked| asked.place))
}

/// Goes to the back of the line after each step, so that Run and Test never wait for long.
async fn search(
    workers: &Workers,
    visitor: &Visitor,
    exercise: Arc<ServedExercise>,
    attempt: Attempt,
) -> Result<Option<Location>> {
    workers.rates.run(&visitor.key())?;
    let permit = workers.queue.reserve(&visitor.key())?;
    let start = move |grader: &Grader| {
        let locator = grader
            .at(attempt.created_at.into())
            .locator(&attempt.source, attempt.seed.cast_unsigned());
        Variant::of_attempt(grader, &exercise, attempt.drawn.as_deref()).map(|it| (locator, it))
    };
    let (mut locator, exercise) = workers.queue.run_in_background(permit.clone(), start).await??;
    loop {
        let exercise = exercise.clone();
        let step = move |_: &Grader| (locator.step(&exercise), locator);
        let outcome;
        (outcome, locator) = workers.queue.run_in_background(permit.clone(), step).await?;
        if let ControlFlow::Break(found) = outcome? {
            return Ok(found);
        }
    }
}

/// Traces the report's failing call, or the program of a question. `NotFound` if there is neither, and for a game.
pub(crate) async fn step_through(
    school: &School,
    visitor: &Visitor,
    id: &AttemptId,
) -> Result<Run> {
    let attempt = super::read(school, visitor, id, Duration::ZERO).await?.into_inner();
    let (exercise, setting) =
        reader::exercise(&school.content, visitor.who(), &attempt.exercise).await?;
    let report = attempt.report.ok_or(Error::NotFound)?.0;
    let was_last_try = attempt
        .try_number
        .zip(exercise.tries())
        .is_some_and(|(number, tries)| number >= tries.into());
    let is_settled =
        was_last_try || report.verdict == Verdict::Passed || setting.access == Access::Released;
    if exercise.shown_program().is_some() && !is_settled {
        return Err(Error::forbidden(
            "You can step through this program once your tries are used.",
        ));
    }
    let (made, seed) = (attempt.created_at.into(), attempt.seed.cast_unsigned());
    let step = move |grader: &Grader| {
        let variant = Variant::of_attempt(grader, &exercise, attempt.drawn.as_deref())?;
        variant.require_id(attempt.variant.as_deref())?;
        match &report.counterexample {
            Some(shown) => {
                grader.at(made).step_through(&variant, &attempt.source, &shown.case, seed)
            }
            None => grader.play(&variant),
        }
    };
    school.workers.run(visitor, step).await?.ok_or(Error::NotFound)
}
