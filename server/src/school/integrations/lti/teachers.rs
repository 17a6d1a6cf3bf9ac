//! A teacher's first launch: their account, and the course's class.

use serde::Deserialize;

use super::message::{Launch, Wants};
use crate::school::accounts::teacher_identities;
use crate::school::accounts::teachers::{self, NewTeacher};
use crate::school::classes::{self, new::NewClass};
use crate::school::content::HANOI;
use crate::school::{Content, Error, Result, Teacher};
use crate::store::{self, Class, ClassId, Db, lti_courses};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) email: String,
    time_zone: Option<String>,
    /// An existing class to use. `None` makes a new one.
    class_id: Option<ClassId>,
}

/// A typed e-mail address is used only if the platform sends none, because colleagues add teachers by address.
pub(crate) async fn make_account(db: &Db, launch: &Launch, choice: &Choice) -> Result<()> {
    let email = launch.profile.email.as_ref().unwrap_or(&choice.email);
    let new = NewTeacher::without_password(email, &choice.name)?;
    let mut tx = db.write().await?;
    let id = teachers::create(&mut tx, &new).await?;
    teacher_identities::tie(&mut tx, &id, &launch.profile).await?;
    Ok(tx.commit().await?)
}

/// The teacher's classes that a course can be tied to.
pub(crate) async fn free_classes(db: &Db, teacher: &Teacher) -> Result<Vec<Class>> {
    let mut all = classes::by_name(db, teacher).await?;
    all.retain(|class| !class.archived && !class.has_course);
    Ok(all)
}

pub(crate) async fn tie_class(
    content: &Content,
    teacher: &Teacher,
    launch: &Launch,
    choice: &Choice,
) -> Result<()> {
    let class = match &choice.class_id {
        Some(id) => store::classes::taught_by(&content.db, &teacher.id, id).await?,
        None => {
            // A plain link names no work, so its class starts with Hanoi set.
            let is_plain = matches!(launch.wants, Wants::Work { item: None, .. });
            let new = NewClass {
                name: choice.name.clone(),
                time_zone: choice.time_zone.clone(),
                units: Some(Vec::from_iter(is_plain.then(|| HANOI.into()))),
                ..NewClass::default()
            };
            classes::new::create(content, teacher, &new).await?
        }
    };
    match lti_courses::insert(&content.db, &class.id, &launch.context).await? {
        true => Ok(()),
        // Another tab, or a colleague, has just made the course's class.
        false if choice.class_id.is_none() => classes::erase(&content.db, &class).await,
        false => Err(Error::conflict("That class is tied to a course already.")),
    }
}
