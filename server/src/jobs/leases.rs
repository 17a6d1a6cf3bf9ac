//! The lease loop. A job is a row in the database, and the server that works on it holds a lease
//! on that row. It renews the leases that it holds, and takes over jobs whose lease has run out.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::{join, join_all};
use tokio::time::{sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::locked;
use crate::store::{Db, Event, ids};

const RENEW_EVERY: Duration = Duration::from_secs(2);
/// A server that dies sends no event, so expired leases have to be looked for.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// The jobs of one kind that this server is working on.
pub(crate) struct Leases<Id> {
    /// The name under which this server holds leases. A new one at every start.
    pub(crate) holder: String,
    /// Each job, and when it began.
    held: Arc<Mutex<HashMap<Id, Instant>>>,
    tasks: TaskTracker,
}

/// Stops the renewal of a job's lease when the job's task ends, even by a panic.
struct Guard<Id: Eq + Hash>(Arc<Mutex<HashMap<Id, Instant>>>, Id);

impl<Id: Eq + Hash> Drop for Guard<Id> {
    fn drop(&mut self) {
        locked(&self.0).remove(&self.1);
    }
}

impl<Id: Clone + Eq + Hash + Send + 'static> Leases<Id> {
    pub(crate) fn new() -> Self {
        Self { holder: ids::generate(), held: Arc::default(), tasks: TaskTracker::new() }
    }

    pub(crate) fn is_held(&self, id: &Id) -> bool {
        locked(&self.held).contains_key(id)
    }

    /// Does `work` in a task of its own, and has the job's lease renewed until it ends.
    pub(crate) fn spawn(&self, id: Id, work: impl Future<Output = ()> + Send + 'static) {
        locked(&self.held).insert(id.clone(), Instant::now());
        let guard = Guard(self.held.clone(), id);
        self.tasks.spawn(async move {
            let _guard = guard;
            work.await;
        });
    }

    /// Calls `take_over` every second and on [`Event::Jobs`], until the server is stopping. Never stops calling
    /// `renew`, since a stopping server still finishes the jobs that it holds.
    pub(crate) async fn maintain<
        Renewal: Future,
        Look: Future<Output = Result<(), impl Display>>,
    >(
        &self,
        db: &Db,
        stopping: &CancellationToken,
        renew: impl Fn(Id) -> Renewal,
        take_over: impl Fn() -> Look,
    ) {
        let renewing = async {
            loop {
                sleep(RENEW_EVERY).await;
                join_all(self.due_for_renewal().into_iter().map(&renew)).await;
            }
        };
        let looking = async {
            let mut news = db.subscribe(Event::Jobs);
            while !stopping.is_cancelled() {
                if let Err(cause) = take_over().await {
                    tracing::warn!(%cause, "cannot look for unclaimed work");
                }
                let _ = timeout(LOOK_EVERY, news.next()).await;
            }
        };
        join(renewing, looking).await;
    }

    /// Most jobs are done long before their first renewal.
    fn due_for_renewal(&self) -> Vec<Id> {
        let held = locked(&self.held);
        let due = held.iter().filter(|(_, since)| since.elapsed() > RENEW_EVERY);
        due.map(|(id, _)| id.clone()).collect()
    }

    /// Waits for the jobs that are held. False if some are left at the deadline.
    pub(crate) async fn drain(&self, deadline: tokio::time::Instant) -> bool {
        self.tasks.close();
        timeout_at(deadline, self.tasks.wait()).await.is_ok()
    }
}
