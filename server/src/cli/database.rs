//! `pegboard backup` and `pegboard copy-database`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::DatabaseFlag;
use crate::store::{self, Db, Location};

#[derive(clap::Args)]
pub(super) struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    database: DatabaseFlag,
}

/// Leaves the schema as it is, so that a new binary can back up before it upgrades.
pub(super) async fn back_up(options: Backup) -> anyhow::Result<()> {
    let db = Db::open_untouched(&options.database.location()?)?;
    store::copy::back_up(&db, &options.file).await?;
    db.close().await;
    eprintln!("Wrote and checked {}.", options.file.display());
    Ok(())
}

#[derive(clap::Args)]
pub(super) struct CopyDatabase {
    /// The database to read, such as sqlite:pegboard.db. Stop its servers first
    from: String,
    /// The empty database to fill, such as postgres://USER:PASSWORD@HOST/NAME
    to: String,
}

pub(super) async fn copy(options: CopyDatabase) -> anyhow::Result<()> {
    let (from, to): (Location, Location) = (options.from.parse()?, options.to.parse()?);
    ensure!(from != to, "the two databases are the same one");
    let (source, target) = (Db::open_existing(&from).await?, Db::open(&to).await?);
    for (table, rows) in store::copy::copy(&source, &target).await? {
        writeln!(std::io::stdout(), "{rows:>9} {table}")?;
    }
    source.close().await;
    target.close().await;
    eprintln!("Copied {from} to {to}, and verified every row.");
    Ok(())
}
