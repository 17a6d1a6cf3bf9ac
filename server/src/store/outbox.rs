//! The `outbox` table: marks that may have changed in a class that has a course. A row is written
//! with the change and never updated, so that writers do not wait for each other or for the sender.

use super::{ClassId, Db, Flag, Result, StudentId, Tx, ids, sql};

/// A `student_id` or an `exercise` of `None` means all of the class's students or exercises.
#[derive(sqlx::FromRow)]
pub(crate) struct Change {
    id: String,
    pub(crate) student_id: Option<StudentId>,
    pub(crate) exercise: Option<String>,
    /// Whether the student has made an attempt. Any other change is a teacher's.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_submission: bool,
}

/// Notes that a student's mark may have changed in one exercise or, with no `slug`, in all.
pub(crate) async fn add(tx: &mut Tx, id: &StudentId, slug: Option<&str>) -> Result<()> {
    insert(tx, id, slug, false).await
}

pub(super) async fn insert(
    tx: &mut Tx,
    id: &StudentId,
    slug: Option<&str>,
    is_submission: bool,
) -> Result<()> {
    sql!(
        "INSERT INTO outbox (id, class_id, student_id, exercise, is_submission)
         SELECT {ids::generate()}, s.class_id, s.id, {slug}, {is_submission}
         FROM students s JOIN lti_courses c ON c.class_id = s.class_id WHERE s.id = {id}"
    )
    .run(tx)
    .await
}

pub(crate) async fn add_class(tx: &mut Tx, id: &ClassId) -> Result<()> {
    sql!(
        "INSERT INTO outbox (id, class_id) SELECT {ids::generate()}, class_id FROM lti_courses WHERE class_id = {id}"
    )
    .run(tx)
    .await
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<Change>> {
    sql!("SELECT id, student_id, exercise, is_submission FROM outbox WHERE class_id = {id}")
        .all(db)
        .await
}

/// One by one, because a row with an earlier id may have been committed since these were read.
pub(crate) async fn delete(tx: &mut Tx, changes: &[Change]) -> Result<()> {
    for change in changes {
        sql!("DELETE FROM outbox WHERE id = {change.id}").run(&mut *tx).await?;
    }
    Ok(())
}
