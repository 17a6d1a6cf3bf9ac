//! The writes that can change a student's mark: a result, a regrade, a due date, an extension, a
//! score set by hand, a dropped column, and the rule for late work. Each takes a transaction, keeps
//! `standings` up to date, and adds a row to the `outbox` if a mark may have changed.
//! `rubrics` and `rubric_points` do the same for marking by hand.

use super::class_exercises::{self, Assignments};
use super::standings::{self, Entry};
use super::{
    AttemptId, ClassId, Event, Flag, ItemKey, Override, PlanKey, Result, StoredResult, StudentId,
    TeacherId, Tx, group_hints, ids, outbox, sql, students,
};
use crate::time::{self, Timestamp};

/// Stores an attempt's first result, only if `holder` still has the lease, so that no second server stores one.
pub(super) async fn record_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: &str,
    result: &StoredResult,
) -> Result<bool> {
    let written = write_result(tx, id, Some(holder), result).await?;
    let Some(Written { entry, class_id, has_course, counts }) = written else { return Ok(false) };
    tx.announce(Event::Attempt(id.clone()));
    if !counts {
        return Ok(true);
    }
    if let Some(student_id) = entry.student_id.as_ref().filter(|_| has_course) {
        outbox::insert(tx, student_id, Some(&entry.exercise), true).await?;
    }
    if let Some((class_id, student_id)) = class_id.zip(entry.student_id.clone()) {
        tx.announce(Event::Work(class_id, student_id));
    }
    standings::add(tx, &entry).await.map(|()| true)
}

#[derive(sqlx::FromRow)]
struct Written {
    #[sqlx(flatten)]
    entry: Entry,
    class_id: Option<ClassId>,
    /// Whether the class has an LTI course. Without one, the statement for the outbox is skipped.
    #[sqlx(try_from = "Flag")]
    has_course: bool,
    #[sqlx(try_from = "Flag")]
    counts: bool,
}

/// Replaces the results of one student's attempts at an exercise. The old ones go to `earlier_results`.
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
             SELECT {ids::generate()}, id, {time::now()}, version, seed, graded_at, verdict, score, mistake, report,
                hidden_failures
             FROM attempts WHERE id = {id} AND status = 'graded'"
        );
        keep.run(&mut *tx).await?;
        write_result(tx, id, None, result).await?;
    }
    recount(tx, student_id, slug).await
}

/// Makes these attempts count. Unless `keeps_others`, the student's other attempts at the exercise cease to.
pub(crate) async fn count_attempts(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    ids: [Option<&AttemptId>; 2],
    keeps_others: bool,
) -> Result<()> {
    let flip = sql!(
        "UPDATE attempts SET counts = 1 - counts WHERE student_id = {student_id} AND exercise = {slug}
            AND counts <> CASE WHEN id IN ({ids[0]}, {ids[1]}) THEN 1 ELSE counts * {keeps_others} END"
    );
    if flip.changes_any(&mut *tx).await? {
        recount(tx, student_id, slug).await?;
    }
    Ok(())
}

async fn recount(tx: &mut Tx, student_id: &StudentId, slug: &str) -> Result<()> {
    standings::recount(tx, student_id, slug).await?;
    mark_changed(tx, student_id, slug).await
}

pub(super) async fn mark_changed(tx: &mut Tx, id: &StudentId, slug: &str) -> Result<()> {
    students::announce(tx, id).await?;
    outbox::add(tx, id, Some(slug)).await
}

/// With no `holder`, it writes only to an attempt that is no longer queued.
async fn write_result(
    tx: &mut Tx,
    id: &AttemptId,
    holder: Option<&str>,
    result: &StoredResult,
) -> Result<Option<Written>> {
    let behaviour = group_hints::settle_behaviour(tx, id, result).await?;
    sql!(
        "UPDATE attempts
         SET status = 'graded', lease_holder = NULL, graded_at = {time::now()}, version = {result.version},
             verdict = {result.verdict}, score = {result.score}, mistake = {result.mistake}, report = {result.report},
             hidden_failures = {result.hidden_failures}, behaviour = {behaviour}
         WHERE id = {id} AND (lease_holder = {holder} OR ({holder} IS NULL AND status <> 'queued'))
         RETURNING id, student_id, exercise, created_at, late, version, verdict, score, mistake, behaviour, counts,
            CASE WHEN try_number IS NOT NULL AND report LIKE {standings::PRACTICE} THEN 1 ELSE 0 END AS is_practice,
            (SELECT class_id FROM students WHERE id = attempts.student_id) AS class_id,
            (SELECT COUNT(*) FROM students s JOIN lti_courses c ON c.class_id = s.class_id
             WHERE s.id = attempts.student_id) AS has_course"
    )
    .optional(tx)
    .await
}

pub(crate) async fn set_assignments(
    tx: &mut Tx,
    class_id: &ClassId,
    [old, new]: [&Assignments; 2],
) -> Result<()> {
    if old == new {
        return Ok(());
    }
    class_exercises::replace(tx, class_id, old, new).await?;
    tx.announce(Event::Class(class_id.clone()));
    // The mark for a lesson or a unit depends on which of its exercises are set.
    outbox::add_class(tx, class_id).await
}

/// Gives or ends the extension for an exercise or a unit. False if there was none to end.
pub(crate) async fn set_extension(
    tx: &mut Tx,
    id: &StudentId,
    key: &PlanKey,
    until: Option<Timestamp>,
) -> Result<bool> {
    let statement = match until {
        Some(until) => sql!(
            "INSERT INTO extensions VALUES ({id}, {key}, {until})
             ON CONFLICT (student_id, exercise) DO UPDATE SET due_at = {until}"
        ),
        None => sql!("DELETE FROM extensions WHERE student_id = {id} AND exercise = {key}"),
    };
    students::announce(tx, id).await?;
    statement.changes_any(tx).await
}

/// Copies every extension from one key to another, unless the student already has a later date there.
pub(crate) async fn copy_extensions(tx: &mut Tx, from: &PlanKey, to: &ItemKey) -> Result<()> {
    sql!(
        "INSERT INTO extensions SELECT student_id, {to}, due_at FROM extensions WHERE exercise = {from}
         ON CONFLICT (student_id, exercise) DO UPDATE SET due_at = excluded.due_at
         WHERE extensions.due_at < excluded.due_at"
    )
    .run(tx)
    .await
}

/// Recomputes which of a student's attempts were late. An attempt made in an earlier class never becomes late,
/// and becomes on time only if `have_extension` is true.
pub(crate) async fn mark_late(
    tx: &mut Tx,
    student_id: &StudentId,
    slug: &str,
    late_from: Option<Timestamp>,
    have_extension: bool,
) -> Result<()> {
    let flip = sql!(
        "UPDATE attempts SET late = 1 - late
         WHERE student_id = {student_id} AND exercise = {slug}
            AND (created_at >= (SELECT moved_at FROM students WHERE id = {student_id})
                OR (late = 1 AND {have_extension} = 1))
            AND late <> CASE WHEN created_at >= {late_from} THEN 1 ELSE 0 END"
    );
    if flip.changes_any(&mut *tx).await? {
        recount(tx, student_id, slug).await?;
    }
    Ok(())
}

pub(crate) async fn set_dropped(tx: &mut Tx, id: &ClassId, slug: &str, drop: bool) -> Result<()> {
    let statement = match drop {
        true => sql!(
            "INSERT INTO dropped_columns VALUES ({id}, {slug}, {time::now()}) ON CONFLICT (class_id, exercise)
             DO UPDATE SET dropped_at = {time::now()}"
        ),
        false => sql!("DELETE FROM dropped_columns WHERE class_id = {id} AND exercise = {slug}"),
    };
    if statement.changes_any(&mut *tx).await? {
        outbox::add_class(tx, id).await?;
    }
    Ok(())
}

pub(crate) async fn set_late_counts(tx: &mut Tx, id: &ClassId, late_counts: bool) -> Result<()> {
    sql!("UPDATE classes SET late_counts = {late_counts} WHERE id = {id}").run(&mut *tx).await?;
    tx.announce(Event::Class(id.clone()));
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
         VALUES ({student_id}, {set.exercise}, {by}, {set.created_at}, {set.score}, {set.reason})
         ON CONFLICT (student_id, exercise) DO UPDATE
         SET teacher_id = {by}, created_at = {set.created_at}, score = {set.score}, reason = {set.reason}"
    )
    .run(&mut *tx)
    .await?;
    mark_changed(tx, student_id, &set.exercise).await
}

pub(crate) async fn delete_override(tx: &mut Tx, id: &StudentId, slug: &str) -> Result<()> {
    sql!("DELETE FROM overrides WHERE student_id = {id} AND exercise = {slug}")
        .run(&mut *tx)
        .await?;
    mark_changed(tx, id, slug).await
}
