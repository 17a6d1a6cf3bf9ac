//! Earlier drafts: code that left an editor, kept for a while so that it can be got back.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::access::Who;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};
use crate::limits::{EARLIER_DRAFT_ID_CHARS, EARLIER_DRAFTS, check_source};

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftHistory {
    /// Newest first.
    drafts: Vec<EarlierDraft>,
}

#[derive(Serialize, ToSchema)]
struct EarlierDraft {
    id: String,
    source: String,
    #[schema(format = DateTime)]
    saved_at: String,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewEarlierDraft {
    /// Python, or the text of a Blockly workspace.
    source: String,
}

pub(super) async fn list(db: &Db, who: &Who, key: &str) -> Result<DraftHistory> {
    #[derive(sqlx::FromRow)]
    struct Row {
        id: String,
        #[sqlx(try_from = "Vec<u8>")]
        source: String,
        saved_at: i64,
    }
    let rows = sql!(
        "SELECT id, source, saved_at FROM earlier_drafts WHERE person_id = $1 AND exercise = $2
         ORDER BY saved_at DESC, id DESC",
        who.id,
        key
    );
    let drafts = rows.all(db).await?.into_iter().map(|Row { id, source, saved_at }| EarlierDraft {
        id,
        source,
        saved_at: db::rfc3339(saved_at),
    });
    Ok(DraftHistory { drafts: drafts.collect() })
}

/// The new entry takes the place of one with its id or its code. The oldest goes to make room.
pub(super) async fn add(
    db: &Db,
    who: &Who,
    key: &str,
    id: &str,
    NewEarlierDraft { source }: &NewEarlierDraft,
) -> Result<()> {
    check_id(id)?;
    check_source(source)?;
    let mut tx = db.write().await?;
    let make_room = sql!(
        "DELETE FROM earlier_drafts WHERE person_id = $1 AND exercise = $2 AND id NOT IN (
            SELECT id FROM earlier_drafts
            WHERE person_id = $1 AND exercise = $2 AND id <> $3 AND source <> $4
            ORDER BY saved_at DESC, id DESC LIMIT $5
         )",
        who.id,
        key,
        id,
        source.as_bytes(),
        EARLIER_DRAFTS - 1,
    );
    make_room.run(&mut tx).await?;
    // Two tabs may send the same entry at once.
    let insert = sql!(
        "INSERT INTO earlier_drafts (person_id, exercise, id, student_id, teacher_id, saved_at, source)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (person_id, exercise, id) DO UPDATE SET source = excluded.source",
        who.id,
        key,
        id,
        who.student_id(),
        who.teacher_id(),
        db::now(),
        source.as_bytes(),
    );
    insert.run(&mut tx).await?;
    tx.commit().await
}

fn check_id(id: &str) -> Result<()> {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain && id.len() <= EARLIER_DRAFT_ID_CHARS {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "An earlier draft's id is at most {EARLIER_DRAFT_ID_CHARS} letters, digits and hyphens."
    )))
}
