//! Group commit for attempts: the writes that arrive during one commit share the next one.

use std::sync::Arc;

use anyhow::anyhow;
use tokio::sync::{mpsc, oneshot};

use super::attempts::{self, NewAttempt};
use super::{AttemptId, Db, Error, Result, StoredResult, Tx, attempt_leases, marks};

const LARGEST_GROUP: usize = 128;

pub(crate) enum Write {
    /// See [`attempts::insert`].
    Insert(Arc<NewAttempt>),
    /// See [`marks::record_result`].
    Result(AttemptId, Arc<StoredResult>),
    RenewLease(AttemptId),
}

/// A write, and the channel for its answer: whether anything was written.
type Request = (Write, oneshot::Sender<Result<bool>>);

/// The channel needs no bound, because every write belongs to an attempt that has a permit for the queue.
pub(crate) struct Writer(mpsc::UnboundedSender<Request>);

impl Writer {
    /// `holder` is the name under which this server holds leases.
    pub(crate) fn start(db: &Db, holder: &str) -> Self {
        let (sender, mut requests) = mpsc::unbounded_channel();
        let (db, holder) = (db.clone(), holder.to_owned());
        tokio::spawn(async move {
            let mut group = Vec::new();
            while requests.recv_many(&mut group, LARGEST_GROUP).await > 0 {
                answer(&db, &holder, std::mem::take(&mut group)).await;
            }
        });
        Self(sender)
    }

    /// Returns after the commit, and says whether anything was written.
    pub(crate) async fn write(&self, write: Write) -> Result<bool> {
        let (sender, outcome) = oneshot::channel();
        let _ = self.0.send((write, sender));
        outcome.await.map_err(|_| Error::Internal(anyhow!("the writer has stopped")))?
    }
}

async fn answer(db: &Db, holder: &str, group: Vec<Request>) {
    let (writes, senders): (Vec<_>, Vec<_>) = group.into_iter().unzip();
    let outcomes = match commit(db, holder, &writes).await {
        Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
        Err(Error::Unavailable(cause)) => {
            writes.iter().map(|_| Err(Error::Unavailable(anyhow!("{cause}")))).collect()
        }
        // One bad write, such as that of a student who was just erased, must not fail the rest.
        Err(_) => {
            let mut outcomes = Vec::new();
            for alone in writes.chunks(1) {
                outcomes
                    .push(commit(db, holder, alone).await.map(|mut outcomes| outcomes.remove(0)));
            }
            outcomes
        }
    };
    for (sender, outcome) in senders.into_iter().zip(outcomes) {
        let _ = sender.send(outcome);
    }
}

async fn commit(db: &Db, holder: &str, writes: &[Write]) -> Result<Vec<bool>> {
    let mut tx = db.write().await?;
    let mut outcomes = Vec::with_capacity(writes.len());
    for write in writes {
        outcomes.push(apply(&mut tx, holder, write).await?);
    }
    tx.commit().await?;
    Ok(outcomes)
}

async fn apply(tx: &mut Tx, holder: &str, write: &Write) -> Result<bool> {
    match write {
        Write::Insert(new) => attempts::insert(tx, new, holder).await,
        Write::Result(id, result) => marks::record_result(tx, id, holder, result).await,
        Write::RenewLease(id) => attempt_leases::renew(tx, id, holder).await.map(|()| true),
    }
}
