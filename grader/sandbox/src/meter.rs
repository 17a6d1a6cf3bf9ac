//! Hands out fuel, and turns the fuel that was consumed into the guest's clock.

use crate::job::Job;
use crate::limits::{
    ALL_REFUNDS, Budget, COMPILE_FUEL, FUEL_PER_NANOSECOND, HARNESS_FUEL, IMPORT_FUEL,
    REFUND_PER_BYTE, REFUND_PER_CASE, REFUND_PER_WRITE, SLICE_FUEL, SharedBudget,
    VARIANT_LOAD_FUEL,
};

#[derive(Default)]
pub(crate) struct Meter {
    budget: Budget,
    /// What the top level may use.
    load: u64,
    /// The most that the job may consume, counting fuel that is refunded.
    ceiling: u64,
    /// How far `ceiling` may exceed the budgets for loading and for the cases, once the source is compiled.
    refunds: u64,
    /// The fuel that is left, and how much of it wasmtime holds.
    remaining: u64,
    handed_out: u64,
    next_slice: u64,
    /// The fuel consumed since the job began, plus the fuel that is left.
    supplied: u64,
    /// What the current case, or the top level, started with.
    allowance: u64,
    /// What the cases so far have been charged.
    spent: u64,
    /// What the current case was charged when the harness took over.
    final_charge: Option<u64>,
    /// What may still be refunded.
    refundable_in_case: u64,
    refundable_imports: u64,
    refunded_prints: u64,
    import: Option<Import>,
    slept: u64,
    /// What had been consumed when the clock started.
    clock_start: u64,
}

/// An import from the library that is under way. It runs on fuel that is lent to it.
struct Import {
    /// How deeply imports are nested.
    depth: usize,
    /// The fuel that was left when the outermost import began.
    remaining_before: u64,
    lent: u64,
}

impl Meter {
    pub(crate) fn new(
        &Job { budget, load_fuel, trials, shared, .. }: &Job,
        compiles: bool,
    ) -> Self {
        let (load, refunds) = match trials {
            None => (load_fuel, ALL_REFUNDS),
            Some(_) => (VARIANT_LOAD_FUEL, budget.total),
        };
        let mut meter = Self {
            budget,
            load,
            ceiling: shared.map_or(u64::MAX, SharedBudget::left),
            refunds,
            next_slice: SLICE_FUEL,
            ..Self::default()
        };
        meter.start(COMPILE_FUEL);
        if !compiles {
            meter.finish_compiling();
        }
        meter
    }

    /// The fuel for wasmtime, as the guest is entered or a host call returns.
    pub(crate) fn hand_out(&mut self) -> u64 {
        self.handed_out = self.remaining.min(self.ceiling.saturating_sub(self.consumed()));
        self.handed_out
    }

    pub(crate) fn take_back(&mut self, left: u64) {
        self.consume(self.handed_out.saturating_sub(left));
        self.handed_out = left;
    }

    /// True once for each `SLICE_FUEL`.
    pub(crate) fn ends_slice(&mut self) -> bool {
        let has_ended = self.consumed() >= self.next_slice;
        if has_ended {
            self.next_slice = self.consumed() + SLICE_FUEL;
        }
        has_ended
    }

    pub(crate) fn is_at_ceiling(&self) -> bool {
        self.consumed() >= self.ceiling
    }

    pub(crate) fn was_mostly_printing(&self) -> bool {
        self.refunded_prints * 2 > self.consumed()
    }

    /// The fuel consumed since the job began, including fuel that was refunded.
    pub(crate) fn consumed(&self) -> u64 {
        self.supplied.saturating_sub(self.remaining)
    }

    fn set_remaining(&mut self, fuel: u64) {
        self.supplied = self.consumed() + fuel;
        self.remaining = fuel;
    }

    /// What the current case, or the top level, has cost the student.
    pub(crate) fn charged(&self) -> u64 {
        let before_import = self.import.as_ref().map_or(u64::MAX, |it| it.remaining_before);
        let remaining = self.remaining.min(before_import);
        self.final_charge.unwrap_or(self.allowance.saturating_sub(remaining))
    }

    pub(crate) fn finish_compiling(&mut self) {
        let own = self.consumed() + self.load + self.budget.total + self.refunds;
        self.ceiling = self.ceiling.min(own);
        self.allowance = self.load;
        self.set_remaining(self.load);
    }

    pub(crate) fn start_case(&mut self) {
        self.start(self.budget.call.min(self.budget.total.saturating_sub(self.spent)));
    }

    /// Starts reloading the source before a case. Reloading does not count towards the total, so a case costs the same
    /// wherever it comes in a job.
    pub(crate) fn start_reload(&mut self) {
        self.start(if self.spent < self.budget.total { self.load } else { 0 });
    }

    fn start(&mut self, allowance: u64) {
        self.settle_import();
        self.allowance = allowance;
        self.final_charge = None;
        (self.refundable_in_case, self.refundable_imports) = (REFUND_PER_CASE, IMPORT_FUEL);
        self.set_remaining(allowance);
    }

    pub(crate) fn start_import(&mut self) {
        if let Some(import) = &mut self.import {
            import.depth += 1;
        } else if self.final_charge.is_none() {
            let lent = self.refundable_imports;
            self.import = Some(Import { depth: 1, remaining_before: self.remaining, lent });
            self.set_remaining(self.remaining + lent);
        }
    }

    pub(crate) fn finish_import(&mut self) {
        match &mut self.import {
            Some(import) if import.depth > 1 => import.depth -= 1,
            _ => self.settle_import(),
        }
    }

    /// Takes back what an import was lent and has not used.
    fn settle_import(&mut self) {
        let Some(Import { remaining_before, lent, .. }) = self.import.take() else { return };
        let used = lent.saturating_sub(self.remaining.saturating_sub(remaining_before));
        self.refundable_imports -= used;
        self.set_remaining(self.remaining.min(remaining_before));
    }

    /// Ends a case and returns its cost. The harness's fuel is not part of that cost, but does count towards the total,
    /// so that a student's code gains nothing by posing as the harness.
    pub(crate) fn finish_case(&mut self) -> u64 {
        let charged = self.charged();
        let harness = self.final_charge.map_or(0, |_| HARNESS_FUEL.saturating_sub(self.remaining));
        self.spent += charged + harness;
        charged
    }

    /// Whether the total left this case less than its usual allowance.
    pub(crate) fn is_limited_by_total(&self) -> bool {
        self.budget.total.saturating_sub(self.spent) < self.budget.call
    }

    /// Stops charging the student, and gives the harness its own fuel, once in each case.
    pub(crate) fn stop_charging(&mut self) {
        if self.final_charge.is_none() {
            self.settle_import();
            self.final_charge = Some(self.charged());
            self.set_remaining(HARNESS_FUEL);
        }
    }

    pub(crate) fn has_stopped_charging(&self) -> bool {
        self.final_charge.is_some()
    }

    /// Refunds about what printing this many bytes costs, and never more than has been used.
    pub(crate) fn refund_write(&mut self, bytes: usize) {
        if bytes > 0 && self.final_charge.is_none() && self.import.is_none() {
            let refund = REFUND_PER_WRITE + REFUND_PER_BYTE * bytes as u64;
            let refund = refund.min(self.charged()).min(self.refundable_in_case);
            self.refundable_in_case -= refund;
            self.refunded_prints += refund;
            self.set_remaining(self.remaining + refund);
        }
    }

    /// Charges for work that the host did.
    pub(crate) fn consume(&mut self, fuel: u64) {
        self.remaining = self.remaining.saturating_sub(fuel);
    }

    /// Nanoseconds since the instance started.
    pub(crate) fn now(&self) -> u64 {
        ((self.consumed() - self.clock_start) / FUEL_PER_NANOSECOND).saturating_add(self.slept)
    }

    pub(crate) fn restart_clock(&mut self) {
        (self.clock_start, self.slept) = (self.consumed(), 0);
    }

    /// Sleeping moves the clock and takes no time.
    pub(crate) fn sleep(&mut self, nanoseconds: u64) {
        self.slept = self.slept.saturating_add(nanoseconds);
    }
}
