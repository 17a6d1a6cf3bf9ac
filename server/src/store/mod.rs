//! The database, SQLite or Postgres, behind one interface.

pub(crate) mod copy;
mod location;
mod open;
mod query;

use sqlx::postgres::PgListener;
use sqlx::{Any, AnyPool, Transaction};

use crate::error::Result;
pub(crate) use location::Location;
pub(crate) use query::{Flag, On, Query, sql};

#[derive(Clone)]
pub(crate) struct Db {
    readers: AnyPool,
    /// On SQLite a single connection, so that writers queue here instead of polling its lock.
    writers: AnyPool,
    location: Location,
}

/// A transaction. Dropping it rolls it back.
pub(crate) struct Tx(Transaction<'static, Any>);

impl Tx {
    pub(crate) async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }
}

impl Db {
    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }

    /// Opens a transaction that writes. Write through nothing else while holding it.
    pub(crate) async fn write(&self) -> Result<Tx> {
        let begin = if self.is_postgres() { "BEGIN" } else { "BEGIN IMMEDIATE" };
        Ok(Tx(self.writers.begin_with(begin).await?))
    }

    /// Opens a transaction that reads the database as it is at one moment.
    pub(crate) async fn snapshot(&self) -> Result<Tx> {
        let begin =
            if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" };
        Ok(Tx(self.readers.begin_with(begin).await?))
    }

    /// Empties SQLite's write-ahead log, which still holds rows that were just erased.
    pub(crate) async fn scrub(&self) -> Result<()> {
        if !self.is_postgres() {
            sql!("PRAGMA wal_checkpoint(TRUNCATE)").run(self).await?;
        }
        Ok(())
    }

    /// A connection of its own for Postgres's `LISTEN`.
    pub(crate) async fn listen(&self, channel: &str) -> Result<PgListener> {
        let mut listener = PgListener::connect(&self.location.url()).await?;
        listener.listen(channel).await?;
        Ok(listener)
    }

    /// The random value, made with the database, from which attempts' seeds are drawn.
    pub(crate) async fn secret(&self) -> Result<String> {
        sql!("SELECT value FROM settings WHERE name = 'secret'").value(self).await
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

/// Milliseconds since 1970, as every time is stored.
pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// The stored time that lies `wait` from now.
pub(crate) fn after(wait: std::time::Duration) -> i64 {
    now().saturating_add(wait.as_millis().try_into().unwrap_or(i64::MAX))
}

/// A stored time in RFC 3339, as the API gives it.
pub(crate) fn rfc3339(time: i64) -> String {
    format!("{:.3}", jiff::Timestamp::from_millisecond(time).unwrap_or_default())
}

/// A new id. Later ids sort after earlier ones, which keeps inserts at the end of an index.
pub(crate) fn new_id() -> String {
    uuid::Uuid::now_v7().simple().to_string()
}

/// Whether an error is the database's condition (down, locked, full), rather than our query's.
pub(crate) fn is_outage(error: &sqlx::Error) -> bool {
    use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls};
    const SQLITE: [u32; 7] = [5, 6, 8, 10, 13, 14, 15]; // busy, locked, read-only, I/O, full, …
    const POSTGRES: [&str; 8] = ["08", "25006", "25P03", "40", "53", "55", "57", "58"];
    match error {
        Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => true,
        Database(error) => match error.code() {
            Some(code) if code.len() == 5 => POSTGRES.iter().any(|class| code.starts_with(class)),
            Some(code) => code.parse::<u32>().is_ok_and(|code| SQLITE.contains(&(code & 0xff))),
            None => false,
        },
        _ => false,
    }
}
