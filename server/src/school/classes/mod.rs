//! Classes: making, changing and erasing them, who is in them, and what work is set.

pub(crate) mod cards;
pub(crate) mod clock;
pub(crate) mod co_teachers;
pub(crate) mod details;
pub(crate) mod students;
pub(crate) mod work;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Result, School, Teacher, clean_name, names};
use crate::store::{self, Class, ClassId, Db, ids};
use clock::Clock;

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewClass {
    pub(crate) name: String,
    /// An IANA name such as `Europe/Paris`. The default is `UTC`.
    pub(crate) time_zone: Option<String>,
}

pub(crate) async fn create(db: &Db, teacher: &Teacher, new: &NewClass) -> Result<Class> {
    let (id, name) = (ClassId::from(ids::generate()), clean_name(&new.name)?);
    let clock = Clock::named(new.time_zone.as_deref().unwrap_or("UTC"))?;
    let mut tx = db.write().await?;
    // Codes are short, so now and then one is taken.
    while !store::classes::insert(&mut tx, &id, &name, &names::new_class_code(), clock.name())
        .await?
    {}
    store::class_teachers::add(&mut tx, &id, &teacher.id).await?;
    tx.commit().await?;
    Ok(store::classes::by_id(db, &id).await?)
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassChange {
    name: Option<String>,
    /// Due dates keep their time of day.
    time_zone: Option<String>,
    late_counts: Option<bool>,
    archived: Option<bool>,
}

pub(crate) async fn change(school: &School, class: &Class, change: ClassChange) -> Result<Class> {
    let name = change.name.as_deref().map(clean_name).transpose()?;
    let clock = change.time_zone.as_deref().map(Clock::named).transpose()?;

    let mut tx = school.db.write().await?;
    store::classes::update(&mut tx, &class.id, name.as_deref(), clock.as_ref().map(Clock::name))
        .await?;
    if let Some(late_counts) = change.late_counts {
        store::marks::set_late_counts(&mut tx, &class.id, late_counts).await?;
    }
    if let Some(clock) = clock.filter(|clock| clock.name() != class.time_zone) {
        work::move_due_dates(&mut tx, class, &clock).await?;
    }
    if let Some(archived) = change.archived.filter(|archived| *archived != class.archived) {
        store::classes::set_archived(&mut tx, &class.id, archived).await?;
        store::tokens::delete_in_class(&mut tx, &class.id).await?;
    }
    tx.commit().await?;
    school.class_changed(&class.id);
    Ok(store::classes::by_id(&school.db, &class.id).await?)
}

pub(crate) async fn erase(school: &School, class: &Class) -> Result<()> {
    store::classes::delete(&school.db, &class.id).await?;
    school.class_changed(&class.id);
    Ok(school.db.checkpoint().await?)
}
