//! Setting times back, so that the demo's class seems to be half an hour into a lesson.

use super::{Attempt, Db, Result, StudentId, sql, standings};
use crate::limits;
use crate::time::{self, Timestamp};

/// Also leaves the attempt's source as the student's draft.
pub(crate) async fn backdate_attempt(
    db: &Db,
    student_id: &StudentId,
    attempt: &Attempt,
    at: Timestamp,
) -> Result<()> {
    let mut tx = db.write().await?;
    sql!("UPDATE attempts SET created_at = {at} WHERE id = {attempt.id}").run(&mut tx).await?;
    standings::recount(&mut tx, student_id, &attempt.exercise).await?;
    let draft = sql!(
        "INSERT INTO drafts (person_id, student_id, exercise, saved_at, source)
         VALUES ({student_id}, {student_id}, {attempt.exercise}, {at}, {attempt.source.as_bytes()})
         ON CONFLICT (person_id, exercise) DO UPDATE SET saved_at = {at}, source = {attempt.source.as_bytes()}"
    );
    draft.run(&mut tx).await?;
    tx.commit().await
}

/// No browser will send heartbeats for the student, so they count as seen for a whole sign-in.
pub(crate) async fn backdate_activity(
    db: &Db,
    student_id: &StudentId,
    at: Timestamp,
) -> Result<()> {
    sql!(
        "UPDATE presence SET active_at = {at}, seen_at = {time::now() + limits::STUDENT_SIGN_IN}
         WHERE student_id = {student_id}"
    )
    .run(db)
    .await
}
