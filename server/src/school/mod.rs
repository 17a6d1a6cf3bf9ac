//! The school's rules: accounts, classes, class lists, set work, attempts, marks, content and
//! integrations. Nothing here serves HTTP or knows SQL.

pub(crate) mod accounts;
pub(crate) mod attempts;
pub(crate) mod authoring;
pub(crate) mod classes;
pub(crate) mod content;
pub(crate) mod demo;
pub(crate) mod drafts;
mod error;
pub(crate) mod hints;
mod housekeeping;
pub(crate) mod integrations;
pub(crate) mod lessons;
mod markdown;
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
pub(crate) mod work;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pegboard_grader::{Fault, Grader};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use crate::jobs::{Events, Leases, Queue, Rates, Topic, locked};
use crate::metrics::Metrics;
use crate::store::writer::Writer;
use crate::store::{self, AttemptId, ClassId, Db, RegradeId};
use content::{Catalogue, Library, Sources};
pub(crate) use error::{Error, Result};
use integrations::Integrations;
use names::{clean_name, match_key};
pub(crate) use people::{Teacher, Visitor};
use progress::board::{self, Boards};
use source::check_source;

/// What all requests and background jobs share.
pub(crate) struct School {
    pub(crate) db: Db,
    pub(crate) events: Events,
    pub(crate) queue: Queue,
    pub(crate) metrics: Metrics,
    /// Cancelled when the server is told to stop. Streams and background work end on it.
    pub(crate) stopping: CancellationToken,
    catalogue: Mutex<Arc<Catalogue>>,
    /// The stamp of the browser-written content that the catalogue has now.
    authored_stamp: tokio::sync::Mutex<Option<String>>,
    boards: Boards,
    rates: Rates,
    writer: Writer,
    attempt_leases: Leases<AttemptId>,
    regrade_leases: Leases<RegradeId>,
    integrations: Integrations,
    seed_key: [u8; 32],
}

impl School {
    /// Also starts the background jobs. `folder` holds exercises to add.
    pub(crate) async fn open(
        db: Db,
        folder: Option<PathBuf>,
        queue: Queue,
        rates: Rates,
    ) -> Result<Arc<Self>> {
        let library = Library::open(&db, &queue, folder).await?;
        let secret = store::settings::secret(&db).await?;
        let attempt_leases = Leases::new();
        let school = Arc::new(Self {
            catalogue: Mutex::new(library.catalogue()),
            authored_stamp: <_>::default(),
            events: Events::start(&db),
            queue,
            metrics: Metrics::new(),
            stopping: CancellationToken::new(),
            boards: Boards::default(),
            rates,
            writer: Writer::start(&db, &attempt_leases.holder),
            attempt_leases,
            regrade_leases: Leases::new(),
            integrations: Integrations::new(&secret),
            seed_key: blake3::derive_key("pegboard attempt seeds", secret.as_bytes()),
            db,
        });
        let earlier = store::listings::all(&school.db).await?;
        school.change_catalogue(|sources| sources.earlier = earlier).await?;
        content::authored::refresh(&school).await?;
        work::upgrade::finish(&school).await?;
        tokio::spawn(content::authored::watch(school.clone()));
        tokio::spawn(attempts::recovery::maintain_leases(school.clone()));
        tokio::spawn(regrade::worker::maintain_leases(school.clone()));
        tokio::spawn(integrations::lti::maintain_leases(school.clone()));
        tokio::spawn(housekeeping::run(school.clone()));
        tokio::spawn(library.watch(school.clone()));
        Ok(school)
    }

    /// Finishes the attempts in hand, and leaves any that remain at the deadline to other servers.
    pub(crate) async fn close(&self, deadline: Instant) -> Result<()> {
        if !self.attempt_leases.drain(deadline).await {
            store::attempt_leases::release_all(&self.db, &self.attempt_leases.holder).await?;
            self.events.publish(Topic::Work, "");
        }
        self.integrations.drain(deadline).await;
        self.events.flush().await;
        let _ = timeout(Duration::from_secs(2), self.db.close()).await;
        Ok(())
    }

    /// The content as it is now. Ask once in a request or a job, because the next answer may differ.
    pub(crate) fn catalogue(&self) -> Arc<Catalogue> {
        locked(&self.catalogue).clone()
    }

    async fn change_catalogue(&self, change: impl FnOnce(&mut Sources)) -> Result<()> {
        {
            let mut catalogue = locked(&self.catalogue);
            *catalogue = catalogue.changed(change).into();
        }
        content::listings::save(&self.db, &self.catalogue()).await
    }

    /// Runs `work` on a worker when it is `owner`'s turn. Refuses at once if the queue is full.
    async fn in_sandbox<T: Send + 'static>(
        &self,
        owner: &str,
        work: impl Fn(&Grader) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Result<T> {
        Ok(self.queue.run(self.queue.reserve(owner)?, work).await??)
    }

    /// Runs `work` on a worker at background priority. Refuses at once if the queue is full.
    async fn in_background<T: Send + 'static>(
        &self,
        owner: &str,
        work: impl FnOnce(&Grader) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T> {
        Ok(self.queue.run_in_background(self.queue.reserve(owner)?, work).await??)
    }
}
