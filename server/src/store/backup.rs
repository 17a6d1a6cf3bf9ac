//! Backups, and putting them back. A backup of either database is a SQLite file.
//!
//! Neither step migrates anything. So a new release can back up before it upgrades, and restore for the old one afterwards.
//! Both work in a draft file, and change nothing else until their result is committed.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::AssertSqlSafe;
use tempfile::NamedTempFile;

use super::open::{self, companion};
use super::{Db, Error, Location, On, Query, Tx, copy, migrate, relay, sql};

const IN_USE: &str = "a server is using the database; stop every server, and try again";

/// How much a database holds, so that the operator can see that it is the right one.
#[derive(sqlx::FromRow)]
pub(crate) struct Summary {
    teachers: i64,
    students: i64,
    attempts: i64,
}

impl Summary {
    async fn of(on: impl Into<On<'_>>) -> super::Result<Self> {
        sql!(
            "SELECT (SELECT COUNT(*) FROM teachers) AS teachers, (SELECT COUNT(*) FROM students) AS students,
                (SELECT COUNT(*) FROM attempts) AS attempts"
        )
        .one(on)
        .await
    }

    fn refuse_if_school(&self, location: &Location) -> anyhow::Result<()> {
        ensure!(
            self.teachers == 0,
            "{location} already holds a school ({self}); to delete that and restore, add --replace"
        );
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { teachers, students, attempts } = self;
        write!(f, "teachers: {teachers}, students: {students}, attempts: {attempts}")
    }
}

/// A copy that has been written and checked, but is not yet in its place. Dropping it undoes it.
pub(crate) enum Pending {
    NewFile(NamedTempFile, PathBuf),
    SqliteDatabase(NamedTempFile, PathBuf),
    PostgresDatabase(Tx),
}

impl Pending {
    pub(crate) async fn commit(self) -> anyhow::Result<()> {
        let file = match self {
            Self::PostgresDatabase(tx) => return Ok(tx.commit().await?),
            Self::NewFile(draft, file) => {
                draft.as_file().sync_all()?;
                draft.persist_noclobber(&file).map(|_| file)?
            }
            Self::SqliteDatabase(draft, file) => {
                draft.as_file().sync_all()?;
                let _lock = exclude_sqlite_servers(&file)?;
                // SQLite would apply the old database's log to the new one.
                for suffix in ["-wal", "-shm"] {
                    unless_missing(fs::remove_file(companion(&file, suffix)))?;
                }
                draft.persist(&file).map(|_| file)?
            }
        };
        // This makes the new name outlast a power cut. Windows cannot open a folder, and does not need to.
        let _ = File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Copies a database as it is at one moment. It may be in use.
pub(crate) async fn back_up(
    from: &Location,
    draft: NamedTempFile,
    file: &Path,
) -> anyhow::Result<(Pending, Summary)> {
    let (schema, db) = (open::must_exist(from).await?, Db::open_untouched(from)?);
    if db.is_postgres() {
        must_know(schema, from)?;
        let blank = Db::open_at(&Location::Sqlite(draft.path().into()), schema).await?;
        copy::copy(&db, &blank).await?;
        blank.close().await;
    } else {
        let name = draft.path().to_str().context("the backup's path is not UTF-8")?;
        Query::new("VACUUM INTO $1").bind(name).run(&db).await?;
    }
    db.close().await;
    let (_, summary) = verify(&draft).await.context("the copy is not sound")?;
    Ok((Pending::NewFile(draft, file.into()), summary))
}

/// Puts a backup in the place of a database. The backup's own file is only read.
pub(crate) async fn restore(
    backup: &Path,
    draft: NamedTempFile,
    to: &Location,
    replace: bool,
) -> anyhow::Result<(Pending, Summary)> {
    let name = backup.display();
    let (from, into) = (backup.to_owned(), draft.path().to_owned());
    let copied = tokio::task::spawn_blocking(move || copy_with_log(&from, &into)).await?;
    copied.with_context(|| format!("cannot copy {name}"))?;
    let verified = verify(&draft).await;
    let (schema, summary) = verified.with_context(|| format!("{name} is not a whole backup"))?;
    must_know(schema, &name)?;
    ensure!(
        summary.teachers > 0,
        "{name} holds no school, so it is a backup of the wrong database"
    );
    let pending = match to {
        Location::Sqlite(file) => {
            exclude_sqlite_servers(file)?;
            if !replace && file.metadata().is_ok_and(|it| it.len() > 0) {
                let held = summary_of_file(to).await.map_err(|_| {
                    anyhow!("cannot read a school from {to}; to delete that file and restore, add --replace")
                });
                held?.refuse_if_school(to)?;
            }
            #[cfg(unix)]
            keep_owner(draft.as_file(), file)
                .context("restore as the database's owner, or as root")?;
            Pending::SqliteDatabase(draft, file.clone())
        }
        Location::Postgres(_) => {
            let mut tx = clear_postgres(to, replace).await?;
            migrate::run(&mut tx.inner, schema).await?;
            let source = Db::open_untouched(&Location::Sqlite(draft.path().into()))?;
            copy::replace_rows(&source, &mut tx).await?;
            source.close().await;
            Pending::PostgresDatabase(tx)
        }
    };
    Ok((pending, summary))
}

fn must_know(schema: i64, name: impl fmt::Display) -> anyhow::Result<()> {
    ensure!(
        migrate::is_known(schema),
        "{name} is from a newer Pegboard (schema version {schema}); use that release"
    );
    Ok(())
}

/// A database that was copied by hand may have its latest work in the log beside it.
fn copy_with_log(backup: &Path, draft: &Path) -> io::Result<()> {
    io::copy(&mut File::open(backup)?, &mut File::create(draft)?)?;
    if let Some(mut log) = unless_missing(File::open(companion(backup, "-wal")))? {
        io::copy(&mut log, &mut File::create(companion(draft, "-wal"))?)?;
    }
    Ok(())
}

/// Reads every page and index of a SQLite file, and returns its schema and its summary.
async fn verify(draft: &NamedTempFile) -> anyhow::Result<(i64, Summary)> {
    let (location, length) = (Location::Sqlite(draft.path().into()), fs::metadata(draft)?.len());
    let not_ours = |_| anyhow!("it is damaged or compressed, or was not made by `pegboard backup`");
    let schema = open::must_exist(&location).await.map_err(not_ours)?;
    let db = Db::open_untouched(&location)?;
    match Query::new("PRAGMA integrity_check(1)").value::<String>(&db).await {
        Ok(state) if state == "ok" => {}
        Ok(_) | Err(Error::Damaged) => bail!("it is damaged"),
        Err(other) => bail!(other),
    }
    // SQLite reads the missing end of a last page as zeros, and finds nothing wrong.
    let page_size: i64 = Query::new("PRAGMA page_size").value(&db).await?;
    ensure!(length.is_multiple_of(page_size.try_into()?), "it has been cut short");
    let summary = Summary::of(&db).await?;
    // A draft is moved without its log, so the log has to be empty.
    db.checkpoint().await?;
    db.close().await;
    Ok((schema, summary))
}

async fn summary_of_file(location: &Location) -> anyhow::Result<Summary> {
    open::must_exist(location).await?;
    let db = Db::open_untouched(location)?;
    let summary = Summary::of(&db).await;
    db.close().await;
    Ok(summary?)
}

/// Begins a transaction in which Pegboard's tables have been dropped. Any other tables stay.
async fn clear_postgres(location: &Location, replace: bool) -> anyhow::Result<Tx> {
    let is_new = Db::is_new(location).await?;
    let mut tx = exclude_postgres_servers(location).await?;
    // An administrator acts as the owner. Otherwise the server could not read the new tables.
    let as_owner = Query::new(
        "SELECT set_config('role', pg_get_userbyid(owner), true) FROM (
            SELECT COALESCE((SELECT relowner FROM pg_class WHERE oid = to_regclass('_sqlx_migrations')), datdba) AS owner
            FROM pg_database WHERE datname = current_database()
         ) AS found WHERE pg_has_role(owner, 'USAGE')",
    );
    as_owner.run(&mut tx).await?;
    if !is_new {
        let schema = open::must_exist(location).await?;
        must_know(schema, location)?;
        if !replace {
            Summary::of(&mut tx).await?.refuse_if_school(location)?;
        }
        let tables = copy::tables_in_order(schema).await?.join(", ");
        let drop = format!("DROP TABLE IF EXISTS {tables}, _sqlx_migrations");
        Query::new(AssertSqlSafe(drop)).run(&mut tx).await?;
    }
    Ok(tx)
}

/// Fails if a server is using the database. None can serve it until the result is dropped.
pub(crate) async fn exclude_servers(location: &Location) -> anyhow::Result<impl Sized> {
    Ok(match location {
        Location::Sqlite(file) => (exclude_sqlite_servers(file)?, None),
        Location::Postgres(_) => (None, Some(exclude_postgres_servers(location).await?)),
    })
}

async fn exclude_postgres_servers(location: &Location) -> anyhow::Result<Tx> {
    let mut tx = Db::open_untouched(location)?.write().await?;
    Query::new("SET LOCAL idle_in_transaction_session_timeout = 0").run(&mut tx).await?;
    relay::exclude_servers(&mut tx).await.map_err(|_| anyhow!(IN_USE))?;
    Ok(tx)
}

fn exclude_sqlite_servers(database: &Path) -> anyhow::Result<Option<File>> {
    let lock = unless_missing(File::open(companion(database, "-lock")))?;
    ensure!(
        !matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock))),
        IN_USE
    );
    Ok(lock)
}

/// Gives the draft the owner and permissions of the file that it replaces. Otherwise a restore by
/// root would leave a database that the service cannot open.
#[cfg(unix)]
fn keep_owner(draft: &File, database: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let Some(old) = unless_missing(database.metadata())? else {
        return open::give_to_folders_owner(draft, database);
    };
    fchown(draft, Some(old.uid()), Some(old.gid()))?;
    draft.set_permissions(old.permissions())
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
