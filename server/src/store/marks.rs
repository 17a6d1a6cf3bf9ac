//! Writing an attempt's result: its first, or a regrade's.

use pegboard_grader::Grading;
use serde_json::value::{RawValue, to_raw_value};

use super::standings::{self, Entry};
use crate::db::{self, Tx, sql};
use crate::error::Result;

/// A grading in the form in which it is stored.
pub(super) struct Graded {
    version: String,
    pub(super) verdict: &'static str,
    score: f64,
    mistake: Option<String>,
    pub(super) report: Box<RawValue>,
    hidden_failures: String,
}

impl Graded {
    pub(super) fn new(version: &str, grading: &Grading) -> Result<Self> {
        let report = &grading.report;
        Ok(Self {
            version: version.to_owned(),
            verdict: report.verdict.as_str(),
            score: report.score,
            mistake: report.mistake.as_ref().map(|mistake| mistake.name.clone()),
            report: to_raw_value(report)?,
            hidden_failures: serde_json::to_string(&grading.hidden_failures)?,
        })
    }
}

/// Stores the first result, if `holder` still has the lease. This is what makes it the only one.
pub(super) async fn record(
    tx: &mut Tx,
    id: &str,
    holder: &str,
    graded: &Graded,
) -> Result<Option<Entry>> {
    let entry = overwrite(tx, id, Some(holder), graded).await?;
    if let Some(entry) = &entry {
        standings::add(tx, entry).await?;
    }
    Ok(entry)
}

/// Replaces the result of an attempt that is no longer queued, and keeps the one that it had.
/// The caller recounts the student's standing afterwards, in the same transaction.
pub(crate) async fn replace(tx: &mut Tx, id: &str, version: &str, grading: &Grading) -> Result<()> {
    sql!(
        "INSERT INTO earlier_results (id, attempt_id, replaced_at, version, seed, graded_at,
                                      verdict, score, mistake, report, hidden_failures)
         SELECT $2, id, $3, version, seed, graded_at, verdict, score, mistake, report, hidden_failures
         FROM attempts WHERE id = $1 AND status = 'graded'",
        id,
        db::new_id(),
        db::now(),
    )
    .run(&mut *tx)
    .await?;
    overwrite(tx, id, None, &Graded::new(version, grading)?).await.map(drop)
}

async fn overwrite(
    tx: &mut Tx,
    id: &str,
    holder: Option<&str>,
    graded: &Graded,
) -> Result<Option<Entry>> {
    sql!(
        "UPDATE attempts
         SET status = 'graded', lease_holder = NULL, graded_at = $3, version = $4,
             verdict = $5, score = $6, mistake = $7, report = $8, hidden_failures = $9
         WHERE id = $1 AND (lease_holder = $2 OR ($2 IS NULL AND status <> 'queued'))
         RETURNING id, student_id, exercise, created_at, late, verdict, score, mistake",
        id,
        holder,
        db::now(),
        graded.version,
        graded.verdict,
        graded.score,
        graded.mistake,
        graded.report.get(),
        graded.hidden_failures,
    )
    .optional(tx)
    .await
}
