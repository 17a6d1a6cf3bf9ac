//! The code in a person's editors: one draft for each exercise and each lesson's cell.
//!
//! Every save makes the next revision. A save that names the revision it started from cannot
//! replace work that it has not seen.

pub(crate) mod cells;
pub(crate) mod exercises;
mod history;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::access::Who;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};
use crate::limits::check_source;

#[derive(Serialize, ToSchema)]
pub(crate) struct Draft {
    source: String,
    #[schema(format = DateTime)]
    saved_at: String,
    /// Counts the saves, from 1.
    revision: i64,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnDraft {
    /// Null until something is saved.
    draft: Option<Draft>,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct DraftChange {
    /// Python, or the text of a Blockly workspace.
    source: String,
    /// The revision that was changed, or 0 if there was no draft. The saved draft is revision
    /// `base + 1`. Without it, whatever is stored is replaced.
    #[schema(format = Int64, maximum = 4294967295u32)]
    base: Option<u32>,
}

/// What a cell's draft is stored under. An exercise's is under its slug, which has no slash.
pub(crate) fn cell_key(lesson: &str, cell: &str) -> String {
    format!("lessons/{lesson}/{cell}")
}

pub(crate) async fn find(db: &Db, who: &Who, key: &str) -> Result<Option<Draft>> {
    #[derive(sqlx::FromRow)]
    struct Row {
        #[sqlx(try_from = "Vec<u8>")]
        source: String,
        saved_at: i64,
        revision: i64,
    }
    let query = sql!(
        "SELECT source, saved_at, revision FROM drafts WHERE person_id = $1 AND exercise = $2",
        who.id,
        key
    );
    Ok(query.optional(db).await?.map(|Row { source, saved_at, revision }| Draft {
        source,
        saved_at: db::rfc3339(saved_at),
        revision,
    }))
}

async fn save(db: &Db, who: &Who, key: &str, change: &DraftChange) -> Result<()> {
    check_source(&change.source)?;
    let saved = sql!(
        "INSERT INTO drafts (person_id, exercise, student_id, teacher_id, saved_at, source, revision)
         VALUES ($1, $2, $3, $4, $5, $6, COALESCE($7, 0) + 1)
         ON CONFLICT (person_id, exercise) DO UPDATE
         SET saved_at = excluded.saved_at, source = excluded.source, revision = drafts.revision + 1
         WHERE drafts.revision = COALESCE($7, drafts.revision)",
        who.id,
        key,
        who.student_id(),
        who.teacher_id(),
        db::now(),
        change.source.as_bytes(),
        change.base,
    );
    match saved.run(db).await? {
        0 => Err(Error::Conflict("This draft has been changed somewhere else since.".into())),
        _ => Ok(()),
    }
}
