//! The `regrades` and `regrade_results` tables, as a server works through a regrade: its lease and the new results.

use pegboard_grader::Grading;

use super::attempts::Answer;
use super::{
    AttemptId, ClassId, Db, Flag, RegradeId, Result, StoredReport, StoredResult, StudentId, Tx,
    group_hints, sql,
};
use crate::limits;
use crate::time;

/// Small enough that a student's attempt never waits long for the database.
const APPLIED_AT_ONCE: i64 = 50;

#[derive(sqlx::FromRow)]
pub(crate) struct RegradeJob {
    pub(crate) id: RegradeId,
    pub(crate) class_id: ClassId,
    pub(crate) exercise: String,
    pub(crate) version: String,
    status: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) never_lower: bool,
}

impl RegradeJob {
    pub(crate) fn is_preview(&self) -> bool {
        self.status == "previewing"
    }
}

pub(crate) async fn unclaimed(db: &Db) -> Result<Vec<RegradeJob>> {
    sql!(
        "SELECT id, class_id, exercise, version, status, never_lower FROM regrades
         WHERE status IN ('previewing', 'applying') AND lease_until < {time::now()}"
    )
    .all(db)
    .await
}

pub(crate) async fn claim(db: &Db, job: &RegradeJob, holder: &str) -> Result<bool> {
    sql!(
        "UPDATE regrades SET lease_holder = {holder}, lease_until = {time::now() + limits::LEASE}
         WHERE id = {job.id} AND lease_until < {time::now()} AND status = {job.status}"
    )
    .changes_any(db)
    .await
}

pub(crate) async fn renew(db: &Db, id: &RegradeId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE regrades SET lease_until = {time::now() + limits::LEASE} WHERE id = {id} AND lease_holder = {holder}"
    )
    .run(db)
    .await
}

pub(crate) async fn finish(db: &Db, job: &RegradeJob, holder: &str) -> Result<()> {
    let status = if job.is_preview() { "ready" } else { "applied" };
    sql!(
        "UPDATE regrades SET status = {status}, lease_holder = NULL WHERE id = {job.id} AND lease_holder = {holder}"
    )
    .run(db)
    .await
}

/// An attempt to preview, while `holder` has the lease.
pub(crate) async fn next_waiting(db: &Db, id: &RegradeId, holder: &str) -> Result<Option<Waiting>> {
    sql!(
        "SELECT a.id, a.source, a.seed, a.created_at, a.drawn, a.try_number, a.purpose, a.variant FROM regrades g
         JOIN regrade_results r ON r.regrade_id = g.id AND r.status = 'waiting'
         JOIN attempts a ON a.id = r.attempt_id
         WHERE g.id = {id} AND g.lease_holder = {holder} LIMIT 1"
    )
    .optional(db)
    .await
}

#[derive(sqlx::FromRow)]
pub(crate) struct Waiting {
    pub(crate) id: AttemptId,
    pub(crate) variant: Option<String>,
    #[sqlx(flatten)]
    pub(crate) answer: Answer,
}

/// `result` is `None` if the attempt could not be graded.
pub(crate) async fn record_preview(
    db: &Db,
    id: &RegradeId,
    attempt_id: &AttemptId,
    result: Option<&StoredResult>,
) -> Result<()> {
    let mut tx = db.write().await?;
    let statement = match result {
        Some(new) => {
            let behaviour = group_hints::settle_behaviour(&mut tx, attempt_id, new).await?;
            sql!(
                "UPDATE regrade_results SET status = 'graded', verdict = {new.verdict}, score = {new.score},
                    report = {new.report}, hidden_failures = {new.hidden_failures}, behaviour = {behaviour}
                 WHERE regrade_id = {id} AND attempt_id = {attempt_id} AND status = 'waiting'"
            )
        }
        None => sql!(
            "UPDATE regrade_results SET status = 'failed'
             WHERE regrade_id = {id} AND attempt_id = {attempt_id} AND status = 'waiting'"
        ),
    };
    statement.run(&mut tx).await?;
    tx.commit().await
}

/// A student who has results that are still to be applied.
pub(crate) async fn next_student(db: &Db, id: &RegradeId) -> Result<Option<StudentId>> {
    let students = sql!(
        "SELECT a.student_id FROM regrade_results r JOIN attempts a ON a.id = r.attempt_id
         WHERE r.regrade_id = {id} AND r.status = 'graded' LIMIT 1"
    );
    Ok(students.values(db).await?.pop())
}

/// A batch of the student's results that are still to be applied, each with its attempt's id and old score.
pub(crate) async fn previewed(
    db: &Db,
    job: &RegradeJob,
    student_id: &StudentId,
) -> Result<Vec<(AttemptId, f64, StoredResult)>> {
    let rows = sql!(
        "SELECT a.id, r.old_score, r.report, r.hidden_failures, r.behaviour FROM attempts a
         JOIN regrade_results r ON r.regrade_id = {job.id} AND r.attempt_id = a.id
         WHERE a.student_id = {student_id} AND a.exercise = {job.exercise}
            AND r.status = 'graded' LIMIT {APPLIED_AT_ONCE}"
    );
    let read =
        |(id, old_score, StoredReport(report), failures, behaviour): (_, _, _, String, _)| {
            let hidden_failures = serde_json::from_str(&failures)?;
            let grading = Grading { report, hidden_failures, behaviour, former_behaviour: None };
            Ok((id, old_score, StoredResult::new(&job.version, &grading)?))
        };
    rows.all(db).await?.into_iter().map(read).collect()
}

/// Notes that the new result was applied, or that the old one was kept. False if that is noted already.
pub(crate) async fn mark_done(
    tx: &mut Tx,
    id: &RegradeId,
    attempt_id: &AttemptId,
    keep: bool,
) -> Result<bool> {
    let status = if keep { "kept" } else { "applied" };
    sql!(
        "UPDATE regrade_results SET status = {status}, report = NULL, hidden_failures = NULL
         WHERE regrade_id = {id} AND attempt_id = {attempt_id} AND status = 'graded'"
    )
    .changes_any(tx)
    .await
}
