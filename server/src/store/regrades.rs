//! The `regrades` and `regrade_results` tables, as a teacher starts and follows a regrade.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Class, ClassId, Db, Event, Flag, RegradeId, Result, StudentId, Tx, ids, sql};
use crate::time;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Regrade {
    #[serde(skip)]
    id: RegradeId,
    /// `previewing`, then `ready`; after the teacher's go-ahead `applying`, then `applied`.
    pub(crate) status: String,
    /// The version of the exercise that it grades with.
    pub(crate) version: String,
    #[sqlx(try_from = "Flag")]
    never_lower: bool,
    /// How many attempts it covers.
    pub(crate) total: i64,
    /// How many of them the present stage has dealt with.
    pub(crate) done: i64,
    /// Attempts that Pegboard could not grade. They stay as they were.
    pub(crate) failed: i64,
    /// Attempts that stay as they were because their score would have fallen.
    pub(crate) kept: i64,
    /// Filled in when the status is `ready` or `applied`.
    #[sqlx(skip)]
    pub(crate) changes: Vec<ResultChange>,
}

/// A student for whom some attempt gets another verdict or score.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct ResultChange {
    pub(crate) student_id: StudentId,
    #[sqlx(skip)]
    pub(crate) label: String,
    /// How many of their attempts change.
    pub(crate) attempts: i64,
    /// Their best score among the attempts that count.
    pub(crate) before: Option<f64>,
    pub(crate) after: Option<f64>,
    /// Whether a score set by hand stands in place of both.
    #[sqlx(try_from = "Flag")]
    pub(crate) overridden: bool,
}

impl Regrade {
    pub(crate) fn is_running(&self) -> bool {
        matches!(&*self.status, "previewing" | "applying")
    }
}

/// The class's latest regrade of an exercise, without its `changes`.
pub(crate) async fn latest(db: &Db, class_id: &ClassId, slug: &str) -> Result<Option<Regrade>> {
    sql!(
        "SELECT g.id, g.status, g.version, g.never_lower, COUNT(r.status) AS total,
            COUNT(*) FILTER (WHERE r.status <> CASE g.status WHEN 'applying' THEN 'graded' ELSE 'waiting' END) AS done,
            COUNT(*) FILTER (WHERE r.status = 'failed') AS failed, COUNT(*) FILTER (WHERE r.status = 'kept') AS kept
         FROM regrades g LEFT JOIN regrade_results r ON r.regrade_id = g.id
         WHERE g.class_id = {class_id} AND g.exercise = {slug} GROUP BY g.id"
    )
    .optional(db)
    .await
}

/// The changes are unsorted, and their labels are empty.
pub(crate) async fn changes(
    db: &Db,
    regrade: &Regrade,
    class: &Class,
    slug: &str,
    late_counts: bool,
) -> Result<Vec<ResultChange>> {
    let all = sql!(
        r#"SELECT s.id AS student_id,
            COUNT(CASE WHEN r.verdict <> r.old_verdict OR r.score <> r.old_score THEN 1 END) AS attempts,
            MAX(CASE WHEN a.counts = 1 AND a.late <= {late_counts}
                THEN COALESCE(r.old_score, a.score) END) AS "before",
            MAX(CASE WHEN a.counts = 1 AND a.late <= {late_counts}
                THEN COALESCE(r.score, a.score) END) AS "after",
            (SELECT COUNT(*) FROM overrides o WHERE o.student_id = s.id AND o.exercise = {slug}) AS overridden
         FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug}
         LEFT JOIN regrade_results r
            ON r.regrade_id = {regrade.id} AND r.attempt_id = a.id AND r.status IN ('graded', 'applied')
         WHERE s.class_id = {class.id} GROUP BY s.id"#
    );
    let mut changes: Vec<ResultChange> = all.all(db).await?;
    changes.retain(|change| change.attempts > 0);
    Ok(changes)
}

/// How many of the class's attempts this version has not judged, those that failed on our side included.
pub(crate) async fn count_outdated(
    db: &Db,
    class_id: &ClassId,
    slug: &str,
    version: &str,
) -> Result<i64> {
    sql!(
        "SELECT COUNT(*) FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug}
         WHERE s.class_id = {class_id} AND (a.status = 'failed' OR (a.status = 'graded' AND a.version <> {version}))"
    )
    .value(db)
    .await
}

/// The distinct pairs of exercise and version in the class's standings. The version is empty where one
/// student's attempts were graded by different versions.
pub(crate) async fn versions_used(db: &Db, class_id: &ClassId) -> Result<Vec<(String, String)>> {
    sql!(
        "SELECT DISTINCT t.exercise, t.version FROM students s JOIN standings t ON t.student_id = s.id
         WHERE s.class_id = {class_id}"
    )
    .all(db)
    .await
}

/// Whether another version graded any attempt, apart from those that an applied regrade left as they were.
pub(crate) async fn is_needed(
    db: &Db,
    class_id: &ClassId,
    slug: &str,
    version: &str,
) -> Result<bool> {
    sql!(
        "SELECT 1 FROM students s
         JOIN standings t ON t.student_id = s.id AND t.exercise = {slug} AND t.version <> {version}
         JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug}
         WHERE s.class_id = {class_id} AND a.status = 'graded' AND a.version <> {version} AND NOT EXISTS (
            SELECT 1 FROM regrade_results r JOIN regrades g ON g.id = r.regrade_id
            WHERE r.attempt_id = a.id AND r.status IN ('kept', 'failed') AND g.version = {version}
                AND g.status = 'applied')
         LIMIT 1"
    )
    .exists(db)
    .await
}

/// Starts a preview of every outdated attempt.
pub(crate) async fn insert(
    tx: &mut Tx,
    class_id: &ClassId,
    slug: &str,
    version: &str,
) -> Result<()> {
    let id = ids::generate();
    let regrade = sql!(
        "INSERT INTO regrades (id, class_id, exercise, version, status, created_at)
         VALUES ({id}, {class_id}, {slug}, {version}, 'previewing', {time::now()})"
    )
    .announcing(Event::Jobs);
    regrade.run(&mut *tx).await?;
    sql!(
        "INSERT INTO regrade_results (regrade_id, attempt_id, status, old_verdict, old_score)
         SELECT {id}, a.id, 'waiting', COALESCE(a.verdict, ''), COALESCE(a.score, 0)
         FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = {slug}
         WHERE s.class_id = {class_id} AND (a.status = 'failed' OR (a.status = 'graded' AND a.version <> {version}))"
    )
    .run(tx)
    .await
}

/// False unless a preview of this version is ready.
pub(crate) async fn start_applying(
    db: &Db,
    class_id: &ClassId,
    slug: &str,
    version: &str,
    never_lower: bool,
) -> Result<bool> {
    sql!(
        "UPDATE regrades SET status = 'applying', never_lower = {never_lower}, lease_until = 0
         WHERE class_id = {class_id} AND exercise = {slug} AND version = {version} AND status = 'ready'"
    )
    .announcing(Event::Jobs)
    .changes_any(db)
    .await
}

/// False if the regrade is being applied, and so stays.
pub(crate) async fn delete(tx: &mut Tx, class_id: &ClassId, slug: &str) -> Result<bool> {
    let delete = sql!(
        "DELETE FROM regrades WHERE class_id = {class_id} AND exercise = {slug} AND status <> 'applying'"
    );
    delete.run(&mut *tx).await?;
    let left = sql!("SELECT 1 FROM regrades WHERE class_id = {class_id} AND exercise = {slug}");
    Ok(!left.exists(tx).await?)
}

/// Takes a student's attempts out of every regrade.
pub(crate) async fn leave_out(tx: &mut Tx, student_id: &StudentId) -> Result<()> {
    sql!(
        "DELETE FROM regrade_results WHERE attempt_id IN (SELECT id FROM attempts WHERE student_id = {student_id})"
    )
    .run(tx)
    .await
}
