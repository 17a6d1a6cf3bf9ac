//! The `locations` table: what "Where should I look?" found for an attempt.

use pegboard_grader::Location;
use serde::Serialize;
use utoipa::ToSchema;

use super::{AttemptId, Db, Event, Result, StudentId, Who, sql};
use crate::time::{self, Timestamp};

/// What a student is told. It has no field for the fix.
#[derive(Serialize, ToSchema)]
pub(crate) struct Place {
    /// Counted from 1. Always null for blocks.
    pub(crate) line: Option<i64>,
    /// The id of the block to mark.
    pub(crate) block: Option<String>,
    pub(crate) message: String,
}

/// The answer to "Where should I look?".
#[derive(Serialize, ToSchema)]
pub(crate) struct Located {
    /// Null if no small edit makes the attempt pass.
    pub(crate) location: Option<Place>,
}

/// A student's question, as their teacher sees it.
#[derive(Serialize, ToSchema)]
pub(crate) struct AskedLocation {
    pub(crate) asked_at: Timestamp,
    /// Null if no small edit passes.
    pub(crate) place: Option<Place>,
    /// The program with the edit.
    pub(crate) fixed_source: Option<String>,
}

pub(crate) async fn find(db: &Db, id: &AttemptId) -> Result<Option<AskedLocation>> {
    let row = sql!(
        "SELECT asked_at, line, block, message, fixed_source FROM locations WHERE attempt_id = {id}"
    );
    let read =
        |(asked_at, line, block, message, fixed): (_, _, _, Option<String>, Option<Vec<u8>>)| {
            AskedLocation {
                asked_at,
                place: message.map(|message| Place { line, block, message }),
                fixed_source: fixed.map(|bytes| String::from_utf8_lossy(&bytes).into()),
            }
        };
    Ok(row.optional(db).await?.map(read))
}

/// Asking again keeps the first time. Nothing is stored if the attempt has been erased meanwhile.
pub(crate) async fn insert(
    db: &Db,
    id: &AttemptId,
    by: Option<&Who>,
    found: Option<&Location>,
) -> Result<()> {
    let line = found.and_then(|it| it.line);
    let block = found.and_then(|it| it.block.as_deref());
    let message = found.map(|it| it.message.as_str());
    let fixed_source = found.map(|it| it.fixed_source.as_bytes());
    sql!(
        "INSERT INTO locations SELECT id, {time::now()}, {line}, {block}, {message}, {fixed_source} FROM attempts
         WHERE id = {id} ON CONFLICT DO NOTHING"
    )
    .announcing(by.and_then(|who| who.class_id.clone()).map(Event::Activity))
    .run(db)
    .await
}

/// The number of attempts at an exercise for which a student asked where to look.
pub(crate) async fn count(db: &Db, id: &StudentId, slug: &str) -> Result<i64> {
    sql!(
        "SELECT COUNT(*) FROM attempts a JOIN locations l ON l.attempt_id = a.id
         WHERE a.student_id = {id} AND a.exercise = {slug}"
    )
    .value(db)
    .await
}
