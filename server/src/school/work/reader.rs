//! Who may read which item. A teacher reads all, a student what is set for their class and has
//! opened, and anybody else what is open to all. To them, the rest does not exist.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::disclosure::Disclosure;
use super::{Access, Plan, Setting, Window, chosen, window};
use crate::school::accounts::student_identities::in_each_class;
use crate::school::content::{Catalogue, Item, ServedExercise, Unit};
use crate::school::{Content, Error, Result};
use crate::store::class_exercises::{self, Assignments};
use crate::store::{self, Db, ItemKey, Sitting, Who};

pub(crate) struct Reader {
    /// The plan of the student's class, as it holds for them. Anybody else gets the default plan.
    pub(crate) plan: Plan,
    /// The slugs of the exercises that are set for the student, though not for their class.
    pub(crate) own_work: BTreeSet<String>,
    is_teacher: bool,
}

impl Reader {
    pub(crate) async fn load(content: &Content, who: Option<&Who>) -> Result<Self> {
        let mut plan = match who.zip(who.and_then(|who| who.class_id.as_ref())) {
            Some((who, class_id)) => {
                let disclosure = Some(Disclosure::load(&content.db, who).await?.into());
                Plan { disclosure, ..Plan::load(content, class_id).await? }
            }
            None => Plan::new(content.catalogue(), Assignments::new()),
        };
        let own_work = who.and_then(Who::student_id).map(|id| plan.add_work_of(&id));
        Ok(Self {
            plan,
            own_work: own_work.unwrap_or_default(),
            is_teacher: who.is_some_and(|who| who.is_teacher),
        })
    }

    pub(crate) fn sitting(&self, unit: &str) -> Option<&Sitting> {
        self.plan.disclosure.as_ref()?.sitting(unit)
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
async fn setting(db: &Db, who: Option<&Who>, key: &ItemKey, unit: &Unit) -> Result<Setting> {
    let Some((who, student)) = who.zip(who.and_then(Who::student)) else {
        let untouched = Setting::of_item(&Assignments::new(), key, unit);
        return Ok(Setting { set: untouched.set || who.is_some(), ..untouched });
    };
    let rows = class_exercises::of_item(db, &student.class_id, key, &unit.slug).await?;
    let mut setting = Setting::of_item(&rows, key, unit);
    if setting.takes_chosen()
        && !key.is_lesson()
        && store::student_exercises::has(db, &student.id, key.slug()).await?
    {
        setting = chosen::row().into();
    }
    // Most attempts are at public work outside any exam, and need no further query.
    if unit.private || setting.exam.is_some() || who.sitting.is_some() {
        setting = setting.disclosed(&Disclosure::load(db, who).await?, key, unit);
    }
    // An extension only moves dates later, so it cannot matter before the first of them.
    if !matches!(setting.window(), Window::Late | Window::Closed) {
        return Ok(setting);
    }
    let own = store::extensions::of_student(db, &student.id).await?;
    Ok(setting.extended(window::extension(key.slug(), &unit.slug, |key| own.get(key).copied())))
}

pub(crate) async fn can_read(db: &Db, who: Option<&Who>, item: &Item) -> Result<bool> {
    Ok(setting(db, who, &item.key, &item.unit).await?.has_opened())
}

/// What somebody may know of an exercise, which need not be set or even served.
pub(crate) async fn access(content: &Content, who: Option<&Who>, slug: &str) -> Result<Access> {
    let (catalogue, key) = (content.catalogue(), ItemKey::Exercise(slug.into()));
    let unit = match (catalogue.item(&key), catalogue.removed().get(slug)) {
        (Some(item), _) => Unit::clone(&item.unit),
        (None, Some(listing)) => listing.unit(),
        (None, None) => Unit::new("", "", true),
    };
    Ok(setting(&content.db, who, &key, &unit).await?.access)
}

/// An exercise that somebody may read, with its dates as they hold for them now.
pub(crate) async fn exercise(
    content: &Content,
    who: Option<&Who>,
    slug: &str,
) -> Result<(Arc<ServedExercise>, Setting)> {
    let (item, setting) = allowed(content, who, slug, Setting::has_opened).await?;
    Ok((item.exercise().ok_or(Error::NoSuchExercise)?.clone(), setting))
}

/// An exercise whose draft somebody may read and save. That goes on after an exam's end, so that no work is lost.
pub(crate) async fn drafted(
    content: &Content,
    who: Option<&Who>,
    slug: &str,
) -> Result<(Item, Setting)> {
    allowed(content, who, slug, |it| it.has_opened() || it.set && it.access == Access::HandedIn)
        .await
}

async fn allowed(
    content: &Content,
    who: Option<&Who>,
    slug: &str,
    is_allowed: fn(&Setting) -> bool,
) -> Result<(Item, Setting)> {
    let catalogue = content.catalogue();
    let item = catalogue.exercise_item(slug).ok_or_else(|| refusal(who))?;
    let setting = setting(&content.db, who, &item.key, &item.unit).await?;
    match setting.access {
        _ if is_allowed(&setting) => Ok((item.clone(), setting)),
        Access::HandedIn if setting.set => {
            Err(Error::forbidden("Your exam is over, and your answers are handed in."))
        }
        _ => Err(refusal(who)),
    }
}

/// The answer for work that somebody may not read, which is the same whether or not it exists.
pub(crate) fn refusal(who: Option<&Who>) -> Error {
    let exam = who.and_then(|who| who.sitting.as_ref());
    exam.map_or(Error::NoSuchExercise, |it| Error::InExam(it.class_name.clone()))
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
