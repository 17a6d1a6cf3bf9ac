//! The working copy of an exercise or a lesson.

use std::collections::BTreeMap;

use axum::Json;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::App;
use crate::school::authoring::form::{self, Form};
use crate::school::authoring::items::{self, Edit};
use crate::school::authoring::overview::ItemState;
use crate::school::authoring::placing;
use crate::school::{Error, Result, Teacher};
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
#[utoipa::path(get, path = "/files", tag = "authoring", responses((status = 200, body = WorkingCopy)))]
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

#[derive(Deserialize, ToSchema)]
pub(crate) struct FilesChange {
    /// All of the text files, by their paths. One that is left out is deleted.
    files: BTreeMap<String, String>,
    /// All of the others, in base64. Left out, they stay as they are.
    binary_files: Option<BTreeMap<String, String>>,
    /// Values to write into the `exercise.toml` that is sent.
    #[serde(rename = "form_values")]
    form: Option<Form>,
    /// The `hash` of the working copy that you have changed. If another is stored, the answer is 409.
    base: Option<String>,
    /// For a new item, the slug of its unit. Left out, it goes into a unit of your own.
    unit: Option<String>,
    /// What was not chosen in a conflict. The item's page of revisions shows it.
    #[serde(default)]
    set_aside: Vec<TextSetAside>,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TextSetAside {
    /// The name of its field or file.
    label: String,
    text: String,
    /// Whether `text` is the base64 of a file that is not text.
    #[serde(default)]
    is_binary: bool,
}

/// Save the working copy
///
/// The item is made if its slug is free. The files may be broken: students see nothing of them
/// until they are published.
#[utoipa::path(put, path = "/files", tag = "authoring", responses((status = 200, body = Saved)))]
pub(crate) async fn save_item_files(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Json(FilesChange { files, binary_files, form, base, unit, set_aside }): Json<FilesChange>,
) -> Result<Json<Saved>> {
    let decode = |(path, base64): (String, String)| match BASE64_STANDARD.decode(base64) {
        Ok(content) => Ok((path, content)),
        Err(_) => Err(Error::Invalid(format!("“{path:.200}” is not in base64."))),
    };
    let binaries = binary_files.map(|all| all.into_iter().map(decode).collect()).transpose()?;
    let texts = files.into_iter().map(|(path, text)| (path, text.into())).collect();
    let set_aside = set_aside.into_iter().map(|TextSetAside { label, text, is_binary }| {
        if is_binary { decode((label, text)) } else { Ok((label, text.into())) }
    });
    let edit =
        Edit { texts, binaries, form, base, unit, set_aside: set_aside.collect::<Result<_>>()? };
    let saved = items::save(&app.content, &teacher, &key, edit).await?;
    Ok(Json(Saved::of(&saved)))
}

/// Delete the item
///
/// The answer is 409 while it is set for a class, students have marks for it, or a lesson embeds it.
#[utoipa::path(delete, path = "/files", tag = "authoring", responses((status = 204)))]
pub(crate) async fn delete_item(app: App, teacher: Teacher, key: ItemKey) -> Result<()> {
    placing::delete(&app.content, &teacher, &key).await
}
