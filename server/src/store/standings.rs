//! The one row that sums up a student's graded attempts at an exercise.

use crate::db::{Flag, Tx, sql};
use crate::error::Result;

const MINUTE_MS: i64 = 60_000;

/// What a standing needs to know of one graded attempt.
#[derive(sqlx::FromRow)]
pub(super) struct Entry {
    id: String,
    pub(super) student_id: Option<String>,
    exercise: String,
    created_at: i64,
    #[sqlx(try_from = "Flag")]
    pub(super) late: bool,
    verdict: String,
    score: f64,
    mistake: Option<String>,
}

/// Counts one more attempt. The outcome is the same in whatever order attempts are graded.
pub(super) async fn add(tx: &mut Tx, entry: &Entry) -> Result<()> {
    let Some(student_id) = &entry.student_id else { return Ok(()) };
    sql!(
        "INSERT INTO standings AS s (student_id, exercise, attempts, best_score, best_attempt_id, best_on_time_score,
                                     first_at, solved_at, last_at, last_attempt_id, last_verdict, last_mistake)
         VALUES ($1, $2, 1, $3, $4, $5, $6, $7, $6, $4, $8, $9)
         ON CONFLICT (student_id, exercise) DO UPDATE SET
             attempts = s.attempts + 1,
             best_score = CASE WHEN $3 > s.best_score THEN $3 ELSE s.best_score END,
             best_attempt_id = CASE WHEN ($3, $4) > (s.best_score, s.best_attempt_id) THEN $4 ELSE s.best_attempt_id END,
             best_on_time_score = CASE WHEN $5 > s.best_on_time_score THEN $5 ELSE COALESCE(s.best_on_time_score, $5) END,
             first_at = CASE WHEN $6 < s.first_at THEN $6 ELSE s.first_at END,
             solved_at = CASE WHEN $7 < s.solved_at THEN $7 ELSE COALESCE(s.solved_at, $7) END,
             last_at = CASE WHEN $6 > s.last_at THEN $6 ELSE s.last_at END,
             last_attempt_id = CASE WHEN $4 > s.last_attempt_id THEN $4 ELSE s.last_attempt_id END,
             last_verdict = CASE WHEN $4 > s.last_attempt_id THEN $8 ELSE s.last_verdict END,
             last_mistake = CASE WHEN $4 > s.last_attempt_id THEN $9 ELSE s.last_mistake END",
        student_id,
        entry.exercise,
        entry.score,
        entry.id,
        (!entry.late).then_some(entry.score),
        entry.created_at,
        (entry.verdict == pegboard_grader::Verdict::Passed.as_str()).then_some(entry.created_at),
        entry.verdict,
        entry.mistake,
    )
    .run(tx)
    .await?;
    Ok(())
}

/// Builds the standing afresh from the attempts.
pub(crate) async fn recount(tx: &mut Tx, student_id: &str, slug: &str) -> Result<()> {
    // Deleting first takes the row's lock, so a result that is being stored is counted once.
    sql!("DELETE FROM standings WHERE student_id = $1 AND exercise = $2", student_id, slug)
        .run(&mut *tx)
        .await?;
    let graded = sql!(
        "SELECT id, student_id, exercise, created_at, late, verdict, score, mistake FROM attempts
         WHERE student_id = $1 AND exercise = $2 AND status = 'graded'",
        student_id,
        slug,
    );
    for entry in graded.all(&mut *tx).await? {
        add(tx, &entry).await?;
    }
    Ok(())
}

/// A due date is shown to the minute, and all of that minute is on time. So an attempt made at
/// `time` is late if it was due before this.
pub(crate) fn late_if_due_before(time: i64) -> i64 {
    time - time % MINUTE_MS
}

/// Marks again which of a student's attempts were late, for a due date that has changed. Those made
/// in another class stay as they are.
pub(crate) async fn mark_late(
    tx: &mut Tx,
    student_id: &str,
    slug: &str,
    due_at: Option<i64>,
) -> Result<()> {
    let flipped = sql!(
        "UPDATE attempts SET late = 1 - late
         WHERE student_id = $1 AND exercise = $2 AND late <> CASE WHEN created_at >= $3 THEN 1 ELSE 0 END
            AND created_at >= (SELECT moved_at FROM students WHERE id = $1)",
        student_id,
        slug,
        due_at.map(|due_at| late_if_due_before(due_at) + MINUTE_MS),
    );
    if flipped.run(&mut *tx).await? > 0 {
        recount(tx, student_id, slug).await?;
    }
    Ok(())
}
