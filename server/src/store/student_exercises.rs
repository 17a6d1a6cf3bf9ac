//! The `student_exercises` table: exercises that are set for some students, though not for their class.

use std::collections::{BTreeSet, HashMap};

use super::{ClassId, Db, Event, On, Result, StudentId, Tx, sql};

/// The students, by the exercise's slug.
pub(crate) type Chosen = HashMap<String, BTreeSet<StudentId>>;

pub(crate) async fn of_class(on: impl Into<On<'_>>, id: &ClassId) -> Result<Chosen> {
    let rows = sql!(
        "SELECT e.exercise, s.id FROM students s JOIN student_exercises e ON e.student_id = s.id WHERE s.class_id = {id}"
    );
    let mut all = Chosen::new();
    for (slug, student_id) in rows.all(on).await? {
        all.entry(slug).or_default().insert(student_id);
    }
    Ok(all)
}

pub(crate) async fn has(db: &Db, id: &StudentId, slug: &str) -> Result<bool> {
    sql!("SELECT 1 FROM student_exercises WHERE student_id = {id} AND exercise = {slug}")
        .exists(db)
        .await
}

/// Sets the exercise for these students of the class, and for no others.
pub(crate) async fn replace(
    tx: &mut Tx,
    class_id: &ClassId,
    slug: &str,
    students: &BTreeSet<StudentId>,
) -> Result<()> {
    let delete = sql!(
        "DELETE FROM student_exercises WHERE exercise = {slug}
            AND student_id IN (SELECT id FROM students WHERE class_id = {class_id})"
    );
    delete.run(&mut *tx).await?;
    for id in students {
        sql!("INSERT INTO student_exercises SELECT id, {slug} FROM students WHERE id = {id} AND class_id = {class_id}")
            .must_change(&mut *tx)
            .await?;
    }
    tx.announce(Event::Class(class_id.clone()));
    Ok(())
}
