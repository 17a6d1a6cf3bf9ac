//! Copying a whole database, whatever its tables, and proving that the copy is the same.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AssertSqlSafe, Column, Row};

use super::{Db, Location, Query, Tx, invites, revisions, sql};

const ROWS_PER_INSERT: usize = 100;

/// Copies every row into an unused database, and gives each table with its number of rows.
/// Nothing is committed unless it reads back the same.
pub(crate) async fn copy(from: &Db, to: &Db) -> anyhow::Result<Vec<(String, u64)>> {
    let tables = tables_in_order().await?;
    let mut source = from.snapshot().await?;
    let mut target = to.write().await?;
    sql!("DELETE FROM settings").run(&mut target).await?;
    // A first start stores the content and a setup link. Delete those, so that the database still counts as empty.
    revisions::delete_all(&mut target).await?;
    sql!("DELETE FROM listings").run(&mut target).await?;
    invites::delete_for_first_teacher(&mut target).await?;
    for table in &tables {
        let any_row = Query::new(AssertSqlSafe(format!("SELECT 1 FROM {table} LIMIT 1")));
        if any_row.exists(&mut target).await? {
            bail!("{} already holds {table}; copy into an empty database", to.0.location);
        }
    }
    let mut copied = Vec::new();
    for table in tables {
        let sent = copy_table(&table, &mut source, &mut target).await;
        let sent = sent.with_context(|| format!("cannot copy {table}"))?;
        let arrived = fingerprint(&table, &mut target).await?;
        ensure!(sent == arrived, "{table} did not read back as it was written; nothing was copied");
        copied.push((table, sent.rows));
    }
    target.commit().await?;
    Ok(copied)
}

/// Writes a consistent copy of a SQLite database, which may be in use, to a new file.
pub(crate) async fn back_up(db: &Db, file: &Path) -> anyhow::Result<()> {
    ensure!(!db.is_postgres(), "backup copies SQLite databases; for Postgres, use pg_dump");
    ensure!(!file.exists(), "{} already exists; choose a new name", file.display());
    // The copy takes its name only once it is whole, checked and on the disk.
    let folder = std::path::absolute(file)?.parent().context("the backup needs a name")?.to_owned();
    let draft = tempfile::NamedTempFile::new_in(&folder)
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    let name = draft.path().to_str().context("the backup's path is not UTF-8")?;
    Query::new("VACUUM INTO $1").bind(name).run(db).await?;
    let copy = Db::open_untouched(&Location::Sqlite(draft.path().into()))?;
    let state: String = Query::new("PRAGMA integrity_check").value(&copy).await?;
    copy.close().await;
    ensure!(state == "ok", "the copy is damaged: {state}");
    draft.as_file().sync_all()?;
    draft.persist_noclobber(file)?;
    Ok(())
}

/// The tables of a blank database, as the migrations leave it.
async fn tables_in_order() -> anyhow::Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let blank = Db::open(&Location::Sqlite(folder.path().join("blank.db"))).await?;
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
        let tuples: Vec<_> = (0..batch.len()).map(|row| placeholders(row, columns.len())).collect();
        let text =
            format!("INSERT INTO {table} ({}) VALUES {}", columns.join(", "), tuples.join(", "));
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

fn placeholders(row: usize, width: usize) -> String {
    let numbers: Vec<_> = (1..=width).map(|column| format!("${}", row * width + column)).collect();
    format!("({})", numbers.join(", "))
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
#[derive(Debug)]
enum Cell {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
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
    sum: u128,
}

impl Fingerprint {
    fn add(&mut self, cells: &[Cell]) {
        let mut hash = [0; 16];
        let text = format!("{cells:?}");
        blake3::Hasher::new().update(text.as_bytes()).finalize_xof().fill(&mut hash);
        self.rows += 1;
        self.sum = self.sum.wrapping_add(u128::from_le_bytes(hash));
    }
}
