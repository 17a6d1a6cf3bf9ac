//! The connection pools. Also detects a connection that has died silently, and a damaged SQLite file.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::anyhow;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::events::Events;
use super::{Error, Location, Result};

/// `synchronous` and, on macOS, `fullfsync` make a commit survive a power cut. `secure_delete`
/// overwrites erased rows.
pub(super) const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL; \
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";

/// Every join has an index. Left to choose, Postgres reads a whole school's rows to find one class's.
const POSTGRES_READER: &str =
    "SET lock_timeout = 3000; SET enable_hashjoin = off; SET enable_mergejoin = off";

/// A server that freezes or is cut off in the middle of a write must not keep its rows from the others.
const POSTGRES_WRITER: &str =
    "SET lock_timeout = 3000; SET idle_in_transaction_session_timeout = 5000";

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(5);
/// After `SILENCE` with no reply, Postgres is asked whether it is still there, and has `WAIT_FOR_ANSWER` to say so.
pub(super) const SILENCE: Duration = Duration::from_secs(2);
pub(super) const WAIT_FOR_ANSWER: Duration = Duration::from_secs(3);

pub(super) struct Connections {
    pub(super) location: Location,
    pub(super) events: Arc<Events>,
    pools: Mutex<Arc<Pools>>,
    is_damaged: AtomicBool,
}

pub(super) struct Pools {
    pub(super) readers: AnyPool,
    /// On SQLite a single connection, so that writers queue here instead of polling its lock.
    pub(super) writers: AnyPool,
    replaced: CancellationToken,
}

impl Connections {
    /// Connects lazily: no connection is opened until one is needed.
    pub(super) fn to(location: &Location) -> sqlx::Result<Self> {
        let pools = Mutex::new(Pools::to(location)?);
        let is_damaged = AtomicBool::new(false);
        Ok(Self { location: location.clone(), events: Arc::default(), pools, is_damaged })
    }

    pub(super) fn is_postgres(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.is_damaged.load(Ordering::Relaxed)
    }

    pub(super) fn pools(&self) -> Arc<Pools> {
        self.pools.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Takes a connection or a transaction, and gives it with the pools that it is from.
    pub(super) async fn take<T, Taking: Future<Output = sqlx::Result<T>>>(
        &self,
        take: impl Fn(&Pools) -> Taking,
    ) -> Result<(T, Arc<Pools>)> {
        loop {
            let pools = self.pools();
            if !self.is_postgres() {
                return Ok((self.note(take(&pools).await)?, pools));
            }
            let taking = timeout(WAIT_FOR_CONNECTION, take(&pools));
            match pools.replaced.run_until_cancelled(taking).await {
                None => {}
                Some(Err(_) | Ok(Err(sqlx::Error::PoolTimedOut))) => {
                    return Err(self.replace(&pools));
                }
                Some(Ok(taken)) => return Ok((taken?, pools)),
            }
        }
    }

    /// Waits for a statement, for as long as Postgres is working on it.
    pub(super) async fn watch<T>(
        &self,
        pools: &Pools,
        statement: &str,
        answer: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T> {
        if !self.is_postgres() {
            return self.note(answer.await);
        }
        let lost = async {
            sleep(SILENCE).await;
            while Box::pin(self.is_running(statement)).await {
                sleep(SILENCE).await;
            }
        };
        tokio::select! {
            biased;
            answer = answer => Ok(answer?),
            () = lost => Err(self.replace(pools)),
        }
    }

    /// Asks over a new connection whether the statement is running. A refusal counts as yes, since Postgres is there.
    async fn is_running(&self, statement: &str) -> bool {
        let asking = async {
            let mut connection = AnyConnection::connect(&self.location.url()).await?;
            let sessions = sqlx::query(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'active'
                 AND starts_with($1, query) AND query_start < now() - interval '0.5 seconds'",
            );
            let session = sessions.bind(statement).fetch_optional(&mut connection).await?;
            connection.close().await.map(|()| session.is_some())
        };
        let answer = timeout(WAIT_FOR_ANSWER, asking).await;
        matches!(answer, Ok(Ok(true) | Err(sqlx::Error::Database(_))))
    }

    /// Replaces the pools. After a failover every connection is dead, and a pool would wait minutes for each one.
    pub(super) fn replace(&self, silent: &Pools) -> Error {
        let mut pools = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        if !silent.replaced.is_cancelled()
            && let Ok(fresh) = Pools::to(&self.location)
        {
            tracing::warn!("Postgres has not answered, so all connections to it are made anew");
            *pools = fresh;
            silent.replaced.cancel();
        }
        Error::Unavailable(anyhow!("Postgres has not answered"))
    }

    fn note<T>(&self, outcome: sqlx::Result<T>) -> Result<T> {
        outcome.map_err(Error::from).inspect_err(|error| {
            self.is_damaged.fetch_or(matches!(error, Error::Damaged), Ordering::Relaxed);
        })
    }
}

impl Pools {
    fn to(location: &Location) -> sqlx::Result<Arc<Self>> {
        sqlx::any::install_default_drivers();
        let url = location.url();
        let (readers, writers) = match location {
            Location::Sqlite(_) => (pool(4, SQLITE_SETTINGS), pool(1, SQLITE_SETTINGS)),
            Location::Postgres(_) => (pool(8, POSTGRES_READER), pool(4, POSTGRES_WRITER)),
        };
        let (readers, writers) = (readers.connect_lazy(&url)?, writers.connect_lazy(&url)?);
        Ok(Arc::new(Self { readers, writers, replaced: CancellationToken::new() }))
    }
}

fn pool(connections: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(WAIT_FOR_CONNECTION)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        // Ping only idle connections: a busy server saves the round trip, and a quiet one notices a Postgres restart.
        .test_before_acquire(false)
        .before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for > Duration::from_secs(1) {
                    connection.ping().await?;
                }
                Ok(true)
            })
        })
}
