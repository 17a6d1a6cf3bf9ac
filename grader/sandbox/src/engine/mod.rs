//! CPython inside wasmtime. Every instance starts from the snapshot, and serves one submission.

mod guest;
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

use std::time::Duration;

use wasmtime::{
    Cache, CacheConfig, Config, Enabled, Engine, InstancePre, Module, PoolingAllocationConfig,
};

use self::guest::Guest;
use self::host::Host;
use self::limits::{MEMORY_BYTES, STACK_BYTES, WALL_TIME};
pub(crate) use self::outcome::{Call, End, Load, Outcome, Reason, Stop};
pub(crate) use self::protocol::{Audience, Exception, Job, Place};
use crate::Fault;
use crate::value::Case;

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

        // By default, the 256th start packs the cached code harder, which takes 270 MB and a core.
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

        let module = Module::new(&Engine::new(&config)?, GUEST)?;
        Ok(Self { guest: system::linker(&module)?.instantiate_pre(&module)?, wall_time: WALL_TIME })
    }

    /// The same sandbox, where a job's time is up as soon as the clock is looked at. That is only
    /// after one of its cases has burnt a whole slice of fuel.
    pub(crate) fn impatient(&self) -> Self {
        Self { wall_time: Duration::ZERO, ..self.clone() }
    }

    pub(crate) fn run(&self, job: &Job) -> Result<Outcome, Fault> {
        self.start(job)?.work(job)
    }

    /// Does `job`, and if it got through its cases, goes on to the `hidden` ones in the same
    /// instance. The first outcome is complete before the guest is told anything of those.
    pub(crate) fn run_then_hidden(
        &self,
        job: &Job,
        hidden: &[Case],
    ) -> Result<(Outcome, Option<Outcome>), Fault> {
        let mut guest = self.start(job)?;
        let first = guest.work(job)?;
        if !guest.can_go_on() {
            return Ok((first, None));
        }
        let compiled = if job.compiled.is_empty() { &first.compiled } else { job.compiled };
        let next = Job { compiled, cases: hidden, audience: Audience::Hidden, ..*job };
        let second = guest.go_on(&next, self.wall_time)?;
        Ok((first, Some(second)))
    }

    fn start(&self, job: &Job) -> Result<Guest, Fault> {
        Guest::start(&self.guest, Host::new(job, self.wall_time))
    }
}
