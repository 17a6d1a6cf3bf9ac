//! Saving revisions in the database, and loading them again.

use std::sync::Arc;

use anyhow::anyhow;

use super::listings::SAVED_AT_ONCE;
use super::{Known, Revision, Scan, ServedExercise};
use crate::school::{Error, Result};
use crate::store::{Db, RevisionId, revisions};

pub(super) async fn save_new(db: &Db, scan: &Scan) -> Result<()> {
    let stored = revisions::ids(db).await?;
    let parsed = scan.candidates().filter_map(|it| it.parsed.as_ref().ok());
    let new =
        parsed.map(|(it, files)| (&it.id, &it.key, files)).filter(|it| !stored.contains(it.0));
    for batch in Vec::from_iter(new).chunks(SAVED_AT_ONCE) {
        revisions::insert(db, batch).await?;
    }
    Ok(())
}

/// Reuses those that are `served`. Skips any that a later release stored and this one cannot read.
pub(super) async fn load_all(
    db: &Db,
    ids: &[RevisionId],
    served: &Known,
) -> Result<Vec<Arc<Revision>>> {
    let mut loaded = Vec::new();
    for id in ids {
        match served.get(id) {
            Some(revision) => loaded.push(revision.clone()),
            None => loaded.extend(load(db, id).await?),
        }
    }
    Ok(loaded)
}

async fn load(db: &Db, id: &RevisionId) -> Result<Option<Arc<Revision>>> {
    let (key, files) = revisions::by_id(db, id).await?;
    Ok(Revision::of_stored(key, files).ok().map(|(revision, _)| revision))
}

/// An exercise as it stood at a revision, whether or not it is still served.
pub(crate) async fn stored_exercise(
    db: &Db,
    slug: &str,
    id: &RevisionId,
) -> Result<Arc<ServedExercise>> {
    let unreadable = || anyhow!("this release cannot read the revision {id}");
    let revision = load(db, id).await?.ok_or_else(unreadable)?;
    revision.exercise().filter(|it| it.slug() == slug).cloned().ok_or(Error::NotFound)
}
