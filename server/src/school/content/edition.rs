//! What a folder offers: its good parts, and the last good revisions of its broken ones.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pegboard_grader::Problem;

use super::revision::Revision;
use super::scan::{Candidate, Scan, UnitFolder};
use super::unit::{HANOI, LOOSE, Unit};
use crate::store::ItemKey;

#[derive(Clone, Default)]
pub(crate) struct Edition {
    pub(super) units: Vec<(Unit, Vec<Arc<Revision>>)>,
    /// What is outside any unit.
    pub(super) loose: Vec<Arc<Revision>>,
    /// Why changes to the folder were left out.
    pub(super) problems: Vec<String>,
}

/// The keys that a unit, or the loose content, wants to serve, and the files that it has for them.
struct Listed<'a> {
    unit: Unit,
    keys: Vec<ItemKey>,
    candidates: &'a [Candidate],
}

impl Edition {
    /// Also gives the problems that lie in how the items are arranged, and not in any one of them.
    pub(crate) fn of(scan: &Scan, built_in: &[Arc<Revision>], last: &Self) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let mut units =
            Vec::from_iter(scan.units.iter().filter_map(|it| last.listed_in(it, &mut problems)));
        let mut keys: Vec<_> = scan.loose.iter().map(|it| it.key.clone()).collect();
        keys.sort();
        keys.dedup();
        units.push(Listed { unit: Unit::loose(), keys, candidates: &scan.loose });
        last.settle_shared_slugs(&mut units, built_in, &mut problems);

        let last_good: HashMap<_, _> = last.revisions().map(|it| (&it.key, it)).collect();
        let mut edition = Self::default();
        for Listed { unit, keys, candidates } in units {
            let choose = |key: &ItemKey| {
                let mut new = candidates.iter().filter(|it| it.key == *key);
                let new = new.find_map(|candidate| candidate.revision().ok());
                better_of(new, last_good.get(key).copied()).cloned()
            };
            let revisions = keys.iter().filter_map(choose).collect();
            match unit.slug.as_str() {
                LOOSE => edition.loose = revisions,
                _ => edition.units.push((unit, revisions)),
            }
        }
        let of_items = scan.candidates().flat_map(|candidate| {
            candidate.revision().map_or_else(|problems| problems, |it| it.missing_pictures())
        });
        edition.problems = problems.iter().chain(of_items).map(ToString::to_string).collect();
        (edition, problems)
    }

    pub(super) fn has_unit(&self, slug: &str) -> bool {
        self.units.iter().any(|(unit, _)| unit.slug == slug)
    }

    pub(super) fn has_item(&self, key: &ItemKey) -> bool {
        self.revisions().any(|it| it.key == *key)
    }

    /// Adds the browser's units to this edition. Their items win any clash of keys, unless this edition has a unit with
    /// the same slug. That unit then gains only the items that this edition lacks.
    pub(super) fn with(&self, authored: &[(Unit, Vec<Arc<Revision>>)]) -> Self {
        let (replaced, others): (Vec<_>, Vec<_>) =
            authored.iter().partition(|it| self.has_unit(&it.0.slug));
        let owned = others.iter().flat_map(|(unit, all)| all.iter().map(move |it| (&it.key, unit)));
        let owners: HashMap<_, _> = owned.collect();
        let Self { mut units, mut loose, mut problems } = self.clone();
        for revisions in units.iter_mut().map(|it| &mut it.1).chain([&mut loose]) {
            revisions.retain(|it| {
                let (key, owner) = (&it.key, owners.get(&it.key));
                problems.extend(owner.map(|Unit { slug, .. }| {
                    format!("{key}: the unit {slug}, made in the browser, already has a {key}; rename this one")
                }));
                owner.is_none()
            });
        }
        for (Unit { slug, .. }, own) in replaced {
            let left = own.iter().filter(|it| !self.has_item(&it.key));
            if let Some((_, revisions)) = units.iter_mut().find(|it| it.0.slug == *slug) {
                revisions.extend(left.clone().cloned());
            }
            // With no item in common, this is probably a clash of slugs and not one unit moved to the folder.
            if left.count() == own.len() {
                problems.push(format!("{slug}: this unit has been joined with one of that slug that was made in the browser; rename this folder"));
            }
        }
        units.extend(others.into_iter().cloned());
        Self { units, loose, problems }
    }

    pub(super) fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        self.units.iter().flat_map(|(_, revisions)| revisions).chain(&self.loose)
    }

    /// A unit whose manifest is broken keeps the manifest that it has in this edition. A new unit whose manifest cannot
    /// be read is not served at all, since it may be private.
    fn listed_in<'a>(
        &self,
        folder: &'a UnitFolder,
        problems: &mut Vec<Problem>,
    ) -> Option<Listed<'a>> {
        let candidates = &folder.candidates[..];
        let last = self.units.iter().find(|(unit, _)| unit.slug == folder.slug);
        let last = last.map(|(unit, revisions)| {
            let keys = revisions.iter().map(|it| it.key.clone()).collect();
            Listed { unit: unit.clone(), keys, candidates }
        });
        let manifest = match &folder.manifest {
            Ok(manifest) => manifest,
            Err(problem) => {
                problems.push(problem.clone());
                return last;
            }
        };

        let (mut keys, mut is_whole) = (Vec::new(), true);
        for (key, line) in &manifest.items {
            let message = if keys.contains(key) {
                format!("{key} is listed twice")
            } else if candidates.iter().all(|candidate| candidate.key != *key) {
                format!("{key} is listed, but is not in this folder")
            } else {
                keys.push(key.clone());
                continue;
            };
            problems.push(Problem { file: folder.path.clone(), line: Some(*line), message });
            is_whole = false;
        }
        for Candidate { key, .. } in candidates.iter().filter(|it| !keys.contains(&it.key)) {
            let message = format!("{key} is in this folder, but is not listed; add it to items");
            problems.push(Problem { file: folder.path.clone(), line: None, message });
        }
        match last {
            Some(mut last) if !is_whole => {
                last.unit.private |= manifest.unit.private;
                Some(last)
            }
            _ => Some(Listed { unit: manifest.unit.clone(), keys, candidates }),
        }
    }

    /// If several units claim a slug, the one that has it in this edition keeps it, or else the first gets it. Only
    /// content outside any unit can replace a built-in item.
    fn settle_shared_slugs(
        &self,
        units: &mut [Listed],
        built_in: &[Arc<Revision>],
        problems: &mut Vec<Problem>,
    ) {
        let served = self.units.iter().map(|(unit, revisions)| (unit.slug.as_str(), revisions));
        let held: HashSet<(&str, &ItemKey)> = (served.chain([(LOOSE, &self.loose)]))
            .flat_map(|(slug, revisions)| revisions.iter().map(move |it| (slug, &it.key)))
            .collect();
        let wanted = units.iter().flat_map(|it| it.keys.iter().map(|key| (&it.unit.slug, key)));
        let (old, new): (Vec<_>, Vec<_>) =
            wanted.partition(|(slug, key)| held.contains(&(slug.as_str(), *key)));
        let mut owners: HashMap<_, _> =
            built_in.iter().map(|it| (it.key.clone(), HANOI.into())).collect();
        for (slug, key) in old.into_iter().chain(new) {
            owners.entry(key.clone()).or_insert_with(|| slug.clone());
        }

        for Listed { unit, keys, candidates } in units {
            keys.retain(|key| {
                let message = match owners[key].as_str() {
                    owner if owner == unit.slug || (owner, &*unit.slug) == (HANOI, LOOSE) => {
                        return true;
                    }
                    LOOSE => {
                        format!("there is already a {key} outside any unit; rename one of them")
                    }
                    owner => {
                        format!("there is already a {key} in the unit {owner}; rename this one")
                    }
                };
                let file = candidates.iter().find(|it| it.key == *key);
                let file = file.map_or_else(|| key.to_string(), |it| it.path.clone());
                problems.push(Problem { file, line: None, message });
                false
            });
        }
    }
}

/// A revision that lacks a picture is served only if there is no earlier one that lacks none.
fn better_of<'a>(
    new: Option<&'a Arc<Revision>>,
    last: Option<&'a Arc<Revision>>,
) -> Option<&'a Arc<Revision>> {
    let is_whole = |revision: &&Arc<Revision>| revision.missing_pictures().is_empty();
    new.filter(is_whole).or(last.filter(is_whole)).or(new).or(last)
}
