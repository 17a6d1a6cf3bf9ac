//! Remembering how each exercise was last served, so that its marks outlast it.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Catalogue, Item, ServedExercise, Unit, stored_exercise};
use crate::school::Result;
use crate::school::work::placing;
use crate::store::listings::{self, Listing};
use crate::store::{Db, ItemKey, Rubric};

/// Few enough that a student's attempt never waits long for the database.
pub(super) const SAVED_AT_ONCE: usize = 50;

impl Listing {
    /// Whether a migration made this listing up, for marks that had none.
    fn is_guessed(&self) -> bool {
        self.stars == 0
    }

    pub(crate) fn unit(&self) -> Unit {
        Unit::new(&self.unit, &self.unit_title, self.is_private)
    }
}

impl Catalogue {
    /// Whether the author's rubric has rows.
    pub(crate) fn has_rubric(&self, slug: &str) -> bool {
        let served = self.exercise(slug).map(|it| it.rubric_points() > 0);
        served.unwrap_or_else(|| {
            self.removed().get(slug).is_some_and(|it| !it.rubric.rows.is_empty())
        })
    }

    /// The author's rubric for an exercise that is served, or that was. It may have no rows.
    pub(crate) fn rubric(&self, slug: &str) -> Option<Rubric> {
        let served = self.exercise(slug).map(|it| Rubric::of(it));
        served.or_else(|| Some(self.removed().get(slug)?.rubric.clone()))
    }

    /// One for each exercise that is served.
    pub(super) fn listings(&self) -> Vec<Listing> {
        let listing =
            |((item, exercise), position): ((&Item, &Arc<ServedExercise>), u32)| Listing {
                exercise: item.key.slug().into(),
                title: item.title().into(),
                stars: exercise.stars(),
                points: exercise.points().unwrap_or(0),
                rubric: Rubric::of(exercise),
                unit: item.unit.slug.clone(),
                unit_title: item.unit.title.clone(),
                is_private: !item.unit.is_open_to_all(),
                position,
                revision_id: Some(item.id.clone()),
            };
        let exercises =
            |unit| self.items_of(unit).filter_map(|it| Some((it, it.exercise()?))).zip(0..);
        self.units().iter().flat_map(|unit| exercises(unit)).map(listing).collect()
    }
}

/// Stores the listings that have changed, for the next server that starts.
pub(super) async fn save(db: &Db, catalogue: &Catalogue) -> Result<()> {
    let stored = listings::all(db).await?;
    let stored: HashMap<_, _> = stored.iter().map(|it| (&it.exercise, it)).collect();
    let mut changed = catalogue.listings();
    changed.retain(|it| stored.get(&it.exercise) != Some(&it));
    // Every server writes in the same order, so that two cannot deadlock.
    changed.sort_by(|one, other| one.exercise.cmp(&other.exercise));
    for batch in changed.chunks(SAVED_AT_ONCE) {
        let mut tx = db.write().await?;
        for new in batch {
            listings::save(&mut tx, new).await?;
            let old = stored.get(&new.exercise).filter(|old| !old.is_guessed());
            if let Some(old) = old.filter(|old| old.unit != new.unit) {
                let key = ItemKey::Exercise(new.exercise.clone());
                placing::keep_marks(&mut tx, &key, &old.unit(), &new.unit()).await?;
            }
        }
        tx.commit().await?;
    }
    Ok(())
}

/// An exercise as it is served, or as it last was. `None` if its files were never stored.
pub(crate) async fn last_served(
    db: &Db,
    catalogue: &Catalogue,
    slug: &str,
) -> Result<Option<Arc<ServedExercise>>> {
    match catalogue.removed().get(slug).and_then(|listing| listing.revision_id.as_ref()) {
        Some(id) => stored_exercise(db, slug, id).await.map(Some),
        None => Ok(catalogue.exercise(slug).cloned()),
    }
}
