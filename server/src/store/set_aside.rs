//! The `set_aside` table: the texts that were not chosen when two authors had changed one field.

use super::revisions::file_hash;
use super::{Db, ItemKey, Result, sql};
use crate::limits;
use crate::time::{self, Timestamp};

#[derive(sqlx::FromRow)]
pub(crate) struct SetAside {
    pub(crate) label: String,
    pub(crate) content: Vec<u8>,
    pub(crate) kept_at: Timestamp,
    /// The author who chose.
    pub(crate) kept_by: String,
}

/// Newest first.
pub(crate) async fn of_item(db: &Db, item: &ItemKey) -> Result<Vec<SetAside>> {
    sql!(
        "SELECT label, content, kept_at, kept_by FROM set_aside WHERE item = {item} ORDER BY kept_at DESC"
    )
        .all(db)
        .await
}

/// Beyond the limit for one item, the oldest text is deleted.
pub(crate) async fn add(
    db: &Db,
    item: &ItemKey,
    label: &str,
    content: &[u8],
    by: &str,
) -> Result<()> {
    let hash = file_hash(&[label.as_bytes(), content].concat());
    let mut tx = db.write().await?;
    let insert = sql!(
        "INSERT INTO set_aside VALUES ({item}, {hash}, {label}, {content}, {time::now()}, {by})
         ON CONFLICT (item, hash) DO UPDATE SET kept_at = {time::now()}, kept_by = {by}"
    );
    insert.run(&mut tx).await?;
    let make_room = sql!(
        "DELETE FROM set_aside WHERE item = {item} AND hash NOT IN (
         SELECT hash FROM set_aside WHERE item = {item} ORDER BY kept_at DESC LIMIT {limits::TEXTS_SET_ASIDE})"
    );
    make_room.run(&mut tx).await?;
    tx.commit().await
}
