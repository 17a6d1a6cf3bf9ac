//! Classes: making, changing and erasing them, and who is in them.

pub(crate) mod cards;
pub(crate) mod clock;
pub(crate) mod co_teachers;
pub(crate) mod details;
pub(crate) mod ids;
pub(crate) mod join_requests;
pub(crate) mod new;
pub(crate) mod oversight;
pub(crate) mod retention;
pub(crate) mod students;

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::{Content, Result, Teacher, clean_name, work};
use crate::store::{self, Class, Db, Tx};
use clock::Clock;

/// Lets serde tell a null field, `Some(None)`, from a missing one, `None`.
pub(in crate::school) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// The classes that the teacher teaches, as pages list them.
pub(crate) async fn by_name(db: &Db, teacher: &Teacher) -> Result<Vec<Class>> {
    Ok(sorted(store::classes::all_taught_by(db, &teacher.id).await?))
}

/// By name, with the archived ones last.
fn sorted(mut classes: Vec<Class>) -> Vec<Class> {
    classes.sort_by_cached_key(|class| (class.archived, class.name.to_lowercase()));
    classes
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassChange {
    name: Option<String>,
    /// The dates of set work keep their time of day.
    time_zone: Option<String>,
    /// For the units that have no rule of their own.
    late_counts: Option<bool>,
    archived: Option<bool>,
}

pub(crate) async fn change(content: &Content, class: &Class, change: ClassChange) -> Result<Class> {
    let name = change.name.as_deref().map(clean_name).transpose()?;
    let clock = change.time_zone.as_deref().map(Clock::named).transpose()?;

    let mut tx = content.db.write().await?;
    store::classes::update(&mut tx, &class.id, name.as_deref(), clock.as_ref().map(Clock::name))
        .await?;
    if let Some(late_counts) = change.late_counts {
        store::marks::set_late_counts(&mut tx, &class.id, late_counts).await?;
    }
    if let Some(clock) = clock.filter(|clock| clock.name() != class.time_zone) {
        move_dates(&mut tx, content, class, &clock).await?;
    }
    if let Some(archived) = change.archived.filter(|archived| *archived != class.archived) {
        store::classes::set_archived(&mut tx, &class.id, archived).await?;
        store::tokens::sign_out_class(&mut tx, &class.id).await?;
    }
    tx.commit().await?;
    Ok(store::classes::by_id(&content.db, &class.id).await?)
}

/// Keeps the time of day of each date when a class changes its time zone.
async fn move_dates(tx: &mut Tx, content: &Content, class: &Class, to: &Clock) -> Result<()> {
    let from = Clock::of(class);
    let moved = |time| from.same_reading_on(to, time, 0);
    let plan = work::edit(tx, &content.catalogue(), &class.id, |plan| {
        plan.move_dates(moved);
        Ok(())
    })
    .await?;
    for (id, own) in store::extensions::of_class(&mut *tx, &class.id, None).await? {
        for (key, until) in &own {
            store::marks::set_extension(tx, &id, key, Some(moved(*until))).await?;
        }
        let extended: Vec<_> = plan.columns().filter(|it| it.extension(&own).is_some()).collect();
        work::lateness::judge_student(tx, &id, &extended).await?;
    }
    Ok(())
}

pub(crate) async fn erase(db: &Db, class: &Class) -> Result<()> {
    store::classes::delete(db, &class.id).await?;
    Ok(db.checkpoint().await?)
}
