//! A database for one test, and a way into it behind the server's back.

use std::path::PathBuf;
use std::sync::LazyLock;

use sqlx::{Any, AnyConnection, AssertSqlSafe, Connection, Decode, Row, Type};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{pegboard, run};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    sqlx::any::install_default_drivers();
    Runtime::new().unwrap()
});

pub struct Database {
    pub url: String,
    /// The server on which to drop it afterwards, and its name there.
    postgres: Option<(String, String)>,
    pub folder: TempDir,
}

impl Database {
    /// Postgres if the suite was asked to use it, and otherwise SQLite.
    pub fn new() -> Self {
        if std::env::var_os("PEGBOARD_TEST_POSTGRES").is_some() {
            Self::postgres()
        } else {
            Self::sqlite()
        }
    }

    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            url: format!("sqlite:{}", folder.path().join("pegboard.db").display()),
            postgres: None,
            folder,
        }
    }

    pub fn postgres() -> Self {
        Self::postgres_at(
            &std::env::var("PEGBOARD_TEST_POSTGRES")
                .expect("set PEGBOARD_TEST_POSTGRES=postgres://…"),
        )
    }

    pub fn postgres_at(server: &str) -> Self {
        Self::postgres_from(server, "template1")
    }

    fn postgres_from(server: &str, template: &str) -> Self {
        let name = format!("pegboard_test_{}", uuid::Uuid::new_v4().simple());
        Session::open(server).execute(&format!("CREATE DATABASE {name} TEMPLATE {template}"));
        let mut url: url::Url = server.parse().unwrap();
        url.set_path(&name);
        Self {
            url: url.into(),
            postgres: Some((server.into(), name)),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres.is_some()
    }

    /// Where SQLite keeps it.
    pub fn file(&self) -> PathBuf {
        self.folder.path().join("pegboard.db")
    }

    pub fn session(&self) -> Session {
        Session::open(&self.url)
    }

    pub fn execute(&self, statements: &str) {
        self.session().execute(statements);
    }

    /// The first column of every row.
    pub fn values<T: for<'r> Decode<'r, Any> + Type<Any>>(&self, query: &str) -> Vec<T> {
        let mut session = self.session();
        let rows =
            RUNTIME.block_on(sqlx::query(AssertSqlSafe(query)).fetch_all(session.connection()));
        rows.unwrap().iter().map(|row| row.get(0)).collect()
    }

    pub fn value<T: for<'r> Decode<'r, Any> + Type<Any>>(&self, query: &str) -> T {
        self.values(query).remove(0)
    }

    /// Every table of the schema.
    pub fn tables(&self) -> Vec<String> {
        let mut tables: Vec<String> = self.values(match self.postgres {
            Some(_) => "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = 'public'",
            None => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        });
        tables.retain(|table| table != "_sqlx_migrations");
        tables.sort();
        tables
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((server, name)) = self.postgres.as_ref().filter(|_| !std::thread::panicking()) {
            Session::open(server).execute(&format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

/// A database as it stood, from which new ones are copied.
pub enum Template {
    Sqlite(Vec<u8>),
    /// Postgres copies a database itself, so this one stays on the server after the tests.
    Postgres {
        server: String,
        name: String,
    },
}

impl Template {
    pub fn of(mut database: Database) -> Self {
        if let Some((server, name)) = database.postgres.take() {
            return Self::Postgres { server, name };
        }
        let backup = database.folder.path().join("backup.db");
        run(pegboard().arg("backup").arg(&backup).args(["--database", &database.url]), "")
            .expect(0);
        Self::Sqlite(std::fs::read(backup).unwrap())
    }

    pub fn copy(&self) -> Database {
        match self {
            Self::Postgres { server, name } => Database::postgres_from(server, name),
            Self::Sqlite(backup) => {
                let database = Database::sqlite();
                std::fs::write(database.file(), backup).unwrap();
                database
            }
        }
    }
}

/// One connection, which holds its locks until it is dropped.
pub struct Session(Option<AnyConnection>);

impl Session {
    fn open(url: &str) -> Self {
        Self(Some(RUNTIME.block_on(async { AnyConnection::connect(url).await }).unwrap()))
    }

    fn connection(&mut self) -> &mut AnyConnection {
        self.0.as_mut().unwrap()
    }

    pub fn execute(&mut self, statements: &str) {
        RUNTIME
            .block_on(sqlx::raw_sql(AssertSqlSafe(statements)).execute(self.connection()))
            .unwrap();
    }

    pub fn migrate_postgres_to(&mut self, version: i64) {
        let migrator = sqlx::migrate!("migrations/postgres");
        RUNTIME.block_on(migrator.run_direct(Some(version), self.connection(), false)).unwrap();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.0.take().map(|connection| RUNTIME.block_on(connection.close()));
    }
}
