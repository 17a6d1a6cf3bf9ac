//! The `comments` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{CommentId, Db, Flag, Result, StudentId, TeacherId, sql};
use crate::limits;
use crate::time::Timestamp;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Comment {
    pub(crate) id: CommentId,
    pub(crate) exercise: String,
    /// The author's name. Null once their account is gone.
    pub(crate) teacher: Option<String>,
    pub(crate) created_at: Timestamp,
    pub(crate) text: String,
    /// Whether the student has yet to open the exercise.
    #[serde(skip)]
    #[sqlx(try_from = "Flag")]
    pub(crate) is_new: bool,
}

/// Oldest first.
pub(crate) async fn of_student(db: &Db, student_id: &StudentId) -> Result<Vec<Comment>> {
    sql!(
        "SELECT c.id, c.exercise, t.name AS teacher, c.created_at, c.text, c.is_new
         FROM comments c LEFT JOIN teachers t ON t.id = c.teacher_id WHERE c.student_id = {student_id} ORDER BY c.id"
    )
    .all(db)
    .await
}

/// False if the student already has the most comments allowed.
pub(crate) async fn insert(
    db: &Db,
    student_id: &StudentId,
    by: &TeacherId,
    comment: &Comment,
) -> Result<bool> {
    sql!(
        "INSERT INTO comments (id, student_id, exercise, teacher_id, created_at, text, is_new)
         SELECT {comment.id}, {student_id}, {comment.exercise}, {by}, {comment.created_at}, {comment.text}, 1
         WHERE (SELECT COUNT(*) FROM comments WHERE student_id = {student_id}) < {limits::COMMENTS_EACH}"
    )
    .changes_any(db)
    .await
}

pub(crate) async fn mark_read(db: &Db, id: &CommentId) -> Result<()> {
    sql!("UPDATE comments SET is_new = 0 WHERE id = {id}").run(db).await
}

pub(crate) async fn delete(db: &Db, student_id: &StudentId, id: &CommentId) -> Result<()> {
    sql!("DELETE FROM comments WHERE id = {id} AND student_id = {student_id}").must_change(db).await
}
