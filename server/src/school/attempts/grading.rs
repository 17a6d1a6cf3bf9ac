//! Grading an attempt under this server's lease, and storing its result.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pegboard_grader::{Grader, Report};
use tokio::sync::oneshot;
use tokio::time::sleep;
use tracing::Instrument;

use crate::jobs::Permit;
use crate::school::content::ServedExercise;
use crate::school::marking::accepted;
use crate::school::work::{Window, lateness, reader};
use crate::school::{Content, Result, School, variants};
use crate::store::attempts::{Answer, NewAttempt};
use crate::store::writer::Write;
use crate::store::{self, AttemptId, StoredResult};

const RETRY_STORING: Duration = Duration::from_millis(500);

/// Checks a late attempt again, because the teacher may have moved the due date or given an extension while it was
/// being stored.
async fn confirm_late(content: &Content, new: &NewAttempt) -> Result<()> {
    let (_, setting) = reader::exercise(content, new.author.as_ref(), &new.exercise).await?;
    match new.author.as_ref().and_then(|who| who.class_id.as_ref()) {
        Some(class_id) if setting.window_at(new.answer.created_at) == Window::Open => {
            lateness::judge_exercise(content, class_id, &new.exercise).await
        }
        _ => Ok(()),
    }
}

/// False if an attempt with the same key or try was there first.
type Inserted = store::Result<bool>;

/// Inserts, grades and stores in a task, so that a browser that goes away cannot stop it half done.
pub(super) fn start(
    school: Arc<School>,
    exercise: Arc<ServedExercise>,
    new: Arc<NewAttempt>,
    permit: Arc<Permit>,
) -> (oneshot::Receiver<Inserted>, oneshot::Receiver<Report>) {
    let (send_inserted, inserted) = oneshot::channel();
    let (send_report, report) = oneshot::channel();
    let (shared, id) = (school.clone(), new.id.clone());
    let work = async move {
        let outcome = school.workers.writer.write(Write::Insert(new.clone())).await;
        let is_inserted = matches!(outcome, Ok(true));
        let _ = send_inserted.send(outcome);
        if is_inserted {
            if new.late {
                // The attempt is safe, and is graded even if the dates cannot be read.
                let _ = confirm_late(&school.content, &new).await;
            }
            let id = new.id.clone();
            let grade = move |grader: &Grader| Graded::new(grader, &exercise, &new.answer);
            let graded = school.workers.queue.run(permit, grade).await;
            let graded = graded.unwrap_or_else(|panic| Err(panic.into()));
            if let Some(report) = finish(&school, &id, graded).await {
                let _ = send_report.send(report);
            }
        }
    };
    shared.workers.attempt_leases.spawn(id, work.in_current_span());
    (inserted, report)
}

/// Grades an attempt that is committed already, behind every Run and Test. The receiver ends when that is done.
pub(in crate::school) fn start_in_background(
    school: &Arc<School>,
    exercise: Arc<ServedExercise>,
    NewAttempt { id, answer, .. }: NewAttempt,
    permit: Arc<Permit>,
) -> oneshot::Receiver<()> {
    let ((done, receiver), shared) = (oneshot::channel(), school.clone());
    school.workers.attempt_leases.spawn(id.clone(), async move {
        let grade = move |grader: &Grader| Graded::new(grader, &exercise, &answer);
        let graded = shared.workers.queue.run_in_background(permit, grade).await;
        finish(&shared, &id, graded.unwrap_or_else(|panic| Err(panic.into()))).await;
        let _ = done.send(());
    });
    receiver
}

pub(super) struct Graded {
    exercise: Arc<ServedExercise>,
    result: Arc<StoredResult>,
    report: Report,
    took: Duration,
}

impl Graded {
    pub(super) fn new(
        grader: &Grader,
        exercise: &Arc<ServedExercise>,
        answer: &Answer,
    ) -> Result<Self> {
        let start = Instant::now();
        let grading = variants::grade_stored(grader, exercise, answer)?;
        let result = Arc::new(StoredResult::new(exercise.version(), &grading)?);
        Ok(Self {
            exercise: exercise.clone(),
            result,
            report: grading.report,
            took: start.elapsed(),
        })
    }
}

/// Stores the result and gives its report. After a fault, frees the attempt for another try instead.
pub(super) async fn finish(
    school: &School,
    id: &AttemptId,
    outcome: Result<Graded>,
) -> Option<Report> {
    match store_result(school, id, outcome).await {
        Ok(report) => report,
        Err(fault) => {
            school.metrics.faults.inc();
            let cause = format!("{:#}", fault.into_cause());
            tracing::error!(attempt = &**id, cause, "grading failed");
            let holder = &school.workers.attempt_leases.holder;
            // If this fails too, the lease runs out by itself.
            let _ = store::attempt_leases::release(&school.db, id, holder).await;
            None
        }
    }
}

/// Returns `None` if another server has taken the lease over meanwhile, or the student was erased.
async fn store_result(
    school: &School,
    id: &AttemptId,
    outcome: Result<Graded>,
) -> Result<Option<Report>> {
    let Graded { exercise, mut result, mut report, took } = outcome?;
    if let Some(right) = accepted::instead_of(&school.db, &exercise, id, &report).await? {
        (result, report) = (StoredResult::new(exercise.version(), &right)?.into(), right.report);
    }
    loop {
        match school.workers.writer.write(Write::Result(id.clone(), result.clone())).await {
            Ok(true) => break,
            Ok(false) => return Ok(None),
            // The result is good, and an outage is no reason to spend one of the attempt's tries.
            Err(store::Error::Unavailable(_)) => sleep(RETRY_STORING).await,
            Err(fault) => return Err(fault.into()),
        }
    }
    school.metrics.graded(report.verdict.as_str(), took);

    Ok(Some(report))
}
