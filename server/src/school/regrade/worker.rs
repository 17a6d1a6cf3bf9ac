//! Does the work of regrades in the background. Each step is committed, so after a crash any
//! server takes over where the last one stopped.

use std::sync::Arc;

use crate::school::content::ServedExercise;
use crate::school::marking::accepted;
use crate::school::variants::{self, Variant};
use crate::school::{Error, Result, School};
use crate::store::regrade_jobs::{self, RegradeJob, Waiting};
use crate::store::{self, Db, StoredResult};

pub(crate) async fn maintain_leases(school: Arc<School>) {
    let (School { db, stopping, .. }, leases) = (&*school, &school.workers.regrade_leases);
    let renew = |id| async move { regrade_jobs::renew(db, &id, &leases.holder).await };
    leases.maintain(db, stopping, renew, || take_over_unclaimed(&school)).await;
}

/// A preview needs a server that has its version of the exercise. Any server can apply one.
async fn take_over_unclaimed(school: &Arc<School>) -> store::Result<()> {
    let (leases, catalogue) = (&school.workers.regrade_leases, school.content.catalogue());
    for job in regrade_jobs::unclaimed(&school.db).await? {
        let to_preview = catalogue.exercise(&job.exercise).filter(|_| job.is_preview());
        let to_preview = to_preview.filter(|it| it.version() == job.version).cloned();
        let can_do = !job.is_preview() || to_preview.is_some();
        if can_do
            && !leases.is_held(&job.id)
            && regrade_jobs::claim(&school.db, &job, &leases.holder).await?
        {
            leases.spawn(job.id.clone(), run(school.clone(), job, to_preview));
        }
    }
    Ok(())
}

/// A preview keeps to the revision that it began with, whatever becomes of the catalogue.
async fn run(school: Arc<School>, job: RegradeJob, to_preview: Option<Arc<ServedExercise>>) {
    let holder = &school.workers.regrade_leases.holder;
    let steps = async {
        match to_preview {
            Some(exercise) => while preview_one(&school, &job, exercise.clone()).await? {},
            None => {
                while apply_some(&school.db, &job).await? {}
                // An answer may have been accepted, or withdrawn, since the preview.
                accepted::settle(&school, &job.class_id, &job.exercise).await?;
            }
        }
        Ok::<_, Error>(regrade_jobs::finish(&school.db, &job, holder).await?)
    };
    // Whatever went wrong, the lease runs out and the regrade is taken up again.
    if let Some(Err(error)) = school.stopping.run_until_cancelled(steps).await {
        tracing::warn!(cause = %error.into_cause(), "a regrade was interrupted");
    }
}

/// Grades one attempt and stores the result as a preview. False when this server has none left to grade.
async fn preview_one(
    school: &School,
    job: &RegradeJob,
    exercise: Arc<ServedExercise>,
) -> Result<bool> {
    let next =
        regrade_jobs::next_waiting(&school.db, &job.id, &school.workers.regrade_leases.holder);
    let Some(Waiting { id: attempt_id, variant, answer }) = next.await? else { return Ok(false) };
    let served = exercise.clone();
    let graded = school.workers.in_background(&job.class_id, move |grader| {
        Variant::of_attempt(grader, &exercise, answer.drawn.as_deref())?
            .require_id(variant.as_deref())?;
        variants::grade(grader, &exercise, &answer)
    });
    let result = match graded.await {
        Ok(grading) => {
            let right =
                accepted::instead_of(&school.db, &served, &attempt_id, &grading.report).await?;
            Some(StoredResult::new(&job.version, &right.unwrap_or(grading))?)
        }
        // It is no answer to the exercise as it is now, as when its option or its program has changed. It keeps its result.
        Err(Error::Invalid(_)) => None,
        Err(Error::Internal(cause)) => {
            tracing::error!(%cause, attempt_id = &*attempt_id, "an attempt could not be regraded");
            None
        }
        Err(busy) => return Err(busy),
    };
    regrade_jobs::record_preview(&school.db, &job.id, &attempt_id, result.as_ref()).await?;
    Ok(true)
}

/// Applies some of one student's new results. False when none is left.
async fn apply_some(db: &Db, job: &RegradeJob) -> Result<bool> {
    let Some(student_id) = regrade_jobs::next_student(db, &job.id).await? else {
        return Ok(false);
    };
    let previewed = regrade_jobs::previewed(db, job, &student_id).await?;
    let mut results = Vec::new();
    let mut tx = db.write().await?;
    for (attempt_id, old_score, result) in previewed {
        let keep = job.never_lower && result.score < old_score;
        if regrade_jobs::mark_done(&mut tx, &job.id, &attempt_id, keep).await? && !keep {
            results.push((attempt_id, result));
        }
    }
    store::marks::replace_results(&mut tx, &student_id, &job.exercise, &results).await?;
    tx.commit().await?;
    Ok(true)
}
