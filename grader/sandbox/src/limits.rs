//! The sandbox's limits. `docs/sandbox.md` lists them.

use std::time::Duration;

const MIB: usize = 1 << 20;
const MILLION: u64 = 1_000_000;

pub(crate) const MEMORY_BYTES: usize = 128 * MIB;
/// Freeing a long linked list recurses in C, and needs this much.
pub(super) const STACK_BYTES: usize = 64 * MIB;
/// What one call, or one run, may print.
pub(super) const OUTPUT_BYTES: usize = MIB;
/// What is kept for display, of a run and of one test case.
pub(super) const SHOWN_RUN_BYTES: usize = 64 * 1024;
pub(super) const SHOWN_CASE_BYTES: usize = 2 * 1024;
/// The size of one answer or message from the guest, and of all that one job sends.
pub(super) const VALUE_BYTES: usize = MIB;
pub(super) const JOB_VALUE_BYTES: usize = 4 * MIB;
pub(super) const STEPS: usize = 1000;
/// A backstop. Fuel ends every job long before, unless the machine is at fault.
pub(super) const WALL_TIME: Duration = Duration::from_secs(60);

/// How often a guest pauses, so that the host can look at the clock. It is also all that one case
/// may burn in a brief try.
pub(super) const SLICE_FUEL: u64 = 10 * MILLION;

/// Enough for the longest source, of the shortest lines.
pub(super) const COMPILE_FUEL: u64 = 3_000 * MILLION;
/// The top level of a function's file.
pub(crate) const LOAD_FUEL: u64 = 500 * MILLION;
/// The harness's own work: describing an exception, or finding the line that was running.
pub(super) const HARNESS_FUEL: u64 = 100 * MILLION;
/// Printing is paid back, so that debugging prints do not make a right answer too slow.
pub(super) const REFUND_PER_WRITE: u64 = 5_000;
pub(super) const REFUND_PER_BYTE: u64 = 2;
pub(super) const REFUND_PER_CASE: u64 = 200 * MILLION;
pub(super) const REFUND_PER_JOB: u64 = 15_000 * MILLION;
/// The guest's clock runs at this rate, which is about that of a laptop.
pub(crate) const FUEL_PER_NANOSECOND: u64 = 5;

/// The fuel that a job's cases may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Budget {
    pub(crate) call: u64,
    pub(crate) total: u64,
}

impl Budget {
    /// What an exercise allows unless it says otherwise.
    pub(crate) const TEST: Self = Self { call: 50 * MILLION, total: 3_000 * MILLION };
    /// An ungraded run, an author's own Python, and the most that an exercise may allow.
    pub(crate) const RUN: Self = Self { call: 10_000 * MILLION, total: 10_000 * MILLION };
}
