//! Grading an attempt whose lease this server holds, and what follows from the outcome.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pegboard_grader::{Exercise, Grader};
use serde_json::value::RawValue;

use super::leases;
use super::results::Graded;
use super::writer::Write;
use crate::app::App;
use crate::error::{Error, Result};
use crate::events::Topic;

const RETRY_STORING: Duration = Duration::from_millis(500);

/// Runs on a worker thread.
pub(super) fn grade(
    grader: &Grader,
    exercise: &Exercise,
    source: &str,
    seed: u64,
) -> Result<(Graded, Duration)> {
    let start = Instant::now();
    let grading = grader.grade(exercise, source, seed)?;
    Ok((Graded::new(exercise.version(), &grading)?, start.elapsed()))
}

/// The same, or nothing as soon as the submission turns out to be slow.
pub(super) fn grade_if_quick(
    grader: &Grader,
    exercise: &Exercise,
    source: &str,
    seed: u64,
) -> Result<Option<(Graded, Duration)>> {
    let start = Instant::now();
    let Some(grading) = grader.grade_if_quick(exercise, source, seed)? else { return Ok(None) };
    Ok(Some((Graded::new(exercise.version(), &grading)?, start.elapsed())))
}

/// Stores a result and gives its report. After a fault, frees the attempt for another try instead.
pub(super) async fn settle(
    app: &App,
    id: &str,
    class_id: Option<&str>,
    outcome: Result<(Graded, Duration)>,
) -> Option<Box<RawValue>> {
    let storing = async { store(app, id, class_id, outcome?).await };
    match storing.await {
        Ok(report) => report,
        Err(fault) => {
            app.metrics.faults.inc();
            tracing::error!(
                attempt = id,
                cause = format!("{:#}", fault.into_cause()),
                "grading failed"
            );
            // If this fails too, the lease runs out by itself.
            let _ = leases::give_back(app, id).await;
            None
        }
    }
}

async fn store(
    app: &App,
    id: &str,
    class_id: Option<&str>,
    (graded, took): (Graded, Duration),
) -> Result<Option<Box<RawValue>>> {
    let graded = Arc::new(graded);
    let row = loop {
        match app.desk.writer.write(Write::Result(id.to_owned(), graded.clone())).await {
            // The result is good, and an outage is no reason to spend one of the attempt's tries.
            Err(Error::Unavailable(_)) => tokio::time::sleep(RETRY_STORING).await,
            outcome => break outcome?,
        }
    };
    // No row: another server took the lease over meanwhile, or the student was erased.
    let Some(row) = row else { return Ok(None) };
    app.metrics.graded(graded.verdict, took);
    announce(app, id, class_id.zip(row.student_id.as_deref()));
    Ok(Some(graded.report.clone()))
}

/// Tells whoever waits for the attempt, and its student's class, that it is no longer queued.
pub(super) fn announce(app: &App, id: &str, class_and_student: Option<(&str, &str)>) {
    app.events.publish(Topic::Attempt(id.to_owned()), "");
    if let Some((class_id, student_id)) = class_and_student {
        app.events.publish(Topic::Class(class_id.to_owned()), student_id);
    }
}
