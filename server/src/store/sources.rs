//! The `sources` table, which tells every server the current content of the folder, and when authored content changes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::revisions::file_hash;
use super::{Db, Event, Result, Tx, ids, sql};

/// Stores the folder's contents as JSON, and returns their hash.
pub(crate) async fn set_folder(db: &Db, contents: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(contents)?;
    let hash = file_hash(json.as_bytes());
    let upsert = sql!(
        "INSERT INTO sources VALUES ('folder', {hash}, {json})
         ON CONFLICT (name) DO UPDATE SET hash = {hash}, contents = {json}"
    );
    upsert.run(db).await.map(|()| hash)
}

/// The folder's hash and contents, or `None` if the hash is still `known`.
pub(crate) async fn folder<T: DeserializeOwned>(
    db: &Db,
    known: &str,
) -> Result<Option<(String, T)>> {
    let row = sql!("SELECT hash, contents FROM sources WHERE name = 'folder' AND hash <> {known}");
    let read = |(hash, json): (String, String)| Ok((hash, serde_json::from_str(&json)?));
    row.optional(db).await?.map(read).transpose()
}

/// Records that content authored in the browser has changed. Other callers wait for this transaction.
pub(crate) async fn touch_browser(tx: &mut Tx) -> Result<()> {
    sql!(
        "INSERT INTO sources VALUES ('browser', {ids::generate()}, '') ON CONFLICT (name) DO UPDATE
         SET hash = {ids::generate()}"
    )
    .announcing(Event::Content)
    .run(tx)
    .await
}

/// The stamp changes whenever [`touch_browser`] is called.
pub(crate) async fn browser_stamp(db: &Db) -> Result<Option<String>> {
    Ok(sql!("SELECT hash FROM sources WHERE name = 'browser'").values(db).await?.pop())
}
