//! Keeping the leases that this server holds, and taking over attempts whose lease has run out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use pegboard_grader::Exercise;
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};

use super::grading;
use super::writer::Write;
use crate::app::App;
use crate::db::{self, Tx, sql};
use crate::error::{Error, Result};
use crate::events::Topic;
use crate::limits;
use crate::queue::{Place, Priority, locked};

const RENEW_EVERY: Duration = Duration::from_secs(2);
/// A server that dies sends no news, so expired leases have to be looked for.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// The attempts that this server has in hand, and since when.
#[derive(Default)]
pub(super) struct Held(Arc<Mutex<HashMap<String, Instant>>>);

pub(super) struct Holding(Held, String);

impl Held {
    /// Nothing if the attempt is in hand already.
    pub(super) fn hold(&self, id: &str) -> Option<Holding> {
        let mut held = locked(&self.0);
        if held.contains_key(id) {
            return None;
        }
        held.insert(id.to_owned(), Instant::now());
        Some(Holding(Self(self.0.clone()), id.to_owned()))
    }

    fn longer_than(&self, time: Duration) -> Vec<String> {
        locked(&self.0)
            .iter()
            .filter(|(_, since)| since.elapsed() > time)
            .map(|(id, _)| id.clone())
            .collect()
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        locked(&self.0.0).remove(&self.1);
    }
}

/// Most attempts are done long before their first renewal is due.
pub(crate) async fn keep_renewing(app: App) {
    loop {
        sleep(RENEW_EVERY).await;
        let due = app.desk.held.longer_than(RENEW_EVERY);
        join_all(due.into_iter().map(|id| app.desk.writer.write(Write::RenewLease(id)))).await;
    }
}

pub(super) async fn renew(tx: &mut Tx, id: &str, holder: &str) -> Result<()> {
    let until = db::after(limits::LEASE);
    let renewal = sql!(
        "UPDATE attempts SET lease_until = $3 WHERE id = $1 AND lease_holder = $2",
        id,
        holder,
        until
    );
    renewal.run(tx).await.map(drop)
}

/// Ends a lease after a try that failed.
pub(super) async fn give_back(app: &App, id: &str) -> Result<()> {
    sql!(
        "UPDATE attempts SET lease_holder = NULL, lease_until = $3 WHERE id = $1 AND lease_holder = $2",
        id,
        app.desk.holder,
        db::now(),
    )
    .run(&app.db)
    .await
    .map(drop)
}

/// Finishes the attempts in hand, and hands any that are left at the deadline to the other servers.
pub(crate) async fn drain(app: &App, deadline: tokio::time::Instant) -> Result<()> {
    app.desk.tasks.close();
    if tokio::time::timeout_at(deadline, app.desk.tasks.wait()).await.is_err() {
        sql!(
            "UPDATE attempts SET lease_holder = NULL, lease_until = $2, tries = tries - 1
             WHERE status = 'queued' AND lease_holder = $1",
            app.desk.holder,
            db::now(),
        )
        .run(&app.db)
        .await?;
        app.events.publish(Topic::Work, "");
    }
    Ok(())
}

/// A queued attempt that no server holds.
#[derive(sqlx::FromRow)]
struct Stray {
    id: String,
    owner: String,
    class_id: Option<String>,
    exercise: String,
    version: String,
    tries: i64,
    lease_until: i64,
}

pub(crate) async fn keep_collecting_strays(app: App) {
    let mut news = app.events.subscribe(Topic::Work);
    while !app.stopping.is_cancelled() {
        if let Err(error) = collect_strays(&app).await {
            tracing::warn!(cause = %error.into_cause(), "cannot look for unclaimed attempts");
        }
        let _ = timeout(LOOK_EVERY, news.next()).await;
    }
}

async fn collect_strays(app: &App) -> Result<()> {
    let strays = sql!(
        "SELECT a.id, COALESCE(a.student_id, a.teacher_id, 'guests') AS owner, s.class_id,
                a.exercise, a.version, a.tries, a.lease_until
         FROM attempts a LEFT JOIN students s ON s.id = a.student_id
         WHERE a.status = 'queued' AND a.lease_until <= $1 ORDER BY a.lease_until LIMIT 2000",
        db::now(),
    );
    for stray in strays.all::<Stray>(&app.db).await? {
        let Some(holding) = app.desk.held.hold(&stray.id) else { continue };
        // Once no server with the attempt's own version has come, today's version is the best there is.
        let waited =
            Duration::from_millis(db::now().abs_diff(stray.lease_until)) > limits::WAIT_FOR_VERSION;
        match app.catalogue.get(&stray.exercise) {
            _ if stray.tries >= limits::TRIES => give_up(app, &stray).await?,
            None if waited => give_up(app, &stray).await?,
            Some(exercise) if waited || exercise.version() == stray.version => {
                if let Ok(place) = app.queue.reserve(&stray.owner) {
                    app.desk.tasks.spawn(take_over(
                        app.clone(),
                        stray,
                        exercise.clone(),
                        place,
                        holding,
                    ));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Claims only when a worker is ready. So servers share the strays by how fast they are, and an
/// attempt that brings a server down does not use up the tries of those waiting behind it.
async fn take_over(
    app: App,
    stray: Stray,
    exercise: Arc<Exercise>,
    place: Arc<Place>,
    _holding: Holding,
) {
    let (server, id, runtime) = (app.clone(), stray.id.clone(), Handle::current());
    let outcome = app.queue.run_in(place, Priority::Live, move |grader| {
        let Claimed { source, seed } = runtime.block_on(claim(&server, &id)).ok()?;
        Some(grading::grade(grader, &exercise, &source, seed.cast_unsigned()))
    });
    if let Some(graded) = outcome.await.transpose() {
        grading::settle(&app, &stray.id, stray.class_id.as_deref(), graded.flatten()).await;
    }
}

#[derive(sqlx::FromRow)]
struct Claimed {
    #[sqlx(try_from = "Vec<u8>")]
    source: String,
    seed: i64,
}

async fn claim(app: &App, id: &str) -> Result<Claimed> {
    if app.stopping.is_cancelled() {
        return Err(Error::NotFound);
    }
    let mut tx = app.db.write().await?;
    let claim = sql!(
        "UPDATE attempts SET lease_holder = $2, lease_until = $3, tries = tries + 1
         WHERE id = $1 AND status = 'queued' AND lease_until <= $4 AND tries < $5 RETURNING source, seed",
        id,
        app.desk.holder,
        db::after(limits::LEASE),
        db::now(),
        limits::TRIES,
    );
    // Committed before the row is read, so that even one that cannot be read uses up its tries.
    let claimed = claim.one(&mut tx).await;
    tx.commit().await?;
    claimed
}

async fn give_up(app: &App, stray: &Stray) -> Result<()> {
    let failed = sql!(
        "UPDATE attempts SET status = 'failed', lease_holder = NULL
         WHERE id = $1 AND status = 'queued' AND lease_until = $2",
        stray.id,
        stray.lease_until,
    );
    if failed.run(&app.db).await? > 0 {
        app.metrics.failed.inc();
        tracing::error!(
            attempt = stray.id,
            exercise = stray.exercise,
            tries = stray.tries,
            "gave up grading"
        );
        grading::announce(
            app,
            &stray.id,
            stray.class_id.as_deref().map(|class| (class, &*stray.owner)),
        );
    }
    Ok(())
}
