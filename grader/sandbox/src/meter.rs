//! Hands out fuel, and turns the fuel that was consumed into the guest's clock.

use crate::limits::{
    Budget, COMPILE_FUEL, FUEL_PER_NANOSECOND, HARNESS_FUEL, LOAD_FUEL, REFUND_PER_BYTE,
    REFUND_PER_CASE, REFUND_PER_JOB, REFUND_PER_WRITE,
};

pub(crate) struct Meter {
    budget: Budget,
    /// The fuel that is left. The host copies it from and to wasmtime around each host call.
    pub(crate) remaining: u64,
    /// The fuel consumed since the job began, plus the fuel that is left.
    supplied: u64,
    /// What the current case, or the top level, started with.
    allowance: u64,
    /// What had been consumed when it started.
    consumed_before: u64,
    /// What the cases so far have been charged.
    spent: u64,
    /// What the current case was charged when the harness took over.
    final_charge: Option<u64>,
    /// What may still be refunded.
    refundable_in_case: u64,
    refundable_in_job: u64,
    slept: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget, compiles: bool) -> Self {
        let remaining = if compiles { COMPILE_FUEL } else { LOAD_FUEL };
        Self {
            budget,
            remaining,
            supplied: remaining,
            allowance: remaining,
            consumed_before: 0,
            spent: 0,
            final_charge: None,
            refundable_in_case: REFUND_PER_CASE,
            refundable_in_job: REFUND_PER_JOB,
            slept: 0,
        }
    }

    fn consumed(&self) -> u64 {
        self.supplied.saturating_sub(self.remaining)
    }

    /// Refunds are not taken off.
    pub(crate) fn consumed_in_case(&self) -> u64 {
        self.consumed().saturating_sub(self.consumed_before)
    }

    fn set_remaining(&mut self, fuel: u64) {
        self.supplied = self.consumed() + fuel;
        self.remaining = fuel;
    }

    /// What the current case, or the top level, has cost the student.
    pub(crate) fn charged(&self) -> u64 {
        self.final_charge.unwrap_or(self.allowance.saturating_sub(self.remaining))
    }

    pub(crate) fn finish_compiling(&mut self) {
        self.allowance = LOAD_FUEL;
        self.set_remaining(LOAD_FUEL);
    }

    pub(crate) fn start_case(&mut self) {
        self.allowance = self.budget.call.min(self.budget.total.saturating_sub(self.spent));
        self.final_charge = None;
        self.consumed_before = self.consumed();
        self.refundable_in_case = REFUND_PER_CASE;
        self.set_remaining(self.allowance);
    }

    /// Ends a case and returns its cost. What the harness used counts towards the total alone, so
    /// that a guest gains nothing by posing as it.
    pub(crate) fn finish_case(&mut self) -> u64 {
        let charged = self.charged();
        let harness = self.final_charge.map_or(0, |_| HARNESS_FUEL.saturating_sub(self.remaining));
        self.spent += charged + harness;
        charged
    }

    /// Whether the total left this case less than its usual allowance.
    pub(crate) fn is_limited_by_total(&self) -> bool {
        self.allowance < self.budget.call
    }

    /// Stops charging the student, and gives the harness its own fuel, once in each case.
    pub(crate) fn stop_charging(&mut self) {
        if self.final_charge.is_none() {
            self.final_charge = Some(self.charged());
            self.set_remaining(HARNESS_FUEL);
        }
    }

    pub(crate) fn has_stopped_charging(&self) -> bool {
        self.final_charge.is_some()
    }

    /// Refunds about what printing this many bytes costs, and never more than has been used.
    pub(crate) fn refund_write(&mut self, bytes: usize) {
        if bytes > 0 && self.final_charge.is_none() {
            let refund = REFUND_PER_WRITE + REFUND_PER_BYTE * bytes as u64;
            let refund =
                refund.min(self.charged()).min(self.refundable_in_case).min(self.refundable_in_job);
            self.refundable_in_case -= refund;
            self.refundable_in_job -= refund;
            self.set_remaining(self.remaining + refund);
        }
    }

    /// Charges for work that the host did.
    pub(crate) fn consume(&mut self, fuel: u64) {
        self.remaining = self.remaining.saturating_sub(fuel);
    }

    /// Nanoseconds since the job began.
    pub(crate) fn now(&self) -> u64 {
        (self.consumed() / FUEL_PER_NANOSECOND).saturating_add(self.slept)
    }

    /// Sleeping moves the clock and takes no time.
    pub(crate) fn sleep(&mut self, nanoseconds: u64) {
        self.slept = self.slept.saturating_add(nanoseconds);
    }
}
