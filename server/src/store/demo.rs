//! Setting times back, so that the demo's class seems to be half an hour into a lesson.

use super::{Attempt, Db, Event, Result, Student, sql, standings};
use crate::limits;
use crate::time::{self, MINUTE, Timestamp};

/// Also leaves the attempt's source as the student's draft.
pub(crate) async fn backdate_attempt(
    db: &Db,
    Student { id: student_id, class_id, .. }: &Student,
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
    draft.announcing(Event::Work(class_id.clone(), student_id.clone())).run(&mut tx).await?;
    tx.commit().await
}

/// Also renews the student's sign-in and their raised hand, since no browser will.
pub(crate) async fn backdate_activity(db: &Db, student: &Student, at: Timestamp) -> Result<()> {
    let (mut tx, later) = (db.write().await?, time::now() + limits::STUDENT_SIGN_IN);
    sql!("UPDATE tokens SET expires_at = {later} WHERE student_id = {student.id}")
        .run(&mut tx)
        .await?;
    let presence = sql!(
        "UPDATE presence SET active_at = {at}, seen_at = {later},
            hand_raised_at = CASE WHEN hand_raised_at IS NOT NULL THEN CAST({at - 2 * MINUTE} AS BIGINT) END
         WHERE student_id = {student.id}"
    );
    presence.run(&mut tx).await?;
    tx.commit().await
}
