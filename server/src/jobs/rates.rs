//! How often one person may use the sandbox. Each server counts for itself.

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Busy;
use crate::limits::Adjustable;

pub(crate) struct Rates {
    attempts: DefaultKeyedRateLimiter<String>,
    runs: DefaultKeyedRateLimiter<String>,
}

impl Rates {
    pub(crate) fn new(limits: &Adjustable) -> Self {
        Self {
            attempts: RateLimiter::keyed(Quota::per_minute(limits.attempts_per_minute)),
            runs: RateLimiter::keyed(Quota::per_minute(limits.runs_per_minute)),
        }
    }

    pub(crate) fn attempt(&self, person: &str) -> Result<(), Busy> {
        spend(&self.attempts, person, "That is a lot of tests in a short time. Wait a moment.")
    }

    pub(crate) fn run(&self, person: &str) -> Result<(), Busy> {
        spend(&self.runs, person, "That is a lot of runs in a short time. Wait a moment.")
    }

    /// Drops the counters of people who have their whole allowance again.
    pub(crate) fn forget_idle(&self) {
        self.attempts.retain_recent();
        self.runs.retain_recent();
    }
}

fn spend(
    limiter: &DefaultKeyedRateLimiter<String>,
    person: &str,
    message: &'static str,
) -> Result<(), Busy> {
    limiter
        .check_key(&person.to_owned())
        .map_err(|until| Busy { message, retry_after: until.wait_time_from(limiter.clock().now()) })
}
