//! The part of the school that runs code: the queue, who may join it, and the leases on its jobs.

use std::sync::Arc;

use pegboard_grader::{Fault, Grader};

use super::{Result, Visitor};
use crate::jobs::{Leases, Queue, Rates};
use crate::store::writer::Writer;
use crate::store::{AttemptId, Db, RegradeId};

pub(crate) struct Workers {
    pub(crate) queue: Arc<Queue>,
    pub(super) rates: Rates,
    pub(super) writer: Writer,
    pub(super) attempt_leases: Leases<AttemptId>,
    pub(super) regrade_leases: Leases<RegradeId>,
    pub(super) seed_key: [u8; 32],
}

impl Workers {
    /// `secret` is the one from `store::settings::secret`, which all replicas share.
    pub(super) fn new(db: &Db, queue: Arc<Queue>, rates: Rates, secret: &str) -> Self {
        let (attempt_leases, regrade_leases) = (Leases::new(), Leases::new());
        let writer = Writer::start(db, &attempt_leases.holder);
        let seed_key = blake3::derive_key("pegboard attempt seeds", secret.as_bytes());
        Self { queue, rates, writer, attempt_leases, regrade_leases, seed_key }
    }

    /// Does work that the visitor is waiting for, on their turn, and counts it as one of their runs.
    /// Refuses at once if the queue is full.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        work: impl Fn(&Grader) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Result<T> {
        self.rates.run(&visitor.key())?;
        self.at_once(&visitor.key(), work).await
    }

    /// Like [`Self::run`], for short work that a page needs. It counts against no rate.
    pub(super) async fn at_once<T: Send + 'static>(
        &self,
        owner: &str,
        work: impl Fn(&Grader) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Result<T> {
        Ok(self.queue.run(self.queue.reserve(owner)?, work).await??)
    }

    /// Does work that can wait, behind attempts and runs. Refuses at once if the queue is full.
    pub(super) async fn in_background<T: Send + 'static>(
        &self,
        owner: &str,
        work: impl FnOnce(&Grader) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T> {
        Ok(self.queue.run_in_background(self.queue.reserve(owner)?, work).await??)
    }
}
