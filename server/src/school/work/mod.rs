//! Set work: what each class has been given and when it is due, and so who may read what.

pub(crate) mod changes;
pub(crate) mod chosen;
mod disclosure;
pub(crate) mod extensions;
pub(crate) mod lateness;
mod order;
pub(crate) mod path;
pub(crate) mod placing;
mod plan;
pub(crate) mod reader;
#[cfg(test)]
mod tests;
pub(super) mod upgrade;
pub(crate) mod window;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::content::{Catalogue, Item};
use super::{Content, Error, Result};
use crate::store::extensions::Extensions;
use crate::store::listings::Listing;
use crate::store::{self, ClassId, Db, ItemKey, Rubric, StudentId, Tx, class_exercises};
use crate::time::{self, Timestamp};
pub(crate) use disclosure::{Access, Disclosed, Releases};
pub(crate) use plan::{Change, Plan};
pub(crate) use window::{ExamRules, Setting, Window};

/// An exercise as it is set for one class.
#[derive(Clone, Default, Serialize, ToSchema)]
pub(crate) struct Task {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) stars: u8,
    /// What it is worth. Null if its author has not said, and it is then worth 100.
    pub(crate) points: Option<u16>,
    /// Whether a teacher gives some or all of its points.
    #[serde(skip)]
    pub(crate) has_rubric: bool,
    /// Its unit's slug.
    pub(crate) unit: String,
    #[serde(flatten)]
    pub(crate) setting: Setting,
    /// The students for whom it is set, if it is not set for the class.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    #[schema(required = false)]
    pub(crate) students: BTreeSet<StudentId>,
    /// The exercise is no longer served, and only its marks are left.
    #[serde(skip)]
    pub(crate) is_removed: bool,
}

impl Task {
    /// The date of the student's extension, for this exercise or for its unit.
    pub(crate) fn extension(&self, own: &Extensions) -> Option<Timestamp> {
        window::extension(&self.slug, &self.unit, |key| own.get(key).copied())
    }

    /// The task with a student's extensions applied to its dates.
    pub(crate) fn extended(self, own: &Extensions) -> Self {
        Self { setting: self.setting.extended(self.extension(own)), ..self }
    }

    /// Whether the class can see it, or some of its students can.
    pub(crate) fn is_open_to_any(&self) -> bool {
        self.setting.has_opened() || !self.students.is_empty()
    }

    pub(crate) fn is_open_to(&self, id: &StudentId) -> bool {
        self.setting.has_opened() || self.students.contains(id)
    }

    /// Whether students can open its page.
    pub(crate) fn is_visible(&self) -> bool {
        self.setting.has_opened() && !self.is_removed
    }
}

impl Plan {
    pub(crate) async fn load(content: &Content, class_id: &ClassId) -> Result<Self> {
        Self::read(&content.db, content.catalogue(), class_id).await
    }

    pub(crate) async fn read(db: &Db, catalogue: Arc<Catalogue>, id: &ClassId) -> Result<Self> {
        let (rubrics, chosen, rows) = tokio::try_join!(
            store::rubrics::of_class(db, id),
            store::student_exercises::of_class(db, id),
            class_exercises::of_class(db, id),
        )?;
        Ok(Self { rubrics: rubrics.into(), chosen: chosen.into(), ..Self::new(catalogue, rows) })
    }

    /// The served exercise with this slug, whether or not it is set.
    pub(crate) fn task(&self, slug: &str) -> Result<Task> {
        self.tasks(self.catalogue.exercise_item(slug)).pop().ok_or(Error::NotFound)
    }

    /// An exercise that can have marks: one that is served, or that was.
    pub(crate) fn column(&self, slug: &str) -> Result<Task> {
        let listing = self.catalogue.removed().get(slug);
        listing.map_or_else(|| self.task(slug), |it| Ok(self.removed(it)))
    }

    /// Whether the plan's student may learn a mark or a comment for this exercise.
    pub(crate) fn shows_results(&self, slug: &str) -> bool {
        self.column(slug).is_ok_and(|task| task.setting.access.shows_results())
    }

    /// Every exercise that can have marks.
    pub(crate) fn columns(&self) -> impl Iterator<Item = Task> {
        let removed = self.catalogue.removed().values().map(|listing| self.removed(listing));
        self.tasks(self.catalogue.items()).into_iter().chain(removed)
    }

    /// The exercises among the items.
    pub(crate) fn tasks<'a>(&self, items: impl IntoIterator<Item = &'a Item>) -> Vec<Task> {
        let task = |item: &Item| {
            let exercise = item.exercise()?;
            let own = self.own_rubric(exercise.slug());
            Some(Task {
                slug: exercise.slug().into(),
                title: exercise.title().to_owned(),
                stars: exercise.stars(),
                points: own.as_ref().map(Rubric::points).or(exercise.points()),
                has_rubric: own.map_or(exercise.rubric_points() > 0, |it| !it.rows.is_empty()),
                students: self.chosen(item),
                unit: item.unit.slug.clone(),
                setting: self.setting(item),
                is_removed: false,
            })
        };
        items.into_iter().filter_map(task).collect()
    }

    pub(crate) fn opened_tasks(&self) -> Vec<Task> {
        self.tasks(self.opened_items())
    }

    /// A removed exercise keeps its place in the plan, so that nobody's total changes.
    pub(crate) fn removed(&self, listing: &Listing) -> Task {
        let key = ItemKey::Exercise(listing.exercise.clone());
        let own = self.own_rubric(&listing.exercise);
        Task {
            slug: listing.exercise.clone(),
            title: listing.title.clone(),
            stars: listing.stars,
            points: own.as_ref().map(Rubric::points).or(Some(listing.points).filter(|it| *it > 0)),
            has_rubric: !own.as_ref().unwrap_or(&listing.rubric).rows.is_empty(),
            students: BTreeSet::new(),
            unit: listing.unit.clone(),
            setting: self.setting_of(&key, &listing.unit()),
            is_removed: true,
        }
    }
}

/// Loads the class's plan, and locks it until the transaction ends.
pub(super) async fn lock(
    tx: &mut Tx,
    catalogue: &Arc<Catalogue>,
    class_id: &ClassId,
) -> Result<Plan> {
    store::classes::lock(tx, class_id).await?;
    let rubrics = store::rubrics::of_class(&mut *tx, class_id).await?.into();
    let chosen = store::student_exercises::of_class(&mut *tx, class_id).await?.into();
    let rows = class_exercises::of_class(tx, class_id).await?;
    Ok(Plan { rubrics, chosen, ..Plan::new(catalogue.clone(), rows) })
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
    // A copied plan comes with those of another class.
    (new.rubrics, new.chosen) = (old.rubrics.clone(), old.chosen.clone());
    store::marks::set_assignments(tx, class_id, [&old.rows, &new.rows]).await?;
    let mut moved = Vec::new();
    for (before, after) in old.columns().zip(new.columns()) {
        if after.setting.set && !before.setting.set && !after.is_removed {
            store::marks::set_dropped(tx, class_id, &after.slug, false).await?;
        }
        if !before.students.is_empty() && after.students.is_empty() {
            store::student_exercises::replace(tx, class_id, &after.slug, &after.students).await?;
        }
        let dates = [before.setting.due_at, after.setting.due_at];
        // Nothing can be late by a date that is still to come.
        if dates[0] != dates[1] && dates.into_iter().flatten().any(|due_at| due_at <= time::now()) {
            moved.push(after);
        }
    }
    lateness::judge_class(tx, class_id, &moved).await?;
    Ok(new)
}
