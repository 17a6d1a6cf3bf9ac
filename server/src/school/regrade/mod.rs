//! Grading a class's attempts again after an exercise has changed: first as a preview, and for
//! real only when the teacher says so.

pub(super) mod worker;

use std::collections::HashMap;

use super::classes::students;
use super::content::{Catalogue, Item, ServedExercise};
use super::work::Plan;
use super::{Content, Error, Result};
use crate::store::regrades::{self, ResultChange};
use crate::store::{self, Class, Db, ItemKey, Member, Regrade, Tx};

/// The class's latest regrade of the exercise, with its changes sorted by the students' names.
pub(crate) async fn latest(
    content: &Content,
    class: &Class,
    slug: &str,
) -> Result<Option<Regrade>> {
    let (db, task) = (&content.db, Plan::load(content, &class.id).await?.task(slug)?);
    let late_counts = task.setting.late_counts_or(class.late_counts);
    let Some(mut regrade) = regrades::latest(db, &class.id, slug).await? else {
        return Ok(None);
    };
    if !regrade.is_running() {
        let changes = regrades::changes(db, &regrade, class, slug, late_counts).await?;
        let mut changes: HashMap<_, _> =
            changes.into_iter().map(|change| (change.student_id.clone(), change)).collect();
        let labelled = |member: Member| {
            Some(ResultChange { label: member.label, ..changes.remove(&member.id)? })
        };
        let members = students::by_name(db, &class.id).await?;
        regrade.changes = members.into_iter().filter_map(labelled).collect();
    }
    Ok(Some(regrade))
}

/// Whether the exercise's tests have changed since some of the class's attempts were graded.
pub(crate) async fn is_needed(db: &Db, class: &Class, exercise: &ServedExercise) -> Result<bool> {
    Ok(regrades::is_needed(db, &class.id, exercise.slug(), exercise.version()).await?)
}

/// The exercises for which the class needs a regrade.
pub(crate) async fn all_needed<'a>(
    db: &Db,
    class: &Class,
    catalogue: &'a Catalogue,
) -> Result<Vec<&'a Item>> {
    let mut used = regrades::versions_used(db, &class.id).await?;
    used.retain(|(slug, version)| {
        catalogue.exercise(slug).is_some_and(|it| it.version() != version)
    });
    let mut needed = Vec::new();
    for item in catalogue.select(used.iter().map(|(slug, _)| ItemKey::Exercise(slug.clone()))) {
        if let Some(exercise) = item.exercise()
            && is_needed(db, class, exercise).await?
        {
            needed.push(item);
        }
    }
    Ok(needed)
}

/// Starts a preview, in place of any earlier one.
pub(crate) async fn start(db: &Db, class: &Class, exercise: &ServedExercise) -> Result<()> {
    let mut tx = db.write().await?;
    delete_preview(&mut tx, class, exercise.slug()).await?;
    regrades::insert(&mut tx, &class.id, exercise.slug(), exercise.version()).await?;
    Ok(tx.commit().await?)
}

pub(crate) async fn apply(
    db: &Db,
    class: &Class,
    exercise: &ServedExercise,
    never_lower: bool,
) -> Result<()> {
    let (slug, version) = (exercise.slug(), exercise.version());
    if !regrades::start_applying(db, &class.id, slug, version, never_lower).await? {
        return Err(Error::conflict(
            "There is no finished preview of this version of the exercise. It may have been applied already.",
        ));
    }
    Ok(())
}

pub(crate) async fn discard(db: &Db, class: &Class, slug: &str) -> Result<()> {
    let mut tx = db.write().await?;
    delete_preview(&mut tx, class, slug).await?;
    Ok(tx.commit().await?)
}

/// Refuses while the regrade is being applied, which would leave half of a class on each version.
async fn delete_preview(tx: &mut Tx, class: &Class, slug: &str) -> Result<()> {
    store::classes::lock(tx, &class.id).await?;
    if !regrades::delete(tx, &class.id, slug).await? {
        return Err(Error::conflict("A regrade is being applied. Wait for it to finish."));
    }
    Ok(())
}
