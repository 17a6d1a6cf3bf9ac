//! The worker threads, through which all use of the sandbox goes, in a fair order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use anyhow::Context;
use pegboard_grader::Grader;
use tokio::sync::oneshot;

use super::round_robin::RoundRobin;
use super::{Busy, Permit, Permits, locked};
use crate::limits::Adjustable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Priority {
    /// Run and Test, for which somebody is waiting.
    Live,
    /// Regrades, curves, searches and authors' checks, which start only when no live work can.
    Background,
}

type Job = Box<dyn FnOnce(&Grader) + Send>;

pub(crate) struct Queue {
    scheduler: Arc<Scheduler<Job>>,
    permits: Permits,
}

impl Queue {
    /// A single worker gets a second thread, so that background work never holds up live work.
    pub(crate) fn threads_for(workers: usize) -> usize {
        workers.max(2)
    }

    /// The grader needs a slot for each of [`Self::threads_for`].
    pub(crate) fn start(
        grader: Grader,
        workers: usize,
        limits: &Adjustable,
    ) -> anyhow::Result<Self> {
        let (grader, scheduler) = (Arc::new(grader), Arc::new(Scheduler::<Job>::new(workers)));
        for number in 0..Self::threads_for(workers) {
            let (grader, scheduler) = (grader.clone(), scheduler.clone());
            let work = move || {
                let mut last = None;
                loop {
                    let (turn, job) = scheduler.next(last);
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
        Ok(Self { scheduler, permits: Permits::new(total as usize, each as usize, refusal) })
    }

    /// Refuses at once if the queue is full. Work that holds a permit is never refused.
    pub(crate) fn reserve(&self, owner: &str) -> Result<Arc<Permit>, Busy> {
        self.permits.acquire(owner).map(Arc::new)
    }

    /// Does `work` on a worker when it is the turn of the permit's owner, unless by then nobody is
    /// waiting for it any more.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        permit: Arc<Permit>,
        priority: Priority,
        work: impl FnOnce(&Grader) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let (answer, answered) = oneshot::channel();
        let owner = permit.owner.clone();
        let job = move |grader: &Grader| {
            if !answer.is_closed() {
                let outcome = work(grader);
                drop(permit);
                let _ = answer.send(outcome);
            }
        };
        self.scheduler.add(priority, &owner, Box::new(job));
        answered.await.context("a worker panicked")
    }

    /// Whether somebody's Run or Test could start if a worker were free.
    pub(crate) fn is_anybody_waiting(&self) -> bool {
        locked(&self.scheduler.lines).live.is_anybody_waiting()
    }

    /// How many jobs are waiting or running.
    pub(crate) fn length(&self) -> usize {
        self.permits.in_use()
    }
}

/// Where jobs wait for workers and workers for jobs.
struct Scheduler<Job> {
    lines: Mutex<Lines<Job>>,
    changed: Condvar,
}

struct Lines<Job> {
    live: RoundRobin<Job>,
    background: RoundRobin<Job>,
    live_workers: usize,
    /// One fewer than there are threads, so that live work finds one free.
    background_workers: usize,
}

impl<Job> Lines<Job> {
    fn of(&mut self, priority: Priority) -> &mut RoundRobin<Job> {
        match priority {
            Priority::Live => &mut self.live,
            Priority::Background => &mut self.background,
        }
    }

    fn start(&mut self) -> Option<((Priority, String), Job)> {
        let Self { live_workers, background_workers, .. } = *self;
        let mut from = |priority, most| {
            let line = Some(self.of(priority)).filter(|line| line.running() < most)?;
            line.start().map(|(owner, job)| ((priority, owner), job))
        };
        from(Priority::Live, live_workers)
            .or_else(|| from(Priority::Background, background_workers))
    }
}

impl<Job> Scheduler<Job> {
    fn new(workers: usize) -> Self {
        let background_workers = Queue::threads_for(workers) - 1;
        let lines = Lines {
            live: RoundRobin::default(),
            background: RoundRobin::default(),
            live_workers: workers,
            background_workers,
        };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn live_work_overtakes_background_work() {
        let scheduler = Scheduler::new(1);
        scheduler.add(Priority::Background, "teacher", "regrade");
        scheduler.add(Priority::Live, "ada", "test");
        let (turn, first) = scheduler.next(None);
        assert_eq!([first, scheduler.next(Some(turn)).1], ["test", "regrade"]);
    }

    #[test]
    fn a_single_worker_runs_one_test_at_a_time_beside_background_work() {
        let scheduler = Scheduler::new(1);
        scheduler.add(Priority::Background, "teacher", "check");
        scheduler.next(None);
        ["ada", "ben"].into_iter().for_each(|name| scheduler.add(Priority::Live, name, "test"));
        assert_eq!(scheduler.next(None).1, "test");
        assert_eq!(locked(&scheduler.lines).start(), None);
    }

    #[test]
    fn background_work_leaves_a_worker_free() {
        let scheduler = Scheduler::new(2);
        scheduler.add(Priority::Background, "ada", "curve");
        scheduler.add(Priority::Background, "ben", "curve");
        scheduler.next(None);
        assert_eq!(locked(&scheduler.lines).start(), None);
    }
}
