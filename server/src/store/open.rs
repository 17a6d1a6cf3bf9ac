//! Connecting to a database and bringing its schema up to date.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyConnection, Connection, Executor};

use super::{Db, Location, sql};

static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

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
            migrate(location).await?;
            let db = Self::connect(location)?;
            // Also proves, before anybody depends on it, that the database can be written.
            let secret = blake3::Hash::from_bytes(rand::random()).to_string();
            sql!("INSERT INTO settings VALUES ('secret', $1) ON CONFLICT DO NOTHING", secret)
                .run(&db)
                .await
                .map_err(|error| error.into_cause())?;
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

/// Uses a connection of its own: a pool would hide why it cannot connect behind a timeout.
async fn migrate(location: &Location) -> anyhow::Result<()> {
    sqlx::any::install_default_drivers();
    let url = location.url();
    let connecting = tokio::time::timeout(Duration::from_secs(10), AnyConnection::connect(&url));
    let mut connection = connecting.await.ok().context("it did not answer in 10 seconds")??;
    let migrator = match location {
        Location::Sqlite(_) => {
            connection.execute(SQLITE_SETTINGS).await?;
            &SQLITE
        }
        Location::Postgres(_) => &POSTGRES,
    };
    match migrator.run_direct(None, &mut connection, false).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "a newer Pegboard has used it (schema version {version}); upgrade this one, or restore a backup"
        ),
        outcome => outcome?,
    }
    Ok(connection.close().await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_sets_of_migrations_differ_only_in_type_names() {
        let described = |migrator: &Migrator| -> Vec<_> {
            let words = [
                (") STRICT;", ");"),
                (" INTEGER", " BIGINT"),
                (" REAL", " DOUBLE PRECISION"),
                (" BLOB", " BYTEA"),
            ];
            let in_postgres = |sql: &str| {
                words.iter().fold(sql.to_owned(), |sql, (from, to)| sql.replace(from, to))
            };
            migrator
                .iter()
                .map(|it| (it.version, it.description.clone(), in_postgres(it.sql.as_str())))
                .collect()
        };
        assert_eq!(described(&SQLITE), described(&POSTGRES));
    }
}
