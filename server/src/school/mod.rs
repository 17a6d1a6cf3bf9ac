//! The school's rules: accounts, classes, class lists, set work, attempts, exams, marks, content
//! and integrations. Nothing here serves HTTP or knows SQL.

pub(crate) mod accounts;
pub(crate) mod attempts;
pub(crate) mod authoring;
pub(crate) mod classes;
pub(crate) mod content;
pub(crate) mod demo;
pub(crate) mod drafts;
mod error;
pub(crate) mod exams;
pub(crate) mod hints;
mod housekeeping;
pub(crate) mod integrations;
pub(crate) mod lessons;
pub(crate) mod markdown;
pub(crate) mod marking;
pub(crate) mod marks;
mod names;
mod people;
pub(crate) mod pictures;
pub(crate) mod progress;
pub(crate) mod regrade;
pub(crate) mod roster;
pub(crate) mod runs;
pub(crate) mod scratch;
mod source;
pub(crate) mod variants;
pub(crate) mod work;
mod workers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use crate::jobs::{Queue, Rates};
use crate::metrics::Metrics;
use crate::store::{self, Db};
use crate::time::{self, Timestamp};
pub(crate) use content::Content;
pub(crate) use error::{Error, Result};
use integrations::Integrations;
use names::{clean_name, match_key};
pub(crate) use people::{Teacher, Visitor};
use progress::board::Boards;
use source::check_source;
pub(crate) use workers::Workers;

/// What all requests and background jobs share. A function that needs only one part takes that part.
pub(crate) struct School {
    pub(crate) db: Db,
    pub(crate) content: Arc<Content>,
    pub(crate) workers: Workers,
    pub(crate) boards: Boards,
    integrations: Integrations,
    pub(crate) metrics: Metrics,
    started_at: Timestamp,
    /// Cancelled when the server is told to stop, which ends event streams and background work.
    pub(crate) stopping: CancellationToken,
}

impl School {
    /// Also starts the background jobs. `folder` holds exercises to add.
    pub(crate) async fn open(
        db: Db,
        folder: Option<PathBuf>,
        queue: Queue,
        rates: Rates,
    ) -> Result<Arc<Self>> {
        db.start_relay();
        let (queue, stopping) = (Arc::new(queue), CancellationToken::new());
        let secret = store::settings::secret(&db).await?;
        let school = Arc::new(Self {
            content: Content::open(&db, &queue, folder, &stopping).await?,
            workers: Workers::new(&db, queue, rates, &secret),
            boards: Boards::default(),
            integrations: Integrations::new(&secret),
            metrics: Metrics::new(),
            started_at: time::now(),
            stopping,
            db,
        });
        work::upgrade::finish(&school.content).await?;
        tokio::spawn(attempts::recovery::maintain_leases(school.clone()));
        tokio::spawn(exams::handing_in::watch_the_clock(school.clone()));
        tokio::spawn(regrade::worker::maintain_leases(school.clone()));
        tokio::spawn(integrations::lti::maintain_leases(school.clone()));
        tokio::spawn(housekeeping::run(school.clone()));
        Ok(school)
    }

    /// Finishes the attempts in hand, and leaves any that remain at the deadline to other servers.
    pub(crate) async fn close(&self, deadline: Instant) -> Result<()> {
        let leases = &self.workers.attempt_leases;
        if !leases.drain(deadline).await {
            store::attempt_leases::release_all(&self.db, &leases.holder).await?;
        }
        self.integrations.drain(deadline).await;
        self.db.flush_relay().await;
        let _ = timeout(Duration::from_secs(2), self.db.close()).await;
        Ok(())
    }
}
