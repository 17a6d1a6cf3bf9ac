//! The `sources` table, by which every server learns what the folder and the browser offer now.

use serde::{Deserialize, Serialize};

use super::revisions::file_hash;
use super::{Db, Result, RevisionId, Tx, ids, sql};

/// Stored as JSON, so a field may only be added with a default.
#[derive(Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) units: Vec<StoredUnit>,
    /// What is outside any unit.
    pub(crate) loose: Vec<RevisionId>,
    /// Why changes to the folder were left out.
    pub(crate) problems: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredUnit {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) private: bool,
    pub(crate) items: Vec<RevisionId>,
}

/// Gives the hash of the contents.
pub(crate) async fn set_folder(db: &Db, contents: &Contents) -> Result<String> {
    let json = serde_json::to_string(contents)?;
    let hash = file_hash(json.as_bytes());
    let upsert = sql!(
        "INSERT INTO sources VALUES ('folder', $1, $2)
         ON CONFLICT (name) DO UPDATE SET hash = $1, contents = $2",
        hash,
        json
    );
    upsert.run(db).await.map(|()| hash)
}

/// The contents with their hash, unless that is `known`.
pub(crate) async fn folder(db: &Db, known: &str) -> Result<Option<(String, Contents)>> {
    let row =
        sql!("SELECT hash, contents FROM sources WHERE name = 'folder' AND hash <> $1", known);
    let read = |(hash, json): (String, String)| Ok((hash, serde_json::from_str(&json)?));
    row.optional(db).await?.map(read).transpose()
}

/// Says that what is written in the browser has changed. Other such transactions wait for this one.
pub(crate) async fn touch_browser(tx: &mut Tx) -> Result<()> {
    sql!(
        "INSERT INTO sources VALUES ('browser', $1, '') ON CONFLICT (name) DO UPDATE SET hash = $1",
        ids::generate()
    )
    .run(tx)
    .await
}

/// It is another after each [`touch_browser`].
pub(crate) async fn browser_stamp(db: &Db) -> Result<Option<String>> {
    Ok(sql!("SELECT hash FROM sources WHERE name = 'browser'").values(db).await?.pop())
}
