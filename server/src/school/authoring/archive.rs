//! A unit as a zip of its folder, down and up again.

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};

use anyhow::Context;
use pegboard_grader::Folder;
use tokio::task::spawn_blocking;
use toml_edit::DocumentMut;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::import::{Import, Importer};
use super::{begin, commit, files, form, is_lesson, items, slugs, units};
use crate::limits::{UNPACKED_BYTES, UPLOAD_BYTES, ZIP_ENTRIES};
use crate::school::content::{
    HANOI, LESSONS, LOOSE, Revision, UNIT_MANIFEST, UnitManifest, key_of, lesson_key,
};
use crate::school::pictures::Pictures;
use crate::school::{Error, Result, School, Teacher, clean_name, lessons};
use crate::store::revisions::{self, Files};
use crate::store::units::AuthoredUnit;
use crate::store::{self};

/// What the unit serves, so that `pegboard check` accepts it.
pub(crate) async fn download(school: &School, slug: &str) -> Result<Vec<u8>> {
    let catalogue = school.catalogue();
    let stored =
        store::units::find(&school.db, slug).await?.filter(|_| !catalogue.is_read_only(slug));
    let unit = match catalogue.unit(slug) {
        Some(_) if [HANOI, LOOSE].contains(&slug) => {
            return Err(Error::Conflict(
                "No folder can have this unit’s slug. Download a copy of it.".into(),
            ));
        }
        Some(unit) => unit,
        None if stored.is_some() => {
            return Err(Error::Conflict("Nothing in this unit is published yet.".into()));
        }
        None => return Err(Error::NotFound),
    };
    let keys: Vec<_> = catalogue.items_of(unit).map(|item| item.key.as_str()).collect();
    let blank = format!("format = 1\ntitle = \"\"\nprivate = {}\n", unit.private);
    let written = stored.map(|it| it.manifest).filter(|it| !it.is_empty()).unwrap_or(blank);
    let mut all =
        Files::from([(UNIT_MANIFEST.into(), manifest(&written, &unit.title, &keys)?.into())]);
    let mut owners = HashMap::new();
    for item in catalogue.items_of(unit) {
        let folder = if is_lesson(&item.key) { LESSONS } else { &item.key };
        for (name, content) in revisions::by_id(&school.db, &item.id).await?.1 {
            let path = format!("{folder}/{name}");
            // Lessons share one folder.
            let this = (path.clone(), revisions::file_hash(&content));
            let (first, other) =
                owners.entry(files::fold(&path)).or_insert((this.clone(), item.title()));
            if *first != this {
                return Err(Error::Conflict(format!(
                    "The lessons “{other}” and “{}” each have a file of their own called {name}. Rename one.",
                    item.title()
                )));
            }
            all.insert(path, content);
        }
        require_within_limits(all.len(), all.values().map(Vec::len).sum())?;
    }
    let slug = slug.to_owned();
    let zip = spawn_blocking(move || pack(&slug, &all)).await??;
    match zip.len() {
        ..=UPLOAD_BYTES => Ok(zip),
        _ => Err(Error::TooLarge(format!(
            "This zip would be over {} MiB, and could not be uploaded again. Split the unit.",
            UPLOAD_BYTES >> 20
        ))),
    }
}

/// The manifest as it was written, with only what has changed since.
fn manifest(written: &str, title: &str, keys: &[&str]) -> Result<String> {
    let mut document: DocumentMut = written.parse().context("a stored unit.toml is not TOML")?;
    let listed = document.get("items").and_then(|it| it.as_array()).into_iter().flatten();
    let has_items = listed.filter_map(|it| it.as_str()).map(key_of).eq(keys.iter().copied());
    let has_title =
        document["title"].as_str().and_then(|it| clean_name(it).ok()).as_deref() == Some(title);
    if has_items && has_title {
        return Ok(written.into());
    }
    if !has_title {
        form::set(document.as_table_mut(), "title", Some(title.into()));
    }
    if !has_items {
        form::set_texts(document.as_table_mut(), "items", keys);
    }
    Ok(form::with_comments_of(written, document.to_string()))
}

/// Its times are fixed, so that the same unit gives the same bytes.
fn pack(root: &str, files: &Files) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(
            format!("{root}/{path}"),
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated),
        )?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn require_within_limits(entries: usize, bytes: usize) -> Result<()> {
    if entries > ZIP_ENTRIES || bytes > UNPACKED_BYTES {
        return Err(Error::TooLarge(format!(
            "A unit’s zip can hold {ZIP_ENTRIES} files, and {} MiB when it is unpacked.",
            UNPACKED_BYTES >> 20
        )));
    }
    Ok(())
}

/// Makes the unit that the zip holds, or brings the unit of that slug up to date.
pub(crate) async fn upload(school: &School, teacher: &Teacher, zip: Vec<u8>) -> Result<Import> {
    school.rates.run(&teacher.id)?;
    let Unpacked { slug, manifest, title, items, strays } =
        spawn_blocking(move || Unpacked::from(unpack(&zip)?)).await??;
    let (mut tx, catalogue) = (begin(school).await?, school.catalogue());
    if store::units::find(&mut tx, &slug).await?.is_none() && !catalogue.is_read_only(&slug) {
        units::add(&mut tx, &catalogue, teacher, &title, Some(slug.clone())).await?;
    }
    units::own(&mut tx, &catalogue, teacher, &slug).await.map_err(|refusal| match refusal {
        Error::Forbidden(why) => {
            Error::Forbidden(format!("There is already a unit called {slug}. {why}"))
        }
        failure => failure,
    })?;
    store::units::update(&mut tx, &AuthoredUnit { slug: slug.clone(), title, manifest }).await?;
    commit(school, tx).await?;

    let mut importer = Importer::new(school, teacher, slug);
    for (key, files) in &items {
        match files.is_empty() {
            true => {
                importer.leave_out(key, "It is listed in unit.toml, but is not in the zip.".into())
            }
            false => importer.put(key, files).await?,
        }
    }
    strays.into_iter().for_each(|(name, reason)| importer.leave_out(&name, reason));
    importer.arrange(&Vec::from_iter(items.into_iter().map(|(key, _)| key))).await?;
    importer.publish().await
}

/// Nothing is written to the disk, and no size that the zip states is believed.
fn unpack(zip: &[u8]) -> Result<Files> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::Invalid(format!("This cannot be read as a zip: {cause}."))
    };
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|it| unreadable(&it))?;
    require_within_limits(archive.len(), 0)?;
    let (mut all, mut unpacked) = (Files::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|it| unreadable(&it))?;
        // Windows PowerShell writes its own slashes.
        let path = entry.name().map_err(|it| unreadable(&it))?.replace('\\', "/");
        let path = path.trim_start_matches("./");
        if path.starts_with('/')
            || path.contains(":/")
            || path.split('/').any(|it| it == "..")
            || entry.is_symlink()
        {
            return Err(Error::Invalid(format!(
                "“{path:.200}” is a link, or leads out of the zip’s folder."
            )));
        }
        if path.is_empty() || path.ends_with('/') || path.split('/').any(files::is_litter) {
            continue;
        }
        let mut content = Vec::new();
        entry
            .take((UNPACKED_BYTES - unpacked) as u64 + 1)
            .read_to_end(&mut content)
            .map_err(|it| unreadable(&it))?;
        unpacked += content.len();
        require_within_limits(0, unpacked)?;
        all.insert(path.into(), content);
    }
    Ok(all)
}

struct Unpacked {
    slug: String,
    title: String,
    manifest: String,
    /// In the manifest's order. One that the zip lacks has no files.
    items: Vec<(String, Files)>,
    /// What belongs to no item, and why.
    strays: BTreeMap<String, String>,
}

impl Unpacked {
    fn from(all: Files) -> Result<Self> {
        let is_a_root =
            |root: &&str| root.is_empty() || root.ends_with('/') && !root.ends_with("/files/");
        let roots: Vec<_> =
            all.keys().filter_map(|it| it.strip_suffix(UNIT_MANIFEST).filter(is_a_root)).collect();
        let root = match roots[..] {
            [root] => root.to_owned(),
            [] => {
                return Err(Error::Invalid(
                    "There is no unit.toml in this zip. Zip the folder of a unit.".into(),
                ));
            }
            _ => {
                return Err(Error::Invalid(
                    "This zip holds several units. Upload one at a time.".into(),
                ));
            }
        };
        let inside = all
            .into_iter()
            .filter_map(|(path, it)| Some((path.strip_prefix(&root)?.to_owned(), it)));
        // The folder's name is read apart, since a file manager may have made it "lists (1)".
        let folder = Folder { slug: "unit".into(), path: ".".into(), files: inside.collect() };
        let UnitManifest { unit, items } =
            UnitManifest::parse(&folder).map_err(|it| Error::Invalid(it.to_string()))?;
        items::require_room(items.len())?;
        let name = root.trim_end_matches('/').rsplit('/').next().filter(|it| !it.is_empty());
        let slug = lessons::slug(name.unwrap_or(&unit.title), "unit");
        slugs::check(&slug)?;

        let manifest = files::text(&folder.files, UNIT_MANIFEST).to_owned();
        let mut unpacked = Self {
            slug,
            title: clean_name(&unit.title)?,
            manifest,
            items: Vec::new(),
            strays: BTreeMap::new(),
        };
        unpacked.share_out(folder.files, items.into_iter().map(|(key, _)| key));
        Ok(unpacked)
    }

    fn share_out(&mut self, mut all: Files, keys: impl Iterator<Item = String>) {
        all.remove(UNIT_MANIFEST);
        let lessons = Folder {
            slug: LESSONS.into(),
            path: LESSONS.into(),
            files: take_folder(&mut all, LESSONS),
        };
        for key in keys {
            if self.items.iter().any(|(earlier, _)| *earlier == key) {
                continue;
            }
            let mut own = if is_lesson(&key) {
                of_lesson(&lessons, &key)
            } else {
                take_folder(&mut all, &key)
            };
            let unnamed = files::in_unnamed_folders(&own);
            own.retain(|path, _| {
                let stray = unnamed.contains(path).then_some(files::WHAT_GOES_WHERE);
                let refusal = files::check_path(&key, path).err().or(stray);
                self.strays.extend(
                    refusal.map(|rule| (format!("{key}/{path}"), format!("Not kept: {rule}"))),
                );
                refusal.is_none()
            });
            self.items.push((key, own));
        }
        let is_used = |name: &&String| {
            self.items.iter().any(|(key, own)| is_lesson(key) && own.contains_key(*name))
        };
        let unused = lessons
            .files
            .keys()
            .filter(|name| !is_used(name))
            .map(|name| format!("{LESSONS}/{name}"));
        let unlisted = all.keys().map(|path| path.split('/').next().unwrap_or(path).to_owned());
        let reason = "It is no part of any item that unit.toml lists.";
        self.strays.extend(unused.chain(unlisted).map(|name| (name, reason.into())));
    }
}

fn take_folder(all: &mut Files, name: &str) -> Files {
    let prefix = format!("{name}/");
    let inside = all.extract_if(.., |path, _| path.starts_with(&prefix));
    inside.map(|(path, content)| (path[prefix.len()..].to_owned(), content)).collect()
}

/// A lesson's Markdown, with the files that it uses.
fn of_lesson(folder: &Folder, key: &str) -> Files {
    let is_text = |name: &&String| name.ends_with(".md") && !name.contains('/');
    let Some(file) =
        folder.files.keys().filter(is_text).find(|it| lesson_key(&lessons::slug_of(it)) == key)
    else {
        return Files::new();
    };
    let parsed = Revision::of_lesson(folder, file, &Pictures::beside(folder).into());
    parsed.map(|(_, files)| files).unwrap_or_else(|_broken| {
        let text = files::text(&folder.files, file);
        let named = folder
            .files
            .iter()
            .filter(|(name, _)| *name == file || !is_text(name) && text.contains(*name));
        named.map(|(name, content)| (name.clone(), content.clone())).collect()
    })
}
