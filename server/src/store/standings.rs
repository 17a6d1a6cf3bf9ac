//! The `standings` table: one row sums up a student's graded attempts at an exercise.

use super::{AttemptId, ClassId, Db, Flag, Result, StoredReport, StudentId, Tx, sql};
use crate::score;
use crate::time::Timestamp;

/// What a standing needs to know of one graded attempt.
#[derive(sqlx::FromRow)]
pub(super) struct Entry {
    id: AttemptId,
    pub(super) student_id: Option<StudentId>,
    pub(super) exercise: String,
    created_at: Timestamp,
    #[sqlx(try_from = "Flag")]
    late: bool,
    version: String,
    verdict: String,
    score: f64,
    mistake: Option<String>,
    behaviour: Option<String>,
}

/// Counts one more attempt. The outcome is the same in whatever order attempts are graded.
pub(super) async fn add(tx: &mut Tx, entry: &Entry) -> Result<()> {
    let Some(student_id) = &entry.student_id else { return Ok(()) };
    sql!(
        "INSERT INTO standings AS s (student_id, exercise, attempts, best_score, best_attempt_id, best_on_time_score,
                                     first_at, solved_at, last_at, last_attempt_id, last_verdict, last_mistake, last_behaviour, version)
         VALUES ($1, $2, 1, $3, $4, $5, $6, $7, $6, $4, $8, $9, $10, $11)
         ON CONFLICT (student_id, exercise) DO UPDATE SET
             attempts = s.attempts + 1,
             version = CASE WHEN s.version = $11 THEN $11 ELSE '' END,
             best_score = CASE WHEN $3 > s.best_score THEN $3 ELSE s.best_score END,
             best_attempt_id = CASE WHEN ($3, $4) > (s.best_score, s.best_attempt_id) THEN $4 ELSE s.best_attempt_id END,
             best_on_time_score = CASE WHEN $5 > s.best_on_time_score THEN $5 ELSE COALESCE(s.best_on_time_score, $5) END,
             first_at = CASE WHEN $6 < s.first_at THEN $6 ELSE s.first_at END,
             solved_at = CASE WHEN $7 < s.solved_at THEN $7 ELSE COALESCE(s.solved_at, $7) END,
             last_at = CASE WHEN $6 > s.last_at THEN $6 ELSE s.last_at END,
             last_attempt_id = CASE WHEN $4 > s.last_attempt_id THEN $4 ELSE s.last_attempt_id END,
             last_verdict = CASE WHEN $4 > s.last_attempt_id THEN $8 ELSE s.last_verdict END,
             last_mistake = CASE WHEN $4 > s.last_attempt_id THEN $9 ELSE s.last_mistake END,
             last_behaviour = CASE WHEN $4 > s.last_attempt_id THEN $10 ELSE s.last_behaviour END",
        student_id,
        entry.exercise,
        entry.score,
        entry.id,
        (!entry.late).then_some(entry.score),
        entry.created_at,
        score::is_solved(Some(entry.score), None).then_some(entry.created_at),
        entry.verdict,
        entry.mistake,
        entry.behaviour,
        entry.version,
    )
    .run(tx)
    .await
}

/// Builds the standing afresh from the attempts.
pub(super) async fn recount(tx: &mut Tx, student_id: &StudentId, slug: &str) -> Result<()> {
    // Deleting first takes the row's lock, so a result that is being stored is counted once.
    sql!("DELETE FROM standings WHERE student_id = $1 AND exercise = $2", student_id, slug)
        .run(&mut *tx)
        .await?;
    let graded = sql!(
        "SELECT id, student_id, exercise, created_at, late, version, verdict, score, mistake, behaviour
         FROM attempts WHERE student_id = $1 AND exercise = $2 AND status = 'graded'",
        student_id,
        slug,
    );
    for entry in graded.all(&mut *tx).await? {
        add(tx, &entry).await?;
    }
    Ok(())
}

#[derive(sqlx::FromRow)]
pub(crate) struct Standing {
    pub(crate) student_id: StudentId,
    pub(crate) exercise: String,
    pub(crate) attempts: i64,
    pub(crate) best_score: f64,
    pub(crate) best_on_time_score: Option<f64>,
    pub(crate) first_at: Timestamp,
    pub(crate) last_at: Timestamp,
    pub(crate) last_attempt_id: AttemptId,
    pub(crate) last_mistake: Option<String>,
    pub(crate) last_behaviour: Option<String>,
}

/// The whole class's, or `only` one student's.
pub(crate) async fn of_class(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<Standing>> {
    sql!(
        "SELECT t.student_id, t.exercise, t.attempts, t.best_score, t.best_on_time_score, t.first_at,
            t.last_at, t.last_attempt_id, t.last_mistake, t.last_behaviour
         FROM students s JOIN standings t ON t.student_id = s.id
         WHERE s.class_id = $1 AND s.id = COALESCE($2, s.id)",
        id,
        only
    )
    .all(db)
    .await
}

/// One student's work on an exercise.
#[derive(sqlx::FromRow)]
pub(crate) struct Best {
    pub(crate) attempts: i64,
    pub(crate) first_at: Timestamp,
    /// The report and the version are those of the student's best attempt.
    pub(crate) report: StoredReport,
    pub(crate) version: String,
}

pub(crate) async fn best_in_class(db: &Db, class_id: &ClassId, slug: &str) -> Result<Vec<Best>> {
    sql!(
        "SELECT t.attempts, t.first_at, a.report, a.version FROM students s
         JOIN standings t ON t.student_id = s.id AND t.exercise = $2
         JOIN attempts a ON a.id = t.best_attempt_id WHERE s.class_id = $1",
        class_id,
        slug
    )
    .all(db)
    .await
}

/// When each student who has solved the exercise first passed, or was given full marks, in order.
pub(crate) async fn solved_times(
    db: &Db,
    class_id: &ClassId,
    slug: &str,
) -> Result<Vec<Timestamp>> {
    let marks = sql!(
        "SELECT t.best_score, o.score, COALESCE(t.solved_at, o.created_at) FROM students s
         LEFT JOIN standings t ON t.student_id = s.id AND t.exercise = $2
         LEFT JOIN overrides o ON o.student_id = s.id AND o.exercise = $2 WHERE s.class_id = $1",
        class_id,
        slug
    );
    let marks: Vec<(Option<f64>, Option<f64>, Option<Timestamp>)> = marks.all(db).await?;
    let solved = marks.into_iter().filter(|(best, by_hand, _)| score::is_solved(*best, *by_hand));
    let mut times: Vec<_> = solved.filter_map(|(.., at)| at).collect();
    times.sort_unstable();
    Ok(times)
}

/// The exercises in which some student's best score was only reached late.
pub(crate) async fn late_in_class(db: &Db, class_id: &ClassId) -> Result<Vec<String>> {
    sql!(
        "SELECT DISTINCT t.exercise FROM students s JOIN standings t ON t.student_id = s.id
         WHERE s.class_id = $1 AND COALESCE(t.best_on_time_score, -1) < t.best_score",
        class_id
    )
    .values(db)
    .await
}
