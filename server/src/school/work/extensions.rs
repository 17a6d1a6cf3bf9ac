//! More time for one student, for an exercise or for a whole unit.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Plan, Task, lateness, lock};
use crate::school::classes::clock::Clock;
use crate::school::{Content, Error, Result};
use crate::store::{self, PlanKey, Student};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewExtension {
    /// `2027-01-08T15:30` in the class's time zone, a date for the end of that day, or a time
    /// with an offset.
    due_at: String,
}

/// The exercises that an extension with this key reaches.
fn reached(plan: &Plan, key: &PlanKey) -> Result<Vec<Task>> {
    match key {
        PlanKey::Item(item) => Ok(vec![plan.column(item.slug())?]),
        PlanKey::Unit(slug) if plan.catalogue.unit(slug).is_some() => {
            Ok(plan.columns().filter(|task| task.unit == *slug).collect())
        }
        _ => Err(Error::NotFound),
    }
}

/// Gives an extension or, without `new`, ends one. Returns the exercises as they then stand for
/// the student.
pub(crate) async fn change(
    content: &Content,
    student: &Student,
    key: PlanKey,
    new: Option<&NewExtension>,
) -> Result<Vec<Task>> {
    let class = store::classes::by_id(&content.db, &student.class_id).await?;
    let until = new.map(|new| Clock::of(&class).read_end(&new.due_at)).transpose()?;
    let mut tx = content.db.write().await?;
    let tasks = reached(&lock(&mut tx, &content.catalogue(), &class.id).await?, &key)?;
    if new.is_some() && tasks.iter().any(|task| task.setting.exam.is_some()) {
        return Err(Error::conflict(
            "An exam takes no extension. Give the student more time, or a window of their own, in its live view.",
        ));
    }
    if store::marks::set_extension(&mut tx, &student.id, &key, until).await? {
        lateness::judge_student(&mut tx, &student.id, &tasks).await?;
    }
    let own = store::extensions::of_student(&mut tx, &student.id).await?;
    tx.commit().await?;
    Ok(tasks.into_iter().map(|task| task.extended(&own)).collect())
}
