//! Connecting to a database.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Connection, Executor};

use super::{Db, Location, migrate, sql};

/// `synchronous = FULL` makes a commit survive a power cut; `secure_delete` overwrites erased rows.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL; \
    PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";

/// Every join has an index. Left to choose, Postgres reads a whole school's rows to find one class's.
const POSTGRES_READER: &str =
    "SET lock_timeout = 3000; SET enable_hashjoin = off; SET enable_mergejoin = off";

/// A server that freezes in the middle of a write must not keep its rows from the others.
const POSTGRES_WRITER: &str =
    "SET lock_timeout = 3000; SET idle_in_transaction_session_timeout = 10000";

impl Db {
    /// Opens the database, making it if it is a file that is not there yet.
    pub(crate) async fn open(location: &Location) -> anyhow::Result<Self> {
        let opening = async {
            if let Location::Sqlite(file) = location {
                make_writable_file(file)?;
            }
            migrate::run(connect_once(location).await?, location).await?;
            let db = Self::connect(location)?;
            // Also proves, before anybody depends on it, that the database can be written.
            let secret = blake3::Hash::from_bytes(rand::random()).to_string();
            sql!("INSERT INTO settings VALUES ('secret', $1) ON CONFLICT DO NOTHING", secret)
                .run(&db)
                .await?;
            anyhow::Ok(db)
        };
        // sqlx's messages already hold their causes, so only the innermost one is kept.
        opening
            .await
            .map_err(|e| anyhow!("cannot open the database {location}: {}", e.root_cause()))
    }

    /// Like `open`, for a command to which a mistyped file name must not look like an empty school.
    pub(crate) async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        must_exist(location)?;
        Self::open(location).await
    }

    /// Opens a database without migrating it or writing to it.
    pub(crate) fn open_untouched(location: &Location) -> anyhow::Result<Self> {
        must_exist(location)?;
        Self::connect(location)
    }

    fn connect(location: &Location) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let url = location.url();
        let (readers, writers) = match location {
            Location::Sqlite(_) => (pool(4, SQLITE_SETTINGS), pool(1, SQLITE_SETTINGS)),
            Location::Postgres(_) => (pool(8, POSTGRES_READER), pool(4, POSTGRES_WRITER)),
        };
        let (readers, writers) = (readers.connect_lazy(&url)?, writers.connect_lazy(&url)?);
        Ok(Self { readers, writers, location: location.clone() })
    }
}

fn must_exist(location: &Location) -> anyhow::Result<()> {
    match location {
        Location::Sqlite(file) if !file.exists() => bail!("there is no database at {location}"),
        _ => Ok(()),
    }
}

/// Only its owner may read a new file, since it will hold children's work.
fn make_writable_file(file: &Path) -> std::io::Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(file).map(drop)
}

fn pool(connections: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(5))
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        // A busy server saves the round trip; a quiet one notices that Postgres has restarted.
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

/// A connection outside the pools, which would hide why it cannot connect behind a timeout.
pub(super) async fn connect_once(location: &Location) -> anyhow::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    let url = location.url();
    let connecting = tokio::time::timeout(Duration::from_secs(10), AnyConnection::connect(&url));
    let mut connection = connecting.await.ok().context("it did not answer in 10 seconds")??;
    if let Location::Sqlite(_) = location {
        connection.execute(SQLITE_SETTINGS).await?;
    }
    Ok(connection)
}
