//! `pegboard backup`, `pegboard restore` and `pegboard copy-database`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use tempfile::NamedTempFile;

use super::{DatabaseFlag, signals};
use crate::store::backup::{self, Pending, Summary};
use crate::store::{self, Db, Location};

/// What a command has to say before it opens a database that does not exist yet.
pub(super) async fn notice_if_new(location: &Location) -> anyhow::Result<Option<String>> {
    Ok(Db::is_new(location).await?.then(|| format!("Making a new database at {location}")))
}

/// Opens or makes a database, and says so if it is new.
pub(super) async fn open(location: &Location) -> anyhow::Result<Db> {
    notice_if_new(location).await?.inspect(|notice| eprintln!("{notice}"));
    Db::open(location).await
}

#[derive(clap::Args)]
pub(super) struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    database: DatabaseFlag,
}

pub(super) async fn back_up(Backup { file, database }: Backup) -> anyhow::Result<()> {
    let (from, name) = (database.location()?, file.display());
    ensure!(!file.exists(), "{name} already exists; choose a new name");
    ensure!(
        !file.to_string_lossy().ends_with(std::path::is_separator),
        "{name} is a folder's name; give a file's, such as monday.db"
    );
    let folder = std::path::absolute(&file)?.with_file_name("");
    let summary = all_or_nothing(&folder, |draft| backup::back_up(&from, draft, &file)).await?;
    eprintln!("Wrote and checked {name}, from {from} ({summary}).");
    Ok(())
}

#[derive(clap::Args)]
pub(super) struct Restore {
    /// A file that `pegboard backup` wrote, from either kind of database
    file: PathBuf,
    /// Delete the school that the database holds, and put the backup in its place
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    database: DatabaseFlag,
}

pub(super) async fn restore(Restore { file, replace, database }: Restore) -> anyhow::Result<()> {
    let mut to = database.location()?;
    let mut folder = std::env::temp_dir();
    if let Location::Sqlite(path) = &mut to {
        // The draft is renamed into place, so it has to lie beside the real file and not beside a link to it.
        *path = path.canonicalize().or_else(|_| std::path::absolute(&path))?;
        folder = path.with_file_name("");
    }
    // A damaged database is not new, and can still be replaced.
    let is_new = Db::is_new(&to).await.unwrap_or(false);
    let summary =
        all_or_nothing(&folder, |draft| backup::restore(&file, draft, &to, replace)).await?;
    let new = if is_new { "a new database at " } else { "" };
    eprintln!("Restored and checked {} in {new}{to} ({summary}).", file.display());
    Ok(())
}

/// Gives `prepare` a draft file in `folder`, and commits its result. A failure or an interruption
/// before the commit leaves nothing behind.
async fn all_or_nothing<Preparing: Future<Output = anyhow::Result<(Pending, Summary)>>>(
    folder: &Path,
    prepare: impl FnOnce(NamedTempFile) -> Preparing,
) -> anyhow::Result<Summary> {
    let interrupted = signals::interrupt()?;
    // The draft has a folder of its own, because SQLite puts further files beside it.
    let mut scratch = tempfile::Builder::new();
    // They hold children's work, and the folder may be one that every user shares.
    #[cfg(unix)]
    scratch.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let scratch = scratch.prefix("pegboard-unfinished-").tempdir_in(folder);
    let scratch = scratch.with_context(|| format!("cannot write in {}", folder.display()))?;
    let (pending, summary) = tokio::select! {
        biased;
        () = interrupted => {
            // SQLite's thread may still add a file while the folder is emptied. Dropping it deletes that too.
            let _ = std::fs::remove_dir_all(&scratch);
            bail!("interrupted; nothing was changed");
        }
        prepared = prepare(NamedTempFile::new_in(&scratch)?) => prepared?,
    };
    pending.commit().await?;
    Ok(summary)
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
    let source = Db::open_existing(&from).await?;
    // Work that a server took in during the copy would be left behind.
    let _alone = backup::exclude_servers(&from).await?;
    let target = open(&to).await?;
    for (table, rows) in store::copy::copy(&source, &target).await? {
        writeln!(std::io::stdout(), "{rows:>9} {table}")?;
    }
    source.close().await;
    target.close().await;
    eprintln!("Copied {from} to {to}, and verified every row.");
    Ok(())
}
