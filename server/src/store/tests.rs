//! What must hold of every statement and of the migrations, on both databases.

use std::collections::BTreeSet;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, Executor, SqlSafeStr};
use tempfile::TempDir;

use super::{Db, Location, Query, copy, export, ids, migrate, open};

/// The text of one `sql!`. The linker collects them all.
pub(super) struct Statement(pub(super) &'static str);
inventory::collect!(Statement);

async fn sqlite() -> (Db, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Db::open(&Location::Sqlite(folder.path().join("test.db"))).await.unwrap(), folder)
}

/// Does `work` with a new database on the server that `scripts/with-postgres` starts.
async fn on_postgres<T>(work: impl AsyncFnOnce(&Db) -> T) -> T {
    let server = std::env::var("PEGBOARD_TEST_POSTGRES").expect("run with scripts/with-postgres");
    let mut url = url::Url::parse(&server).unwrap();
    let mut server = open::connect_once(&Location::Postgres(url.clone())).await.unwrap();
    let name = format!("pegboard_test_{}", ids::generate());
    server.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
    url.set_path(&name);
    let outcome = work(&Db::open(&Location::Postgres(url)).await.unwrap()).await;
    server.execute(AssertSqlSafe(format!("DROP DATABASE {name} WITH (FORCE)"))).await.unwrap();
    outcome
}

async fn prepare_every_statement(db: &Db) {
    let statements = inventory::iter::<Statement>.into_iter().map(|statement| statement.0);
    let exports = export::LISTS.map(|(_, text)| text).into_iter().chain([export::STUDENT]);
    let statements: Vec<_> = statements.chain(exports).collect();
    assert!(statements.len() > 100, "only {} statements were collected", statements.len());
    let mut refused = Vec::new();
    for text in statements {
        let error = db.0.pools().readers.prepare(text.into_sql_str()).await.err();
        // The driver also describes each parameter, and has no word for some of SQLite's types.
        let error = error.filter(|error| !matches!(error, sqlx::Error::AnyDriverError(_)));
        refused.extend(error.map(|error| format!("{error}: {text}")));
    }
    assert!(refused.is_empty(), "{}", refused.join("\n\n"));
}

#[tokio::test]
async fn sqlite_accepts_every_statement() {
    prepare_every_statement(&sqlite().await.0).await;
}

#[tokio::test]
#[ignore = "needs Postgres"]
async fn postgres_accepts_every_statement() {
    on_postgres(prepare_every_statement).await;
}

/// Each gives one line for every column, foreign key, and column of a key or an index.
const SQLITE_SCHEMA: &str = r#"
    WITH t AS (SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations')
    SELECT t.name || '.' || c.name || ' ' || c.type || IIF(c."notnull" OR c.pk, ' NOT NULL', '')
        || COALESCE(' DEFAULT ' || c.dflt_value, '') FROM t, pragma_table_info(t.name) c
    UNION ALL SELECT t.name || '.' || k."from" || ' REFERENCES ' || k."table" || ' ON DELETE ' || k.on_delete
        FROM t, pragma_foreign_key_list(t.name) k
    UNION ALL SELECT t.name || IIF(i."unique", ' UNIQUE', '') || IIF(i.partial, ' PARTIAL', '') || ' INDEX '
        || (SELECT group_concat(name, ',' ORDER BY seqno) FROM pragma_index_info(i.name))
        FROM t, pragma_index_list(t.name) i"#;
const POSTGRES_SCHEMA: &str = "
    WITH t AS (SELECT oid, relname AS name FROM pg_class
        WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname <> '_sqlx_migrations')
    SELECT t.name || '.' || c.column_name || ' ' || CASE c.data_type WHEN 'bigint' THEN 'INTEGER'
        WHEN 'double precision' THEN 'REAL' WHEN 'bytea' THEN 'BLOB' WHEN 'text' THEN 'TEXT' ELSE c.data_type END
        || CASE c.is_nullable WHEN 'NO' THEN ' NOT NULL' ELSE '' END
        || COALESCE(' DEFAULT ' || replace(c.column_default, '::text', ''), '')
        FROM t JOIN information_schema.columns c ON c.table_schema = 'public' AND c.table_name = t.name
    UNION ALL SELECT t.name || '.' || a.attname || ' REFERENCES ' || k.confrelid::regclass || ' ON DELETE '
        || CASE k.confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'r' THEN 'RESTRICT' ELSE 'NO ACTION' END
        FROM t JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype = 'f'
        JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = ANY (k.conkey)
    UNION ALL SELECT t.name || CASE WHEN i.indisunique THEN ' UNIQUE' ELSE '' END
        || CASE WHEN i.indpred IS NULL THEN '' ELSE ' PARTIAL' END || ' INDEX '
        || (SELECT string_agg(attname, ',' ORDER BY attnum) FROM pg_attribute WHERE attrelid = i.indexrelid)
        FROM t JOIN pg_index i ON i.indrelid = t.oid";

#[tokio::test]
#[ignore = "needs Postgres"]
async fn the_two_sets_of_migrations_make_the_same_schema() {
    let schema = async |db: &Db, text| {
        BTreeSet::<String>::from_iter(Query::new(text).values(db).await.unwrap())
    };
    let on_sqlite = schema(&sqlite().await.0, SQLITE_SCHEMA).await;
    let on_postgres = on_postgres(async |db| schema(db, POSTGRES_SCHEMA).await).await;
    assert!(on_sqlite.contains("attempts.student_id REFERENCES students ON DELETE CASCADE"));
    let differences: Vec<_> = on_sqlite.symmetric_difference(&on_postgres).collect();
    assert!(differences.is_empty(), "only one database has: {differences:#?}");
}

#[test]
fn the_two_sets_of_migrations_have_the_same_numbers_and_names() {
    let names =
        |all: &Migrator| Vec::from_iter(all.iter().map(|it| (it.version, it.description.clone())));
    assert_eq!(names(&migrate::SQLITE), names(&migrate::POSTGRES));
}

/// Gives a SQLite database a student with one attempt, and then runs one more migration.
async fn migrate_further(db: &Db, text: &'static str) -> anyhow::Result<()> {
    let mut connection = open::connect_once(&db.0.location).await?;
    let school = "INSERT INTO classes (id, name, code, created_at) VALUES ('7b', '7B', 'CODE', 0);
        INSERT INTO students (id, class_id, name, secret_hash, created_at) VALUES ('ada', '7b', 'Ada', '', 0);
        INSERT INTO attempts (id, student_id, exercise, created_at, status, version, seed, source)
        VALUES ('first', 'ada', 'add-up', 0, 'queued', '', 0, X'')";
    connection.execute(school).await?;
    let next =
        Migration::new(9999, "next".into(), MigrationType::Simple, text.into_sql_str(), false);
    let all = migrate::SQLITE.iter().cloned().chain([next]).collect();
    migrate::on_sqlite(&Migrator::with_migrations(all), &mut connection).await
}

async fn attempts_of_students(db: &Db) -> i64 {
    let count = "SELECT COUNT(*) FROM attempts a JOIN students s ON s.id = a.student_id";
    Query::new(count).value(db).await.unwrap()
}

#[tokio::test]
async fn rebuilding_a_table_keeps_the_rows_that_refer_to_it() {
    let (db, _folder) = sqlite().await;
    let rebuild = "CREATE TABLE rebuilt (id TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT;
        INSERT INTO rebuilt SELECT id, name FROM students;
        DROP TABLE students;
        ALTER TABLE rebuilt RENAME TO students";
    migrate_further(&db, rebuild).await.unwrap();
    assert_eq!(attempts_of_students(&db).await, 1);

    Query::new("DELETE FROM students").run(&db).await.unwrap();
    assert!(!Query::new("SELECT 1 FROM attempts").exists(&db).await.unwrap());
}

#[tokio::test]
async fn a_migration_that_leaves_orphans_is_undone() {
    let (db, _folder) = sqlite().await;
    let refusal = migrate_further(&db, "DELETE FROM students").await.unwrap_err();
    assert_eq!(refusal.to_string(), "rows of attempts refer to missing rows; nothing was migrated");
    assert_eq!(attempts_of_students(&db).await, 1);
}

#[tokio::test]
async fn a_new_parent_of_an_old_table_is_copied_before_it() {
    let (db, _folder) = sqlite().await;
    let add_parent = "CREATE TABLE people (id TEXT PRIMARY KEY) STRICT;
        ALTER TABLE students ADD COLUMN person_id TEXT REFERENCES people (id)";
    migrate_further(&db, add_parent).await.unwrap();
    let mut tables = copy::parents_first(&db).await.unwrap();
    tables.retain(|table| ["attempts", "students", "people"].contains(&table.as_str()));
    assert_eq!(tables, ["people", "students", "attempts"]);
}

#[tokio::test]
async fn sqlite_waits_for_the_disk_on_every_system() {
    let (db, _folder) = sqlite().await;
    let mut tx = db.write().await.unwrap();
    for (setting, wanted) in [("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)] {
        assert_eq!(Query::new(setting).value::<i64>(&mut tx).await.unwrap(), wanted, "{setting}");
    }
}
