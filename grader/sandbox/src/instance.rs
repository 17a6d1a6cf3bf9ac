//! One instance of the guest: calling into it, and finding out why it stopped.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use wasmtime::{InstancePre, Store, Trap};

use crate::deadline::{Deadline, Timer};
use crate::error::{Error, Result};
use crate::host::{Addresses, Host};
use crate::job::Job;
use crate::limits::{FUEL_PER_NEW_BYTE, HARNESS_FUEL, SLICE_FUEL};
use crate::outcome::{Call, End, Load, Outcome, Reason};
use crate::protocol::{STACK, stack_lines};
use crate::stale_pages;

pub(crate) struct Instance {
    store: Store<Host>,
    exports: wasmtime::Instance,
    /// Whether the last job loaded its source, and returned from all of its cases.
    pub(crate) can_resume: bool,
}

impl Instance {
    /// Does the job that the host was made for. Returns the instance in which it ended.
    pub(crate) fn run(
        module: &InstancePre<Host>,
        host: Host,
        job: &Job,
    ) -> Result<(Outcome, Self)> {
        let mut instance = Self::start(module, host)?;
        let mut trapped = instance.call_harness()?;
        let mut next = 1;
        while job.isolated && trapped.is_none() && instance.store.data_mut().hand_on(job, next) {
            instance = Self::start(module, instance.end())?;
            trapped = instance.call_harness()?;
            next += 1;
        }
        Ok((instance.outcome(trapped, job), instance))
    }

    fn start(module: &InstancePre<Host>, host: Host) -> Result<Self> {
        host.deadline.give_way()?;
        let mut store = Store::new(module.module().engine(), host);
        store.limiter(|host| host);
        store.set_fuel(HARNESS_FUEL)?;
        store.fuel_async_yield_interval(Some(SLICE_FUEL))?;
        let exports = block_on(None, module.instantiate_async(&mut store))?;
        let [errno, scratch] = ["errno", "scratch"].map(|name| {
            let address =
                exports.get_global(&mut store, name).and_then(|it| it.get(&mut store).i32());
            address.unwrap_or_default().cast_unsigned()
        });
        let memory = exports.get_memory(&mut store, "memory");
        store.data_mut().addresses = Addresses { memory, errno, scratch };
        Ok(Self { store, exports, can_resume: false })
    }

    pub(crate) fn end(self) -> Host {
        stale_pages::release(self.store)
    }

    /// The fuel that the last job cost, including a charge for the memory that it took.
    pub(crate) fn fuel(&self) -> u64 {
        let host = self.store.data();
        host.meter.consumed() + FUEL_PER_NEW_BYTE * host.memory_growth as u64
    }

    /// Does another job with the source that is already loaded.
    pub(crate) fn resume(&mut self, job: &Job, timer: Timer) -> Result<Outcome> {
        self.store.data_mut().resume(job, timer);
        let trapped = self.call_harness()?;
        Ok(self.outcome(trapped, job))
    }

    fn outcome(&mut self, trapped: Option<Reason>, job: &Job) -> Outcome {
        let returned = trapped.is_none();
        let host = self.store.data_mut();
        if let Some(shared) = job.shared {
            shared.spend(host.meter.consumed());
        }
        let stopped_early = !host.is_finished();
        // A guest that returns before it has finished has broken the protocol.
        let reason = host.refine(trapped.unwrap_or(Reason::Crash));
        let wants_line = !matches!(reason, Reason::Input(_) | Reason::Steps);
        let mut outcome = host.take_outcome(reason);
        self.can_resume = returned && !stopped_early && matches!(outcome.load, Load::Ready(_));
        if stopped_early && wants_line && job.mode.is_detailed() {
            let lines = self.current_lines().unwrap_or_default();
            match (&mut outcome.load, outcome.calls.last_mut()) {
                (Load::Stopped(stop), _) | (_, Some(Call { end: End::Stopped(stop), .. })) => {
                    stop.lines = lines;
                }
                _ => {}
            }
        }
        outcome
    }

    /// Calls the guest's entry point. The result is why it was stopped, if it was.
    fn call_harness(&mut self) -> Result<Option<Reason>> {
        let Self { store, exports, .. } = self;
        let fuel = store.data_mut().meter.hand_out();
        store.set_fuel(fuel)?;
        let deadline = Some(store.data().deadline);

        let size = store.data().job.len() as u32;
        let run = exports.get_typed_func::<u32, ()>(&mut *store, "run")?;
        let trap = block_on(deadline, run.call_async(&mut *store, size)).err();
        let left = store.get_fuel()?;
        store.data_mut().meter.take_back(left);
        Ok(trap.map(stop_reason).transpose()?.filter(|reason| *reason != Reason::Exit))
    }

    /// The lines at which the guest was stopped. Its frames are still in its memory, but it may have
    /// been in the middle of anything. So they are read by CPython's crash reporter, which takes no
    /// lock and allocates nothing.
    fn current_lines(&mut self) -> Option<Box<[u32]>> {
        let Self { store, exports, .. } = self;
        store.set_fuel(HARNESS_FUEL).ok()?;
        let find = exports.get_typed_func::<(), u32>(&mut *store, "PyGILState_GetThisThreadState");
        let thread = block_on(None, find.ok()?.call_async(&mut *store, ())).ok()?;
        store.data_mut().stack = Some(Vec::new());
        let dump = exports.get_typed_func::<(u32, u32), ()>(&mut *store, "_Py_DumpTraceback");
        block_on(None, dump.ok()?.call_async(&mut *store, (STACK, thread))).ok()?;
        store.data().stack.as_deref().map(stack_lines)
    }
}

/// Runs the guest on this thread, checking the deadline whenever it pauses.
fn block_on<T>(deadline: Option<Deadline>, work: impl Future<Output = Result<T>>) -> Result<T> {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        if let Some(deadline) = deadline {
            deadline.give_way()?;
        }
    }
}

/// Why the guest was stopped. `Err` if the sandbox itself failed.
fn stop_reason(error: Error) -> Result<Reason> {
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => Ok(Reason::Fuel),
        // C's stack is at the bottom of the memory, so it overflows out of bounds.
        Some(Trap::StackOverflow | Trap::MemoryOutOfBounds) => Ok(Reason::Stack),
        Some(_) => Ok(Reason::Crash),
        None => error.downcast::<Reason>(),
    }
}
