//! The sandbox's limits. `docs/reference/sandbox.md` lists them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

const MIB: usize = 1 << 20;
const MILLION: u64 = 1_000_000;

/// The longest submission, in bytes of UTF-8.
pub const MAX_SOURCE_BYTES: usize = 64 * 1024;
pub(crate) const MEMORY_BYTES: usize = 128 * MIB;
/// Freeing a long linked list recurses in C, and needs this much.
pub(crate) const STACK_BYTES: usize = 64 * MIB;
/// What one call, or one run, may print.
pub(crate) const OUTPUT_BYTES: usize = MIB;
/// What is kept for display, of a run and of one test case.
pub(crate) const SHOWN_RUN_BYTES: usize = 64 * 1024;
pub(crate) const SHOWN_CASE_BYTES: usize = 2 * 1024;
/// The size of one answer or message from the guest, and of all that one job sends.
pub(crate) const VALUE_BYTES: usize = MIB;
pub(crate) const JOB_VALUE_BYTES: usize = 4 * MIB;
/// The files and folders of one run, the exercise's own included.
pub(crate) const FILE_COUNT: usize = 100;
pub(crate) const FILE_BYTES: usize = 4 * MIB;
pub(crate) const NAME_BYTES: usize = 255;
pub(crate) const PATH_BYTES: usize = 1024;
/// The descriptors in `protocol.rs` are numbered above this limit.
pub(crate) const OPEN_FILES: u32 = 256;
pub(crate) const STEPS: usize = 1000;
/// A watched job ends after this many reports of its busy lines, which is after 65,536 lines have run.
pub(crate) const BUSY_REPORTS: usize = 13;
/// The corners of what turtles draw, in one case and in one job.
pub(crate) const CASE_POINTS: usize = 50_000;
pub(crate) const JOB_POINTS: usize = 1_000_000;
/// Past this many marks, a move that draws nothing is no longer kept for the animation.
pub(crate) const ANIMATED_MARKS: usize = 2000;
/// How many lines a player may type in one game, and how often it may start the program.
pub(crate) const GAME_TURNS: usize = 1000;
pub(crate) const GAME_RUNS: u64 = 50;
/// A backstop. Fuel ends every job long before, unless the machine is at fault.
pub(crate) const WALL_TIME: Duration = Duration::from_secs(60);

/// How often a guest pauses, to give way and to check the deadline.
pub(crate) const SLICE_FUEL: u64 = 10 * MILLION;

/// Enough for `MAX_SOURCE_BYTES` of very short lines, which is the worst case.
pub(crate) const COMPILE_FUEL: u64 = 3_000 * MILLION;
/// The fuel for the top level of a function's file.
pub const LOAD_FUEL: u64 = 500 * MILLION;
/// The fuel for the top level in a search, where a variant that loops for ever must cost little.
pub(crate) const VARIANT_LOAD_FUEL: u64 = 30 * MILLION;
/// Roughly the host's cost of making and resetting an instance, and of each byte that its memory grows by.
pub(crate) const INSTANCE_FUEL: u64 = MILLION;
pub(crate) const FUEL_PER_NEW_BYTE: u64 = 4;
/// The harness's own work: describing an exception, or finding the line that was running.
pub(crate) const HARNESS_FUEL: u64 = 100 * MILLION;
/// Printing is refunded, so that debugging prints do not make a right answer too slow.
pub(crate) const REFUND_PER_WRITE: u64 = 5_000;
pub(crate) const REFUND_PER_BYTE: u64 = 2;
pub(crate) const REFUND_PER_CASE: u64 = 200 * MILLION;
/// Importing, and freeing a program's objects at its end, are refunded too, up to this much in a
/// case or a top level.
pub(crate) const IMPORT_FUEL: u64 = 1_500 * MILLION;
/// The cap on all refunds and reloads of the source. An attempt's tests share one, and any other job has its own.
pub(crate) const ALL_REFUNDS: u64 = 15_000 * MILLION;
/// The guest's clock runs at this rate, which is about that of a laptop.
pub const FUEL_PER_NANOSECOND: u64 = 5;

/// The fuel that a job's cases may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub call: u64,
    pub total: u64,
}

impl Budget {
    /// What an exercise allows unless it says otherwise.
    pub const TEST: Self = Self { call: 50 * MILLION, total: 3_000 * MILLION };
    /// The default for a drawing exercise, which is larger since turtles are slow.
    pub const DRAWING: Self = Self { call: 1_000 * MILLION, total: 5_000 * MILLION };
    /// The default for an SQL exercise, where a join may look at every pair of rows.
    pub const SQL: Self = Self { call: 2_000 * MILLION, total: 5_000 * MILLION };
    /// An ungraded run, an author's own Python, and the most that an exercise may allow.
    pub const RUN: Self = Self { call: 10_000 * MILLION, total: 10_000 * MILLION };
}

/// The fuel that several jobs may consume together. Nothing is refunded to it.
pub struct SharedBudget(AtomicU64);

impl SharedBudget {
    pub fn new(fuel: u64) -> Self {
        Self(fuel.into())
    }

    /// The shared budget for an attempt's tests: their total, plus room for refunds.
    pub fn for_tests(budget: Budget) -> Self {
        Self::new(budget.total + ALL_REFUNDS)
    }

    pub(crate) fn left(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn spend(&self, fuel: u64) {
        self.0.store(self.left().saturating_sub(fuel), Ordering::Relaxed);
    }
}
