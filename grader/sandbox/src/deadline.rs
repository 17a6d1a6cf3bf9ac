//! The wall clock of a job, and the points at which it gives way to other work.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use crate::error::{Result, Timeout};

thread_local! {
    /// How long this thread has spent in pauses. A job stays on one thread.
    static PAUSED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The time on a clock that stands still during pauses.
fn now() -> Instant {
    Instant::now() - PAUSED.get()
}

/// Waits for a person, a pipe or a scheduler, which does not count as running.
pub(crate) fn paused<T>(wait: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = wait();
    PAUSED.set(PAUSED.get() + start.elapsed());
    result
}

/// Whole seconds since 1970. Starting a clock on a whole second lets quick and slow programs see the same second.
pub(crate) fn whole_seconds(time: SystemTime) -> Duration {
    Duration::from_secs(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs())
}

/// How each job is timed.
#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub(crate) wall_time: Duration,
    /// Called at each pause. It may block, and ends the job by returning false.
    pub(crate) pause: fn() -> bool,
    /// What the guest's clock shows as an instance starts, counted from 1970. `None` for now.
    pub(crate) date: Option<Duration>,
}

impl Timer {
    pub(crate) fn date(self) -> Duration {
        self.date.unwrap_or_else(|| whole_seconds(SystemTime::now()))
    }

    pub(crate) fn start(self) -> Deadline {
        Deadline { at: now() + self.wall_time, pause: self.pause }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    at: Instant,
    pause: fn() -> bool,
}

impl Deadline {
    /// Pauses for other work, and fails if the job has to end.
    pub(crate) fn give_way(self) -> Result<()> {
        if paused(self.pause) && now() <= self.at { Ok(()) } else { Err(Timeout.into()) }
    }
}
