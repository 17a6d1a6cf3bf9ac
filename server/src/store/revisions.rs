//! Content as it is stored: `revisions` with their `files`.

use std::collections::{BTreeMap, HashSet};

use super::{Db, ItemKey, Result, RevisionId, sql};
use crate::time;

/// Each file's content, by its path within the item's folder.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn file_hash(content: &[u8]) -> String {
    blake3::hash(content).to_hex()[..32].to_owned()
}

pub(crate) async fn ids(db: &Db) -> Result<HashSet<RevisionId>> {
    Ok(sql!("SELECT id FROM revisions").values(db).await?.into_iter().collect())
}

/// Another server may be storing the same revision, so each row may be there already.
pub(crate) async fn insert(db: &Db, id: &RevisionId, item: &ItemKey, files: &Files) -> Result<()> {
    let mut files: Vec<_> = files.iter().map(|(name, it)| (file_hash(it), name, it)).collect();
    // Every server inserts in the same order, so that two cannot deadlock.
    files.sort();
    let mut tx = db.write().await?;
    sql!("INSERT INTO revisions VALUES ({id}, {item}, {time::now()}) ON CONFLICT DO NOTHING")
        .run(&mut tx)
        .await?;
    for (hash, name, content) in files {
        sql!("INSERT INTO files VALUES ({hash}, {content}) ON CONFLICT DO NOTHING")
            .run(&mut tx)
            .await?;
        sql!("INSERT INTO revision_files VALUES ({id}, {name}, {hash}) ON CONFLICT DO NOTHING")
            .run(&mut tx)
            .await?;
    }
    tx.commit().await
}

/// The revision's item, and its files.
pub(crate) async fn by_id(db: &Db, id: &RevisionId) -> Result<(ItemKey, Files)> {
    let item = sql!("SELECT item FROM revisions WHERE id = {id}").value(db).await?;
    let files = sql!(
        "SELECT r.name, f.content FROM revision_files r JOIN files f ON f.hash = r.hash
         WHERE r.revision_id = {id}"
    );
    Ok((item, files.all(db).await?.into_iter().collect()))
}

/// The items that have, or had, a file of this hash and name.
pub(crate) async fn items_with_file(db: &Db, hash: &str, name: &str) -> Result<Vec<ItemKey>> {
    sql!(
        "SELECT DISTINCT r.item FROM revision_files f JOIN revisions r ON r.id = f.revision_id
         WHERE f.hash = {hash} AND f.name = {name}"
    )
    .values(db)
    .await
}

pub(crate) async fn file(db: &Db, hash: &str) -> Result<Vec<u8>> {
    sql!("SELECT content FROM files WHERE hash = {hash}").value(db).await
}
