//! Bringing a database's schema up to date.

use anyhow::{bail, ensure};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyConnection, Connection, Executor};

pub(super) static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");

pub(super) static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

/// A schema is named by the number of its last migration. This one stands for the newest that this build has.
pub(super) const LATEST: i64 = i64::MAX;

pub(super) async fn run(connection: &mut AnyConnection, schema: i64) -> anyhow::Result<()> {
    let up_to_schema = |all: &Migrator| {
        Migrator::with_migrations(all.iter().filter(|it| it.version <= schema).cloned().collect())
    };
    if is_sqlite(connection) {
        on_sqlite(&up_to_schema(&SQLITE), connection).await
    } else {
        apply(&up_to_schema(&POSTGRES), connection).await
    }
}

/// The database's schema, or `None` if Pegboard has never used it.
pub(super) async fn schema(connection: &mut AnyConnection) -> sqlx::Result<Option<i64>> {
    let has_migrations = if is_sqlite(connection) {
        "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'"
    } else {
        "SELECT 1 WHERE to_regclass('_sqlx_migrations') IS NOT NULL"
    };
    if connection.fetch_optional(has_migrations).await?.is_none() {
        return Ok(None);
    }
    let last = sqlx::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY 1 DESC LIMIT 1");
    last.fetch_optional(connection).await
}

pub(super) fn is_known(schema: i64) -> bool {
    SQLITE.version_exists(schema)
}

fn is_sqlite(connection: &AnyConnection) -> bool {
    connection.backend_name() == "SQLite"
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
            "a newer Pegboard has used it (schema version {version}); upgrade this one, or restore a backup with the newer one"
        ),
        outcome => Ok(outcome?),
    }
}
