//! The `sources` table: which revisions the folder of exercises offers now, for every server.

use serde::{Deserialize, Serialize};

use super::revisions::file_hash;
use super::{Db, Result, RevisionId, sql};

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
