//! What authors are writing: `working_copies`, their `working_files`, and their `publications`.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::revisions::{Files, file_hash};
use super::{Db, ItemKey, On, Result, RevisionId, Tx, ids, sql};
use crate::time::{self, Timestamp};

#[derive(sqlx::FromRow)]
pub(crate) struct WorkingCopy {
    pub(crate) item: ItemKey,
    pub(crate) unit: String,
    pub(crate) title: String,
    pub(crate) hash: String,
    pub(crate) saved_at: Timestamp,
    pub(crate) saved_by: String,
    /// What is served, once it has been published.
    pub(crate) revision_id: Option<RevisionId>,
    published_hash: Option<String>,
    uploaded_hash: Option<String>,
}

impl WorkingCopy {
    /// Whether it is served just as it stands.
    pub(crate) fn is_published(&self) -> bool {
        self.published_hash.as_ref() == Some(&self.hash)
    }

    /// Whether the copy has edits that are neither published nor in an uploaded or downloaded zip.
    pub(crate) fn has_own_work(&self) -> bool {
        !self.is_published() && !self.is_in_a_zip()
    }

    /// Whether it was uploaded or downloaded just as it stands.
    pub(crate) fn is_in_a_zip(&self) -> bool {
        self.uploaded_hash.as_ref() == Some(&self.hash)
    }
}

/// A working copy's new state.
pub(crate) struct Save<'a> {
    pub(crate) item: &'a ItemKey,
    pub(crate) title: String,
    pub(crate) hash: String,
    pub(crate) files: &'a Files,
    pub(crate) by: &'a str,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Publication {
    #[serde(rename = "revision")]
    pub(crate) revision_id: RevisionId,
    pub(crate) published_at: Timestamp,
    pub(crate) published_by: String,
}

pub(crate) async fn find(on: impl Into<On<'_>>, item: &ItemKey) -> Result<Option<WorkingCopy>> {
    sql!("SELECT * FROM working_copies WHERE item = {item}").optional(on).await
}

/// Within each unit, the copies are in the unit's order.
pub(crate) async fn all(db: &Db) -> Result<Vec<WorkingCopy>> {
    sql!("SELECT * FROM working_copies ORDER BY position").all(db).await
}

pub(crate) async fn of_unit(on: impl Into<On<'_>>, unit: &str) -> Result<Vec<WorkingCopy>> {
    sql!("SELECT * FROM working_copies WHERE unit = {unit} ORDER BY position").all(on).await
}

pub(crate) async fn files(db: &Db, item: &ItemKey) -> Result<Files> {
    let files = sql!("SELECT name, content FROM working_files WHERE item = {item}");
    Ok(files.all(db).await?.into_iter().collect())
}

pub(crate) async fn file(db: &Db, hash: &str) -> Result<Vec<u8>> {
    sql!("SELECT content FROM working_files WHERE hash = {hash} LIMIT 1").value(db).await
}

/// Adds a working copy at the end of its unit.
pub(crate) async fn insert(tx: &mut Tx, unit: &str, save: &Save<'_>) -> Result<()> {
    let insert = sql!(
        "INSERT INTO working_copies (item, unit, position, title, hash, saved_at, saved_by)
         SELECT {save.item}, {unit}, COALESCE(MAX(position) + 1, 0), {save.title}, {save.hash}, {time::now()},
            {save.by}
         FROM working_copies WHERE unit = {unit}"
    );
    insert.run(&mut *tx).await?;
    write_files(tx, save).await
}

/// False, and nothing changes, unless the stored hash is `base`.
pub(crate) async fn update(tx: &mut Tx, save: &Save<'_>, base: &str) -> Result<bool> {
    let update = sql!(
        "UPDATE working_copies
         SET title = {save.title}, hash = {save.hash}, saved_at = {time::now()}, saved_by = {save.by}
         WHERE item = {save.item} AND hash = {base}"
    );
    if !update.changes_any(&mut *tx).await? {
        return Ok(false);
    }
    write_files(tx, save).await.map(|()| true)
}

/// Writes only the files that have changed, and deletes those that are gone.
async fn write_files(tx: &mut Tx, Save { item, files, .. }: &Save<'_>) -> Result<()> {
    let old = sql!("SELECT name, hash FROM working_files WHERE item = {item}");
    let old: HashMap<String, String> = old.all(&mut *tx).await?.into_iter().collect();
    for name in old.keys().filter(|name| !files.contains_key(*name)) {
        sql!("DELETE FROM working_files WHERE item = {item} AND name = {name}")
            .run(&mut *tx)
            .await?;
    }
    for (name, content) in *files {
        let hash = file_hash(content);
        if old.get(name) != Some(&hash) {
            let upsert = sql!(
                "INSERT INTO working_files VALUES ({item}, {name}, {hash}, {content})
                 ON CONFLICT (item, name) DO UPDATE SET hash = {hash}, content = {content}"
            );
            upsert.run(&mut *tx).await?;
        }
    }
    Ok(())
}

/// Puts these items into the unit, in this order.
pub(crate) async fn arrange(tx: &mut Tx, unit: &str, items: &[ItemKey]) -> Result<()> {
    for (item, position) in items.iter().zip(0i64..) {
        sql!("UPDATE working_copies SET unit = {unit}, position = {position} WHERE item = {item}")
            .run(&mut *tx)
            .await?;
    }
    Ok(())
}

pub(crate) async fn note_upload(db: &Db, item: &ItemKey, hash: &str) -> Result<()> {
    sql!("UPDATE working_copies SET uploaded_hash = {hash} WHERE item = {item}").run(db).await
}

pub(crate) async fn note_download(db: &Db, unit: &str) -> Result<()> {
    sql!(
        "UPDATE working_copies SET uploaded_hash = hash WHERE unit = {unit} AND hash = published_hash"
    )
    .run(db)
    .await
}

pub(crate) async fn delete(tx: &mut Tx, item: &ItemKey) -> Result<()> {
    sql!("DELETE FROM working_copies WHERE item = {item}").must_change(tx).await
}

/// False, and nothing changes, unless the stored hash is `hash`.
pub(crate) async fn publish(
    tx: &mut Tx,
    item: &ItemKey,
    hash: &str,
    id: &RevisionId,
) -> Result<bool> {
    sql!(
        "UPDATE working_copies SET revision_id = {id}, published_hash = {hash} WHERE item = {item} AND hash = {hash}"
    )
    .changes_any(tx)
    .await
}

pub(crate) async fn add_publication(
    tx: &mut Tx,
    item: &ItemKey,
    id: &RevisionId,
    by: &str,
) -> Result<()> {
    sql!("INSERT INTO publications VALUES ({ids::generate()}, {item}, {id}, {time::now()}, {by})")
        .run(tx)
        .await
}

/// Newest first.
pub(crate) async fn publications(db: &Db, item: &ItemKey) -> Result<Vec<Publication>> {
    sql!(
        "SELECT revision_id, published_at, published_by FROM publications WHERE item = {item} ORDER BY id DESC"
    )
    .all(db)
    .await
}
