//! The working copy of an exercise or a lesson.

use std::collections::BTreeMap;

use axum::Json;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::App;
use crate::school::authoring::form::{self, Form};
use crate::school::authoring::items::{self, FilesChange};
use crate::school::authoring::overview::ItemState;
use crate::school::authoring::placing;
use crate::school::{Result, Teacher};
use crate::store::ItemKey;
use crate::time::Timestamp;

#[derive(Serialize, ToSchema)]
pub(crate) struct WorkingCopy {
    /// Each text file, by its path within the folder.
    files: BTreeMap<String, String>,
    /// The others, such as pictures, in base64.
    binary_files: BTreeMap<String, String>,
    /// Null for a lesson, and while `exercise.toml` is not TOML.
    form: Option<Form>,
    /// Its unit's slug.
    unit: String,
    can_change: bool,
    #[serde(flatten)]
    saved: Saved,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SavedFiles)]
pub(crate) struct Saved {
    /// Of all the files. Send it back as `base`.
    hash: String,
    state: ItemState,
    /// Null, as is the time, for what is built in or comes from the folder.
    saved_by: Option<String>,
    saved_at: Option<Timestamp>,
}

impl Saved {
    fn of(opened: &items::Opened) -> Self {
        let copy = opened.copy.as_ref();
        let (saved_by, saved_at) = copy.map(|it| (it.saved_by.clone(), it.saved_at)).unzip();
        Self { hash: opened.hash(), state: ItemState::of(copy), saved_by, saved_at }
    }
}

/// Read the working copy
///
/// For what is built in or comes from the folder, these are the files that are served.
#[utoipa::path(get, path = "/files", responses((status = 200, body = WorkingCopy)))]
pub(crate) async fn read_item_files(
    app: App,
    teacher: Teacher,
    key: ItemKey,
) -> Result<Json<WorkingCopy>> {
    let opened = items::open(&app.content, &key).await?;
    let (can_change, saved) =
        (opened.can_be_changed_by(&app.db, &teacher).await?, Saved::of(&opened));
    let (mut files, mut binary_files) = (BTreeMap::new(), BTreeMap::new());
    for (path, content) in opened.files {
        match String::from_utf8(content) {
            Ok(text) => files.insert(path, text),
            Err(other) => binary_files.insert(path, BASE64_STANDARD.encode(other.as_bytes())),
        };
    }
    let form = files.get(form::MANIFEST).and_then(|manifest| form::read(manifest));
    Ok(Json(WorkingCopy { files, binary_files, form, unit: opened.unit, can_change, saved }))
}

/// Save the working copy
///
/// The item is made if its slug is free. The files may be broken: students see nothing of them
/// until they are published.
#[utoipa::path(put, path = "/files", responses((status = 200, body = Saved)))]
pub(crate) async fn save_item_files(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Json(change): Json<FilesChange>,
) -> Result<Json<Saved>> {
    let saved = items::save(&app.content, &teacher, &key, change).await?;
    Ok(Json(Saved::of(&saved)))
}

/// Delete the item
///
/// The answer is 409 while it is set for a class, students have marks for it, or a lesson embeds it.
#[utoipa::path(delete, path = "/files")]
pub(crate) async fn delete_item(app: App, teacher: Teacher, key: ItemKey) -> Result<()> {
    placing::delete(&app.content, &teacher, &key).await
}
