//! The `standings` table: one row sums up a student's graded attempts at an exercise, as far as they count.

use super::{AttemptId, ClassId, Db, Flag, Result, StoredReport, StudentId, Tx, sql};
use crate::score;
use crate::time::Timestamp;

/// The pattern of a stored report whose answer came after the student's last try.
pub(super) const PRACTICE: &str = r#"%"practice":true%"#;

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
    #[sqlx(try_from = "Flag")]
    is_practice: bool,
}

/// Counts one more attempt. The outcome is the same in whatever order attempts are graded.
pub(super) async fn add(tx: &mut Tx, entry: &Entry) -> Result<()> {
    let Entry { id, exercise, created_at: at, version, verdict, score, mistake, behaviour, .. } =
        entry;
    let Some(student_id) = &entry.student_id else { return Ok(()) };
    let on_time = (!entry.late).then_some(score);
    let answer = if entry.is_practice { "" } else { id };
    let on_time_answer = if entry.late { "" } else { answer };
    let solved_at = score::is_solved(Some(*score), None).then_some(at);
    sql!(
        "INSERT INTO standings AS s (student_id, exercise, attempts, best_score, best_attempt_id, best_on_time_score,
            first_at, solved_at, last_at, last_attempt_id, last_verdict, last_mistake, last_behaviour, version,
            answer_id, on_time_answer_id)
         VALUES ({student_id}, {exercise}, 1, {score}, {id}, {on_time},
            {at}, {solved_at}, {at}, {id}, {verdict}, {mistake}, {behaviour}, {version}, {answer}, {on_time_answer})
         ON CONFLICT (student_id, exercise) DO UPDATE SET
            attempts = s.attempts + 1,
            answer_id = CASE WHEN {answer} > s.answer_id THEN {answer} ELSE s.answer_id END,
            on_time_answer_id = CASE WHEN {on_time_answer} > s.on_time_answer_id
                THEN {on_time_answer} ELSE s.on_time_answer_id END,
            version = CASE WHEN s.version = {version} THEN {version} ELSE '' END,
            best_score = CASE WHEN {score} > s.best_score THEN {score} ELSE s.best_score END,
            best_attempt_id = CASE WHEN ({score}, {id}) > (s.best_score, s.best_attempt_id)
                THEN {id} ELSE s.best_attempt_id END,
            best_on_time_score = CASE WHEN {on_time} > s.best_on_time_score
                THEN {on_time} ELSE COALESCE(s.best_on_time_score, {on_time}) END,
            first_at = CASE WHEN {at} < s.first_at THEN {at} ELSE s.first_at END,
            solved_at = CASE WHEN {solved_at} < s.solved_at THEN {solved_at} ELSE COALESCE(s.solved_at, {solved_at}) END,
            last_at = CASE WHEN {at} > s.last_at THEN {at} ELSE s.last_at END,
            last_attempt_id = CASE WHEN {id} > s.last_attempt_id THEN {id} ELSE s.last_attempt_id END,
            last_verdict = CASE WHEN {id} > s.last_attempt_id THEN {verdict} ELSE s.last_verdict END,
            last_mistake = CASE WHEN {id} > s.last_attempt_id THEN {mistake} ELSE s.last_mistake END,
            last_behaviour = CASE WHEN {id} > s.last_attempt_id THEN {behaviour} ELSE s.last_behaviour END"
    )
    .run(tx)
    .await
}

/// Builds the standing afresh from the attempts.
pub(super) async fn recount(tx: &mut Tx, student_id: &StudentId, slug: &str) -> Result<()> {
    // Deleting first takes the row's lock, so a result that is being stored is counted once.
    sql!("DELETE FROM standings WHERE student_id = {student_id} AND exercise = {slug}")
        .run(&mut *tx)
        .await?;
    let graded = sql!(
        "SELECT id, student_id, exercise, created_at, late, version, verdict, score, mistake, behaviour,
            CASE WHEN try_number IS NOT NULL AND report LIKE {PRACTICE} THEN 1 ELSE 0 END AS is_practice
         FROM attempts WHERE student_id = {student_id} AND exercise = {slug} AND status = 'graded' AND counts = 1"
    );
    for entry in graded.all(&mut *tx).await? {
        add(tx, &entry).await?;
    }
    Ok(())
}

/// The attempts that may be the one for a teacher to mark. An id is empty where there is no such attempt.
#[derive(Clone, Default, sqlx::FromRow)]
pub(crate) struct Answers {
    pub(crate) best_attempt_id: AttemptId,
    /// The latest that came within the student's tries.
    pub(crate) answer_id: AttemptId,
    pub(crate) on_time_answer_id: AttemptId,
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
    #[sqlx(flatten)]
    pub(crate) answers: Answers,
}

/// The whole class's, or `only` one student's.
pub(crate) async fn of_class(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<Standing>> {
    sql!(
        "SELECT t.student_id, t.exercise, t.attempts, t.best_score, t.best_on_time_score, t.first_at,
            t.last_at, t.last_attempt_id, t.last_mistake, t.last_behaviour, t.best_attempt_id, t.answer_id,
            t.on_time_answer_id
         FROM students s JOIN standings t ON t.student_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id)"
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
         JOIN standings t ON t.student_id = s.id AND t.exercise = {slug}
         JOIN attempts a ON a.id = t.best_attempt_id WHERE s.class_id = {class_id}"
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
         LEFT JOIN standings t ON t.student_id = s.id AND t.exercise = {slug}
         LEFT JOIN overrides o ON o.student_id = s.id AND o.exercise = {slug} WHERE s.class_id = {class_id}"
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
         WHERE s.class_id = {class_id} AND COALESCE(t.best_on_time_score, -1) < t.best_score"
    )
    .values(db)
    .await
}
