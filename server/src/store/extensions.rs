//! Reading the `extensions` table: students' own due dates. `marks` writes it.

use super::{ClassId, On, Result, StudentId, sql};

#[derive(sqlx::FromRow)]
pub(crate) struct Extension {
    pub(crate) student_id: StudentId,
    pub(crate) exercise: String,
    pub(crate) due_at: i64,
}

/// The whole class's, or `only` one student's.
pub(crate) async fn of_class(
    on: impl Into<On<'_>>,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<Vec<Extension>> {
    sql!(
        "SELECT e.student_id, e.exercise, e.due_at FROM students s JOIN extensions e ON e.student_id = s.id
         WHERE s.class_id = $1 AND s.id = COALESCE($2, s.id)",
        id,
        only
    )
    .all(on)
    .await
}
