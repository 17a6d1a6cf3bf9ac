//! Comparing an item's published revisions, and going back to one.

use std::collections::BTreeSet;

use tokio::task::spawn_blocking;

use super::items::{self, Opened};
use crate::school::progress::code::{self, DiffLine};
use crate::school::{Content, Error, Result, Teacher};
use crate::store::revisions::{self, Files};
use crate::store::set_aside::SetAside;
use crate::store::working_copies::{self, WorkingCopy};
use crate::store::{self, Db, ItemKey, RevisionId};

pub(crate) struct FileChange {
    pub(crate) name: String,
    pub(crate) is_added: bool,
    pub(crate) is_removed: bool,
    /// Empty unless the file is text, and differs in more than its line ends.
    pub(crate) changes: Vec<Vec<DiffLine>>,
}

/// Compares two revisions of the item. An empty id stands for its working copy.
pub(crate) async fn compare(
    db: &Db,
    opened: &Opened,
    sides: [&RevisionId; 2],
) -> Result<Vec<FileChange>> {
    let side = async |id: &RevisionId| match id.is_empty() {
        true => Ok(opened.files.clone()),
        false => files_of(db, &opened.key, id).await,
    };
    let (old, new) = (side(sides[0]).await?, side(sides[1]).await?);
    Ok(spawn_blocking(move || changes(&old, &new)).await?)
}

fn changes(old: &Files, new: &Files) -> Vec<FileChange> {
    let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let changes = names.into_iter().filter(|name| old.get(*name) != new.get(*name)).map(|name| {
        let [before, after] =
            [old, new].map(|it| super::files::text(it, name).replace("\r\n", "\n"));
        FileChange {
            name: name.clone(),
            is_added: !old.contains_key(name),
            is_removed: !new.contains_key(name),
            changes: code::diff(&before, &after),
        }
    });
    changes.collect()
}

/// Texts that lost a save conflict, and unpublished edits of an item that the server's folder has replaced.
pub(crate) async fn set_aside(db: &Db, opened: &Opened) -> Result<Vec<SetAside>> {
    let mut all = Vec::new();
    let hidden = working_copies::find(db, &opened.key).await?.filter(|_| opened.copy.is_none());
    if let Some(copy) = hidden.filter(WorkingCopy::has_own_work) {
        let files = working_copies::files(db, &opened.key).await?.into_iter();
        let typed = files.filter(|(name, content)| opened.files.get(name) != Some(content));
        all.extend(typed.map(|(label, content)| SetAside {
            label,
            content,
            kept_at: copy.saved_at,
            kept_by: copy.saved_by.clone(),
        }));
    }
    all.extend(store::set_aside::of_item(db, &opened.key).await?);
    Ok(all)
}

/// Puts a revision's files in place of the working copy's. Students see no change until it is published.
pub(crate) async fn restore(
    content: &Content,
    teacher: &Teacher,
    key: &ItemKey,
    id: &RevisionId,
    base: Option<&str>,
) -> Result<()> {
    let opened = items::open(content, key).await?;
    opened.for_change(&content.db, teacher, base).await?;
    opened.replace(&content.db, teacher, &files_of(&content.db, key, id).await?).await
}

async fn files_of(db: &Db, key: &ItemKey, id: &RevisionId) -> Result<Files> {
    let (item, files) = revisions::by_id(db, id).await?;
    if item == *key { Ok(files) } else { Err(Error::NotFound) }
}
