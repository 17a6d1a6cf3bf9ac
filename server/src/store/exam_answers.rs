//! The answers of a sitting: its drafts, its attempts, and the `late_answers` table.

use super::attempts::Purpose;
use super::{AttemptId, ClassId, Db, Flag, On, Result, Sitting, StudentId, Tx, sql};
use crate::time::{self, Timestamp};

#[derive(PartialEq, sqlx::FromRow)]
pub(crate) struct SavedAnswer {
    pub(crate) student_id: StudentId,
    pub(crate) exercise: String,
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    pub(crate) saved_at: Timestamp,
}

/// A student's drafts of exercises. Of the keys of drafts, only an exercise's has no slash.
pub(crate) async fn drafts(on: impl Into<On<'_>>, id: &StudentId) -> Result<Vec<SavedAnswer>> {
    sql!(
        "SELECT student_id, exercise, source, saved_at FROM drafts
         WHERE person_id = {id} AND exercise NOT LIKE '%/%' ORDER BY exercise"
    )
    .all(on)
    .await
}

/// A class's drafts of one exercise.
pub(crate) async fn drafts_of_class(db: &Db, id: &ClassId, slug: &str) -> Result<Vec<SavedAnswer>> {
    sql!(
        "SELECT d.student_id, d.exercise, d.source, d.saved_at
         FROM students s JOIN drafts d ON d.person_id = s.id AND d.exercise = {slug} WHERE s.class_id = {id}"
    )
    .all(db)
    .await
}

/// An attempt that was made in an exam, or that was handed in at its end.
#[derive(PartialEq, sqlx::FromRow)]
pub(crate) struct ExamAttempt {
    pub(crate) id: AttemptId,
    pub(crate) exercise: String,
    #[sqlx(try_from = "Vec<u8>")]
    pub(crate) source: String,
    pub(crate) created_at: Timestamp,
    pub(crate) purpose: Purpose,
    pub(crate) version: String,
    #[sqlx(try_from = "Flag")]
    pub(crate) has_failed: bool,
}

/// Newest first.
pub(crate) async fn attempts(on: impl Into<On<'_>>, id: &StudentId) -> Result<Vec<ExamAttempt>> {
    sql!(
        "SELECT id, exercise, source, created_at, purpose, version,
            CASE WHEN status = 'failed' THEN 1 ELSE 0 END AS has_failed
         FROM attempts WHERE student_id = {id} AND purpose IN ('exam_test', 'exam_answer')
         ORDER BY created_at DESC, id DESC"
    )
    .all(on)
    .await
}

/// The attempt that gives a student their mark at an exercise, or else the latest that counts.
pub(crate) async fn counted(db: &Db, id: &StudentId, slug: &str) -> Result<Option<AttemptId>> {
    let ids = sql!(
        "SELECT id FROM attempts WHERE student_id = {id} AND exercise = {slug} AND counts = 1
         ORDER BY COALESCE(score, -1) DESC, id DESC LIMIT 1"
    );
    Ok(ids.values(db).await?.pop())
}

/// The student and the slug of each answer that counts and has no result: in the class, or of `only` one student.
pub(crate) async fn unmarked(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<(StudentId, String)>> {
    sql!(
        "SELECT a.student_id, a.exercise FROM students s JOIN attempts a ON a.student_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id)
            AND a.status <> 'graded' AND a.purpose <> 'work' AND a.counts = 1"
    )
    .all(db)
    .await
}

/// It takes the place of an earlier late answer to the same question.
pub(crate) async fn keep_late(
    tx: &mut Tx,
    sitting: &Sitting,
    slug: &str,
    source: &str,
) -> Result<()> {
    sql!(
        "INSERT INTO late_answers
         VALUES ({sitting.student_id}, {sitting.unit}, {slug}, {time::now()}, {source.as_bytes()})
         ON CONFLICT (student_id, unit, exercise) DO UPDATE SET saved_at = {time::now()}, source = {source.as_bytes()}"
    )
    .run(tx)
    .await
}

/// Where an answer to one of these questions has two versions and the student has not chosen, keeps the one that is not
/// the draft as a late answer.
pub(crate) async fn keep_unchosen(tx: &mut Tx, sitting: &Sitting, slugs: &[String]) -> Result<()> {
    let unchosen = sql!(
        "SELECT student_id, exercise, source, saved_at FROM earlier_drafts
         WHERE person_id = {sitting.student_id} AND unsettled = 1 AND saved_at >= {sitting.started_at} ORDER BY saved_at"
    );
    for SavedAnswer { exercise, source, .. } in unchosen.all(&mut *tx).await? {
        if slugs.contains(&exercise) {
            keep_late(tx, sitting, &exercise, &source).await?;
        }
    }
    Ok(())
}

pub(crate) async fn late(
    on: impl Into<On<'_>>,
    id: &StudentId,
    unit: &str,
) -> Result<Vec<SavedAnswer>> {
    sql!(
        "SELECT student_id, exercise, source, saved_at FROM late_answers
         WHERE student_id = {id} AND unit = {unit} ORDER BY exercise"
    )
    .all(on)
    .await
}

pub(crate) async fn late_in_class(db: &Db, id: &ClassId, unit: &str) -> Result<Vec<SavedAnswer>> {
    sql!(
        "SELECT l.student_id, l.exercise, l.source, l.saved_at
         FROM students s JOIN late_answers l ON l.student_id = s.id AND l.unit = {unit} WHERE s.class_id = {id}"
    )
    .all(db)
    .await
}

pub(crate) async fn delete_late(tx: &mut Tx, sitting: &Sitting) -> Result<()> {
    sql!(
        "DELETE FROM late_answers WHERE student_id = {sitting.student_id} AND unit = {sitting.unit}"
    )
    .run(tx)
    .await
}
