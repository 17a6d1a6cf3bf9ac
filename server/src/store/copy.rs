//! Copying a whole database, whatever its tables, and proving that the copy is the same.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use anyhow::{Context, bail, ensure};
use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AssertSqlSafe, Column, Row};

use super::query::{ROWS_PER_INSERT, tuples};
use super::{Db, Location, Query, Tx, migrate, sql};

/// Copies every row into a database that holds no school, and gives each table with its number of rows.
/// Nothing is committed unless it reads back the same.
pub(crate) async fn copy(from: &Db, to: &Db) -> anyhow::Result<Vec<(String, u64)>> {
    let mut target = to.write().await?;
    let is_used = sql!("SELECT 1 FROM teachers LIMIT 1").exists(&mut target).await?;
    ensure!(!is_used, "{} already holds a school; copy into an empty database", to.0.location);
    let copied = replace_rows(from, &mut target).await?;
    target.commit().await?;
    Ok(copied)
}

/// Gives `target` the rows that `from` has at one moment, in place of its own. The two have the same schema.
pub(super) async fn replace_rows(from: &Db, target: &mut Tx) -> anyhow::Result<Vec<(String, u64)>> {
    let mut source = from.snapshot().await?;
    let schema = migrate::schema(&mut source.inner).await?;
    let same = migrate::schema(&mut target.inner).await?.filter(|it| Some(*it) == schema);
    let tables = tables_in_order(same.context("the database was upgraded meanwhile; try again")?);
    let tables = tables.await?;
    for table in tables.iter().rev() {
        Query::new(AssertSqlSafe(format!("DELETE FROM {table}"))).run(&mut *target).await?;
    }
    let mut copied = Vec::new();
    for table in tables {
        let sent = copy_table(&table, &mut source, target).await;
        let sent = sent.with_context(|| format!("cannot copy {table}"))?;
        let arrived = fingerprint(&table, target).await?;
        ensure!(sent == arrived, "{table} did not read back as it was written; nothing was copied");
        copied.push((table, sent.rows));
    }
    Ok(copied)
}

/// The tables of a blank database of this schema.
pub(super) async fn tables_in_order(schema: i64) -> anyhow::Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let blank = Db::open_at(&Location::Sqlite(folder.path().join("blank.db")), schema).await?;
    let tables = parents_first(&blank).await;
    blank.close().await;
    tables
}

/// A SQLite database's tables, each after those that its foreign keys refer to.
pub(super) async fn parents_first(db: &Db) -> anyhow::Result<Vec<String>> {
    let tables = Query::new(
        "SELECT name FROM sqlite_schema WHERE type = 'table'
         AND name <> '_sqlx_migrations' AND name NOT LIKE 'sqlite%' ORDER BY rowid",
    );
    let mut left: Vec<String> = tables.values(db).await?;
    let keys = Query::new(
        r#"SELECT t.name, k."table" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k"#,
    );
    let keys: Vec<(String, String)> = keys.all(db).await?;
    let mut ordered = Vec::new();
    while !left.is_empty() {
        let waits = |table: &String| {
            keys.iter().any(|(child, parent)| child == table && left.contains(parent))
        };
        let next = left.iter().position(|table| !waits(table));
        let next = next.with_context(|| format!("the foreign keys of {left:?} form a cycle"))?;
        ordered.push(left.remove(next));
    }
    Ok(ordered)
}

async fn copy_table(table: &str, source: &mut Tx, target: &mut Tx) -> anyhow::Result<Fingerprint> {
    let mut sent = Fingerprint::default();
    let rows =
        sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *source.inner);
    let mut batches = rows.try_chunks(ROWS_PER_INSERT);
    while let Some(batch) = batches.try_next().await? {
        let columns: Vec<_> = batch[0].columns().iter().map(Column::name).collect();
        let tuples = tuples(batch.len(), columns.len());
        let text = format!("INSERT INTO {table} ({}) VALUES {tuples}", columns.join(", "));
        let mut insert = Query::new(AssertSqlSafe(text));
        for row in &batch {
            let cells = cells(row)?;
            sent.add(&cells);
            insert = cells.iter().fold(insert, |insert, cell| match cell {
                Cell::Integer(value) => insert.bind(value),
                Cell::Real(value) => insert.bind(value),
                Cell::Text(value) => insert.bind(value),
                Cell::Bytes(value) => insert.bind(value),
            });
        }
        insert.run(&mut *target).await?;
    }
    Ok(sent)
}

async fn fingerprint(table: &str, tx: &mut Tx) -> anyhow::Result<Fingerprint> {
    let mut found = Fingerprint::default();
    let mut rows =
        sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *tx.inner);
    while let Some(row) = rows.try_next().await? {
        found.add(&cells(&row)?);
    }
    Ok(found)
}

/// A null keeps its column's type, because Postgres wants to know it.
enum Cell {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Integer(value) => value.hash(state),
            // SQLite stores -0.0 as 0.0, and adding 0.0 does the same.
            Self::Real(value) => value.map(|real| (real + 0.0).to_bits()).hash(state),
            Self::Text(value) => value.hash(state),
            Self::Bytes(value) => value.hash(state),
        }
    }
}

fn cells(row: &AnyRow) -> anyhow::Result<Vec<Cell>> {
    let cell = |column: &<sqlx::Any as sqlx::Database>::Column| {
        let at = column.ordinal();
        Ok(match column.type_info().kind() {
            AnyTypeInfoKind::BigInt => Cell::Integer(row.try_get(at)?),
            AnyTypeInfoKind::Double => Cell::Real(row.try_get(at)?),
            AnyTypeInfoKind::Text => Cell::Text(row.try_get(at)?),
            AnyTypeInfoKind::Blob => Cell::Bytes(row.try_get(at)?),
            other => bail!("the column {} has the unexpected type {other:?}", column.name()),
        })
    };
    row.columns().iter().map(cell).collect()
}

/// A hash of a table's rows that ignores their order, because the two databases sort differently.
#[derive(Default, PartialEq)]
struct Fingerprint {
    rows: u64,
    sum: u64,
}

impl Fingerprint {
    fn add(&mut self, cells: &[Cell]) {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(cells);
        self.rows += 1;
        self.sum = self.sum.wrapping_add(hash);
    }
}
