//! Every write that can change a student's mark: a result, a regrade, a due date, a score set by
//! hand, and the rule for late work. Each takes a transaction, and leaves `standings` true.

use super::class_exercises::{MINUTE_MS, late_if_due_before};
use super::standings::{self, Entry};
use super::{
    AttemptId, ClassId, Override, Result, StoredResult, StudentId, TeacherId, Tx, ids, sql,
    students,
};
use crate::time;

/// Stores an attempt's first result, if `holder` still has its lease. That makes it the only one.
pub(super) async fn record_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: &str,
    result: &StoredResult,
) -> Result<bool> {
    let Some(entry) = write_result(tx, id, Some(holder), result).await? else { return Ok(false) };
    standings::add(tx, &entry).await.map(|()| true)
}

/// Replaces the results of one student's attempts at an exercise, and keeps those that they had.
pub(crate) async fn replace_results(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    results: &[(AttemptId, StoredResult)],
) -> Result<()> {
    for (id, result) in results {
        let keep = sql!(
            "INSERT INTO earlier_results (id, attempt_id, replaced_at, version, seed, graded_at,
                                          verdict, score, mistake, report, hidden_failures)
             SELECT $2, id, $3, version, seed, graded_at, verdict, score, mistake, report, hidden_failures
             FROM attempts WHERE id = $1 AND status = 'graded'",
            id,
            ids::generate(),
            time::now()
        );
        keep.run(&mut *tx).await?;
        write_result(tx, id, None, result).await?;
    }
    standings::recount(tx, student_id, slug).await
}

/// With no `holder`, it writes only to an attempt that is no longer queued.
async fn write_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: Option<&str>,
    result: &StoredResult,
) -> Result<Option<Entry>> {
    sql!(
        "UPDATE attempts
         SET status = 'graded', lease_holder = NULL, graded_at = $3, version = $4,
             verdict = $5, score = $6, mistake = $7, report = $8, hidden_failures = $9
         WHERE id = $1 AND (lease_holder = $2 OR ($2 IS NULL AND status <> 'queued'))
         RETURNING id, student_id, exercise, created_at, late, verdict, score, mistake",
        id,
        holder,
        time::now(),
        result.version,
        result.verdict,
        result.score,
        result.mistake,
        result.report,
        result.hidden_failures
    )
    .optional(tx)
    .await
}

/// Attempts already made are marked late, or on time, by the new date.
pub(crate) async fn set_due_date(
    tx: &mut Tx,
    class_id: &ClassId,
    slug: &str,
    old: Option<i64>,
    new: Option<i64>,
) -> Result<()> {
    sql!(
        "UPDATE class_exercises SET due_at = $3 WHERE class_id = $1 AND exercise = $2",
        class_id,
        slug,
        new
    )
    .run(&mut *tx)
    .await?;
    // Nothing can be late by a date that is still to come.
    if [old, new].into_iter().flatten().all(|due_at| due_at > time::now()) {
        return Ok(());
    }
    for student_id in students::ids_of_class(&mut *tx, class_id).await? {
        mark_late(tx, &student_id, slug, new).await?;
    }
    Ok(())
}

/// Judges all of a student's lateness by the class that they have moved to.
pub(crate) async fn adopt_due_dates(
    tx: &mut Tx,
    student_id: &StudentId,
    class_id: &ClassId,
) -> Result<()> {
    sql!("UPDATE students SET moved_at = 0 WHERE id = $1", student_id).run(&mut *tx).await?;
    let tried = sql!(
        "SELECT t.exercise, c.due_at FROM standings t
         LEFT JOIN class_exercises c ON c.class_id = $2 AND c.exercise = t.exercise
         WHERE t.student_id = $1",
        student_id,
        class_id,
    );
    for (slug, due_at) in tried.all::<(String, Option<i64>)>(&mut *tx).await? {
        mark_late(tx, student_id, &slug, due_at).await?;
    }
    Ok(())
}

/// Marks again which of a student's attempts were late. Those made in another class stay as they are.
async fn mark_late(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    due_at: Option<i64>,
) -> Result<()> {
    let flip = sql!(
        "UPDATE attempts SET late = 1 - late
         WHERE student_id = $1 AND exercise = $2 AND late <> CASE WHEN created_at >= $3 THEN 1 ELSE 0 END
            AND created_at >= (SELECT moved_at FROM students WHERE id = $1)",
        student_id,
        slug,
        due_at.map(|due_at| late_if_due_before(due_at) + MINUTE_MS)
    );
    if flip.changes_any(&mut *tx).await? {
        standings::recount(tx, student_id, slug).await?;
    }
    Ok(())
}

pub(crate) async fn set_late_counts(tx: &mut Tx, id: &ClassId, late_counts: bool) -> Result<()> {
    sql!("UPDATE classes SET late_counts = $2 WHERE id = $1", id, late_counts).run(tx).await
}

pub(crate) async fn set_override(
    tx: &mut Tx,
    student_id: &StudentId,
    by: &TeacherId,
    set: &Override,
) -> Result<()> {
    sql!(
        "INSERT INTO overrides (student_id, exercise, teacher_id, created_at, score, reason)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (student_id, exercise) DO UPDATE SET teacher_id = $3, created_at = $4, score = $5, reason = $6",
        student_id,
        set.exercise,
        by,
        set.created_at,
        set.score,
        set.reason
    )
    .run(tx)
    .await
}

pub(crate) async fn delete_override(tx: &mut Tx, id: &StudentId, slug: &str) -> Result<()> {
    sql!("DELETE FROM overrides WHERE student_id = $1 AND exercise = $2", id, slug).run(tx).await
}
