//! All the content that is served at one time. A request or a job holds on to one catalogue.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use super::authored::Authored;
use super::built_in::BuiltIn;
use super::edition::Edition;
use super::revision::{Revision, ServedExercise};
use super::unit::{HANOI, LOOSE, Unit};
use crate::school::lessons::Lesson;
use crate::store::ItemKey;
use crate::store::listings::Listing;

/// The slug of the lesson that opens the home page, and is in no unit.
const OPENING: &str = "home";

/// An exercise or a lesson. It dereferences to its current revision.
#[derive(Clone)]
pub(crate) struct Item {
    revision: Arc<Revision>,
    /// The unit with which the item is set for a class.
    pub(crate) unit: Arc<Unit>,
    /// The unit on whose path the item is shown. Lessons outside any unit, and their exercises, are on Hanoi's.
    pub(crate) path: Arc<Unit>,
}

impl Item {
    /// Whether this is a lesson that embeds `other`.
    pub(crate) fn embeds(&self, other: &Self) -> bool {
        self.lesson().is_some_and(|it| it.exercise_keys().any(|key| key == other.key))
    }
}

impl Deref for Item {
    type Target = Revision;

    fn deref(&self) -> &Revision {
        &self.revision
    }
}

pub(crate) struct Catalogue {
    built_in: Arc<BuiltIn>,
    pub(super) folder: Edition,
    pub(super) authored: Authored,
    units: Vec<Arc<Unit>>,
    /// Grouped by `Item::path`.
    items: Vec<Item>,
    /// Each item's index, by its key.
    indices: HashMap<ItemKey, usize>,
    /// The indices of each unit's items, by its slug.
    members: HashMap<String, Vec<usize>>,
    /// The exercises that are no longer served, by slug.
    removed: BTreeMap<String, Listing>,
    opening: Option<Arc<Revision>>,
    problems: Vec<String>,
}

impl Catalogue {
    /// Content outside any unit replaces Hanoi's item with the same key. A folder's unit replaces the browser's
    /// unit with the same slug. The course gives way to all. In any other clash, the item published in the browser wins.
    /// `earlier` lists the exercises that have been served so far.
    pub(crate) fn new(
        built_in: Arc<BuiltIn>,
        folder: Edition,
        authored: Authored,
        earlier: Vec<Listing>,
    ) -> Self {
        let edition = folder.with(&authored.units);
        let (hanoi, loose) = (Arc::new(Unit::hanoi()), Arc::new(Unit::loose()));
        let built_in_keys: HashSet<_> =
            built_in.hanoi.iter().map(|revision| &revision.key).collect();
        let on_path = |path: &Arc<Unit>, revision: &Arc<Revision>| Item {
            unit: if built_in_keys.contains(&revision.key) { &hanoi } else { &loose }.clone(),
            path: path.clone(),
            revision: revision.clone(),
        };

        let in_units: HashSet<_> =
            edition.units.iter().flat_map(|it| &it.1).map(|it| &it.key).collect();
        let all =
            built_in.hanoi.iter().filter(|it| !in_units.contains(&it.key)).chain(&edition.loose);
        let mut left: BTreeMap<_, _> = all.map(|it| (it.key.clone(), it)).collect();
        let opening = left.remove(&ItemKey::Lesson(OPENING.into())).cloned();
        let mut lessons: Vec<_> =
            left.values().filter_map(|it| Some((it.lesson()?, *it))).collect();
        lessons.sort_by_key(|(lesson, _)| &lesson.file);
        let keys = lessons
            .iter()
            .flat_map(|(lesson, it)| [it.key.clone()].into_iter().chain(lesson.exercise_keys()));
        let mut items: Vec<_> =
            keys.filter_map(|key| Some(on_path(&hanoi, left.remove(&key)?))).collect();

        let in_folder: HashSet<_> = folder.revisions().map(|it| &it.key).collect();
        let mut units = vec![hanoi.clone()];
        for (unit, revisions) in &edition.units {
            let unit = Arc::new(unit.clone());
            // What was written in the browser stays private, in a folder's public unit too.
            let private = Arc::new(Unit { private: true, ..(*unit).clone() });
            let item = |it: &Arc<Revision>| Item {
                revision: Arc::clone(it),
                unit: if in_folder.contains(&it.key) { &unit } else { &private }.clone(),
                path: unit.clone(),
            };
            items.extend(revisions.iter().map(item));
            units.push(unit);
        }

        let mut left: Vec<_> = left.into_values().collect();
        left.sort_by_key(|revision| revision.exercise().map(|exercise| exercise.stars()));
        items.extend(left.into_iter().map(|revision| on_path(&loose, revision)));
        units.extend(items.iter().any(|item| item.unit == loose).then(|| loose.clone()));
        for (unit, revisions) in built_in.course_beside(&folder, &authored, &earlier) {
            let unit = Arc::new(unit);
            let item = |revision| Item { revision, unit: unit.clone(), path: unit.clone() };
            items.extend(revisions.into_iter().map(item));
            units.push(unit);
        }

        let indices: HashMap<_, _> = items.iter().map(|item| item.key.clone()).zip(0..).collect();
        let mut members = HashMap::<_, Vec<_>>::new();
        for (index, item) in items.iter().enumerate() {
            members.entry(item.unit.slug.clone()).or_default().push(index);
        }
        let problems = edition.problems;
        let removed = earlier
            .into_iter()
            .filter(|it| !indices.contains_key(&ItemKey::Exercise(it.exercise.clone())));
        let removed = removed.map(|it| (it.exercise.clone(), it)).collect();
        Self {
            built_in,
            folder,
            authored,
            units,
            items,
            indices,
            members,
            removed,
            opening,
            problems,
        }
    }

    /// The catalogue that follows this one. It remembers the exercises that this one has.
    pub(super) fn followed_by(&self, folder: Edition, authored: Authored) -> Self {
        let earlier = self.removed.values().cloned().chain(self.listings()).collect();
        Self::new(self.built_in.clone(), folder, authored, earlier)
    }

    pub(crate) fn removed(&self) -> &BTreeMap<String, Listing> {
        &self.removed
    }

    /// Whether the unit of this slug is built in or comes from the folder.
    pub(crate) fn is_read_only(&self, unit: &str) -> bool {
        [HANOI, LOOSE].contains(&unit)
            || self.folder.has_unit(unit)
            || self.unit(unit).is_some_and(|it| it.in_course)
    }

    pub(crate) fn exam_of(&self, unit: &Unit) -> Option<&Arc<Unit>> {
        let exam = self.unit(unit.about.exam.as_ref()?)?;
        // A school's unit may have taken the slug of the course's exam.
        (exam.private && (exam.in_course || !unit.in_course)).then_some(exam)
    }

    /// Whether the folder has taken the place of this item of one of the browser's units.
    pub(crate) fn replaces(&self, unit: &str, key: &ItemKey) -> bool {
        self.folder.has_unit(unit) && self.folder.has_item(key)
    }

    pub(crate) fn has_only_built_in(&self) -> bool {
        self.units.iter().all(|unit| unit.slug == HANOI || unit.in_course)
    }

    pub(crate) fn units(&self) -> &[Arc<Unit>] {
        &self.units
    }

    pub(crate) fn unit(&self, slug: &str) -> Option<&Arc<Unit>> {
        self.units.iter().find(|unit| unit.slug == slug)
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(crate) fn items_of<'a>(&'a self, unit: &Unit) -> impl Iterator<Item = &'a Item> + use<'a> {
        self.members.get(&unit.slug).into_iter().flatten().map(|&index| &self.items[index])
    }

    /// The items that have these keys, each once and in the catalogue's order.
    pub(crate) fn select(&self, keys: impl Iterator<Item = ItemKey>) -> Vec<&Item> {
        let indices: BTreeSet<_> = keys.filter_map(|key| self.indices.get(&key)).collect();
        indices.into_iter().map(|&index| &self.items[index]).collect()
    }

    /// The units of these items, each once and in the catalogue's order.
    pub(crate) fn units_of(&self, items: &[&Item]) -> Vec<Arc<Unit>> {
        let slugs: HashSet<_> = items.iter().map(|item| &item.unit.slug).collect();
        self.units.iter().filter(|unit| slugs.contains(&unit.slug)).cloned().collect()
    }

    pub(crate) fn item(&self, key: &ItemKey) -> Option<&Item> {
        self.indices.get(key).map(|&index| &self.items[index])
    }

    pub(crate) fn exercise(&self, slug: &str) -> Option<&Arc<ServedExercise>> {
        self.exercise_item(slug)?.exercise()
    }

    pub(crate) fn exercise_item(&self, slug: &str) -> Option<&Item> {
        self.item(&ItemKey::Exercise(slug.into()))
    }

    pub(crate) fn exercises(&self) -> impl Iterator<Item = &Arc<ServedExercise>> {
        self.items.iter().filter_map(|item| item.exercise())
    }

    /// The lesson that opens the home page. Anybody may read it.
    pub(crate) fn opening(&self) -> Option<&Lesson> {
        self.opening.as_ref()?.lesson()
    }

    pub(crate) fn is_opening(key: &ItemKey) -> bool {
        key.is_lesson() && key.slug() == OPENING
    }

    /// Why changes to the folder were left out.
    pub(crate) fn problems(&self) -> &[String] {
        &self.problems
    }
}
