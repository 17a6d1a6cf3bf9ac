//! Every write that can change a student's mark: a result, a regrade, a due date, an extension, a
//! score set by hand, and the rule for late work. Each takes a transaction, leaves `standings`
//! true, and tells the `outbox`.

use super::class_exercises::{self, Assignments, MINUTE_MS, late_if_due_before};
use super::extensions::Extension;
use super::standings::{self, Entry};
use super::{
    AttemptId, ClassId, Flag, Override, Result, StoredResult, StudentId, TeacherId, Tx, ids,
    outbox, sql,
};
use crate::time;

/// Stores an attempt's first result, if `holder` still has its lease. That makes it the only one.
pub(super) async fn record_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: &str,
    result: &StoredResult,
) -> Result<bool> {
    let Some(Written { entry, has_course }) = write_result(tx, id, Some(holder), result).await?
    else {
        return Ok(false);
    };
    if let Some(student_id) = entry.student_id.as_ref().filter(|_| has_course) {
        outbox::add(tx, student_id, Some(&entry.exercise)).await?;
    }
    standings::add(tx, &entry).await.map(|()| true)
}

#[derive(sqlx::FromRow)]
struct Written {
    #[sqlx(flatten)]
    entry: Entry,
    /// Spares the attempts of every other class a statement.
    #[sqlx(try_from = "Flag")]
    has_course: bool,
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
    recount(tx, student_id, slug).await
}

async fn recount(tx: &mut Tx, student_id: &StudentId, slug: &str) -> Result<()> {
    standings::recount(tx, student_id, slug).await?;
    outbox::add(tx, student_id, Some(slug)).await
}

/// With no `holder`, it writes only to an attempt that is no longer queued.
async fn write_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: Option<&str>,
    result: &StoredResult,
) -> Result<Option<Written>> {
    sql!(
        "UPDATE attempts
         SET status = 'graded', lease_holder = NULL, graded_at = $3, version = $4,
             verdict = $5, score = $6, mistake = $7, report = $8, hidden_failures = $9, behaviour = $10
         WHERE id = $1 AND (lease_holder = $2 OR ($2 IS NULL AND status <> 'queued'))
         RETURNING id, student_id, exercise, created_at, late, verdict, score, mistake, behaviour,
            (SELECT COUNT(*) FROM students s JOIN lti_courses c ON c.class_id = s.class_id
             WHERE s.id = attempts.student_id) AS has_course",
        id,
        holder,
        time::now(),
        result.version,
        result.verdict,
        result.score,
        result.mistake,
        result.report,
        result.hidden_failures,
        result.behaviour
    )
    .optional(tx)
    .await
}

/// An exercise whose due date a change of plan has moved.
pub(crate) struct MovedDate<'a> {
    pub(crate) slug: &'a str,
    pub(crate) due_at: Option<i64>,
}

/// Stores what is set for a class. Attempts already made are marked late, or on time, by the new
/// dates, unless their student has an extension.
pub(crate) async fn set_assignments(
    tx: &mut Tx,
    class_id: &ClassId,
    [old, new]: [&Assignments; 2],
    moved: &[MovedDate<'_>],
) -> Result<()> {
    class_exercises::replace(tx, class_id, old, new).await?;
    // The mark for a lesson or a unit depends on which of its exercises are set.
    outbox::add_class(tx, class_id).await?;
    for MovedDate { slug, due_at } in moved {
        let have_tried = sql!(
            "SELECT s.id, s.moved_at FROM students s WHERE s.class_id = $1
                AND EXISTS (SELECT 1 FROM attempts WHERE student_id = s.id AND exercise = $2)
                AND NOT EXISTS (SELECT 1 FROM extensions WHERE student_id = s.id AND exercise = $2)
             ORDER BY s.id",
            class_id,
            slug
        );
        // Attempts that were made in another class stay as they are.
        for (student_id, moved_at) in have_tried.all(&mut *tx).await? {
            mark_late(tx, &student_id, slug, *due_at, moved_at).await?;
        }
    }
    Ok(())
}

pub(crate) async fn set_extension(tx: &mut Tx, extension: &Extension) -> Result<()> {
    let Extension { student_id, exercise, due_at } = extension;
    let upsert = sql!(
        "INSERT INTO extensions VALUES ($1, $2, $3)
         ON CONFLICT (student_id, exercise) DO UPDATE SET due_at = $3",
        student_id,
        exercise,
        due_at
    );
    upsert.run(&mut *tx).await?;
    mark_late(tx, student_id, exercise, Some(*due_at), 0).await
}

/// `due_at` is the class's date, which then holds for the student again.
pub(crate) async fn delete_extension(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    due_at: Option<i64>,
) -> Result<()> {
    let delete =
        sql!("DELETE FROM extensions WHERE student_id = $1 AND exercise = $2", student_id, slug);
    if delete.changes_any(&mut *tx).await? {
        mark_late(tx, student_id, slug, due_at, 0).await?;
    }
    Ok(())
}

/// Judges a student's lateness by the class that they have moved to, where they have no extension.
pub(crate) async fn adopt_due_dates(
    tx: &mut Tx,
    student_id: &StudentId,
    due_date_of: impl Fn(&str) -> Option<i64>,
) -> Result<()> {
    sql!("UPDATE students SET moved_at = 0 WHERE id = $1", student_id).run(&mut *tx).await?;
    let tried = sql!(
        "SELECT exercise FROM standings WHERE student_id = $1
         EXCEPT SELECT exercise FROM extensions WHERE student_id = $1",
        student_id
    );
    for slug in tried.values::<String>(&mut *tx).await? {
        mark_late(tx, student_id, &slug, due_date_of(&slug), 0).await?;
    }
    Ok(())
}

/// Marks again which of the attempts that a student has made `since` a time were late.
async fn mark_late(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    due_at: Option<i64>,
    since: i64,
) -> Result<()> {
    let flip = sql!(
        "UPDATE attempts SET late = 1 - late
         WHERE student_id = $1 AND exercise = $2 AND created_at >= $4
            AND late <> CASE WHEN created_at >= $3 THEN 1 ELSE 0 END",
        student_id,
        slug,
        due_at.map(|due_at| late_if_due_before(due_at) + MINUTE_MS),
        since
    );
    if flip.changes_any(&mut *tx).await? {
        recount(tx, student_id, slug).await?;
    }
    Ok(())
}

pub(crate) async fn set_late_counts(tx: &mut Tx, id: &ClassId, late_counts: bool) -> Result<()> {
    sql!("UPDATE classes SET late_counts = $2 WHERE id = $1", id, late_counts)
        .run(&mut *tx)
        .await?;
    outbox::add_class(tx, id).await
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
    .run(&mut *tx)
    .await?;
    outbox::add(tx, student_id, Some(&set.exercise)).await
}

pub(crate) async fn delete_override(tx: &mut Tx, id: &StudentId, slug: &str) -> Result<()> {
    sql!("DELETE FROM overrides WHERE student_id = $1 AND exercise = $2", id, slug)
        .run(&mut *tx)
        .await?;
    outbox::add(tx, id, Some(slug)).await
}
