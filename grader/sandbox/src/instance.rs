//! One instance of the guest: calling into it, and telling why it stopped.

use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use wasmtime::{Instance, InstancePre, Store, Trap};

use super::host::Host;
use super::limits::{HARNESS_FUEL, SLICE_FUEL};
use super::outcome::{Call, End, Load, Outcome, Reason};
use super::protocol::{Audience, Job, STACK, innermost_line};
use crate::Fault;

pub(super) struct Guest {
    store: Store<Host>,
    instance: Instance,
    can_go_on: bool,
}

impl Guest {
    pub(super) fn start(module: &InstancePre<Host>, host: Host) -> Result<Self, Fault> {
        let mut store = Store::new(module.module().engine(), host);
        store.limiter(|host| host);
        store.set_fuel(HARNESS_FUEL)?;
        store.fuel_async_yield_interval(Some(SLICE_FUEL))?;
        let instance = drive(None, module.instantiate_async(&mut store))?;
        let errno =
            instance.get_global(&mut store, "errno").and_then(|at| at.get(&mut store).i32());
        store.data_mut().errno = errno.unwrap_or_default() as usize;
        store.data_mut().memory = instance.get_memory(&mut store, "memory");
        Ok(Self { store, instance, can_go_on: false })
    }

    /// Whether the last job loaded its source, and came back from all of its cases.
    pub(super) fn can_go_on(&self) -> bool {
        self.can_go_on
    }

    /// Does another job with the source that is already loaded.
    pub(super) fn go_on(&mut self, job: &Job, wall_time: Duration) -> Result<Outcome, Fault> {
        self.store.data_mut().go_on(job, wall_time);
        self.work(job)
    }

    /// Does the job that the store's host was made for.
    pub(super) fn work(&mut self, job: &Job) -> Result<Outcome, Fault> {
        let Self { store, instance, can_go_on } = self;
        store.set_fuel(store.data().meter.tank)?;
        // A terminal's waits move the host's deadline, and fuel bounds the rest of such a job.
        let deadline = (job.audience != Audience::Terminal).then_some(store.data().deadline);

        let size = store.data().job_size();
        let run = instance.get_typed_func::<u32, ()>(&mut *store, "run")?;
        let ended = drive(deadline, run.call_async(&mut *store, size));
        let returned = ended.is_ok();
        let reason = ended.map_or_else(reason, |()| Ok(Reason::Crash))?;

        store.data_mut().meter.tank = store.get_fuel()?;
        let stopped_early = !store.data().is_finished();
        let reason = store.data().refine(reason);
        let wants_line = !matches!(reason, Reason::Input(_) | Reason::Steps);
        let mut outcome = store.data_mut().take_outcome(reason);
        *can_go_on = returned && !stopped_early && matches!(outcome.load, Load::Ready(_));
        if stopped_early && wants_line && job.audience != Audience::Hidden {
            let line = current_line(store, *instance);
            match (&mut outcome.load, outcome.calls.last_mut()) {
                (Load::Stopped(stop), _) | (_, Some(Call { end: End::Stopped(stop), .. })) => {
                    stop.line = line;
                }
                _ => {}
            }
        }
        Ok(outcome)
    }
}

/// Runs the guest on this thread, looking at the clock whenever it pauses.
fn drive<T>(
    deadline: Option<Instant>,
    work: impl Future<Output = wasmtime::Result<T>>,
) -> wasmtime::Result<T> {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(Fault::WallTime.into());
        }
    }
}

/// Tells the guest's doing from a fault of ours.
fn reason(error: wasmtime::Error) -> Result<Reason, Fault> {
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => Ok(Reason::Fuel),
        // C's stack is at the bottom of the memory, so it overflows out of bounds.
        Some(Trap::StackOverflow | Trap::MemoryOutOfBounds) => Ok(Reason::Stack),
        Some(_) => Ok(Reason::Crash),
        None => error.downcast::<Reason>().map_err(Fault::from),
    }
}

/// A stopped guest's frames are still in its memory. It may have been stopped halfway through
/// anything, so they are read by the code that CPython has for crashes, which takes no lock and
/// allocates nothing.
fn current_line(store: &mut Store<Host>, instance: Instance) -> Option<u32> {
    store.set_fuel(HARNESS_FUEL).ok()?;
    let find = instance.get_typed_func::<(), u32>(&mut *store, "PyGILState_GetThisThreadState");
    let thread = drive(None, find.ok()?.call_async(&mut *store, ())).ok()?;
    store.data_mut().stack = Some(Vec::new());
    let dump = instance.get_typed_func::<(u32, u32), ()>(&mut *store, "_Py_DumpTraceback");
    drive(None, dump.ok()?.call_async(&mut *store, (STACK, thread))).ok()?;
    innermost_line(store.data().stack.as_deref()?)
}
