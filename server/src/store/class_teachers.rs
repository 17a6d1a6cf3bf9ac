//! The `class_teachers` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, On, Result, TeacherId, Tx, sql};

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct CoTeacher {
    pub(crate) id: TeacherId,
    pub(crate) name: String,
    pub(crate) email: String,
}

pub(crate) async fn of_class(on: impl Into<On<'_>>, class_id: &ClassId) -> Result<Vec<CoTeacher>> {
    sql!(
        "SELECT t.id, t.name, t.email FROM class_teachers c JOIN teachers t ON t.id = c.teacher_id
         WHERE c.class_id = {class_id} ORDER BY t.id"
    )
    .all(on)
    .await
}

/// The id of each class, with the id of each of its teachers.
pub(crate) async fn all(db: &Db) -> Result<Vec<(ClassId, TeacherId)>> {
    sql!("SELECT class_id, teacher_id FROM class_teachers ORDER BY teacher_id").all(db).await
}

/// False if they teach the class already.
pub(crate) async fn add(
    on: impl Into<On<'_>>,
    class_id: &ClassId,
    teacher_id: &TeacherId,
) -> Result<bool> {
    sql!(
        "INSERT INTO class_teachers (class_id, teacher_id) VALUES ({class_id}, {teacher_id}) ON CONFLICT DO NOTHING"
    )
    .changes_any(on)
    .await
}

pub(crate) async fn remove(tx: &mut Tx, class_id: &ClassId, teacher_id: &TeacherId) -> Result<()> {
    sql!("DELETE FROM class_teachers WHERE class_id = {class_id} AND teacher_id = {teacher_id}")
        .must_change(tx)
        .await
}
