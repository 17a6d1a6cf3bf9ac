//! How work is shared out: among people by a fair queue, and among servers by leases.

mod leases;
mod permits;
mod queue;
mod rates;
mod round_robin;
mod scheduler;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use leases::Leases;
pub(crate) use permits::{Permit, Permits};
pub(crate) use queue::Queue;
pub(crate) use rates::Rates;
pub(crate) use scheduler::threads_for;

/// A refusal of work that may be asked for again later.
#[derive(Debug)]
pub(crate) struct Busy {
    pub(crate) message: &'static str,
    pub(crate) retry_after: Duration,
}

/// Locks a mutex even if it is poisoned. Use it only where a panic cannot leave the data half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
