//! Marks outlast their exercise: a column stays until the teacher drops it.

use std::collections::HashSet;

use crate::school::work::{Plan, Task};
use crate::school::{Content, Error, Result};
use crate::store::{self, Class, ClassId, Db};

/// How a class's gradebook differs from the catalogue: its removed exercises and its dropped columns.
pub(crate) struct Columns {
    /// The exercises that are no longer served, and in which somebody has a mark.
    removed: Vec<Task>,
    dropped: HashSet<String>,
}

/// The column of an exercise that students can still do cannot be dropped.
pub(crate) fn can_drop(task: &Task) -> bool {
    task.is_removed || !task.setting.set && task.students.is_empty()
}

impl Columns {
    pub(crate) async fn load(db: &Db, plan: &Plan, class_id: &ClassId) -> Result<Self> {
        let mut listings: Vec<_> = plan.catalogue.removed().values().collect();
        if !listings.is_empty() {
            let marked = store::columns::marked(db, class_id).await?;
            listings.retain(|listing| marked.contains(&listing.exercise));
            listings.sort_by_key(|listing| listing.position);
        }
        Ok(Self {
            removed: listings.into_iter().map(|listing| plan.removed(listing)).collect(),
            dropped: store::columns::dropped(db, class_id).await?,
        })
    }

    /// The removed exercises, in the order that they had in their units.
    pub(crate) fn removed(&self) -> &[Task] {
        &self.removed
    }

    pub(crate) fn is_dropped(&self, task: &Task) -> bool {
        task.setting.is_withdrawn || can_drop(task) && self.dropped.contains(&task.slug)
    }
}

/// Drops a column, or brings it back. No attempt, mark or comment is deleted.
pub(crate) async fn set_dropped(
    content: &Content,
    class: &Class,
    slug: &str,
    drop: bool,
) -> Result<()> {
    let task = Plan::load(content, &class.id).await?.column(slug)?;
    if drop && !can_drop(&task) {
        let advice = format!("“{}” is set for this class. Take it back first.", task.title);
        return Err(Error::Conflict(advice));
    }
    let mut tx = content.db.write().await?;
    store::marks::set_dropped(&mut tx, &class.id, slug, drop).await?;
    Ok(tx.commit().await?)
}
