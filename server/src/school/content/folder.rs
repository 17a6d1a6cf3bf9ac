//! Keeps the catalogue in step with the folder, and with the other servers.
//!
//! A server that finds its folder changed stores a new edition, and every server serves the
//! edition that was stored last. So the last good revisions also outlast a restart.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::revision::{Known, Revision, ServedExercise};
use super::{Catalogue, Course, Edition, Unit, stamp};
use crate::jobs::Queue;
use crate::school::{Error, Result, School};
use crate::store::revisions::Files;
use crate::store::sources::{self, Contents, StoredUnit};
use crate::store::{self, Db, RevisionId, revisions};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The pause between scans is at least this many times as long as a scan, so a slow folder is scanned less often.
const LOOKING_SHARE: u32 = 50;
/// How long a changed folder must stay still, so that half a checkout is not served.
const SETTLE: Duration = Duration::from_millis(250);

pub(in crate::school) struct Library {
    built_in: Vec<Arc<Revision>>,
    edition: Edition,
    /// The hash under which the edition is stored.
    hash: String,
    /// The folder, and its stamp when it was last read.
    folder: Option<(PathBuf, u64)>,
}

impl Library {
    pub(in crate::school) async fn open(
        db: &Db,
        queue: &Queue,
        folder: Option<PathBuf>,
    ) -> Result<Self> {
        let known = Known::load(db, []).await?;
        let course = Course::built_in(&known);
        store_new(db, &course, &known).await?;
        let mut library = Self {
            built_in: course.revisions(),
            edition: Edition::default(),
            hash: String::new(),
            folder: None,
        };
        if let Some(path) = folder {
            let stamp = stamp_of(&path).await?;
            library.follow(db).await?;
            let (course, known) = library.read(db, &path).await?;
            library.take_up(db, queue, course?, &known).await?;
            library.folder = Some((path, stamp));
        }
        Ok(library)
    }

    pub(in crate::school) fn catalogue(&self) -> Arc<Catalogue> {
        Arc::new(Catalogue::new(&self.built_in, &self.edition))
    }

    /// Runs until the server stops. A server without a folder has nothing to watch.
    pub(in crate::school) async fn watch(mut self, school: Arc<School>) {
        let Some((path, mut taken_up)) = self.folder.take() else { return };
        let mut pause = LOOK_EVERY;
        while school.stopping.run_until_cancelled(sleep(pause)).await.is_some() {
            let served = self.hash.clone();
            let looking = async {
                self.follow(&school.db).await?;
                let start = Instant::now();
                let stamp = stamp_of(&path).await?;
                pause = LOOK_EVERY.max(start.elapsed() * LOOKING_SHARE);
                if stamp != taken_up && self.reload(&school, &path, stamp).await? {
                    taken_up = stamp;
                }
                Ok::<_, Error>(())
            };
            if let Err(error) = looking.await {
                tracing::warn!(cause = %error.into_cause(), "cannot look for changed exercises");
            }
            if self.hash != served {
                let edition = self.edition.clone();
                if let Err(error) = school.change_catalogue(|it| it.folder = edition).await {
                    tracing::warn!(cause = %error.into_cause(), "cannot store the exercises' titles");
                }
                tracing::info!("the changed exercises are served");
            }
        }
    }

    /// Returns false, and loads nothing, if the folder is still changing.
    async fn reload(&mut self, school: &School, path: &Path, stamp: u64) -> Result<bool> {
        sleep(SETTLE).await;
        let (course, known) = self.read(&school.db, path).await?;
        if stamp_of(path).await? != stamp {
            return Ok(false);
        }
        match course {
            Ok(course) => self.take_up(&school.db, &school.queue, course, &known).await?,
            Err(unreadable) => {
                let problems = vec![format!("{unreadable:#}")];
                self.publish(&school.db, Edition { problems, ..self.edition.clone() }).await?;
            }
        }
        Ok(true)
    }

    async fn read(&self, db: &Db, path: &Path) -> Result<(anyhow::Result<Course>, Known)> {
        let (known, path) = (Known::load(db, self.edition.revisions()).await?, path.to_owned());
        Ok(spawn_blocking(move || (Course::read(&path, &known), known)).await?)
    }

    async fn take_up(
        &mut self,
        db: &Db,
        queue: &Queue,
        mut course: Course,
        known: &Known,
    ) -> Result<()> {
        for candidate in course.candidates_mut() {
            let Some(exercise) = candidate.untried(known) else { continue };
            let turn = queue.reserve("the folder")?;
            let outcome = queue.run_in_background(turn, move |grader| grader.try_out(&exercise));
            candidate.tried(outcome.await?)?;
        }
        store_new(db, &course, known).await?;
        self.publish(db, Edition::of(&course, &self.built_in, &self.edition).0).await
    }

    async fn publish(&mut self, db: &Db, edition: Edition) -> Result<()> {
        let ids = |revisions: &[Arc<Revision>]| revisions.iter().map(|it| it.id.clone()).collect();
        let units = edition.units.iter().map(|(unit, revisions)| {
            let Unit { slug, title, private } = unit.clone();
            StoredUnit { slug, title, private, items: ids(revisions) }
        });
        let problems = edition.problems.clone();
        let contents = Contents { units: units.collect(), loose: ids(&edition.loose), problems };
        self.hash = sources::set_folder(db, &contents).await?;
        self.edition = edition;
        for problem in &contents.problems {
            tracing::warn!("a change to the exercises is left out: {problem}");
        }
        Ok(())
    }

    /// Switches to the edition in the database, if it differs from the current one.
    async fn follow(&mut self, db: &Db) -> Result<()> {
        let Some((hash, contents)) = sources::folder(db, &self.hash).await? else { return Ok(()) };
        let known = Known::load(db, self.edition.revisions()).await?;
        let loose = load_all(db, &contents.loose, &known).await?;
        let mut edition = Edition { units: Vec::new(), loose, problems: contents.problems };
        for StoredUnit { slug, title, private, items } in contents.units {
            edition
                .units
                .push((Unit { slug, title, private }, load_all(db, &items, &known).await?));
        }
        (self.edition, self.hash) = (edition, hash);
        Ok(())
    }
}

async fn stamp_of(path: &Path) -> Result<u64> {
    let path = path.to_owned();
    Ok(spawn_blocking(move || stamp::of(&path)).await?)
}

async fn store_new(db: &Db, course: &Course, known: &Known) -> store::Result<()> {
    let stored = revisions::ids(db).await?;
    let parsed: Vec<_> = course.candidates().filter_map(|it| it.parsed.as_ref().ok()).collect();
    for (revision, files) in parsed {
        store_revision(db, revision, (!stored.contains(&revision.id)).then_some(files), known)
            .await?;
    }
    Ok(())
}

/// Stores a revision, and its version if that is new. `files` may be `None` if the revision is stored already.
pub(in crate::school) async fn store_revision(
    db: &Db,
    revision: &Revision,
    files: Option<&Files>,
    known: &Known,
) -> store::Result<()> {
    if let Some(files) = files {
        revisions::insert(db, &revision.id, &revision.key, files).await?;
    }
    let Some(exercise) = revision.exercise() else { return Ok(()) };
    let tests = (revision.key.clone(), exercise.fingerprint());
    if !known.versions.contains_key(&tests) {
        revisions::insert_version(db, &tests.0, &tests.1, &exercise.stored_version).await?;
    }
    Ok(())
}

/// Skips revisions that this release cannot read because a later release stored them.
pub(super) async fn load_all(
    db: &Db,
    ids: &[RevisionId],
    known: &Known,
) -> Result<Vec<Arc<Revision>>> {
    let mut loaded = Vec::new();
    for id in ids {
        loaded.extend(load(db, id, known).await?);
    }
    Ok(loaded)
}

async fn load(db: &Db, id: &RevisionId, known: &Known) -> Result<Option<Arc<Revision>>> {
    if let Some(revision) = known.revisions.get(id) {
        return Ok(Some(revision.clone()));
    }
    let (key, files) = revisions::by_id(db, id).await?;
    Ok(Revision::of_stored(key, files, known).ok().map(|(revision, _)| revision))
}

/// An exercise as it stood at a revision, whether or not it is still served.
pub(crate) async fn stored_exercise(
    db: &Db,
    slug: &str,
    id: &RevisionId,
) -> Result<Arc<ServedExercise>> {
    let known = Known::load(db, []).await?;
    let revision = load(db, id, &known).await?;
    let revision = revision.ok_or_else(|| anyhow!("this release cannot read the revision {id}"))?;
    revision.exercise().filter(|_| revision.key == slug).cloned().ok_or(Error::NotFound)
}
