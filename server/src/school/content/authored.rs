//! Keeps the catalogue in step with what teachers publish in the browser, on any server.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::folder::load_all;
use super::{Known, Unit};
use crate::school::{Result, School};
use crate::store::{sources, units, working_copies};

/// How often to poll, in case the event that announces a change was lost.
const LOOK_EVERY: Duration = Duration::from_secs(5);

/// Reloads the published units into the catalogue, if they have changed.
pub(in crate::school) async fn refresh(school: &School) -> Result<()> {
    let (db, mut served) = (&school.db, school.authored_stamp.lock().await);
    let stamp = sources::browser_stamp(db).await?;
    if stamp == *served {
        return Ok(());
    }
    let copies = working_copies::all(db).await?;
    let catalogue = school.catalogue();
    let known = Known::load(db, catalogue.sources.authored.iter().flat_map(|it| &it.1)).await?;
    let mut authored = Vec::new();
    for unit in units::all(db).await? {
        let own = copies.iter().filter(|copy| copy.unit == unit.slug);
        let ids: Vec<_> = own.filter_map(|copy| copy.revision_id.clone()).collect();
        if !ids.is_empty() {
            let unit = Unit { slug: unit.slug, title: unit.title, private: true };
            authored.push((unit, load_all(db, &ids, &known).await?));
        }
    }
    school.change_catalogue(|sources| sources.authored = authored).await?;
    *served = stamp;
    Ok(())
}

/// Runs until the server stops.
pub(in crate::school) async fn watch(school: Arc<School>) {
    let mut news = school.db.subscribe(Event::Content);
    while school.stopping.run_until_cancelled(timeout(LOOK_EVERY, news.next())).await.is_some() {
        if let Err(error) = refresh(&school).await {
            tracing::warn!(cause = %error.into_cause(), "cannot look for published exercises");
        }
    }
}
