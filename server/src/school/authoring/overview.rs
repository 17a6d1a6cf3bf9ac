//! Lists every unit and its items, published or not, with what one teacher may change.

use serde::Serialize;
use utoipa::ToSchema;

use super::Kind;
use super::units::default_title;
use crate::school::content::{About, Catalogue, Item};
use crate::school::{Content, Result, Teacher};
use crate::store::units::AuthoredUnit;
use crate::store::working_copies::{self, WorkingCopy};
use crate::store::{self, ItemKey, TeacherId};

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct LibraryUnit {
    pub(crate) slug: String,
    pub(crate) title: String,
    #[serde(flatten)]
    pub(crate) about: About,
    /// Whether it is part of the built-in Python course.
    pub(crate) in_course: bool,
    /// Whether it is built in or comes from the folder. It has no authors then.
    pub(crate) read_only: bool,
    pub(crate) can_change: bool,
    /// Whether you are among its authors.
    pub(crate) is_yours: bool,
    pub(crate) authors: Vec<Author>,
    pub(crate) items: Vec<LibraryItem>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Author {
    pub(crate) id: TeacherId,
    pub(crate) name: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct LibraryItem {
    /// An exercise's slug, or `lessons/SLUG`.
    pub(crate) item: ItemKey,
    pub(crate) title: String,
    pub(crate) state: ItemState,
    /// As it is published. Empty if it is not.
    pub(crate) summary: String,
    pub(crate) topics: Vec<String>,
    /// Null for a lesson, and for an exercise that is not published, as are `stars` and `points`.
    pub(crate) kind: Option<Kind>,
    pub(crate) stars: Option<u8>,
    pub(crate) points: Option<u16>,
}

impl LibraryItem {
    fn new(catalogue: &Catalogue, key: &ItemKey, title: &str, state: ItemState) -> Self {
        let served = catalogue.item(key).filter(|_| state != ItemState::Unpublished);
        let (exercise, lesson) =
            (served.and_then(|it| it.exercise()), served.and_then(|it| it.lesson()));
        let summary = exercise.map(|it| it.summary()).or(lesson.map(|it| &*it.summary));
        Self {
            item: key.clone(),
            title: title.into(),
            state,
            summary: summary.unwrap_or_default().into(),
            topics: exercise.map(|it| it.topics().into()).unwrap_or_default(),
            kind: exercise.map(|it| Kind::of(it)),
            stars: exercise.map(|it| it.stars()),
            points: exercise.and_then(|it| it.points()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ItemState {
    /// It has never been published.
    Unpublished,
    /// The working copy differs from what is served.
    Changed,
    Published,
}

impl ItemState {
    pub(crate) fn of(copy: Option<&WorkingCopy>) -> Self {
        match copy {
            Some(WorkingCopy { revision_id: None, .. }) => Self::Unpublished,
            Some(copy) if !copy.is_published() => Self::Changed,
            _ => Self::Published,
        }
    }
}

/// Units that are made in the browser come first.
pub(crate) async fn units(content: &Content, teacher: &Teacher) -> Result<Vec<LibraryUnit>> {
    let (db, catalogue) = (&content.db, content.catalogue());
    let (copies, authors) = (working_copies::all(db).await?, store::units::all_authors(db).await?);
    let stored =
        store::units::all(db).await?.into_iter().filter(|it| !catalogue.is_read_only(&it.slug));
    let listed = |copy: &WorkingCopy| {
        LibraryItem::new(&catalogue, &copy.item, &copy.title, ItemState::of(Some(copy)))
    };
    let authored = stored.map(|AuthoredUnit { slug, title, manifest }| {
        let own = authors.iter().filter(|(unit, ..)| *unit == slug);
        let authors: Vec<_> =
            own.map(|(_, id, name)| Author { id: id.clone(), name: name.clone() }).collect();
        let items = copies.iter().filter(|it| it.unit == slug).map(listed);
        let is_yours = authors.iter().any(|author| author.id == teacher.id);
        let (items, can_change) = (items.collect(), is_yours || teacher.is_admin);
        let about = About::of_stored(&manifest);
        LibraryUnit { slug, title, about, can_change, is_yours, authors, items, ..<_>::default() }
    });
    let read_only = catalogue.units().iter().filter(|it| catalogue.is_read_only(&it.slug));
    let others = read_only.map(|unit| {
        let is_left =
            |it: &&WorkingCopy| it.unit == unit.slug && !catalogue.replaces(&it.unit, &it.item);
        let left: Vec<_> = copies.iter().filter(is_left).map(listed).collect();
        let served =
            catalogue.items_of(unit).filter(|it| left.iter().all(|own| own.item != it.key));
        let served = served.map(|it: &Item| {
            LibraryItem::new(&catalogue, &it.key, it.title(), ItemState::Published)
        });
        let items = served.collect::<Vec<_>>().into_iter().chain(left).collect();
        LibraryUnit {
            slug: unit.slug.clone(),
            title: unit.title.clone(),
            about: About::clone(&unit.about),
            in_course: unit.in_course,
            read_only: true,
            items,
            ..LibraryUnit::default()
        }
    });
    Ok(authored.chain(others).collect())
}

/// The slug and title of each unit that a new item can go into. The first is the teacher's default
/// unit, whose slug is empty while it has yet to be made.
pub(crate) async fn choices(content: &Content, teacher: &Teacher) -> Result<Vec<(String, String)>> {
    let default = store::units::default_of(&content.db, &teacher.id).await?;
    let own = units(content, teacher).await?.into_iter().filter(|unit| unit.can_change);
    let mut choices: Vec<_> = own.map(|unit| (unit.slug, unit.title)).collect();
    let at = choices.iter().position(|(slug, _)| Some(slug) == default.as_ref());
    let first = at.map_or_else(|| (String::new(), default_title(teacher)), |at| choices.remove(at));
    choices.insert(0, first);
    Ok(choices)
}
