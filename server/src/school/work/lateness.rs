//! Marking attempts late or on time again, after something has moved a student's due date.

use super::{Task, lock};
use crate::school::{Content, Result};
use crate::store::extensions::Extensions;
use crate::store::{self, ClassId, StudentId, Tx, extensions, marks};

async fn judge(tx: &mut Tx, id: &StudentId, task: &Task, own: Option<&Extensions>) -> Result<()> {
    let until = own.and_then(|own| task.extension(own));
    let late_from = task.setting.extended(until).late_from();
    let late_from = late_from.filter(|_| !task.students.contains(id));
    Ok(marks::mark_late(tx, id, &task.slug, late_from, until.is_some()).await?)
}

pub(super) async fn judge_class(tx: &mut Tx, class_id: &ClassId, tasks: &[Task]) -> Result<()> {
    if tasks.is_empty() {
        return Ok(());
    }
    let all = extensions::of_class(&mut *tx, class_id, None).await?;
    for task in tasks {
        for id in store::attempts::authors_in_class(tx, class_id, &task.slug).await? {
            judge(tx, &id, task, all.get(&id)).await?;
        }
    }
    Ok(())
}

pub(crate) async fn judge_student(tx: &mut Tx, id: &StudentId, tasks: &[Task]) -> Result<()> {
    let own = extensions::of_student(&mut *tx, id).await?;
    for task in tasks {
        judge(tx, id, task, Some(&own)).await?;
    }
    Ok(())
}

pub(crate) async fn judge_exercise(
    content: &Content,
    class_id: &ClassId,
    slug: &str,
) -> Result<()> {
    let mut tx = content.db.write().await?;
    if let Ok(task) = lock(&mut tx, &content.catalogue(), class_id).await?.column(slug) {
        judge_class(&mut tx, class_id, &[task]).await?;
    }
    Ok(tx.commit().await?)
}
