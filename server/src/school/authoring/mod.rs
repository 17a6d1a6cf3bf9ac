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
pub(crate) mod questions;
pub(crate) mod search;
mod slugs;
pub(crate) mod units;

use std::sync::Arc;

use super::content::Catalogue;
use super::{Content, Result, Teacher};
use crate::store::{Tx, sources};
pub(crate) use kinds::Kind;

/// The transaction for any change except a save. These run one at a time across all servers.
struct Editing<'a> {
    tx: Tx,
    content: &'a Content,
    catalogue: Arc<Catalogue>,
    teacher: &'a Teacher,
}

impl<'a> Editing<'a> {
    async fn begin(content: &'a Content, teacher: &'a Teacher) -> Result<Self> {
        let mut tx = content.db.write().await?;
        sources::touch_browser(&mut tx).await?;
        Ok(Self { tx, content, catalogue: content.catalogue(), teacher })
    }

    /// Also updates this server's catalogue before it returns.
    async fn commit(self) -> Result<()> {
        self.tx.commit().await?;
        self.content.refresh_authored().await
    }
}
