//! Taking over attempts whose lease has run out, because their server failed or stopped.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use tokio::runtime::Handle;

use super::grading::{Graded, finish};
use crate::jobs::Permit;
use crate::limits;
use crate::school::content::{self, Catalogue, ServedExercise};
use crate::school::{Error, School};
use crate::store::attempt_leases::{self, Unclaimed};
use crate::store::writer::Write;
use crate::store::{self, Db};
use crate::time;

pub(crate) async fn maintain_leases(school: Arc<School>) {
    let School { db, stopping, workers, .. } = &*school;
    let renew = |id| workers.writer.write(Write::RenewLease(id));
    workers.attempt_leases.maintain(db, stopping, renew, || take_over_unclaimed(&school)).await;
}

async fn take_over_unclaimed(school: &Arc<School>) -> store::Result<()> {
    let mut unclaimed = attempt_leases::unclaimed(&school.db).await?;
    unclaimed.retain(|attempt| !school.workers.attempt_leases.is_held(&attempt.id));
    let (catalogue, mut loaded) = (school.content.catalogue(), HashMap::new());
    for attempt in unclaimed {
        let wanted = (attempt.exercise.clone(), attempt.revision_id.clone());
        if !loaded.contains_key(&wanted) {
            loaded.insert(wanted.clone(), exercise_of(&school.db, &catalogue, &attempt).await?);
        }
        // Another release may grade the same files differently, so its servers get some time to claim the attempt.
        let has_waited = attempt.lease_until < time::now() - limits::WAIT_FOR_VERSION;
        match &loaded[&wanted] {
            _ if attempt.tries >= limits::TRIES => give_up(school, &attempt).await?,
            None if has_waited => give_up(school, &attempt).await?,
            Some(exercise) if has_waited || exercise.version() == attempt.version => {
                if let Ok(permit) = school.workers.queue.reserve(&attempt.owner) {
                    let id = attempt.id.clone();
                    let work = take_over(school.clone(), attempt, exercise.clone(), permit);
                    school.workers.attempt_leases.spawn(id, work);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The revision that the attempt names, or else the current one.
async fn exercise_of(
    db: &Db,
    catalogue: &Catalogue,
    attempt: &Unclaimed,
) -> store::Result<Option<Arc<ServedExercise>>> {
    let current = catalogue.exercise(&attempt.exercise).cloned();
    let is_earlier = |id: &&_| current.as_ref().is_none_or(|current| current.revision != **id);
    let Some(id) = attempt.revision_id.as_ref().filter(is_earlier) else { return Ok(current) };
    match content::stored_exercise(db, &attempt.exercise, id).await {
        Err(Error::Unavailable(cause)) => Err(store::Error::Unavailable(cause)),
        stored => Ok(stored.ok().or(current)),
    }
}

/// Claims only when a worker is ready. So servers share the work by how fast they are, and an
/// attempt that brings a server down does not use up the tries of those waiting behind it.
async fn take_over(
    school: Arc<School>,
    attempt: Unclaimed,
    exercise: Arc<ServedExercise>,
    permit: Arc<Permit>,
) {
    let (shared, id, runtime) = (school.clone(), attempt.id.clone(), Handle::current());
    let claimed = OnceLock::new();
    let outcome = school.workers.queue.run(permit, move |grader| {
        let claim = attempt_leases::claim(&shared.db, &id, &shared.workers.attempt_leases.holder);
        let claim = || runtime.block_on(shared.stopping.run_until_cancelled(claim))?.ok();
        Some(Graded::new(grader, &exercise, claimed.get_or_init(claim).as_ref()?))
    });
    if let Some(graded) = outcome.await.unwrap_or_else(|panic| Some(Err(panic.into()))) {
        finish(&school, &attempt.id, graded).await;
    }
}

async fn give_up(school: &School, attempt: &Unclaimed) -> store::Result<()> {
    if attempt_leases::give_up(&school.db, attempt).await? {
        let Unclaimed { id, exercise, tries, .. } = attempt;
        school.metrics.failed.inc();
        tracing::error!(attempt = &**id, exercise, tries, "gave up grading");
    }
    Ok(())
}
