//! Bringing a database's schema up to date.

use anyhow::{bail, ensure};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyConnection, Connection, Executor};

use super::Location;

pub(super) static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");

pub(super) static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

pub(super) async fn run(mut connection: AnyConnection, location: &Location) -> anyhow::Result<()> {
    match location {
        Location::Sqlite(_) => on_sqlite(&SQLITE, &mut connection).await?,
        Location::Postgres(_) => apply(&POSTGRES, &mut connection).await?,
    }
    Ok(connection.close().await?)
}

/// SQLite changes a table by making a new one and dropping the old, and with foreign keys on, the
/// drop would delete every row that refers to it. A migration cannot turn them off itself, because
/// it runs in a transaction. So they are off throughout, and checked before anything is committed.
pub(super) async fn on_sqlite(
    migrator: &Migrator,
    connection: &mut AnyConnection,
) -> anyhow::Result<()> {
    connection.execute("PRAGMA foreign_keys = OFF").await?;
    let mut tx = connection.begin_with("BEGIN IMMEDIATE").await?;

    let changes = || sqlx::query_scalar::<_, i64>("SELECT total_changes()");
    let before = changes().fetch_one(&mut *tx).await?;
    apply(migrator, &mut tx).await?;
    // The check reads every table, so it is skipped when no migration ran.
    if changes().fetch_one(&mut *tx).await? > before {
        let orphaned =
            sqlx::query_scalar(r#"SELECT DISTINCT "table" FROM pragma_foreign_key_check"#);
        let orphaned: Vec<String> = orphaned.fetch_all(&mut *tx).await?;
        ensure!(
            orphaned.is_empty(),
            "rows of {} refer to missing rows; nothing was migrated",
            orphaned.join(", ")
        );
    }
    Ok(tx.commit().await?)
}

async fn apply(migrator: &Migrator, connection: &mut AnyConnection) -> anyhow::Result<()> {
    match migrator.run_direct(None, connection, false).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "a newer Pegboard has used it (schema version {version}); upgrade this one, or restore a backup"
        ),
        outcome => Ok(outcome?),
    }
}
