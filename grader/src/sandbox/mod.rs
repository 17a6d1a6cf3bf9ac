//! CPython inside wasmtime. Every job gets a fresh instance, which starts from the snapshot.

mod host;
pub(crate) mod limits;
mod meter;
mod outcome;
mod protocol;
mod system;
mod terminal;
#[cfg(test)]
mod tests;
mod transcript;

use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use wasmtime::{
    Cache, CacheConfig, Config, Enabled, Engine, Instance, InstancePre, Module,
    PoolingAllocationConfig, Store, Trap,
};

use self::host::Host;
use self::limits::{HARNESS_FUEL, MEMORY_BYTES, SLICE_FUEL, STACK_BYTES, WALL_TIME};
pub(crate) use self::outcome::{Call, End, Load, Outcome, Reason, Stop};
pub(crate) use self::protocol::{Audience, Exception, Job, Place};
use crate::Fault;

static GUEST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guest.wasm"));

/// Pages that a job dirtied are restored in place, up to this much, which spares the next job from
/// faulting them in again.
const WARM_MEMORY_BYTES: usize = 2 << 20;
const WARM_STACK_BYTES: usize = 64 << 10;
/// The stack that host calls need above the guest's.
const HOST_STACK_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Sandbox {
    guest: InstancePre<Host>,
    wall_time: Duration,
}

impl Sandbox {
    /// Compiles the guest, or loads it from wasmtime's cache. `slots` jobs can run at once.
    pub(crate) fn new(slots: usize) -> Result<Self, Fault> {
        let slots = slots.max(1) as u32;
        let mut pool = PoolingAllocationConfig::new();
        pool.total_core_instances(slots)
            .total_memories(slots)
            .total_tables(slots)
            .total_stacks(slots)
            .max_memory_size(MEMORY_BYTES)
            .linear_memory_keep_resident(WARM_MEMORY_BYTES)
            .table_keep_resident(WARM_STACK_BYTES)
            .async_stack_keep_resident(WARM_STACK_BYTES)
            .pagemap_scan(Enabled::Auto);

        let mut config = Config::new();
        config
            .consume_fuel(true)
            // The guest runs on a stack of its own, so any thread may call in.
            .max_wasm_stack(STACK_BYTES)
            .async_stack_size(STACK_BYTES + HOST_STACK_BYTES)
            .async_stack_zeroing(true)
            .wasm_backtrace_max_frames(None)
            .generate_address_map(false)
            .memory_guaranteed_dense_image_size(MEMORY_BYTES as u64)
            .allocation_strategy(pool)
            // Without a writable cache folder, every start compiles.
            .cache(Cache::new(CacheConfig::new()).ok());

        let module = Module::new(&Engine::new(&config)?, GUEST)?;
        Ok(Self { guest: system::linker(&module)?.instantiate_pre(&module)?, wall_time: WALL_TIME })
    }

    /// The same sandbox, where a job's time is up as soon as the clock is looked at. That is only
    /// after one of its cases has burnt a whole slice of fuel.
    pub(crate) fn impatient(&self) -> Self {
        Self { wall_time: Duration::ZERO, ..self.clone() }
    }

    pub(crate) fn run(&self, job: &Job) -> Result<Outcome, Fault> {
        let mut store = Store::new(self.guest.module().engine(), Host::new(job, self.wall_time));
        store.limiter(|host| host);
        store.set_fuel(store.data().meter.tank)?;
        store.fuel_async_yield_interval(Some(SLICE_FUEL))?;
        // A terminal's waits move the host's deadline, and fuel bounds the rest of such a job.
        let deadline = (job.audience != Audience::Terminal).then_some(store.data().deadline);

        let instance = drive(deadline, self.guest.instantiate_async(&mut store))?;
        let errno =
            instance.get_global(&mut store, "errno").and_then(|at| at.get(&mut store).i32());
        store.data_mut().errno = errno.unwrap_or_default() as usize;
        store.data_mut().memory = instance.get_memory(&mut store, "memory");

        let size = store.data().job_size();
        let run = instance.get_typed_func::<u32, ()>(&mut store, "run")?;
        let reason = match drive(deadline, run.call_async(&mut store, size)) {
            Ok(()) => Reason::Crash,
            Err(error) => reason(error)?,
        };

        store.data_mut().meter.tank = store.get_fuel()?;
        let stopped_early = !store.data().is_finished();
        let reason = store.data().refine(reason);
        let wants_line = !matches!(reason, Reason::Input(_) | Reason::Steps);
        let mut outcome = store.data_mut().take_outcome(reason);
        if stopped_early && wants_line && job.audience != Audience::Hidden {
            let line = current_line(&mut store, instance);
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

/// A stopped guest's frames are still in its memory, so it can be asked where it was. It may have
/// been stopped halfway through anything, and then there is no answer.
fn current_line(store: &mut Store<Host>, instance: Instance) -> Option<u32> {
    store.set_fuel(HARNESS_FUEL).ok()?;
    let deadline = store.data().deadline;
    let attach = instance.get_typed_func::<(), u32>(&mut *store, "PyGILState_Ensure").ok()?;
    drive(Some(deadline), attach.call_async(&mut *store, ())).ok()?;
    let ask = instance.get_typed_func::<(), u32>(&mut *store, "current-line").ok()?;
    drive(Some(deadline), ask.call_async(store, ())).ok().filter(|&line| line > 0)
}
