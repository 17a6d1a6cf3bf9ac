//! An item's working copy: opening, making and saving it.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use utoipa::ToSchema;

use super::form::{self, Form, MANIFEST};
use super::{Editing, Kind, files, slugs, units};
use crate::limits::{ITEM_FILES, NAME_CHARS, UNIT_ITEMS};
use crate::school::content::id_of;
use crate::school::{Content, Error, Result, Teacher, clean_name};
use crate::store::revisions::{self, Files};
use crate::store::working_copies::{self, Save, WorkingCopy};
use crate::store::{self, Db, ItemKey};

/// What any teacher may read of an item: its working copy, or else the files that are served.
pub(crate) struct Opened {
    pub(crate) key: ItemKey,
    pub(crate) unit: String,
    pub(crate) files: Files,
    /// None for what is built in or comes from the folder.
    pub(crate) copy: Option<WorkingCopy>,
}

impl Opened {
    pub(crate) fn hash(&self) -> String {
        id_of(&self.key, &self.files).to_string()
    }

    pub(crate) fn title(&self) -> String {
        files::title(&self.key, &self.files)
    }

    /// The kinds of question that could be made from its right answer. A puzzle needs tests too.
    pub(crate) fn derivable(&self) -> &'static [(&'static str, &'static str)] {
        use pegboard_grader::Kind;
        const ALL: [(&str, &str); 4] = [
            ("predict", "Predict"),
            ("trace", "Trace"),
            ("parsons", "Put in order"),
            ("blanks", "Fill in"),
        ];
        let is_right = |name: &String| {
            name == "reference.py" || name.starts_with("solutions/") && !name.ends_with(".sql")
        };
        match form::read(files::text(&self.files, MANIFEST)).map(|it| it.kind) {
            _ if !self.files.keys().any(is_right) => &[],
            Some(Kind::Predict | Kind::Trace) => &ALL[..2],
            Some(kind) if kind.is_question() => &[],
            _ => &ALL,
        }
    }

    pub(crate) async fn can_be_changed_by(&self, db: &Db, teacher: &Teacher) -> Result<bool> {
        Ok(self.copy.is_some() && units::may_change(db, teacher, &self.unit).await?)
    }

    /// Refuses if the teacher may not change the item, or if `base` is given and is no longer its hash.
    pub(super) async fn for_change(
        &self,
        db: &Db,
        teacher: &Teacher,
        base: Option<&str>,
    ) -> Result<&WorkingCopy> {
        let copy = self.copy.as_ref().ok_or_else(units::read_only)?;
        units::require_author(db, teacher, &self.unit).await?;
        match base {
            Some(base) if base != self.hash() => Err(changed_meanwhile()),
            _ => Ok(copy),
        }
    }

    /// Refuses if the working copy has changed since it was opened.
    pub(super) async fn replace(&self, db: &Db, teacher: &Teacher, files: &Files) -> Result<()> {
        let (save, mut tx) = (prepare(teacher, &self.key, files)?, db.write().await?);
        if *files != self.files && !working_copies::update(&mut tx, &save, &self.hash()).await? {
            return Err(changed_meanwhile());
        }
        Ok(tx.commit().await?)
    }
}

pub(super) fn changed_meanwhile() -> Error {
    Error::conflict(
        "This has been changed since you opened it, by another author or in another tab.",
    )
}

pub(crate) async fn open(content: &Content, key: &ItemKey) -> Result<Opened> {
    let (db, catalogue) = (&content.db, content.catalogue());
    let copy = working_copies::find(db, key).await?.filter(|it| !catalogue.replaces(&it.unit, key));
    let (unit, files) = match (&copy, catalogue.item(key)) {
        (Some(copy), _) => (copy.unit.clone(), working_copies::files(db, key).await?),
        (None, Some(item)) => (item.unit.slug.clone(), revisions::by_id(db, &item.id).await?.1),
        (None, None) => return Err(Error::NotFound),
    };
    Ok(Opened { key: key.clone(), unit, files, copy })
}

fn prepare<'a>(teacher: &'a Teacher, key: &'a ItemKey, files: &'a Files) -> Result<Save<'a>> {
    files::check(key, files)?;
    let (title, hash) = (files::title(key, files), id_of(key, files).to_string());
    Ok(Save { item: key, title, hash, files, by: &teacher.name })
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

fn decode((path, base64): (String, String)) -> Result<(String, Vec<u8>)> {
    match BASE64_STANDARD.decode(base64) {
        Ok(content) => Ok((path, content)),
        Err(_) => Err(Error::Invalid(format!("“{path:.200}” is not in base64."))),
    }
}

impl TextSetAside {
    fn decoded(self) -> Result<(String, Vec<u8>)> {
        let Self { label, text, is_binary } = self;
        if is_binary { decode((label, text)) } else { Ok((label, text.into())) }
    }
}

/// Saves the working copy. Creates the item if no item has this key.
pub(crate) async fn save(
    content: &Content,
    teacher: &Teacher,
    key: &ItemKey,
    FilesChange { files, binary_files, form, base, unit, set_aside }: FilesChange,
) -> Result<Opened> {
    let binaries: Option<Files> =
        binary_files.map(|all| all.into_iter().map(decode).collect()).transpose()?;
    let set_aside: Vec<_> =
        set_aside.into_iter().map(TextSetAside::decoded).collect::<Result<_>>()?;
    let mut files: Files = files.into_iter().map(|(path, text)| (path, text.into())).collect();
    if let Some(form) = &form {
        files::check(key, &files)?;
        files.insert(MANIFEST.into(), form::write(files::text(&files, MANIFEST), form)?.into());
    }
    let opened = match open(content, key).await {
        Err(Error::NotFound) if base.is_none() => None,
        opened => Some(opened?),
    };
    let old = opened.iter().flat_map(|it| &it.files).filter(|it| str::from_utf8(it.1).is_err());
    let binaries =
        binaries.unwrap_or_else(|| old.map(|(name, it)| (name.clone(), it.clone())).collect());
    let files: Files = binaries.into_iter().chain(files).collect();
    // A file that is there already may stay, as the manifest may be in the middle of an edit.
    let is_new = |path: &&String| opened.as_ref().is_none_or(|it| !it.files.contains_key(*path));
    if let Some(path) = files::in_unnamed_folders(&files).iter().find(is_new) {
        return Err(Error::Invalid(format!("“{path:.200}”: {}", files::WHAT_GOES_WHERE)));
    }
    if let Some(opened) = opened {
        // If the response to a save was lost, it is sent again with its old base. So equal files skip that check.
        let base = base.as_deref().filter(|_| files != opened.files);
        opened.for_change(&content.db, teacher, base).await?;
        for (label, text) in set_aside.iter().take(ITEM_FILES) {
            let label = clean_name(&format!("{label:.NAME_CHARS$}"))?;
            store::set_aside::add(&content.db, key, &label, text, &teacher.name).await?;
        }
        opened.replace(&content.db, teacher, &files).await?;
    } else {
        let mut editing = Editing::begin(content, teacher).await?;
        let unit = units::chosen(&mut editing, unit.as_deref()).await?;
        add(&mut editing, &unit, key, &files).await?;
        editing.commit().await?;
    }
    let copy = working_copies::find(&content.db, key).await?.ok_or(Error::NotFound)?;
    Ok(Opened { key: key.clone(), unit: copy.unit.clone(), files, copy: Some(copy) })
}

/// Adds a working copy under exactly this key.
pub(super) async fn add(
    editing: &mut Editing<'_>,
    unit: &str,
    key: &ItemKey,
    files: &Files,
) -> Result<()> {
    slugs::check(key.slug())?;
    let save = prepare(editing.teacher, key, files)?;
    if !slugs::is_free(editing, key).await? {
        return Err(Error::Conflict(format!(
            "The slug {key} is taken on this server. Choose another."
        )));
    }
    require_room(working_copies::of_unit(&mut editing.tx, unit).await?.len() + 1)?;
    Ok(working_copies::insert(&mut editing.tx, unit, &save).await?)
}

pub(super) fn require_room(items: usize) -> Result<()> {
    match items {
        ..=UNIT_ITEMS => Ok(()),
        _ => Err(Error::TooLarge(format!("A unit can hold {UNIT_ITEMS} exercises and lessons."))),
    }
}

/// Adds a working copy under a free key that is made from `like`, and returns the key.
pub(super) async fn add_named(
    content: &Content,
    teacher: &Teacher,
    unit: Option<&str>,
    like: &ItemKey,
    mut files: Files,
) -> Result<ItemKey> {
    let mut editing = Editing::begin(content, teacher).await?;
    let unit = units::chosen(&mut editing, unit).await?;
    let key = slugs::for_item(&mut editing, like).await?;
    if let Some(text) = files::lesson_text(&key, &files).and_then(|old| files.remove(&old)) {
        files.insert(files::lesson_file(&key), text);
    }
    add(&mut editing, &unit, &key, &files).await?;
    editing.commit().await.map(|()| key)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewExercise {
    title: String,
    kind: Kind,
    /// Start from the kind's worked example, and not from nothing.
    #[serde(default)]
    example: bool,
    /// A unit's slug. Left out or empty, it goes into a unit of your own.
    unit: Option<String>,
}

pub(crate) async fn create_exercise(
    content: &Content,
    teacher: &Teacher,
    new: NewExercise,
) -> Result<ItemKey> {
    let title = clean_name(&new.title)?;
    let mut files = if new.example { new.kind.example() } else { new.kind.empty() };
    form::set_title(&mut files, &title)?;
    add_named(content, teacher, new.unit.as_deref(), &ItemKey::Exercise(title), files).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewLesson {
    title: String,
    /// A unit's slug. Left out or empty, it goes into a unit of your own.
    unit: Option<String>,
}

pub(crate) async fn create_lesson(
    content: &Content,
    teacher: &Teacher,
    new: NewLesson,
) -> Result<ItemKey> {
    let title = clean_name(&new.title)?;
    let files = [("lesson.md".into(), format!("# {title}\n\n").into())].into();
    add_named(content, teacher, new.unit.as_deref(), &ItemKey::Lesson(title), files).await
}
