//! Sets up wasmtime and runs jobs. An instance starts from the snapshot, and serves one submission.

mod game;
mod machine_code;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use wasmtime::{Config, Enabled, Engine, InstancePre, Module, PoolingAllocationConfig};

pub use self::game::Move;
use crate::deadline::{Timer, whole_seconds};
use crate::error::Result;
use crate::host::Host;
use crate::instance::Instance;
use crate::job::Job;
use crate::limits::{INSTANCE_FUEL, MEMORY_BYTES, STACK_BYTES, WALL_TIME};
use crate::outcome::Outcome;
use crate::system;

const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

/// Up to this much of the memory that a job wrote to is reset in place, which saves the next job
/// the page faults.
const WARM_MEMORY_BYTES: usize = 2 << 20;
const WARM_STACK_BYTES: usize = 64 << 10;
/// The stack that host calls need above the guest's.
const HOST_STACK_BYTES: usize = 1 << 20;
/// Roughly the address space that wasmtime reserves for each instance, so that it can skip bounds checks.
const SLOT_GIB: u32 = 5;

#[derive(Clone)]
pub struct Sandbox {
    guest: InstancePre<Host>,
    timer: Timer,
    /// The running total of all jobs' fuel, if [`Self::with_tally`] has turned it on.
    tally: Option<Arc<AtomicU64>>,
}

impl Sandbox {
    /// Loads the guest's machine code, or compiles it. `slots` jobs can run at once.
    pub fn new(slots: usize) -> Result<Self> {
        Self::with_guest(&machine_code::load(&engine(slots)?)?)
    }

    /// Compiles the guest into a file beside this program, from which [`Self::new`] loads it.
    pub fn precompile() -> Result<PathBuf> {
        // Naming a target makes wasmtime use only the instructions that every processor of that target has.
        machine_code::ship(&Engine::new(config().target(env!("TARGET"))?)?)
    }

    /// A sandbox that starts at once and fails every job. It is for the fuzzer, whose instrumented
    /// compiler would be too slow for CPython.
    #[doc(hidden)]
    pub fn without_python() -> Result<Self> {
        Self::with_guest(&Module::new(&engine(1)?, EMPTY_MODULE)?)
    }

    fn with_guest(module: &Module) -> Result<Self> {
        let guest = system::linker(module)?.instantiate_pre(module)?;
        let timer = Timer { wall_time: WALL_TIME, pause: || true, date: None };
        Ok(Self { guest, timer, tally: None })
    }

    /// A sandbox in which the clock of every instance starts at this time.
    pub fn at(&self, time: SystemTime) -> Self {
        self.with_date(whole_seconds(time))
    }

    /// A sandbox in which every instance's clock starts at the same time: now, unless a time is already set.
    pub fn at_one_time(&self) -> Self {
        self.with_date(self.timer.date())
    }

    /// A sandbox whose clock starts so much later than this one's.
    pub fn later(&self, by: Duration) -> Self {
        self.with_date(self.timer.date() + by)
    }

    fn with_date(&self, date: Duration) -> Self {
        Self { timer: Timer { date: Some(date), ..self.timer }, ..self.clone() }
    }

    #[cfg(test)]
    fn with_wall_time(&self, wall_time: Duration) -> Self {
        Self { timer: Timer { wall_time, ..self.timer }, ..self.clone() }
    }

    /// A sandbox whose jobs call `pause` every few milliseconds. Time spent in `pause` does not count towards the
    /// deadline. If it returns false, the job fails with `Timeout`.
    pub fn with_pauses(&self, pause: fn() -> bool) -> Self {
        Self { timer: Timer { pause, ..self.timer }, ..self.clone() }
    }

    /// A sandbox that adds up the fuel of its jobs, starting from 0.
    pub fn with_tally(&self) -> Self {
        Self { tally: Some(Arc::default()), ..self.clone() }
    }

    /// The fuel of all jobs since [`Self::with_tally`], including compiling, loading and fuel that was refunded.
    pub fn tally(&self) -> u64 {
        self.tally.as_ref().map_or(0, |tally| tally.load(Ordering::Relaxed))
    }

    /// Adds fuel to the tally. Callers also use this to count the host's own work.
    pub fn charge(&self, fuel: u64) {
        if let Some(tally) = &self.tally {
            tally.fetch_add(fuel, Ordering::Relaxed);
        }
    }

    pub fn run(&self, job: &Job) -> Result<Outcome> {
        let (outcome, instance) = self.start(job)?;
        instance.end();
        Ok(outcome)
    }

    /// Runs `job` and, if it got through its cases, the `hidden` job for the same source. They share an instance unless
    /// `job` is isolated. The first outcome is complete before the guest is sent a hidden case.
    pub fn run_then_hidden(&self, job: &Job, hidden: &Job) -> Result<(Outcome, Option<Outcome>)> {
        let (first, mut instance) = self.start(job)?;
        if !instance.can_resume || hidden.cases.is_empty() {
            return Ok((first, None));
        }
        let compiled = if job.compiled.is_empty() { &first.compiled } else { job.compiled };
        let hidden = Job { compiled, seed: job.seed.wrapping_add(1), ..*hidden };
        let second = if job.isolated {
            instance.end();
            self.run(&hidden)?
        } else {
            let outcome = instance.resume(&hidden.resumed(), self.timer)?;
            self.charge(instance.fuel());
            instance.end();
            outcome
        };
        Ok((first, Some(second)))
    }

    fn start(&self, job: &Job) -> Result<(Outcome, Instance)> {
        self.start_with(Host::new(job, self.timer), job)
    }

    fn start_with(&self, host: Host, job: &Job) -> Result<(Outcome, Instance)> {
        let (outcome, instance) = Instance::run(&self.guest, host, job)?;
        let instances = if job.isolated { outcome.calls.len().max(1) } else { 1 };
        self.charge(instance.fuel() + instances as u64 * INSTANCE_FUEL);
        Ok((outcome, instance))
    }
}

fn config() -> Config {
    let mut config = Config::new();
    config
        .consume_fuel(true)
        // The guest runs on a stack of its own, so any thread may call in.
        .max_wasm_stack(STACK_BYTES)
        .async_stack_size(STACK_BYTES + HOST_STACK_BYTES)
        .async_stack_zeroing(true)
        .wasm_backtrace_max_frames(None)
        .generate_address_map(false)
        .memory_guaranteed_dense_image_size(MEMORY_BYTES as u64);
    config
}

fn engine(slots: usize) -> Result<Engine> {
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
    Engine::new(config().allocation_strategy(pool)).map_err(|error| {
        error.context(format!(
            "cannot reserve {} GiB of address space, of which little becomes memory; \
             lift the limit on it (`ulimit -v`, or systemd's LimitAS)",
            slots * SLOT_GIB
        ))
    })
}
