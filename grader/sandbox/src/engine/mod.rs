//! Sets up wasmtime and runs jobs. An instance starts from the snapshot, and serves one submission.

mod game;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use wasmtime::{
    Cache, CacheConfig, Config, Enabled, Engine, InstancePre, Module, PoolingAllocationConfig,
};

pub use self::game::{Game, Ruling};
use crate::error::Result;
use crate::host::Host;
use crate::instance::Instance;
use crate::job::{Entry, Job, Mode};
use crate::limits::{INSTANCE_FUEL, MEMORY_BYTES, STACK_BYTES, WALL_TIME};
use crate::outcome::Outcome;
use crate::system;
use crate::value::Case;

static GUEST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guest.wasm"));

/// Up to this much of the memory that a job wrote to is reset in place, which saves the next job
/// the page faults.
const WARM_MEMORY_BYTES: usize = 2 << 20;
const WARM_STACK_BYTES: usize = 64 << 10;
/// The stack that host calls need above the guest's.
const HOST_STACK_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Sandbox {
    guest: InstancePre<Host>,
    wall_time: Duration,
    /// Where the fuel of all jobs is added up, if it is.
    tally: Option<Arc<AtomicU64>>,
}

impl Sandbox {
    /// Compiles the guest, or loads it from wasmtime's cache. `slots` jobs can run at once.
    pub fn new(slots: usize) -> Result<Self> {
        Self::with_guest(GUEST, slots)
    }

    /// A sandbox that starts at once and fails every job. It is for the fuzzer, whose instrumented
    /// compiler would be too slow for CPython.
    #[doc(hidden)]
    pub fn without_python() -> Result<Self> {
        const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";
        Self::with_guest(EMPTY_MODULE, 1)
    }

    fn with_guest(wasm: &[u8], slots: usize) -> Result<Self> {
        // A game has two instances at once.
        let slots = 2 * slots.max(1) as u32;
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

        // By default, the 256th start recompresses the cached code, which takes 270 MB and a core.
        let mut cache = CacheConfig::new();
        cache.with_optimized_compression_usage_counter_threshold(u64::MAX);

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
            .cache(Cache::new(cache).ok());

        let module = Module::new(&Engine::new(&config)?, wasm)?;
        let guest = system::linker(&module)?.instantiate_pre(&module)?;
        Ok(Self { guest, wall_time: WALL_TIME, tally: None })
    }

    /// The same sandbox, but a job fails with a `Timeout` as soon as one of its cases has
    /// consumed `SLICE_FUEL`, which is when the deadline is first checked.
    pub fn quick_only(&self) -> Self {
        Self { wall_time: Duration::ZERO, ..self.clone() }
    }

    /// The same sandbox, but it adds up what its jobs cost, from 0.
    pub fn with_tally(&self) -> Self {
        Self { tally: Some(Arc::default()), ..self.clone() }
    }

    /// The fuel of all jobs since [`Self::with_tally`], with compiling, loading and refunds.
    pub fn tally(&self) -> u64 {
        self.tally.as_ref().map_or(0, |tally| tally.load(Ordering::Relaxed))
    }

    /// Adds to the tally, also for work that the host did.
    pub fn charge(&self, fuel: u64) {
        if let Some(tally) = &self.tally {
            tally.fetch_add(fuel, Ordering::Relaxed);
        }
    }

    pub fn run(&self, job: &Job) -> Result<Outcome> {
        Ok(self.start(job)?.0)
    }

    /// Does `job`, and if it got through its cases, goes on to the `hidden` ones: a function's in
    /// the same instance. The first outcome is complete before the guest is sent a hidden case.
    pub fn run_then_hidden(
        &self,
        job: &Job,
        hidden: &[Case],
    ) -> Result<(Outcome, Option<Outcome>)> {
        let (first, mut instance) = self.start(job)?;
        if !instance.can_resume() {
            return Ok((first, None));
        }
        let second = if matches!(job.entry, Entry::Function(_)) && !job.isolated {
            let outcome = instance.resume(&job.more(hidden, Mode::Hidden), self.wall_time)?;
            self.charge(instance.fuel());
            outcome
        } else {
            drop(instance);
            let compiled = if job.compiled.is_empty() { &first.compiled } else { job.compiled };
            let seed = job.seed.wrapping_add(1);
            self.run(&Job { compiled, cases: hidden, mode: Mode::Hidden, seed, ..*job })?
        };
        Ok((first, Some(second)))
    }

    fn start(&self, job: &Job) -> Result<(Outcome, Instance)> {
        self.start_with(Host::new(job, self.wall_time), job)
    }

    fn start_with(&self, host: Host, job: &Job) -> Result<(Outcome, Instance)> {
        let (outcome, instance) = Instance::run(&self.guest, host, job)?;
        let instances = if job.isolated { outcome.calls.len().max(1) } else { 1 };
        self.charge(instance.fuel() + instances as u64 * INSTANCE_FUEL);
        Ok((outcome, instance))
    }
}
