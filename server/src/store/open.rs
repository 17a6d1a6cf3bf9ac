//! Connecting to a database.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use sqlx::{AnyConnection, Connection, Executor};

use super::connections::{Connections, SQLITE_SETTINGS};
use super::{Db, Error, Location, migrate, sql};

impl Db {
    /// Opens the database, making it if it is a file that is not there yet.
    pub(crate) async fn open(location: &Location) -> anyhow::Result<Self> {
        let opening = async {
            if let Location::Sqlite(file) = location {
                make_writable_file(file)?;
            }
            migrate::run(connect_once(location).await?, location).await?;
            let db = Self(Connections::to(location)?.into());
            // Also proves, before anybody depends on it, that the database can be written.
            let secret = blake3::Hash::from_bytes(rand::random()).to_string();
            sql!("INSERT INTO settings VALUES ('secret', {secret}) ON CONFLICT DO NOTHING")
                .run(&db)
                .await?;
            anyhow::Ok(db)
        };
        opening.await.map_err(|error| cannot_open(location, error))
    }

    /// Like `open`, but first reads every page of a SQLite file. Keep the lock while serving.
    pub(crate) async fn open_to_serve(location: &Location) -> anyhow::Result<(Self, Option<File>)> {
        let Location::Sqlite(file) = location else {
            return Ok((Self::open(location).await?, None));
        };
        if file.is_file() {
            check_pages(location).await.map_err(|error| cannot_open(location, error))?;
        }
        Ok((Self::open(location).await?, lock_beside(file).ok()))
    }

    /// Like `open`, but fails if the SQLite file is missing, so that a mistyped name is not taken for an empty school.
    pub(crate) async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        must_exist(location)?;
        Self::open(location).await
    }

    /// Opens a database without migrating it or writing to it.
    pub(crate) fn open_untouched(location: &Location) -> anyhow::Result<Self> {
        must_exist(location)?;
        Ok(Self(Connections::to(location)?.into()))
    }
}

fn cannot_open(location: &Location, error: anyhow::Error) -> anyhow::Error {
    // sqlx's messages already hold their causes, so only the innermost one is kept.
    let refusal = format!("cannot open the database {location}: {}", error.root_cause());
    match error.downcast::<sqlx::Error>().map(Error::from) {
        Ok(damage @ Error::Damaged) => anyhow!("{refusal}: {damage}"),
        _ => anyhow!(refusal),
    }
}

async fn check_pages(location: &Location) -> anyhow::Result<()> {
    let mut connection = connect_once(location).await?;
    let state: String =
        sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut connection).await?;
    connection.close().await?;
    if state == "ok" { Ok(()) } else { Err(Error::Damaged.into()) }
}

/// Takes a shared lock, after trying an exclusive one to detect another server. The lock is on a separate
/// file, because locking the database itself would disturb SQLite's own locks.
fn lock_beside(database: &Path) -> std::io::Result<File> {
    let mut name = database.canonicalize()?.into_os_string();
    name.push("-lock");
    let lock = File::create(name)?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => tracing::warn!(
            "another server is using {}; nothing will be lost, but neither's live views hear of the \
             other's students. Stop one of them, or move to Postgres",
            database.display()
        ),
        _ => lock.unlock()?,
    }
    lock.lock_shared().map(|()| lock)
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

/// Connects without a pool, because a pool reports a failure to connect only as a timeout.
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
