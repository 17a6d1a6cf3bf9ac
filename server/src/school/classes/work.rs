//! The work that is set: which exercises are open to a class, and when they are due.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::clock::Clock;
use crate::school::{Error, Result, School};
use crate::store::class_exercises::{self, Setting};
use crate::store::{self, Class, ClassId, Tx};
use crate::time;

/// An exercise as it is set for one class.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Task {
    pub(crate) slug: String,
    pub(crate) title: String,
    pub(crate) stars: u8,
    /// A closed exercise takes no attempts.
    pub(crate) open: bool,
    /// Attempts after this minute has ended are kept, and marked late.
    #[serde(serialize_with = "time::serialize_option")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub(crate) due_at: Option<i64>,
}

/// Every exercise of the catalogue, in its order.
pub(crate) async fn tasks(school: &School, class_id: &ClassId) -> Result<Vec<Task>> {
    let settings = class_exercises::of_class(&school.db, class_id).await?;
    let settings: HashMap<_, _> = settings.iter().map(|it| (it.exercise.as_str(), it)).collect();
    let tasks = school.catalogue.iter().map(|exercise| {
        let setting = settings.get(exercise.slug());
        Task {
            slug: exercise.slug().to_owned(),
            title: exercise.title().to_owned(),
            stars: exercise.stars(),
            open: setting.is_none_or(|setting| setting.is_open),
            due_at: setting.and_then(|setting| setting.due_at),
        }
    });
    Ok(tasks.collect())
}

pub(crate) async fn task(school: &School, class_id: &ClassId, slug: &str) -> Result<Task> {
    tasks(school, class_id).await?.into_iter().find(|task| task.slug == slug).ok_or(Error::NotFound)
}

/// Why added exercises were left out.
pub(crate) fn problems(school: &School) -> Vec<String> {
    school.catalogue.broken().iter().map(ToString::to_string).collect()
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TaskChange {
    open: Option<bool>,
    /// `2027-01-08T15:30` in the class's time zone, a date for the end of that day, or a time
    /// with an offset. Null for no due date.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    due_at: Option<Option<String>>,
}

/// Tells a field that is null from one that is missing.
pub(super) fn present<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

pub(crate) async fn set(
    school: &School,
    class: &Class,
    slug: &str,
    change: TaskChange,
) -> Result<Task> {
    school.catalogue.get(slug).ok_or(Error::NotFound)?;
    let read = |text: Option<String>| text.map(|text| Clock::of(class).read(&text)).transpose();
    let due_at = change.due_at.map(read).transpose()?;
    let mut tx = school.db.write().await?;
    let was_due_at = class_exercises::upsert(&mut tx, &class.id, slug, change.open).await?;
    if let Some(due_at) = due_at.filter(|due_at| *due_at != was_due_at) {
        store::marks::set_due_date(&mut tx, &class.id, slug, was_due_at, due_at).await?;
    }
    tx.commit().await?;
    school.class_changed(&class.id);
    task(school, &class.id, slug).await
}

/// Keeps the time of day of each due date when a class changes its time zone.
pub(super) async fn move_due_dates(tx: &mut Tx, class: &Class, to: &Clock) -> Result<()> {
    for Setting { exercise, due_at, .. } in class_exercises::of_class(&mut *tx, &class.id).await? {
        let Some(due_at) = due_at else { continue };
        let moved = Clock::of(class).same_reading_on(to, due_at);
        store::marks::set_due_date(tx, &class.id, &exercise, Some(due_at), Some(moved)).await?;
    }
    Ok(())
}
