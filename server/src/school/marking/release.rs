//! Releasing a unit's marks and comments.

use crate::school::exams::{self, Exam};
use crate::school::work::Plan;
use crate::school::{Content, Error, Result};
use crate::store::{self, Class};

/// Gives the class all that has been marked in a unit so far. Returns the exam, if the unit is one.
pub(crate) async fn of_unit(content: &Content, class: &Class, unit: &str) -> Result<Option<Exam>> {
    let plan = Plan::load(content, &class.id).await?;
    let tasks = Vec::from_iter(plan.columns().filter(|task| task.unit == unit));
    if tasks.is_empty() && plan.catalogue.unit(unit).is_none() {
        return Err(Error::NotFound);
    }
    let mut tx = content.db.write().await?;
    store::classes::lock(&mut tx, &class.id).await?;
    for task in &tasks {
        store::rubric_points::release(&mut tx, &class.id, &task.slug).await?;
    }
    tx.commit().await?;
    if Exam::of(&plan, unit).is_none() {
        return Ok(None);
    }
    exams::release::of_class(content, class, unit).await?;
    Exam::load(content, &class.id, unit).await.map(Some)
}
