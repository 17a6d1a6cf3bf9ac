//! The wall clock of a job, and the points at which it gives way to other work.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::error::{Result, Timeout};

thread_local! {
    /// How long this thread has spent in pauses. A job stays on one thread.
    static PAUSED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// On a clock that stands still during pauses.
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

/// How each job is timed.
#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub(crate) wall_time: Duration,
    /// It may block, and ends the job by returning false.
    pub(crate) pause: fn() -> bool,
}

impl Timer {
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
    pub(crate) fn give_way(self) -> Result<()> {
        if paused(self.pause) { Ok(()) } else { Err(Timeout.into()) }
    }

    pub(crate) fn check(self) -> Result<()> {
        if now() > self.at { Err(Timeout.into()) } else { Ok(()) }
    }
}
