//! Hands out fuel, and turns the fuel that was burnt into the guest's clock.

use super::limits::{
    Budget, COMPILE_FUEL, FUEL_PER_NANOSECOND, HARNESS_FUEL, LOAD_FUEL, REFUND_PER_BYTE,
    REFUND_PER_CASE, REFUND_PER_JOB, REFUND_PER_WRITE,
};

pub(super) struct Meter {
    budget: Budget,
    /// What is in the tank. The host copies it from and to wasmtime around each host call.
    pub(super) tank: u64,
    /// What was put into the tank since the job began, less what was taken back.
    supplied: u64,
    /// What the current case, or the top level, started with.
    allowance: u64,
    /// What had been burnt when it started.
    burnt_before: u64,
    /// What the cases so far have been charged.
    spent: u64,
    /// What the current case was charged when the harness took over.
    settled: Option<u64>,
    /// What may still be paid back, in this case and in the job.
    refundable: [u64; 2],
    slept: u64,
}

impl Meter {
    pub(super) fn new(budget: Budget, compiles: bool) -> Self {
        let tank = if compiles { COMPILE_FUEL } else { LOAD_FUEL };
        Self {
            budget,
            tank,
            supplied: tank,
            allowance: tank,
            burnt_before: 0,
            spent: 0,
            settled: None,
            refundable: [REFUND_PER_CASE, REFUND_PER_JOB],
            slept: 0,
        }
    }

    fn burnt(&self) -> u64 {
        self.supplied.saturating_sub(self.tank)
    }

    /// With nothing paid back.
    pub(super) fn burnt_in_case(&self) -> u64 {
        self.burnt().saturating_sub(self.burnt_before)
    }

    fn fill(&mut self, fuel: u64) {
        self.supplied = self.burnt() + fuel;
        self.tank = fuel;
    }

    /// What the current case, or the top level, has cost the student.
    pub(super) fn charged(&self) -> u64 {
        self.settled.unwrap_or(self.allowance.saturating_sub(self.tank))
    }

    pub(super) fn finish_compiling(&mut self) {
        self.allowance = LOAD_FUEL;
        self.fill(LOAD_FUEL);
    }

    pub(super) fn start_case(&mut self) {
        self.allowance = self.budget.call.min(self.budget.total.saturating_sub(self.spent));
        self.settled = None;
        self.burnt_before = self.burnt();
        self.refundable[0] = REFUND_PER_CASE;
        self.fill(self.allowance);
    }

    /// Ends a case and returns its cost. What the harness used counts towards the total alone, so
    /// that a guest gains nothing by posing as it.
    pub(super) fn finish_case(&mut self) -> u64 {
        let charged = self.charged();
        let harness = self.settled.map_or(0, |_| HARNESS_FUEL.saturating_sub(self.tank));
        self.spent += charged + harness;
        charged
    }

    pub(super) fn is_short_of_a_full_call(&self) -> bool {
        self.allowance < self.budget.call
    }

    /// Stops charging the student, once in each case.
    pub(super) fn hand_to_harness(&mut self) {
        if self.settled.is_none() {
            self.settled = Some(self.charged());
            self.fill(HARNESS_FUEL);
        }
    }

    pub(super) fn is_with_harness(&self) -> bool {
        self.settled.is_some()
    }

    /// Pays back about what printing this many bytes costs, and never more than has been used.
    pub(super) fn refund_write(&mut self, bytes: usize) {
        if bytes > 0 && self.settled.is_none() {
            let refund = REFUND_PER_WRITE + REFUND_PER_BYTE * bytes as u64;
            let refund = self.refundable.into_iter().fold(refund.min(self.charged()), u64::min);
            self.refundable = self.refundable.map(|left| left - refund);
            self.fill(self.tank + refund);
        }
    }

    /// Charges for work that the host did.
    pub(super) fn burn(&mut self, fuel: u64) {
        self.tank = self.tank.saturating_sub(fuel);
    }

    /// Nanoseconds since the job began.
    pub(super) fn now(&self) -> u64 {
        (self.burnt() / FUEL_PER_NANOSECOND).saturating_add(self.slept)
    }

    /// Sleeping moves the clock and takes no time.
    pub(super) fn sleep(&mut self, nanoseconds: u64) {
        self.slept = self.slept.saturating_add(nanoseconds);
    }
}
