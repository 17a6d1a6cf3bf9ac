//! One student's own due date, which stands in place of the class's.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Task, lock};
use crate::school::classes::clock::Clock;
use crate::school::{Result, School};
use crate::store::extensions::Extension;
use crate::store::{self, Student};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewExtension {
    /// `2027-01-08T15:30` in the class's time zone, a date for the end of that day, or a time
    /// with an offset.
    due_at: String,
}

/// Gives the exercise as it is now set for the student.
pub(crate) async fn set(
    school: &School,
    student: &Student,
    slug: &str,
    new: &NewExtension,
) -> Result<Task> {
    let class = store::classes::by_id(&school.db, &student.class_id).await?;
    let due_at = Clock::of(&class).read_end(&new.due_at)?;
    let mut tx = school.db.write().await?;
    let mut task = lock(&mut tx, &school.catalogue(), &class.id).await?.task(slug)?;
    let extension = Extension { student_id: student.id.clone(), exercise: slug.into(), due_at };
    store::marks::set_extension(&mut tx, &extension).await?;
    tx.commit().await?;
    school.class_changed(&class.id);
    task.setting.due_at = Some(due_at);
    Ok(task)
}

pub(crate) async fn end(school: &School, student: &Student, slug: &str) -> Result<()> {
    let mut tx = school.db.write().await?;
    let task = lock(&mut tx, &school.catalogue(), &student.class_id).await?.task(slug)?;
    store::marks::delete_extension(&mut tx, &student.id, slug, task.setting.due_at).await?;
    tx.commit().await?;
    school.class_changed(&student.class_id);
    Ok(())
}
