//! A student's attempts at one exercise with all that is stored about them, for their teacher.

use pegboard_grader::{Drawn, HiddenFailure, Report};
use serde::Serialize;
use utoipa::ToSchema;

use super::attempts::Purpose;
use super::locations::{self, AskedLocation};
use super::{AttemptId, Db, Flag, Result, RevisionId, StoredReport, StudentId, sql};
use crate::time::Timestamp;

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct FullAttempt {
    pub(crate) id: AttemptId,
    pub(crate) created_at: Timestamp,
    #[sqlx(try_from = "Flag")]
    pub(crate) late: bool,
    /// `queued`, `graded` or `failed`.
    pub(crate) status: String,
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    /// The revision of the exercise that it answers. Null for an attempt that is older than revisions.
    pub(crate) revision: Option<RevisionId>,
    /// The version of the exercise that judged it.
    pub(crate) version: String,
    /// The seed of its hidden cases, in decimal, as `pegboard grade --seed` takes it.
    #[sqlx(skip)]
    pub(crate) seed: String,
    /// What chance decided in its variant, as Python literals by name.
    #[sqlx(skip)]
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    pub(crate) values: Drawn,
    pub(crate) purpose: Purpose,
    /// False for practice, and for an exam's tests that a later answer has replaced.
    #[sqlx(try_from = "Flag")]
    pub(crate) counts: bool,
    /// Which answer to that variant it was. Null where tries are not counted.
    pub(crate) try_number: Option<i64>,
    #[sqlx(skip)]
    pub(crate) report: Option<Report>,
    #[sqlx(skip)]
    pub(crate) hidden_failures: Vec<HiddenFailure>,
    /// Null unless the student asked where to look.
    #[sqlx(skip)]
    pub(crate) location: Option<AskedLocation>,
    /// What regrades replaced, oldest first.
    #[sqlx(skip)]
    pub(crate) earlier_results: Vec<EarlierResult>,
}

#[derive(sqlx::FromRow)]
struct Stored {
    #[sqlx(flatten)]
    attempt: FullAttempt,
    seed: i64,
    drawn: Option<String>,
    report: Option<StoredReport>,
    hidden_failures: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct EarlierResult {
    pub(crate) replaced_at: Timestamp,
    pub(crate) version: String,
    pub(crate) report: Report,
}

impl Stored {
    async fn complete(self, db: &Db) -> Result<FullAttempt> {
        let Self { mut attempt, seed, drawn, report, hidden_failures } = self;
        attempt.values = serde_json::from_str(drawn.as_deref().unwrap_or("{}"))?;
        attempt.seed = seed.cast_unsigned().to_string();
        attempt.report = report.map(|stored| stored.0);
        attempt.hidden_failures = serde_json::from_str(hidden_failures.as_deref().unwrap_or("[]"))?;
        attempt.location = locations::find(db, &attempt.id).await?;
        let earlier = sql!(
            "SELECT replaced_at, version, report FROM earlier_results WHERE attempt_id = {attempt.id} ORDER BY id"
        );
        for (replaced_at, version, StoredReport(report)) in earlier.all(db).await? {
            attempt.earlier_results.push(EarlierResult { replaced_at, version, report });
        }
        Ok(attempt)
    }
}

/// Up to `count` attempts, newest first, starting at `from` or else at the latest.
pub(crate) async fn attempts(
    db: &Db,
    student_id: &StudentId,
    slug: &str,
    from: Option<&AttemptId>,
    count: u32,
) -> Result<Vec<FullAttempt>> {
    let rows = sql!(
        "SELECT id, created_at, late, status, source, revision_id AS revision, version, seed, report, hidden_failures,
            drawn, try_number, purpose, counts
         FROM attempts WHERE student_id = {student_id} AND exercise = {slug} AND id <= COALESCE({from}, id)
         ORDER BY id DESC LIMIT {count}"
    );
    let mut attempts = Vec::new();
    for stored in rows.all::<Stored>(db).await? {
        attempts.push(stored.complete(db).await?);
    }
    Ok(attempts)
}
