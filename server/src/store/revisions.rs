//! Content as it is stored: `revisions` with their `files`.

use std::collections::{BTreeMap, HashSet};

use sqlx::AssertSqlSafe;

use super::query::{ROWS_PER_INSERT, tuples};
use super::{Db, ItemKey, Query, Result, RevisionId, Tx, sql};
use crate::time;

/// Each file's content, by its path within the item's folder.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn file_hash(content: &[u8]) -> String {
    blake3::hash(content).to_hex()[..32].to_owned()
}

pub(crate) async fn ids(db: &Db) -> Result<HashSet<RevisionId>> {
    Ok(sql!("SELECT id FROM revisions").values(db).await?.into_iter().collect())
}

/// Another server may be storing the same revisions, so each row may be there already.
pub(crate) async fn insert(db: &Db, all: &[(&RevisionId, &ItemKey, &Files)]) -> Result<()> {
    // Every server inserts in the same order, so that two cannot deadlock.
    let (mut items, mut contents, mut names) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for &(id, item, files) in all {
        items.insert(id, item);
        for (name, content) in files {
            let hash = file_hash(content);
            contents.insert(hash.clone(), content);
            names.insert((id, name), hash);
        }
    }
    let (mut tx, now) = (db.write().await?, time::now());
    insert_new(&mut tx, ("revisions", 3), items, |row, (id, item)| {
        row.bind(*id).bind(*item).bind(&now)
    })
    .await?;
    insert_new(&mut tx, ("files", 2), contents, |row, (hash, content)| {
        row.bind(hash).bind(*content)
    })
    .await?;
    insert_new(&mut tx, ("revision_files", 3), names, |row, ((id, name), hash)| {
        row.bind(*id).bind(*name).bind(hash)
    })
    .await?;
    tx.commit().await
}

/// Inserts the rows that the table lacks, many in each statement. `bind` binds one row's columns.
async fn insert_new<Row>(
    tx: &mut Tx,
    (table, width): (&'static str, usize),
    rows: impl IntoIterator<Item = Row>,
    bind: impl Fn(Query, &Row) -> Query,
) -> Result<()> {
    for batch in Vec::from_iter(rows).chunks(ROWS_PER_INSERT) {
        let tuples = tuples(batch.len(), width);
        let text = format!("INSERT INTO {table} VALUES {tuples} ON CONFLICT DO NOTHING");
        batch.iter().fold(Query::new(AssertSqlSafe(text)), &bind).run(&mut *tx).await?;
    }
    Ok(())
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
