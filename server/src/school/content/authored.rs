//! Keeps the catalogue in step with what teachers publish in the browser, on any server.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::revision::by_id;
use super::{About, Content, Known, Revision, Unit, stored};
use crate::school::Result;
use crate::store::{Db, Event, ItemKey, sources, units, working_copies};

/// A change is normally announced at once. Polling catches one whose event was lost.
const LOOK_EVERY: Duration = Duration::from_secs(5);

/// What is written in the browser.
#[derive(Clone, Default)]
pub(crate) struct Authored {
    /// What is published, unit by unit.
    pub(super) units: Vec<(Unit, Vec<Arc<Revision>>)>,
    /// The slug of every unit, and the key of every item, published or not.
    pub(super) slugs: Vec<String>,
    pub(super) keys: Vec<ItemKey>,
}

impl Authored {
    pub(super) async fn load(db: &Db, known: &Known) -> Result<Self> {
        let copies = working_copies::all(db).await?;
        let keys = copies.iter().map(|copy| copy.item.clone()).collect();
        let mut authored = Self { keys, ..Self::default() };
        for unit in units::all(db).await? {
            let own = copies.iter().filter(|copy| copy.unit == unit.slug);
            let ids: Vec<_> = own.filter_map(|copy| copy.revision_id.clone()).collect();
            if !ids.is_empty() {
                let about = About::of_stored(&unit.manifest).into();
                let served = Unit { about, ..Unit::new(&unit.slug, &unit.title, true) };
                authored.units.push((served, stored::load_all(db, &ids, known).await?));
            }
            authored.slugs.push(unit.slug);
        }
        Ok(authored)
    }
}

impl Content {
    /// Serves what is published now, unless that is served already.
    pub(in crate::school) async fn refresh_authored(&self) -> Result<()> {
        let (db, mut served) = (&self.db, self.authored_stamp.lock().await);
        let stamp = sources::browser_stamp(db).await?;
        if stamp == *served {
            return Ok(());
        }
        let known = by_id(self.catalogue().authored.units.iter().flat_map(|it| &it.1));
        let authored = Authored::load(db, &known).await?;
        self.replace_catalogue(|old| old.followed_by(old.folder.clone(), authored)).await?;
        *served = stamp;
        Ok(())
    }

    pub(super) async fn watch_authored(self: Arc<Self>) {
        let mut news = self.db.subscribe(Event::Content);
        loop {
            let _ = timeout(LOOK_EVERY, news.next()).await;
            if let Err(error) = self.refresh_authored().await {
                tracing::warn!(cause = %error.into_cause(), "cannot look for published exercises");
            }
        }
    }
}
