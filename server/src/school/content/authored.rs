//! Keeps the catalogue in step with what teachers publish in the browser, on any server.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::revision::by_id;
use super::{Content, Unit, stored};
use crate::school::Result;
use crate::store::{Event, sources, units, working_copies};

/// A change is normally announced at once. Polling catches one whose event was lost.
const LOOK_EVERY: Duration = Duration::from_secs(5);

impl Content {
    /// Serves what is published now, unless that is served already.
    pub(in crate::school) async fn refresh_authored(&self) -> Result<()> {
        let (db, mut served) = (&self.db, self.authored_stamp.lock().await);
        let stamp = sources::browser_stamp(db).await?;
        if stamp == *served {
            return Ok(());
        }
        let copies = working_copies::all(db).await?;
        let known = by_id(self.catalogue().authored.iter().flat_map(|it| &it.1));
        let mut authored = Vec::new();
        for unit in units::all(db).await? {
            let own = copies.iter().filter(|copy| copy.unit == unit.slug);
            let ids: Vec<_> = own.filter_map(|copy| copy.revision_id.clone()).collect();
            if !ids.is_empty() {
                let unit = Unit { slug: unit.slug, title: unit.title, private: true };
                authored.push((unit, stored::load_all(db, &ids, &known).await?));
            }
        }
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
