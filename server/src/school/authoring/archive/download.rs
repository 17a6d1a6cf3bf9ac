//! Downloading a unit as a zip.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use anyhow::Context;
use pegboard_grader::Folder;
use tokio::task::spawn_blocking;
use toml_edit::DocumentMut;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::require_within_limits;
use crate::limits::UPLOAD_BYTES;
use crate::school::authoring::{files, form, units};
use crate::school::content::{HANOI, Item, LESSONS, LOOSE, UNIT_MANIFEST, Unit, UnitManifest};
use crate::school::{Content, Error, Result, Teacher, clean_name, lessons};
use crate::store::revisions::{self, Files};
use crate::store::{self, working_copies};

/// Zips the published items and not the working copies, so that `pegboard check` accepts the result.
pub(crate) async fn download(content: &Content, teacher: &Teacher, slug: &str) -> Result<Vec<u8>> {
    let catalogue = content.catalogue();
    let stored =
        store::units::find(&content.db, slug).await?.filter(|_| !catalogue.is_read_only(slug));
    let unit = match catalogue.unit(slug) {
        Some(_) if [HANOI, LOOSE].contains(&slug) => {
            return Err(Error::conflict(
                "No folder can have this unit’s slug. Download a copy of it.",
            ));
        }
        Some(unit) => unit,
        None if stored.is_some() => {
            return Err(Error::conflict("Nothing in this unit is published yet."));
        }
        None => return Err(Error::NotFound),
    };
    let items: Vec<_> = catalogue.items_of(unit).collect();
    let mut all = Files::new();
    let mut owners = HashMap::new();
    for item in &items {
        let folder = if item.key.is_lesson() { LESSONS } else { item.key.slug() };
        for (name, content) in revisions::by_id(&content.db, &item.id).await?.1 {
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
    let written = stored.map(|it| it.manifest).filter(|it| !it.is_empty());
    let written = written.map_or_else(|| unit.about.to_manifest(&unit.title), Ok)?;
    all.insert(UNIT_MANIFEST.into(), written.into());
    all.insert(UNIT_MANIFEST.into(), manifest(&all, unit, &items)?.into());
    if units::may_change(&content.db, teacher, slug).await? {
        working_copies::note_download(&content.db, slug).await?;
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

/// The unit's `unit.toml` as its author wrote it, edited only where the unit has changed since.
fn manifest(all: &Files, unit: &Unit, items: &[&Item]) -> Result<String> {
    let written = files::text(all, UNIT_MANIFEST);
    let mut document: DocumentMut = written.parse().context("a stored unit.toml is not TOML")?;
    let (before, root) = (document.to_string(), document.as_table_mut());
    let title = root.get("title").and_then(|it| clean_name(it.as_str()?).ok());
    if title.as_ref() != Some(&unit.title) {
        form::set(root, "title", Some((&unit.title).into()));
    }
    // If any item is private on this server, the downloaded unit is private too.
    let private = items.iter().any(|item| item.unit.private);
    if private && root.get("private").and_then(|it| it.as_bool()) != Some(true) {
        form::set(root, "private", Some(true.into()));
    }
    let folder = Folder::new("unit", all.clone());
    let listed = UnitManifest::parse(&folder).map(|it| it.items).unwrap_or_default();
    if !listed.iter().map(|(key, _)| key).eq(items.iter().map(|item| &item.key)) {
        form::set_texts(root, "items", &Vec::from_iter(items.iter().map(|item| entry(item))));
    }
    let after = document.to_string();
    Ok(if after == before { written.into() } else { form::with_comments_of(written, after) })
}

/// The item's name in `unit.toml`. A lesson whose slug starts with a number is listed by its file, to be unambiguous.
fn entry(item: &Item) -> String {
    match item.lesson() {
        Some(lesson) if lessons::slug_of(item.key.slug()) != lesson.slug => {
            format!("{LESSONS}/{}", lesson.file)
        }
        _ => item.key.to_string(),
    }
}

/// The zip's timestamps are fixed, so that the same unit always gives the same bytes.
fn pack(root: &str, files: &Files) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
    for (path, content) in files {
        zip.start_file(format!("{root}/{path}"), options)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}
