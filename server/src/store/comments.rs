//! The `comments` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{AttemptId, ClassId, CommentId, Db, Flag, Result, StudentId, TeacherId, Tx, sql};
use crate::limits;
use crate::time::Timestamp;

#[derive(Clone, Default, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Comment {
    pub(crate) id: CommentId,
    pub(crate) exercise: String,
    /// The author's name. Null once their account is gone.
    pub(crate) teacher: Option<String>,
    pub(crate) created_at: Timestamp,
    pub(crate) text: String,
    /// The attempt that it is about, if it was written on the marking page.
    pub(crate) attempt_id: Option<AttemptId>,
    /// The line that it is about, counted from 1. Blocks count as their Python.
    pub(crate) line: Option<i64>,
    /// That line's text.
    pub(crate) quote: Option<String>,
    /// Whether it waits for the release. A student is never sent such a comment.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_held: bool,
    /// Shared by the copies that a group of students got.
    #[serde(skip)]
    pub(crate) edit: Option<String>,
    /// Whether the student has yet to open the exercise.
    #[serde(skip)]
    #[sqlx(try_from = "Flag")]
    pub(crate) is_new: bool,
}

macro_rules! select_comments {
    ($rest:literal) => {
        sql!("SELECT c.id, c.exercise, t.name AS teacher, c.created_at, c.text, c.attempt_id, c.line, c.quote,
                c.is_held, c.edit, c.is_new FROM comments c LEFT JOIN teachers t ON t.id = c.teacher_id " $rest)
    };
}

/// Oldest first.
pub(crate) async fn of_student(db: &Db, student_id: &StudentId) -> Result<Vec<Comment>> {
    select_comments!("WHERE c.student_id = {student_id} ORDER BY c.id").all(db).await
}

/// Those that are about an attempt at the exercise, oldest first.
pub(crate) async fn on_attempts(db: &Db, id: &ClassId, slug: &str) -> Result<Vec<Comment>> {
    select_comments!(
        "JOIN students s ON s.id = c.student_id
         WHERE s.class_id = {id} AND c.exercise = {slug} AND c.attempt_id IS NOT NULL ORDER BY c.id"
    )
    .all(db)
    .await
}

/// A text that has been a comment before.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct UsedComment {
    pub(crate) text: String,
    /// How many students got it for this exercise.
    pub(crate) uses: i64,
}

/// What the class has been told about the exercise, and what the teacher has written on any marking page.
/// Those most used for the exercise come first, and then those most used elsewhere.
pub(crate) async fn most_used(
    db: &Db,
    teacher_id: &TeacherId,
    class_id: &ClassId,
    slug: &str,
) -> Result<Vec<UsedComment>> {
    sql!(
        "SELECT text, COUNT(CASE WHEN exercise = {slug} THEN 1 END) AS uses FROM (
            SELECT id, text, exercise FROM comments WHERE teacher_id = {teacher_id} AND attempt_id IS NOT NULL
            UNION SELECT c.id, c.text, c.exercise FROM students s JOIN comments c ON c.student_id = s.id
            WHERE s.class_id = {class_id} AND c.exercise = {slug}) used
         GROUP BY text ORDER BY uses DESC, COUNT(*) DESC, MAX(id) DESC LIMIT {limits::COMMENTS_OFFERED}"
    )
    .all(db)
    .await
}

/// False if the student already has the most comments allowed. An edit that is repeated adds nothing.
pub(crate) async fn insert(
    tx: &mut Tx,
    student_id: &StudentId,
    by: &TeacherId,
    it: &Comment,
) -> Result<bool> {
    sql!(
        "INSERT INTO comments (id, student_id, exercise, teacher_id, created_at, text, is_new, attempt_id, line, quote,
                               edit, is_held)
         SELECT {it.id}, {student_id}, {it.exercise}, {by}, {it.created_at}, {it.text}, 1, {it.attempt_id}, {it.line},
            {it.quote}, {it.edit}, {it.is_held}
         WHERE (SELECT COUNT(*) FROM comments WHERE student_id = {student_id}) < {limits::COMMENTS_EACH}
         ON CONFLICT (edit, attempt_id) WHERE edit IS NOT NULL DO UPDATE SET edit = excluded.edit"
    )
    .changes_any(tx)
    .await
}

pub(crate) async fn delete_edit(tx: &mut Tx, attempt_id: &AttemptId, edit: &str) -> Result<()> {
    sql!("DELETE FROM comments WHERE edit = {edit} AND attempt_id = {attempt_id}").run(tx).await
}

pub(crate) async fn mark_read(db: &Db, id: &CommentId) -> Result<()> {
    sql!("UPDATE comments SET is_new = 0 WHERE id = {id}").run(db).await
}

pub(crate) async fn delete(db: &Db, student_id: &StudentId, id: &CommentId) -> Result<()> {
    sql!("DELETE FROM comments WHERE id = {id} AND student_id = {student_id}").must_change(db).await
}
