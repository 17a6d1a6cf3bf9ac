//! Keeps the catalogue in step with the folder, and with the other servers.
//!
//! A server that finds its folder changed stores a new edition, and every server serves the
//! edition that was stored last. So the last good revisions also outlast a restart.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::revision::by_id;
use super::{About, Content, Edition, Known, Revision, Scan, Unit, stamp, stored};
use crate::jobs::Queue;
use crate::school::{Error, Result};
use crate::store::{Db, RevisionId, sources};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The pause between scans is at least this many times as long as a scan, so a slow folder is scanned less often.
const LOOKING_SHARE: u32 = 50;
/// How long a changed folder must stay still, so that half a checkout is not served.
const SETTLE: Duration = Duration::from_millis(250);

/// An [`Edition`] as it is stored. That is as JSON, so a field may only be added with a default.
#[derive(Serialize, Deserialize)]
struct Contents {
    units: Vec<StoredUnit>,
    loose: Vec<RevisionId>,
    problems: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredUnit {
    #[serde(flatten)]
    unit: Unit,
    #[serde(default)]
    about: About,
    items: Vec<RevisionId>,
}

pub(super) struct Watcher {
    db: Db,
    queue: Arc<Queue>,
    path: PathBuf,
    /// The folder's stamp when it was last read.
    stamp: u64,
    built_in: Vec<Arc<Revision>>,
    pub(super) edition: Edition,
    /// The hash under which the edition is stored.
    hash: String,
}

impl Watcher {
    pub(super) async fn open(
        db: &Db,
        queue: &Arc<Queue>,
        path: PathBuf,
        built_in: Vec<Arc<Revision>>,
    ) -> Result<Self> {
        let (stamp, edition, hash) = Default::default();
        let mut watcher =
            Self { db: db.clone(), queue: queue.clone(), path, stamp, built_in, edition, hash };
        watcher.stamp = watcher.current_stamp().await?;
        watcher.follow().await?;
        watcher.take_up(watcher.scan().await??).await?;
        Ok(watcher)
    }

    pub(super) async fn watch(mut self, content: Arc<Content>, stopping: CancellationToken) {
        let mut pause = LOOK_EVERY;
        while stopping.run_until_cancelled(sleep(pause)).await.is_some() {
            let served = self.hash.clone();
            let looking = async {
                self.follow().await?;
                let start = Instant::now();
                let stamp = self.current_stamp().await?;
                pause = LOOK_EVERY.max(start.elapsed() * LOOKING_SHARE);
                if stamp == self.stamp { Ok::<_, Error>(()) } else { self.reload(stamp).await }
            };
            if let Err(error) = looking.await {
                tracing::warn!(cause = %error.into_cause(), "cannot look for changed exercises");
            }
            if self.hash != served {
                let edition = self.edition.clone();
                let replacing =
                    content.replace_catalogue(|old| old.followed_by(edition, old.authored.clone()));
                if let Err(error) = replacing.await {
                    tracing::warn!(cause = %error.into_cause(), "cannot store the exercises' titles");
                }
                tracing::info!("the changed exercises are served");
            }
        }
    }

    /// Does nothing if the folder is still changing.
    async fn reload(&mut self, stamp: u64) -> Result<()> {
        sleep(SETTLE).await;
        let scan = self.scan().await?;
        if self.current_stamp().await? != stamp {
            return Ok(());
        }
        match scan {
            Ok(scan) => self.take_up(scan).await?,
            Err(unreadable) => {
                let problems = vec![format!("{unreadable:#}")];
                self.publish(Edition { problems, ..self.edition.clone() }).await?;
            }
        }
        self.stamp = stamp;
        Ok(())
    }

    fn known(&self) -> Known {
        by_id(self.edition.revisions())
    }

    async fn current_stamp(&self) -> Result<u64> {
        let path = self.path.clone();
        Ok(spawn_blocking(move || stamp::of(&path)).await?)
    }

    /// The inner error says why the folder cannot be read.
    async fn scan(&self) -> Result<anyhow::Result<Scan>> {
        let (known, path) = (self.known(), self.path.clone());
        Ok(spawn_blocking(move || Scan::read(&path, &known)).await?)
    }

    /// Tries out each changed exercise, and publishes the edition that results.
    async fn take_up(&mut self, mut scan: Scan) -> Result<()> {
        let known = self.known();
        for candidate in scan.candidates_mut() {
            let Some(exercise) = candidate.untried(&known) else { continue };
            let turn = self.queue.reserve("the folder")?;
            let outcome = self.queue.run_in_background(turn, move |it| it.try_out(&exercise));
            candidate.tried(outcome.await?)?;
        }
        stored::save_new(&self.db, &scan).await?;
        self.publish(Edition::of(&scan, &self.built_in, &self.edition).0).await
    }

    async fn publish(&mut self, edition: Edition) -> Result<()> {
        let ids = |revisions: &[Arc<Revision>]| revisions.iter().map(|it| it.id.clone()).collect();
        let units = edition.units.iter();
        let units = units.map(|(unit, all)| StoredUnit {
            unit: unit.clone(),
            about: About::clone(&unit.about),
            items: ids(all),
        });
        let problems = edition.problems.clone();
        let contents = Contents { units: units.collect(), loose: ids(&edition.loose), problems };
        self.hash = sources::set_folder(&self.db, &contents).await?;
        self.edition = edition;
        for problem in &contents.problems {
            tracing::warn!("a change to the exercises is left out: {problem}");
        }
        Ok(())
    }

    /// Switches to the stored edition, if another server has stored a different one.
    async fn follow(&mut self) -> Result<()> {
        let (db, known) = (&self.db, self.known());
        let newer = sources::folder(db, &self.hash).await?;
        let Some((hash, Contents { units, loose, problems })) = newer else { return Ok(()) };
        let loose = stored::load_all(db, &loose, &known).await?;
        let mut edition = Edition { units: Vec::new(), loose, problems };
        for StoredUnit { unit, about, items } in units {
            let unit = Unit { about: about.into(), ..unit };
            edition.units.push((unit, stored::load_all(db, &items, &known).await?));
        }
        (self.edition, self.hash) = (edition, hash);
        Ok(())
    }
}
