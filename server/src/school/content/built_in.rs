//! The content that comes in the binary: the Tower of Hanoi, and the Python course.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::authored::Authored;
use super::edition::Edition;
use super::revision::Revision;
use super::scan::Scan;
use super::unit::Unit;
use crate::store::ItemKey;
use crate::store::listings::Listing;

/// Every slug in the course starts with this.
pub(crate) const COURSE_PREFIX: &str = "py-";

pub(crate) struct BuiltIn {
    pub(crate) hanoi: Vec<Arc<Revision>>,
    course: Vec<(Unit, Vec<Arc<Revision>>)>,
}

impl BuiltIn {
    /// `scan` is of the built-in files, in which every unit belongs to the course.
    pub(crate) fn of(scan: &Scan) -> Self {
        let (Edition { mut units, loose, .. }, _) = Edition::of(scan, &[], &Edition::default());
        units.iter_mut().for_each(|(unit, _)| unit.in_course = true);
        Self { hanoi: loose, course: units }
    }

    /// The course, without any unit or item whose slug is the school's. A slug stays the school's while its item is
    /// unpublished, and after it is removed, because marks and plans may refer to it.
    pub(super) fn course_beside(
        &self,
        folder: &Edition,
        authored: &Authored,
        earlier: &[Listing],
    ) -> Vec<(Unit, Vec<Arc<Revision>>)> {
        let in_course =
            self.course.iter().flat_map(|(unit, all)| all.iter().map(move |it| (&it.key, unit)));
        let unit_of: HashMap<_, _> = in_course.collect();
        let key_of = |listing: &Listing| ItemKey::Exercise(listing.exercise.clone());
        // A unit was the course's if it has served any exercise that the course has there.
        let is_as_in_course =
            |it: &&Listing| unit_of.get(&key_of(it)).is_some_and(|unit| unit.slug == it.unit);
        let once_served: HashSet<_> =
            earlier.iter().filter(is_as_in_course).map(|it| &it.unit).collect();
        let own = || earlier.iter().filter(|it| !once_served.contains(&it.unit));
        let own_units: HashSet<_> = own().map(|it| &it.unit).chain(&authored.slugs).collect();
        let own_keys: HashSet<_> = (own().map(key_of))
            .chain(folder.revisions().map(|it| it.key.clone()))
            .chain(authored.keys.iter().cloned())
            .collect();

        let mut course = self.course.clone();
        course.retain(|(unit, _)| !own_units.contains(&unit.slug) && !folder.has_unit(&unit.slug));
        course.iter_mut().for_each(|(_, all)| all.retain(|it| !own_keys.contains(&it.key)));
        course
    }
}
