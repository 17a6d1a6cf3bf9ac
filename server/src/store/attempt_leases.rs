//! The lease on a queued attempt, which says which server grades it, and until when.

use super::attempts::Answer;
use super::{AttemptId, Db, Event, Result, RevisionId, Tx, sql};
use crate::limits;
use crate::time::{self, Timestamp};

/// A queued attempt that no server holds.
#[derive(sqlx::FromRow)]
pub(crate) struct Unclaimed {
    pub(crate) id: AttemptId,
    /// The attempt's owner in the fair queue: the author's id, or `guests`.
    pub(crate) owner: String,
    pub(crate) exercise: String,
    pub(crate) revision_id: Option<RevisionId>,
    pub(crate) version: String,
    pub(crate) tries: i64,
    pub(crate) lease_until: Timestamp,
}

pub(crate) async fn unclaimed(db: &Db) -> Result<Vec<Unclaimed>> {
    sql!(
        "SELECT a.id, COALESCE(a.student_id, a.teacher_id, 'guests') AS owner,
                a.exercise, a.revision_id, a.version, a.tries, a.lease_until
         FROM attempts a
         WHERE a.status = 'queued' AND a.lease_until <= {time::now()} ORDER BY a.lease_until LIMIT 2000"
    )
    .all(db)
    .await
}

/// Uses up one of the attempt's tries. `NotFound` if it is no longer free.
pub(crate) async fn claim(db: &Db, id: &AttemptId, holder: &str) -> Result<Answer> {
    let mut tx = db.write().await?;
    let claim = sql!(
        "UPDATE attempts SET lease_holder = {holder}, lease_until = {time::now() + limits::LEASE}, tries = tries + 1
         WHERE id = {id} AND status = 'queued' AND lease_until <= {time::now()} AND tries < {limits::TRIES}
         RETURNING source, seed, created_at, drawn, try_number, purpose"
    );
    // Commit even if the row cannot be decoded, so that such an attempt still uses up its tries.
    let claimed = claim.one(&mut tx).await;
    tx.commit().await?;
    claimed
}

pub(super) async fn renew(tx: &mut Tx, id: &AttemptId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_until = {time::now() + limits::LEASE} WHERE id = {id} AND lease_holder = {holder}"
    )
    .run(tx)
    .await
}

/// Ends a lease after a try that failed.
pub(crate) async fn release(db: &Db, id: &AttemptId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_holder = NULL, lease_until = {time::now()}
         WHERE id = {id} AND lease_holder = {holder}"
    )
    .run(db)
    .await
}

/// Ends a stopping server's leases, and gives their tries back.
pub(crate) async fn release_all(db: &Db, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_holder = NULL, lease_until = {time::now()}, tries = tries - 1
         WHERE status = 'queued' AND lease_holder = {holder}"
    )
    .announcing(Event::Jobs)
    .run(db)
    .await
}

/// Marks the attempt as failed, and gives its try back. False if somebody has claimed it meanwhile.
pub(crate) async fn give_up(db: &Db, attempt: &Unclaimed) -> Result<bool> {
    sql!(
        "UPDATE attempts SET status = 'failed', lease_holder = NULL, try_number = NULL
         WHERE id = {attempt.id} AND status = 'queued' AND lease_until = {attempt.lease_until}"
    )
    .announcing(Event::Attempt(attempt.id.clone()))
    .changes_any(db)
    .await
}
