//! The lease on a queued attempt, which says which server grades it, and until when.

use super::{AttemptId, ClassId, Db, Event, Result, RevisionId, Tx, sql};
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

#[derive(sqlx::FromRow)]
pub(crate) struct Claimed {
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    pub(crate) seed: i64,
    pub(crate) created_at: Timestamp,
}

pub(crate) async fn unclaimed(db: &Db) -> Result<Vec<Unclaimed>> {
    sql!(
        "SELECT a.id, COALESCE(a.student_id, a.teacher_id, 'guests') AS owner,
           
                a.exercise, a.revision_id, a.version, a.tries, a.lease_until
         FROM attempts a
         WHERE a.status = 'queued' AND a.lease_until <= $1 ORDER BY a.lease_until LIMIT 2000",
        time::now()
    )
    .all(db)
    .await
}

/// Uses up one of the attempt's tries. `NotFound` if it is no longer free.
pub(crate) async fn claim(db: &Db, id: &AttemptId, holder: &str) -> Result<Claimed> {
    let mut tx = db.write().await?;
    let claim = sql!(
        "UPDATE attempts SET lease_holder = $2, lease_until = $3, tries = tries + 1
         WHERE id = $1 AND status = 'queued' AND lease_until <= $4 AND tries < $5
         RETURNING source, seed, created_at",
        id,
        holder,
        time::now() + limits::LEASE,
        time::now(),
        limits::TRIES
    );
    // Commit even if the row cannot be decoded, so that such an attempt still uses up its tries.
    let claimed = claim.one(&mut tx).await;
    tx.commit().await?;
    claimed
}

pub(super) async fn renew(tx: &mut Tx, id: &AttemptId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_until = $3 WHERE id = $1 AND lease_holder = $2",
        id,
        holder,
        time::now() + limits::LEASE
    )
    .run(tx)
    .await
}

/// Ends a lease after a try that failed.
pub(crate) async fn release(db: &Db, id: &AttemptId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_holder = NULL, lease_until = $3 WHERE id = $1 AND lease_holder = $2",
        id,
        holder,
        time::now()
    )
    .run(db)
    .await
}

/// Ends a stopping server's leases, and gives their tries back.
pub(crate) async fn release_all(db: &Db, holder: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_holder = NULL, lease_until = $2, tries = tries - 1
         WHERE status = 'queued' AND lease_holder = $1",
        holder,
        time::now()
    )
    .announcing(Event::Jobs)
    .run(db)
    .await
}

/// Marks the attempt as failed. False if somebody has claimed it meanwhile.
pub(crate) async fn give_up(db: &Db, attempt: &Unclaimed) -> Result<bool> {
    sql!(
        "UPDATE attempts SET status = 'failed', lease_holder = NULL
         WHERE id = $1 AND status = 'queued' AND lease_until = $2",
        attempt.id,
        attempt.lease_until
    )
    .announcing(Event::Attempt(attempt.id.clone()))
    .changes_any(db)
    .await
}
