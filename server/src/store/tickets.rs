//! The `tickets` table: short-lived values, each found by the hash of a secret.

use super::{Db, Result, StudentId, sql};
use crate::time::{self, Timestamp};

/// False if a ticket with this hash exists already.
pub(crate) async fn insert(
    db: &Db,
    hash: &str,
    about: Option<&StudentId>,
    content: &str,
    expires_at: Timestamp,
) -> Result<bool> {
    sql!(
        "INSERT INTO tickets (hash, student_id, content, expires_at) VALUES ({hash}, {about}, {content}, {expires_at})
         ON CONFLICT DO NOTHING"
    )
    .changes_any(db)
    .await
}

pub(crate) async fn content(db: &Db, hash: &str) -> Result<Option<String>> {
    let found =
        sql!("SELECT content FROM tickets WHERE hash = {hash} AND expires_at > {time::now()}");
    Ok(found.values(db).await?.pop())
}

/// False if it is gone already.
pub(crate) async fn delete(db: &Db, hash: &str) -> Result<bool> {
    sql!("DELETE FROM tickets WHERE hash = {hash}").changes_any(db).await
}
