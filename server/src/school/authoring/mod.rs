//! Writing exercises, lessons and units in the browser.
//!
//! Each item has one working copy: a folder of files that may be broken. Publishing checks it and
//! makes a revision of it, which the catalogue then serves. Every item is in a unit, and the unit's
//! authors may change it.

pub(crate) mod archive;
pub(crate) mod checking;
pub(crate) mod coderunner;
pub(crate) mod copying;
mod files;
pub(crate) mod form;
pub(crate) mod history;
pub(crate) mod import;
pub(crate) mod items;
mod kinds;
pub(crate) mod overview;
pub(crate) mod placing;
pub(crate) mod preview;
pub(crate) mod publishing;
mod slugs;
pub(crate) mod units;

use super::{Content, Result};
use crate::store::{Db, Tx, sources};
pub(crate) use kinds::Kind;

/// Starts the transaction for any change except a save. These run one at a time across all servers.
async fn begin(db: &Db) -> Result<Tx> {
    let mut tx = db.write().await?;
    sources::touch_browser(&mut tx).await?;
    Ok(tx)
}

/// Commits a transaction from [`begin`], and updates this server's catalogue before it returns.
async fn commit(content: &Content, tx: Tx) -> Result<()> {
    tx.commit().await?;
    content.refresh_authored().await
}
