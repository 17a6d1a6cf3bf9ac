//! The code in a person's editors: one draft for each exercise, lesson's cell and scratch program.
//!
//! Every save makes the next revision. A save that names the revision it started from cannot
//! replace work that it has not seen.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Error, Result, check_source};
use crate::limits::EARLIER_DRAFT_ID_CHARS;
use crate::store::drafts::{EarlierDraft, NewEarlierDraft};
use crate::store::{self, Db, Draft, DraftKey, On, Who};

#[derive(Deserialize, ToSchema)]
pub(crate) struct DraftChange {
    /// Python, or the text of a Blockly workspace.
    pub(super) source: String,
    /// The revision that was changed, or 0 if there was no draft. The saved draft is revision
    /// `base + 1`. Without it, whatever is stored is replaced.
    #[schema(format = Int64, maximum = 4294967295u32)]
    base: Option<u32>,
    /// Your own name for this save, by which you can know it when you read the draft.
    edit: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnDraft {
    /// Null until something is saved.
    draft: Option<Draft>,
    /// An earlier draft that you have yet to choose for or against. Absent if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsettled: Option<EarlierDraft>,
}

pub(crate) async fn read(db: &Db, who: &Who, key: &DraftKey) -> Result<OwnDraft> {
    let draft = store::drafts::find(db, &who.id, key).await?;
    let unsettled = store::drafts::earlier(db, who, key, true).await?;
    Ok(OwnDraft { draft, unsettled: unsettled.into_iter().next() })
}

pub(crate) async fn save(
    on: impl Into<On<'_>>,
    who: &Who,
    key: &DraftKey,
    change: &DraftChange,
) -> Result<()> {
    check_source(&change.source)?;
    let edit = change.edit.as_deref();
    edit.map_or(Ok(()), check_id)?;
    match store::drafts::save(on, who, key, &change.source, change.base, edit).await? {
        true => Ok(()),
        false => Err(Error::conflict("This draft has been changed somewhere else since.")),
    }
}

/// Keeps code that was replaced in an editor for a while, so that it can be restored.
pub(crate) async fn keep_earlier(
    db: &Db,
    who: &Who,
    key: &DraftKey,
    id: &str,
    draft: &NewEarlierDraft,
) -> Result<()> {
    check_id(id)?;
    check_source(&draft.source)?;
    Ok(store::drafts::keep_earlier(db, who, key, id, draft).await?)
}

fn check_id(id: &str) -> Result<()> {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain && id.len() <= EARLIER_DRAFT_ID_CHARS {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "The id of an edit or an earlier draft is at most {EARLIER_DRAFT_ID_CHARS} letters, digits and hyphens."
    )))
}
