//! Connecting to a database.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use sqlx::{AnyConnection, Connection, Executor};

use super::connections::{Connections, SQLITE_SETTINGS};
use super::{Db, Error, Location, migrate, sql};

impl Db {
    /// Opens the database, making it if it is a file that is not there yet.
    pub(crate) async fn open(location: &Location) -> anyhow::Result<Self> {
        let opening = async {
            let db = Self::open_at(location, migrate::LATEST).await?;
            // Also proves, before anybody depends on it, that the database can be written.
            let secret = blake3::Hash::from_bytes(rand::random()).to_string();
            sql!("INSERT INTO settings VALUES ('secret', {secret}) ON CONFLICT DO NOTHING")
                .run(&db)
                .await?;
            anyhow::Ok(db)
        };
        opening.await.map_err(|error| cannot_open(location, error))
    }

    /// Opens or makes the database, and migrates it as far as `schema`.
    pub(super) async fn open_at(location: &Location, schema: i64) -> anyhow::Result<Self> {
        if let Location::Sqlite(file) = location {
            make_writable_file(file)?;
        }
        let mut connection = connect_once(location).await?;
        migrate::run(&mut connection, schema).await?;
        connection.close().await?;
        Self::open_untouched(location)
    }

    /// Like `open`, but first reads every page of a SQLite file. Keep the lock while serving.
    pub(crate) async fn open_to_serve(location: &Location) -> anyhow::Result<(Self, Option<File>)> {
        let Location::Sqlite(file) = location else {
            return Ok((Self::open(location).await?, None));
        };
        make_writable_file(file).map_err(|error| cannot_open(location, error.into()))?;
        // The lock comes first, so that a restore cannot replace the file once it is open.
        let lock = lock_beside(file).ok();
        check_pages(location).await.map_err(|error| cannot_open(location, error))?;
        Ok((Self::open(location).await?, lock))
    }

    /// Like `open`, but never makes a database, so that a mistyped name is not taken for an empty school.
    pub(crate) async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        must_exist(location).await?;
        Self::open(location).await
    }

    /// Opens a database without migrating it or writing to it.
    pub(super) fn open_untouched(location: &Location) -> anyhow::Result<Self> {
        Ok(Self(Connections::to(location)?.into()))
    }

    /// Whether [`Self::open`] would make a new database there.
    pub(crate) async fn is_new(location: &Location) -> anyhow::Result<bool> {
        Ok(schema_at(location).await?.is_none())
    }
}

async fn schema_at(location: &Location) -> anyhow::Result<Option<i64>> {
    if matches!(location, Location::Sqlite(file) if !file.exists()) {
        return Ok(None);
    }
    let reading = async {
        let mut connection = connect_once(location).await?;
        let schema = migrate::schema(&mut connection).await?;
        connection.close().await?;
        anyhow::Ok(schema)
    };
    reading.await.map_err(|error| cannot_open(location, error))
}

/// Returns the database's schema.
pub(super) async fn must_exist(location: &Location) -> anyhow::Result<i64> {
    schema_at(location).await?.with_context(|| format!("there is no database at {location}"))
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
    let lock = File::create(companion(database, "-lock"))?;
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

/// The name of a file that belongs with the database, such as its write-ahead log.
pub(super) fn companion(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Only its owner may read a new file, since it will hold children's work.
fn make_writable_file(file: &Path) -> std::io::Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let is_new = !file.exists();
    let opened = options.append(true).create(true).open(file)?;
    if is_new { give_to_folders_owner(&opened, file) } else { Ok(()) }
}

/// Lets a service open a database that root has made in its folder. Only root can give a file
/// away, so anybody else keeps it.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn give_to_folders_owner(file: &File, path: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let folder = path.with_file_name(".").metadata()?;
        let _ = fchown(file, Some(folder.uid()), Some(folder.gid()));
    }
    Ok(())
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
