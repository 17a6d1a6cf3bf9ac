//! Reading the `overrides` table: scores that teachers have set by hand. `marks` writes it.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, Result, StudentId, sql};
use crate::time::Timestamp;

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Override {
    pub(crate) exercise: String,
    pub(crate) score: f64,
    pub(crate) reason: String,
    /// Who set it. Null once their account is gone.
    pub(crate) teacher: Option<String>,
    pub(crate) created_at: Timestamp,
}

pub(crate) async fn of_student(db: &Db, student_id: &StudentId) -> Result<Vec<Override>> {
    sql!(
        "SELECT o.exercise, o.score, o.reason, t.name AS teacher, o.created_at
         FROM overrides o LEFT JOIN teachers t ON t.id = o.teacher_id WHERE o.student_id = {student_id}"
    )
    .all(db)
    .await
}

/// The student, slug and score of each override in the class, or of `only` one student's.
pub(crate) async fn scores_of_class(
    db: &Db,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<(StudentId, String, f64, Timestamp)>> {
    sql!(
        "SELECT o.student_id, o.exercise, o.score, o.created_at FROM students s JOIN overrides o ON o.student_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id)"
    )
    .all(db)
    .await
}
