//! The worker threads, through which all use of the sandbox goes, in a fair order.

mod places;
mod rates;
mod turns;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use pegboard_grader::{Fault, Grader};
use tokio::sync::oneshot;

use crate::error::Result;
use crate::limits::Adjustable;
pub(crate) use places::{Place, Places};
pub(crate) use rates::Rates;
use turns::Turns;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Priority {
    /// Run and Test, for which somebody is waiting.
    Live,
    /// Regrades and curves, which start only when no live work can.
    Background,
}

type Job = Box<dyn FnOnce(&Grader) + Send>;

pub(crate) struct Queue {
    board: Arc<Board<Job>>,
    places: Places,
}

impl Queue {
    pub(crate) fn start(
        grader: Grader,
        workers: usize,
        limits: &Adjustable,
    ) -> anyhow::Result<Self> {
        let (grader, board) = (Arc::new(grader), Arc::new(Board::<Job>::new(workers)));
        for number in 0..workers {
            let (grader, board) = (grader.clone(), board.clone());
            let work = move || {
                let mut last = None;
                loop {
                    let (turn, job) = board.next(last);
                    // The panic has been printed, and whoever waits for the job hears that it failed.
                    let _ = catch_unwind(AssertUnwindSafe(|| job(&grader)));
                    last = Some(turn);
                }
            };
            let thread = std::thread::Builder::new().name(format!("worker-{number}"));
            thread.spawn(work).context("cannot start a worker")?;
        }
        let (total, each) = (limits.queue_limit.get(), limits.attempts_per_minute.get());
        let refusal = "A lot of code is waiting to run. Try again in a moment.";
        Ok(Self { board, places: Places::new(total as usize, each as usize, refusal) })
    }

    /// Does `work` on a worker when it is `owner`'s turn. Refuses at once if the queue is full.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        owner: impl AsRef<str>,
        priority: Priority,
        work: impl FnOnce(&Grader) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T> {
        let place = self.reserve(owner.as_ref())?;
        Ok(self.run_in(place, priority, work).await??)
    }

    /// Takes a place ahead of time, for work that must not be refused once it is stored.
    pub(crate) fn reserve(&self, owner: &str) -> Result<Arc<Place>> {
        self.places.open(owner).map(Arc::new)
    }

    /// Work is skipped if, by its turn, nobody is waiting for it any more.
    pub(crate) async fn run_in<T: Send + 'static>(
        &self,
        place: Arc<Place>,
        priority: Priority,
        work: impl FnOnce(&Grader) -> T + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let owner = place.owner.clone();
        let job = move |grader: &Grader| {
            if !answer.is_closed() {
                let outcome = work(grader);
                drop(place);
                let _ = answer.send(outcome);
            }
        };
        self.board.add(priority, &owner, Box::new(job));
        Ok(answered.await.context("a worker panicked")?)
    }

    /// Whether somebody's Run or Test could start if a worker were free.
    pub(crate) fn is_anybody_waiting(&self) -> bool {
        locked(&self.board.lines).live.is_anybody_waiting()
    }

    /// How many jobs are waiting or running.
    pub(crate) fn length(&self) -> usize {
        self.places.in_use()
    }
}

/// Where jobs wait for workers and workers for jobs.
struct Board<Job> {
    lines: Mutex<Lines<Job>>,
    changed: Condvar,
}

struct Lines<Job> {
    live: Turns<Job>,
    background: Turns<Job>,
    /// One fewer than there are workers, if possible, so that live work finds one free.
    background_workers: usize,
}

impl<Job> Lines<Job> {
    fn of(&mut self, priority: Priority) -> &mut Turns<Job> {
        match priority {
            Priority::Live => &mut self.live,
            Priority::Background => &mut self.background,
        }
    }

    fn start(&mut self) -> Option<((Priority, String), Job)> {
        let may_idle = self.background.running() < self.background_workers;
        let mut from =
            |priority| self.of(priority).start().map(|(owner, job)| ((priority, owner), job));
        from(Priority::Live).or_else(|| may_idle.then(|| from(Priority::Background))?)
    }
}

impl<Job> Board<Job> {
    fn new(workers: usize) -> Self {
        let background_workers = workers.saturating_sub(1).max(1);
        let lines =
            Lines { live: Turns::default(), background: Turns::default(), background_workers };
        Self { lines: Mutex::new(lines), changed: Condvar::new() }
    }

    fn add(&self, priority: Priority, owner: &str, job: Job) {
        locked(&self.lines).of(priority).add(owner, job);
        self.changed.notify_one();
    }

    /// Ends the worker's last turn, and waits for its next.
    fn next(&self, last: Option<(Priority, String)>) -> ((Priority, String), Job) {
        let mut lines = locked(&self.lines);
        if let Some((priority, owner)) = last {
            lines.of(priority).finish(owner);
        }
        loop {
            match lines.start() {
                Some(next) => return next,
                None => lines = self.changed.wait(lines).unwrap_or_else(PoisonError::into_inner),
            }
        }
    }
}

/// For locks under which nothing is left half done, so that a panic elsewhere need not spread.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn live_work_overtakes_background_work() {
        let board = Board::new(1);
        board.add(Priority::Background, "teacher", "regrade");
        board.add(Priority::Live, "ada", "test");
        let (turn, first) = board.next(None);
        assert_eq!([first, board.next(Some(turn)).1], ["test", "regrade"]);
    }

    #[test]
    fn background_work_leaves_a_worker_free() {
        let board = Board::new(2);
        board.add(Priority::Background, "ada", "curve");
        board.add(Priority::Background, "ben", "curve");
        board.next(None);
        assert_eq!(locked(&board.lines).start(), None);
    }
}
