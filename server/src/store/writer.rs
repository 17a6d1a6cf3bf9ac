//! Grouped commits: whatever piles up during one commit shares the next, and its wait for the disk.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::sync::{mpsc, oneshot};

use super::results::{self, Graded};
use super::submit::{self, NewAttempt};
use crate::db::{Db, Tx};
use crate::error::{Error, Result};

const LARGEST_GROUP: usize = 128;
/// A connection can go silent without closing, and every attempt would then wait behind it.
const PATIENCE: Duration = Duration::from_secs(20);

pub(super) enum Write {
    Insert(Arc<NewAttempt>),
    Result(String, Arc<Graded>),
    RenewLease(String),
}

/// What the caller needs to know of the row that a write changed.
pub(super) struct Row {
    pub(super) late: bool,
    pub(super) student_id: Option<String>,
}

type Request = (Write, oneshot::Sender<Result<Option<Row>>>);

/// The channel needs no bound of its own: every write belongs to an attempt with a place in the queue.
pub(super) struct Writer(mpsc::UnboundedSender<Request>);

impl Writer {
    pub(super) fn start(db: &Db, holder: &str) -> Self {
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

    /// Returns after the commit.
    pub(super) async fn write(&self, write: Write) -> Result<Option<Row>> {
        let (sender, outcome) = oneshot::channel();
        let _ = self.0.send((write, sender));
        outcome.await.context("the writer has stopped")?
    }
}

async fn answer(db: &Db, holder: &str, group: Vec<Request>) {
    let (writes, senders): (Vec<_>, Vec<_>) = group.into_iter().unzip();
    let outcomes = match commit(db, holder, &writes).await {
        Ok(rows) => rows.into_iter().map(Ok).collect(),
        Err(Error::Unavailable(cause)) => {
            writes.iter().map(|_| Err(Error::Unavailable(anyhow!("{cause}")))).collect()
        }
        // One bad write, such as that of a student who was just erased, must not fail the rest.
        Err(_) => {
            let mut outcomes = Vec::new();
            for alone in writes.chunks(1) {
                outcomes.push(commit(db, holder, alone).await.map(|mut rows| rows.pop().flatten()));
            }
            outcomes
        }
    };
    for (sender, outcome) in senders.into_iter().zip(outcomes) {
        let _ = sender.send(outcome);
    }
}

async fn commit(db: &Db, holder: &str, writes: &[Write]) -> Result<Vec<Option<Row>>> {
    let committing = async {
        let mut tx = db.write().await?;
        let mut rows = Vec::with_capacity(writes.len());
        for write in writes {
            rows.push(apply(&mut tx, holder, write).await?);
        }
        tx.commit().await?;
        Ok(rows)
    };
    tokio::time::timeout(PATIENCE, committing)
        .await
        .map_err(|late| Error::Unavailable(late.into()))?
}

async fn apply(tx: &mut Tx, holder: &str, write: &Write) -> Result<Option<Row>> {
    Ok(match write {
        Write::Insert(new) => {
            submit::insert(tx, new, holder).await?.map(|late| Row { late, student_id: None })
        }
        Write::Result(id, graded) => {
            let entry = results::record(tx, id, holder, graded).await?;
            entry.map(|entry| Row { late: entry.late, student_id: entry.student_id })
        }
        Write::RenewLease(id) => super::leases::renew(tx, id, holder).await.map(|()| None)?,
    })
}
