//! Set work: what each class has been given and when it is due, and so who may read what.

pub(crate) mod changes;
pub(crate) mod extensions;
pub(crate) mod path;
mod plan;
pub(crate) mod reader;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::content::{Catalogue, Item};
use super::{Error, Result, School};
use crate::store::marks::MovedDate;
use crate::store::{self, ClassId, Tx, class_exercises};
use crate::time;
pub(crate) use plan::{Change, Plan, Setting};

/// An exercise as it is set for one class.
#[derive(Clone, Default, Serialize, ToSchema)]
pub(crate) struct Task {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) stars: u8,
    /// Its unit's slug.
    pub(crate) unit: String,
    #[serde(flatten)]
    pub(crate) setting: Setting,
}

impl Plan {
    pub(crate) async fn load(school: &School, class_id: &ClassId) -> Result<Self> {
        Ok(Self::new(school.catalogue(), class_exercises::of_class(&school.db, class_id).await?))
    }

    /// Whether or not it is set.
    pub(crate) fn task(&self, slug: &str) -> Result<Task> {
        self.catalogue.item(slug).and_then(|item| self.task_of(item)).ok_or(Error::NotFound)
    }

    /// The exercises among the items.
    pub(crate) fn tasks<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> Vec<Task> {
        items.into_iter().filter_map(|item| self.task_of(item)).collect()
    }

    pub(crate) fn set_tasks(&self) -> Vec<Task> {
        self.tasks(self.set_items())
    }

    pub(crate) fn opened_tasks(&self) -> Vec<Task> {
        self.tasks(self.opened_items())
    }

    fn task_of(&self, item: &Item) -> Option<Task> {
        let exercise = item.exercise()?;
        Some(Task {
            slug: item.key.clone(),
            title: exercise.title().to_owned(),
            stars: exercise.stars(),
            unit: item.unit.slug.clone(),
            setting: self.setting(item),
        })
    }
}

/// The class's plan, which stays as it is for others until the transaction ends.
pub(super) async fn lock(
    tx: &mut Tx,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
) -> Result<Plan> {
    store::classes::lock(tx, class_id).await?;
    Ok(Plan::new(catalogue.clone(), class_exercises::of_class(tx, class_id).await?))
}

/// Every change to a plan goes through here, so that lateness follows the due dates.
pub(super) async fn edit(
    tx: &mut Tx,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
    change: impl FnOnce(&mut Plan) -> Result<()>,
) -> Result<Plan> {
    let old = lock(tx, catalogue, class_id).await?;
    let mut new = old.clone();
    change(&mut new)?;
    let mut moved = Vec::new();
    for item in catalogue.items().iter().filter(|item| item.exercise().is_some()) {
        let dates = [&old, &new].map(|plan| plan.setting(item).due_at);
        // Nothing can be late by a date that is still to come.
        if dates[0] != dates[1] && dates.into_iter().flatten().any(|due_at| due_at <= time::now()) {
            moved.push(MovedDate { slug: &item.key, due_at: dates[1] });
        }
    }
    store::marks::set_assignments(tx, class_id, [&old.rows, &new.rows], &moved).await?;
    Ok(new)
}
