//! The `drafts` and `earlier_drafts` tables.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ClassId, Db, DraftKey, Event, Flag, On, PersonId, Result, StudentId, Tx, Who, ids, sql,
};
use crate::limits;
use crate::time::{self, Timestamp};

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Draft {
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    pub(crate) saved_at: Timestamp,
    /// Counts the saves, from 1.
    revision: i64,
    /// What its sender called the save.
    edit: Option<String>,
}

pub(crate) async fn find(
    on: impl Into<On<'_>>,
    owner: &PersonId,
    key: &DraftKey,
) -> Result<Option<Draft>> {
    sql!(
        "SELECT source, saved_at, revision, edit FROM drafts WHERE person_id = {owner} AND exercise = {key}"
    )
    .optional(on)
    .await
}

/// The student and the slug of each draft of an exercise in the class, or of `only` one student's.
pub(crate) async fn begun_in_class(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<(StudentId, String)>> {
    // Of the keys of drafts, only an exercise's has no slash.
    sql!(
        "SELECT d.person_id, d.exercise FROM students s JOIN drafts d ON d.person_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id) AND d.exercise NOT LIKE '%/%'"
    )
    .all(db)
    .await
}

/// The number, the source and the revision of each of a person's scratch programs, oldest first.
pub(crate) async fn scratch(db: &Db, owner: &PersonId) -> Result<Vec<(i64, Vec<u8>, i64)>> {
    // The number starts at the ninth character, after `scratch/`.
    sql!(
        "SELECT CAST(SUBSTR(exercise, 9) AS BIGINT), source, revision FROM drafts
         WHERE person_id = {owner} AND exercise LIKE 'scratch/%' ORDER BY saved_at"
    )
    .all(db)
    .await
}

/// False, and nothing is saved, if `base` is given and is not the stored revision.
pub(crate) async fn save(
    on: impl Into<On<'_>>,
    who: &Who,
    key: &DraftKey,
    source: &str,
    base: Option<u32>,
    edit: Option<&str>,
) -> Result<bool> {
    // The live view shows an exercise as begun from its first draft.
    let begins = matches!((key, base), (DraftKey::Exercise(_), None | Some(0)));
    let student = who.student().filter(|_| begins);
    sql!(
        "INSERT INTO drafts (person_id, exercise, student_id, teacher_id, saved_at, source, revision, edit)
         VALUES ({who.id}, {key}, {who.student_id()}, {who.teacher_id()}, {time::now()}, {source.as_bytes()},
            COALESCE({base}, 0) + 1, {edit})
         ON CONFLICT (person_id, exercise) DO UPDATE
         SET saved_at = excluded.saved_at, source = excluded.source, revision = drafts.revision + 1,
            edit = excluded.edit
         WHERE drafts.revision = COALESCE({base}, drafts.revision)"
    )
    .announcing(student.map(|it| Event::Work(it.class_id, it.id)))
    .changes_any(on)
    .await
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct EarlierDraft {
    id: String,
    #[sqlx(try_from = "Vec<u8>")]
    source: String,
    saved_at: Timestamp,
    /// Whether it was in conflict with the draft, and its owner has yet to choose between them.
    #[sqlx(try_from = "Flag")]
    unsettled: bool,
    step: i64,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewEarlierDraft {
    /// Python, or the text of a Blockly workspace.
    pub(crate) source: String,
    /// True if it could not be saved because of a conflict. Send it again with false to settle it.
    #[serde(default)]
    pub(crate) unsettled: bool,
    /// Orders the texts that are sent under one id. One with a lower step than is stored changes nothing.
    #[serde(default)]
    #[schema(format = Int64, maximum = 4294967295u32)]
    step: u32,
}

/// Newest first. `only_unsettled` leaves out those that are settled. An exam closes those from before its start.
pub(crate) async fn earlier(
    db: &Db,
    who: &Who,
    key: &DraftKey,
    only_unsettled: bool,
) -> Result<Vec<EarlierDraft>> {
    let since = who.sitting.as_ref().map(|it| it.started_at);
    sql!(
        "SELECT id, source, saved_at, unsettled, step FROM earlier_drafts
         WHERE person_id = {who.id} AND exercise = {key} AND unsettled >= {only_unsettled}
            AND saved_at >= COALESCE({since}, saved_at)
         ORDER BY saved_at DESC, id DESC"
    )
    .all(db)
    .await
}

/// Makes a student's draft an earlier one, so that their editor starts afresh.
pub(crate) async fn set_aside(tx: &mut Tx, id: &StudentId, slug: &str) -> Result<()> {
    let keep = sql!(
        "INSERT INTO earlier_drafts (person_id, exercise, id, student_id, saved_at, source)
         SELECT person_id, exercise, {ids::generate()}, student_id, saved_at, source FROM drafts
         WHERE person_id = {id} AND exercise = {slug}"
    );
    keep.run(&mut *tx).await?;
    sql!("DELETE FROM drafts WHERE person_id = {id} AND exercise = {slug}").run(tx).await
}

/// Adds an earlier draft. It replaces one with the same id or code, and the oldest is deleted to make room.
/// An unsettled draft is replaced only by id, and is deleted last. Resending a settled step cannot unsettle it.
pub(crate) async fn keep_earlier(
    db: &Db,
    who: &Who,
    key: &DraftKey,
    id: &str,
    draft: &NewEarlierDraft,
) -> Result<()> {
    let mut tx = db.write().await?;
    let upsert = sql!(
        "INSERT INTO earlier_drafts AS e
            (person_id, exercise, id, student_id, teacher_id, saved_at, source, unsettled, step)
         VALUES ({who.id}, {key}, {id}, {who.student_id()}, {who.teacher_id()}, {time::now()},
            {draft.source.as_bytes()}, {draft.unsettled}, {draft.step})
         ON CONFLICT (person_id, exercise, id) DO UPDATE
         SET saved_at = {time::now()}, source = {draft.source.as_bytes()}, unsettled = {draft.unsettled},
            step = {draft.step}
         WHERE e.step < {draft.step} OR e.step = {draft.step} AND e.unsettled >= {draft.unsettled}"
    );
    if upsert.changes_any(&mut tx).await? {
        let make_room = sql!(
            "DELETE FROM earlier_drafts WHERE person_id = {who.id} AND exercise = {key} AND id <> {id} AND id NOT IN (
                SELECT id FROM earlier_drafts
                WHERE person_id = {who.id} AND exercise = {key} AND id <> {id}
                    AND (source <> {draft.source.as_bytes()} OR unsettled = 1)
                ORDER BY unsettled DESC, saved_at DESC, id DESC LIMIT {limits::EARLIER_DRAFTS - 1}
             )"
        );
        make_room.run(&mut tx).await?;
    }
    tx.commit().await
}
