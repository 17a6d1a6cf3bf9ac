//! Exercises, lessons and units, from their files to what is served.
//!
//! A folder is read into a [`Scan`]. Its good parts, and the last good revisions of its broken ones, make an
//! [`Edition`]. That, the built-in content and what teachers publish in the browser make the [`Catalogue`].

mod authored;
mod built_in;
mod catalogue;
mod edition;
mod folder;
mod listings;
mod revision;
mod scan;
mod stamp;
mod stored;
mod unit;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use super::Result;
use crate::jobs::{Queue, locked};
use crate::store::{self, Db};
pub(crate) use authored::Authored;
pub(crate) use built_in::{BuiltIn, COURSE_PREFIX};
pub(crate) use catalogue::{Catalogue, Item};
pub(crate) use edition::Edition;
use folder::Watcher;
pub(crate) use listings::last_served;
pub(crate) use revision::{Body, Known, Revision, ServedExercise};
pub(super) use revision::{LESSONS, Parsed, id_of, is_content};
pub(crate) use scan::{Candidate, Scan, embedded};
pub(crate) use stored::stored_exercise;
pub(crate) use unit::{About, HANOI, LOOSE, Unit};
pub(super) use unit::{MANIFEST as UNIT_MANIFEST, Manifest as UnitManifest};

/// What is served now, with the database that says who may read and change it.
pub(crate) struct Content {
    pub(crate) db: Db,
    catalogue: Mutex<Arc<Catalogue>>,
    /// Says which state of the browser's content is in the catalogue.
    authored_stamp: tokio::sync::Mutex<Option<String>>,
}

impl Content {
    /// Also keeps it up to date until the server is `stopping`. `folder` holds exercises to add.
    pub(super) async fn open(
        db: &Db,
        queue: &Arc<Queue>,
        folder: Option<PathBuf>,
        stopping: &CancellationToken,
    ) -> Result<Arc<Self>> {
        let scan = Scan::built_in();
        stored::save_new(db, &scan).await?;
        let built_in = BuiltIn::of(&scan);
        drop(scan);
        let watcher = match folder {
            Some(path) => Some(Watcher::open(db, queue, path, built_in.hanoi.clone()).await?),
            None => None,
        };
        let edition = watcher.as_ref().map(|it| it.edition.clone()).unwrap_or_default();
        let authored_stamp = store::sources::browser_stamp(db).await?.into();
        let authored = Authored::load(db, &Known::new()).await?;
        let earlier = store::listings::all(db).await?;
        let catalogue = Catalogue::new(built_in.into(), edition, authored, earlier);
        listings::save(db, &catalogue).await?;

        let catalogue = Mutex::new(catalogue.into());
        let content = Arc::new(Self { db: db.clone(), catalogue, authored_stamp });
        tokio::spawn(stopping.clone().run_until_cancelled_owned(content.clone().watch_authored()));
        if let Some(watcher) = watcher {
            tokio::spawn(watcher.watch(content.clone(), stopping.clone()));
        }
        Ok(content)
    }

    /// Ask once in a request or a job, because the next answer may differ.
    pub(crate) fn catalogue(&self) -> Arc<Catalogue> {
        locked(&self.catalogue).clone()
    }

    async fn replace_catalogue(&self, next: impl FnOnce(&Catalogue) -> Catalogue) -> Result<()> {
        {
            let mut catalogue = locked(&self.catalogue);
            *catalogue = next(&catalogue).into();
        }
        listings::save(&self.db, &self.catalogue()).await
    }
}
