//! The worker threads, through which all use of the sandbox goes, in a fair order.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use pegboard_grader::Grader;
use tokio::sync::oneshot;

use super::scheduler::{Lane, Scheduler, Turn, threads_for};
use super::{Busy, Permit, Permits};
use crate::limits::Adjustable;

type Job = Box<dyn FnOnce(&Grader) + Send>;

/// The most time charged to a job between two pauses. Any more is the machine stalling, not the job working.
const LONGEST_SLICE: Duration = Duration::from_millis(10);

pub(crate) struct Queue {
    scheduler: Arc<Scheduler<Job>>,
    permits: Permits,
}

impl Queue {
    /// The grader must have one slot for each thread that [`threads_for`] counts.
    pub(crate) fn start(
        grader: Grader,
        workers: usize,
        limits: &Adjustable,
    ) -> anyhow::Result<Self> {
        let grader = Arc::new(grader.with_pauses(pause));
        let scheduler = Arc::new(Scheduler::new(workers));
        for number in 0..threads_for(workers) {
            let (grader, scheduler) = (grader.clone(), scheduler.clone());
            let thread = std::thread::Builder::new().name(format!("worker-{number}"));
            thread.spawn(move || work(&grader, &scheduler)).context("cannot start a worker")?;
        }
        let (total, each) = (limits.queue_limit.get(), limits.attempts_per_minute.get());
        let refusal = "A lot of code is waiting to run. Try again in a moment.";
        Ok(Self { scheduler, permits: Permits::new(total as usize, each as usize, refusal) })
    }

    /// Refuses at once if the queue is full. Work that holds a permit is never refused.
    pub(crate) fn reserve(&self, owner: &str) -> Result<Arc<Permit>, Busy> {
        self.permits.acquire(owner).map(Arc::new)
    }

    /// Does a Run or a Test on the turn of the permit's owner, or skips it if the caller has stopped waiting.
    /// If the work outgrows its lane while the next lane is full, it is restarted in that next lane.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        permit: Arc<Permit>,
        work: impl Fn(&Grader) -> T + Send + Sync + 'static,
    ) -> anyhow::Result<T> {
        let (work, mut lane) = (Arc::new(work), Lane::Short);
        loop {
            let work = work.clone();
            let once = move |grader: &Grader| {
                (work(grader), RUNNING.with_borrow(|running| running.as_ref()?.again_in))
            };
            match self.in_lane(lane, permit.clone(), once).await? {
                (outcome, None) => return Ok(outcome),
                (_, Some(later)) => lane = later,
            }
        }
    }

    /// Regrades, curves, searches and authors' checks give way to every Run and Test.
    pub(crate) async fn run_in_background<T: Send + 'static>(
        &self,
        permit: Arc<Permit>,
        work: impl FnOnce(&Grader) -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        self.in_lane(Lane::Background, permit, work).await
    }

    async fn in_lane<T: Send + 'static>(
        &self,
        lane: Lane,
        permit: Arc<Permit>,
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
        self.scheduler.add(lane, &owner, Box::new(job));
        answered.await.context("a worker panicked")
    }

    /// How many jobs are waiting or running.
    pub(crate) fn length(&self) -> usize {
        self.permits.in_use()
    }
}

/// The job on this thread.
struct Running {
    scheduler: Arc<Scheduler<Job>>,
    turn: Turn,
    /// How long the job had run when it last resumed, and when that was.
    worked: Duration,
    since: Instant,
    again_in: Option<Lane>,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

fn work(grader: &Grader, scheduler: &Arc<Scheduler<Job>>) {
    loop {
        let (turn, job) = scheduler.next(RUNNING.take().map(|last| last.turn));
        let (scheduler, worked, since) = (scheduler.clone(), Duration::ZERO, Instant::now());
        RUNNING.set(Some(Running { scheduler, turn, worked, since, again_in: None }));
        // The panic hook has printed the panic, and the job's caller gets an error.
        let _ = catch_unwind(AssertUnwindSafe(|| job(grader)));
    }
}

/// The grader calls this every few milliseconds. False ends the job.
fn pause() -> bool {
    RUNNING.with_borrow_mut(|running| {
        let Some(Running { scheduler, turn, worked, since, again_in }) = running else {
            return true;
        };
        *worked += since.elapsed().min(LONGEST_SLICE);
        let later = turn.lane.after(*worked);
        *again_in = again_in.or(later.filter(|&lane| !scheduler.change_lane(turn, lane)));
        if again_in.is_none() {
            scheduler.give_way(turn.lane);
        }
        *since = Instant::now();
        again_in.is_none()
    })
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Barrier, Mutex};

    use futures_util::future::{join, join_all, join3};

    use super::*;

    fn one_worker() -> Queue {
        let many = NonZeroU32::MAX;
        let limits =
            Adjustable { attempts_per_minute: many, runs_per_minute: many, queue_limit: many };
        Queue::start(Grader::new(threads_for(1)).unwrap(), 1, &limits).unwrap()
    }

    async fn run<T: Send + 'static>(
        queue: &Queue,
        owner: &str,
        job: impl Fn() -> T + Send + Sync + 'static,
    ) -> T {
        queue.run(queue.reserve(owner).ok().unwrap(), move |_| job()).await.unwrap()
    }

    #[tokio::test]
    async fn a_right_answer_overtakes_the_endless_loops_of_a_whole_class() {
        static IS_RELEASED: AtomicBool = AtomicBool::new(false);
        // Like the grader, a loop pauses as it goes, and gives up if it is told to begin again.
        let endless = || {
            while !IS_RELEASED.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(1));
                if !pause() {
                    return "given up";
                }
            }
            "released"
        };
        let queue = one_worker();
        let loopers: Vec<_> = (0..8).map(|number| format!("looper {number}")).collect();
        let loops = join_all(loopers.iter().map(|owner| run(&queue, owner, endless)));
        // No loop can end before all of these have run.
        let answers = async {
            for _ in 0..5 {
                run(&queue, "ada", || ()).await;
            }
            IS_RELEASED.store(true, Ordering::Relaxed);
        };
        assert_eq!(join(loops, answers).await.0, ["released"; 8]);
    }

    #[tokio::test]
    async fn one_students_backlog_delays_a_classmate_by_one_job() {
        static RELEASE: Barrier = Barrier::new(2);
        static ORDER: Mutex<String> = Mutex::new(String::new());
        let job = |initial: char, is_held: bool| {
            move || {
                is_held.then(|| RELEASE.wait());
                ORDER.lock().unwrap().push(initial);
            }
        };
        let queue = one_worker();
        let backlog = join_all((0..9).map(|nth| run(&queue, "looper", job('l', nth == 0))));
        // These are polled in turn, so every job is in the queue before the first is released.
        join3(backlog, run(&queue, "ada", job('A', false)), async { RELEASE.wait() }).await;
        assert_eq!(*ORDER.lock().unwrap(), "lAllllllll");
    }
}
