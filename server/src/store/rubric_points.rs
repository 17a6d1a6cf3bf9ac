//! The `rubric_points` table: what teachers have given to attempts, and how much of that is released.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::marks::mark_changed;
use super::query::store_as_json;
use super::{AttemptId, ClassId, Event, Flag, On, Result, StudentId, TeacherId, Tx, outbox, sql};
use crate::time::{self, Timestamp};

/// A row of the rubric, as the teacher saw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct GivenRow {
    pub(crate) name: String,
    pub(crate) out_of: u16,
    /// Null until the row is marked.
    pub(crate) points: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Given(pub(crate) Vec<GivenRow>);

store_as_json!(Given);

#[derive(sqlx::FromRow)]
pub(crate) struct MarkedAttempt {
    pub(crate) attempt_id: AttemptId,
    pub(crate) student_id: StudentId,
    pub(crate) exercise: String,
    /// When the attempt was made.
    pub(crate) created_at: Timestamp,
    #[sqlx(try_from = "Flag")]
    pub(crate) late: bool,
    /// The student's best score up to this attempt, and their best on time. `None` if it is their latest.
    pub(crate) best_then: Option<f64>,
    pub(crate) best_on_time_then: Option<f64>,
    pub(crate) given: Given,
    pub(crate) released: Given,
    #[sqlx(try_from = "Flag")]
    pub(crate) is_apart: bool,
    pub(crate) edit: Option<String>,
    /// The name of whoever gave the points.
    pub(crate) teacher: Option<String>,
}

/// For the attempts that count, newest first: the whole class's, or `only` one student's. A `slug` narrows them too.
pub(crate) async fn of_class(
    on: impl Into<On<'_>>,
    id: &ClassId,
    only: Option<&StudentId>,
    slug: Option<&str>,
) -> Result<Vec<MarkedAttempt>> {
    sql!(
        "SELECT p.attempt_id, p.student_id, a.exercise, a.created_at, a.late, p.given, p.released, p.is_apart, p.edit,
            t.name AS teacher,
            CASE WHEN g.last_attempt_id > a.id THEN (SELECT MAX(score) FROM attempts
                WHERE student_id = s.id AND exercise = a.exercise AND id <= a.id AND counts = 1) END AS best_then,
            CASE WHEN g.last_attempt_id > a.id THEN (SELECT MAX(score) FROM attempts
                WHERE student_id = s.id AND exercise = a.exercise AND id <= a.id AND counts = 1 AND late = 0)
            END AS best_on_time_then
         FROM students s JOIN rubric_points p ON p.student_id = s.id JOIN attempts a ON a.id = p.attempt_id
         LEFT JOIN standings g ON g.student_id = s.id AND g.exercise = a.exercise
         LEFT JOIN teachers t ON t.id = p.teacher_id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id) AND a.exercise = COALESCE({slug}, a.exercise)
            AND a.counts = 1 ORDER BY p.attempt_id DESC"
    )
    .all(on)
    .await
}

/// One change to the points of some attempts at an exercise.
pub(crate) struct Giving<'a> {
    pub(crate) slug: &'a str,
    pub(crate) given: &'a Given,
    pub(crate) edit: &'a str,
    pub(crate) by: &'a TeacherId,
    /// Whether the points wait for a release.
    pub(crate) is_held: bool,
}

pub(crate) async fn give(
    tx: &mut Tx,
    student_id: &StudentId,
    attempt_id: &AttemptId,
    Giving { slug, given, edit, by, is_held }: &Giving<'_>,
) -> Result<()> {
    let released = (!is_held).then_some(given);
    sql!(
        "INSERT INTO rubric_points AS p (attempt_id, student_id, given, released, edit, teacher_id, saved_at)
         VALUES ({attempt_id}, {student_id}, {given}, COALESCE({released}, '[]'), {edit}, {by}, {time::now()})
         ON CONFLICT (attempt_id) DO UPDATE SET given = {given}, released = COALESCE({released}, p.released),
            edit = {edit}, teacher_id = {by}, saved_at = {time::now()}"
    )
    .run(&mut *tx)
    .await?;
    mark_changed(tx, student_id, slug).await
}

pub(crate) async fn set_apart(
    tx: &mut Tx,
    student_id: &StudentId,
    attempt_id: &AttemptId,
    is_apart: bool,
) -> Result<()> {
    sql!(
        "INSERT INTO rubric_points (attempt_id, student_id, is_apart) VALUES ({attempt_id}, {student_id}, {is_apart})
         ON CONFLICT (attempt_id) DO UPDATE SET is_apart = {is_apart}"
    )
    .run(tx)
    .await
}

/// Lets the class's students have the points and the comments that they have been given in an exercise.
pub(crate) async fn release(tx: &mut Tx, id: &ClassId, slug: &str) -> Result<()> {
    let points = sql!(
        "UPDATE rubric_points SET released = given WHERE released <> given AND attempt_id IN (
            SELECT p.attempt_id FROM students s JOIN rubric_points p ON p.student_id = s.id
            JOIN attempts a ON a.id = p.attempt_id WHERE s.class_id = {id} AND a.exercise = {slug})"
    );
    if points.announcing(Event::Class(id.clone())).changes_any(&mut *tx).await? {
        outbox::add_class(tx, id).await?;
    }
    sql!(
        "UPDATE comments SET is_held = 0 WHERE is_held = 1 AND exercise = {slug}
            AND student_id IN (SELECT id FROM students WHERE class_id = {id})"
    )
    .run(tx)
    .await
}

/// Each student and exercise with points or a comment that a release would bring them.
pub(crate) async fn held(on: impl Into<On<'_>>, id: &ClassId) -> Result<Vec<(StudentId, String)>> {
    sql!(
        "SELECT s.id, a.exercise FROM students s JOIN rubric_points p ON p.student_id = s.id
         JOIN attempts a ON a.id = p.attempt_id WHERE s.class_id = {id} AND p.released <> p.given
         UNION SELECT s.id, c.exercise FROM students s JOIN comments c ON c.student_id = s.id
         WHERE s.class_id = {id} AND c.is_held = 1"
    )
    .all(on)
    .await
}
