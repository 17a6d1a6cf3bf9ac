//! Work that is set for some students, though not for their class. It has no dates.

use std::collections::BTreeSet;

use super::{Plan, Setting, lock};
use crate::school::content::Item;
use crate::school::{Content, Error, Result};
use crate::store::class_exercises::Assignment;
use crate::store::{self, ClassId, ItemKey, PlanKey, StudentId};

/// The row of the plan that a chosen student has for the exercise.
pub(super) fn row() -> Assignment {
    Assignment { is_set: Some(true), ..Assignment::default() }
}

impl Setting {
    /// Whether it can be set for some students. Work that has opened for the class, and an exam, hold for everybody.
    pub(crate) fn takes_chosen(&self) -> bool {
        !self.has_opened() && self.exam.is_none()
    }
}

impl Plan {
    /// The students for whom an exercise is set, if it has not opened for the class.
    pub(crate) fn chosen(&self, item: &Item) -> BTreeSet<StudentId> {
        let students = self.chosen.get(item.key.slug()).filter(|_| !item.key.is_lesson());
        let in_class = || Setting::of_item(&self.rows, &item.key, &item.unit);
        students.filter(|_| in_class().takes_chosen()).cloned().unwrap_or_default()
    }

    /// The items that are set for the class, or for some of its students.
    pub(crate) fn items_set_for_any(&self) -> Vec<&Item> {
        let for_some = self.chosen.keys().filter_map(|slug| self.catalogue.exercise_item(slug));
        let all = for_some.filter(|it| !self.chosen(it).is_empty()).chain(self.set_items());
        self.catalogue.select(all.map(|item| item.key.clone()))
    }

    /// Makes this one student's plan, with their own work set. Returns the slugs of that work.
    pub(super) fn add_work_of(&mut self, id: &StudentId) -> BTreeSet<String> {
        let items = self.chosen.keys().filter_map(|slug| self.catalogue.exercise_item(slug));
        let own = items.filter(|item| self.chosen(item).contains(id));
        let own = BTreeSet::from_iter(own.map(|item| item.key.slug().to_owned()));
        self.rows.extend(own.iter().map(|slug| (PlanKey::exercise(slug), row())));
        self.chosen = <_>::default();
        own
    }
}

/// Sets an exercise for these students, and takes it back from any others.
pub(crate) async fn set(
    content: &Content,
    class_id: &ClassId,
    slug: &str,
    students: &BTreeSet<StudentId>,
) -> Result<()> {
    let mut tx = content.db.write().await?;
    let plan = lock(&mut tx, &content.catalogue(), class_id).await?;
    let item = plan.catalogue.item(&ItemKey::Exercise(slug.into())).ok_or(Error::NotFound)?;
    if !students.is_empty() {
        if !plan.setting(item).takes_chosen() {
            let refusal =
                format!("“{}” is open to the whole class, or is in an exam.", item.title());
            return Err(Error::Conflict(refusal));
        }
        store::marks::set_dropped(&mut tx, class_id, slug, false).await?;
    }
    store::student_exercises::replace(&mut tx, class_id, slug, students).await?;
    Ok(tx.commit().await?)
}
