//! Who may read which item. A teacher reads all, a student what is set for their class and has
//! opened, and anybody else what is not private. To them, the rest does not exist.

use std::sync::Arc;

use super::{Plan, Setting, Window, window};
use crate::school::accounts::student_identities::in_each_class;
use crate::school::content::{Catalogue, Item, ServedExercise};
use crate::school::{Content, Error, Result};
use crate::store::class_exercises::{self, Assignments};
use crate::store::{self, Db, ItemKey, Who};

pub(crate) struct Reader {
    /// The plan of the student's class. Anybody else gets the default plan.
    pub(crate) plan: Plan,
    is_teacher: bool,
}

impl Reader {
    pub(crate) async fn load(content: &Content, who: Option<&Who>) -> Result<Self> {
        let plan = match who.and_then(|who| who.class_id.as_ref()) {
            Some(class_id) => Plan::load(content, class_id).await?,
            None => Plan::new(content.catalogue(), Assignments::new()),
        };
        Ok(Self { plan, is_teacher: who.is_some_and(|who| who.is_teacher) })
    }

    fn can_read(&self, item: &Item) -> bool {
        self.is_teacher || self.plan.setting(item).has_opened()
    }

    pub(crate) fn item(&self, key: &ItemKey) -> Option<&Item> {
        self.plan.catalogue.item(key).filter(|item| self.can_read(item))
    }

    pub(crate) fn items(&self) -> Vec<&Item> {
        match self.is_teacher {
            true => self.plan.catalogue.items().iter().collect(),
            false => self.plan.opened_items(),
        }
    }
}

/// One item's setting for `who`, with a student's extensions applied. Reads only that item's rows.
async fn setting(db: &Db, who: Option<&Who>, item: &Item) -> Result<Setting> {
    let (key, unit) = (&item.key, &item.unit);
    let Some(student) = who.and_then(Who::student) else {
        let untouched = Setting::of_item(&Assignments::new(), key, unit);
        return Ok(Setting { set: untouched.set || who.is_some(), ..untouched });
    };
    let rows = class_exercises::of_item(db, &student.class_id, key, &unit.slug).await?;
    let setting = Setting::of_item(&rows, key, unit);
    // An extension only moves dates later, so it cannot matter before the first of them.
    if setting.window() <= Window::Open {
        return Ok(setting);
    }
    let own = store::extensions::of_student(db, &student.id).await?;
    Ok(setting.extended(window::extension(key.slug(), &unit.slug, |key| own.get(key).copied())))
}

pub(crate) async fn can_read(db: &Db, who: Option<&Who>, item: &Item) -> Result<bool> {
    Ok(setting(db, who, item).await?.has_opened())
}

/// An exercise that somebody may read, with its dates as they hold for them now.
pub(crate) async fn exercise(
    content: &Content,
    who: Option<&Who>,
    slug: &str,
) -> Result<(Arc<ServedExercise>, Setting)> {
    let catalogue = content.catalogue();
    let item = catalogue.exercise_item(slug).ok_or(Error::NoSuchExercise)?;
    let setting = setting(&content.db, who, item).await?;
    let exercise = item.exercise().filter(|_| setting.has_opened());
    Ok((exercise.ok_or(Error::NoSuchExercise)?.clone(), setting))
}

/// A person may see a picture if they may read, in any of their classes, an item that shows it or once did. Teachers
/// may also see the pictures of working copies.
pub(crate) async fn picture(
    content: &Content,
    who: Option<&Who>,
    hash: &str,
    name: &str,
) -> Result<Vec<u8>> {
    let (db, catalogue) = (&content.db, content.catalogue());
    let is_teacher = who.is_some_and(|who| who.is_teacher);
    let readers = match who {
        Some(who) => in_each_class(db, who).await?.into_iter().map(Some).collect(),
        None => vec![None],
    };
    let mut is_allowed = false;
    for key in store::revisions::items_with_file(db, hash, name).await? {
        is_allowed |= is_teacher || Catalogue::is_opening(&key);
        for (item, who) in readers.iter().filter_map(|who| Some((catalogue.item(&key)?, who))) {
            is_allowed = is_allowed || can_read(db, who.as_ref(), item).await?;
        }
    }
    Ok(match is_allowed {
        true => store::revisions::file(db, hash).await?,
        false if is_teacher => store::working_copies::file(db, hash).await?,
        false => return Err(Error::NotFound),
    })
}
