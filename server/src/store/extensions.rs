//! Reading the `extensions` table: students' own due dates. `marks` writes it.

use std::collections::HashMap;

use super::{ClassId, Db, On, PlanKey, Result, StudentId, sql};
use crate::time::Timestamp;

/// One student's own due dates, for exercises and for units.
pub(crate) type Extensions = HashMap<PlanKey, Timestamp>;

/// The whole class's, or `only` one student's.
pub(crate) async fn of_class(
    on: impl Into<On<'_>>,
    id: &ClassId,
    only: Option<&StudentId>,
) -> Result<HashMap<StudentId, Extensions>> {
    let rows = sql!(
        "SELECT e.student_id, e.exercise, e.due_at FROM students s JOIN extensions e ON e.student_id = s.id
         WHERE s.class_id = {id} AND s.id = COALESCE({only}, s.id)"
    );
    let mut all = HashMap::<_, Extensions>::new();
    for (student_id, key, due_at) in rows.all(on).await? {
        all.entry(student_id).or_default().insert(key, due_at);
    }
    Ok(all)
}

pub(crate) async fn of_student(on: impl Into<On<'_>>, id: &StudentId) -> Result<Extensions> {
    let rows = sql!("SELECT exercise, due_at FROM extensions WHERE student_id = {id}");
    Ok(rows.all(on).await?.into_iter().collect())
}

/// Each class and exercise in which a student has been marked late in spite of an extension.
pub(crate) async fn with_late_attempts(db: &Db) -> Result<Vec<(ClassId, String)>> {
    sql!(
        "SELECT DISTINCT s.class_id, e.exercise FROM extensions e JOIN students s ON s.id = e.student_id
         WHERE EXISTS (SELECT 1 FROM attempts WHERE student_id = s.id AND exercise = e.exercise AND late = 1)"
    )
    .all(db)
    .await
}
