//! Reads a zip into a unit's manifest and the files of each of its items.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use pegboard_grader::Folder;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::require_within_limits;
use crate::limits::UNPACKED_BYTES;
use crate::school::authoring::{files, items, slugs};
use crate::school::content::{LESSONS, Revision, UNIT_MANIFEST, UnitManifest};
use crate::school::pictures::Pictures;
use crate::school::{Error, Result, clean_name, lessons};
use crate::store::ItemKey;
use crate::store::revisions::Files;

/// Unpacks in memory, and trusts no size that the zip states. Also returns the paths that were not in UTF-8.
fn unpack(zip: &[u8]) -> Result<(Files, Vec<String>)> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::Invalid(format!(
            "A file in this zip cannot be read: {cause}. Zip the folder again, with no password."
        ))
    };
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|_| {
        let advice =
            "It may be another kind of file, or only part of one. Zip the unit’s folder again.";
        Error::Invalid(format!("This cannot be read as a zip. {advice}"))
    })?;
    require_within_limits(archive.len(), 0)?;
    let (mut all, mut unpacked, mut guessed) = (Files::new(), 0, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|it| unreadable(&it))?;
        // Windows writes names in its local code page without saying which, so guess Western Europe's.
        let in_utf8 = str::from_utf8(entry.name_raw()).ok();
        let name =
            in_utf8.map_or_else(|| yore::code_pages::CP850.decode(entry.name_raw()), Into::into);
        // PowerShell writes backslashes, and a Mac stores an accent separately from its letter.
        let path: String = name.replace('\\', "/").nfc().collect();
        let path = path.trim_start_matches("./");
        let is_absolute = path.starts_with('/') || path.contains(":/");
        if is_absolute || path.split('/').any(|it| it == "..") || entry.is_symlink() {
            return Err(Error::Invalid(format!(
                "“{path:.200}” is a link, or leads out of the zip’s folder."
            )));
        }
        if path.is_empty() || path.ends_with('/') || path.split('/').any(files::is_litter) {
            continue;
        }
        guessed.extend(in_utf8.is_none().then(|| path.to_owned()));
        let mut content = Vec::new();
        let room = (UNPACKED_BYTES - unpacked) as u64;
        entry.take(room + 1).read_to_end(&mut content).map_err(|it| unreadable(&it))?;
        unpacked += content.len();
        require_within_limits(0, unpacked)?;
        all.insert(path.into(), content);
    }
    Ok((all, guessed))
}

pub(super) struct Unpacked {
    /// Made from the folder's name.
    pub(super) slug: String,
    pub(super) title: String,
    pub(super) manifest: String,
    /// Each item's key and files, in the manifest's order. An item that the zip lacks has no files.
    pub(super) items: Vec<(ItemKey, Files)>,
    /// The paths that belong to no item, each with the reason.
    pub(super) strays: BTreeMap<String, String>,
    /// The files whose names may have been misread, by their paths in the unit.
    pub(super) doubtful: Vec<String>,
}

impl Unpacked {
    pub(super) fn read(zip: &[u8]) -> Result<Self> {
        let (mut all, guessed) = unpack(zip)?;
        let root = root_of(&all)?;
        let is_mentioned = |path: &str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            name.is_ascii() || all.keys().any(|other| files::text(&all, other).contains(name))
        };
        let doubtful = guessed.iter().filter(|path| !is_mentioned(path));
        let doubtful = doubtful.filter_map(|it| Some(it.strip_prefix(&root)?.to_owned())).collect();
        let inside = take_prefixed(&mut all, &root);
        // Parse under a placeholder slug, because a file manager may have changed the folder's name.
        let folder = Folder { slug: "unit".into(), path: ".".into(), files: inside };
        let UnitManifest { unit, items } =
            UnitManifest::parse(&folder).map_err(|it| Error::Invalid(it.to_string()))?;
        items::require_room(items.len())?;
        let name = root.trim_end_matches('/').rsplit('/').next().filter(|it| !it.is_empty());
        let slug = lessons::slug(name.map_or(&unit.title, without_copy_number), "unit");
        slugs::check(&slug)?;

        let manifest = files::text(&folder.files, UNIT_MANIFEST).to_owned();
        let mut unpacked = Self {
            slug,
            title: clean_name(&unit.title)?,
            manifest,
            items: Vec::new(),
            strays: BTreeMap::new(),
            doubtful,
        };
        unpacked.share_out(folder.files, items.into_iter().map(|(key, _)| key));
        Ok(unpacked)
    }

    fn share_out(&mut self, mut all: Files, keys: impl Iterator<Item = ItemKey>) {
        all.remove(UNIT_MANIFEST);
        let files = take_prefixed(&mut all, &format!("{LESSONS}/"));
        let lessons = Folder::new(LESSONS, files);
        for key in keys {
            if self.items.iter().any(|(earlier, _)| *earlier == key) {
                continue;
            }
            let mut own = match &key {
                ItemKey::Lesson(slug) => of_lesson(&lessons, slug),
                ItemKey::Exercise(slug) => take_prefixed(&mut all, &format!("{slug}/")),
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
            self.items.iter().any(|(key, own)| key.is_lesson() && own.contains_key(*name))
        };
        let unused = lessons.files.keys().filter(|name| !is_used(name));
        let unused = unused.map(|name| format!("{LESSONS}/{name}"));
        let unlisted = all.keys().map(|path| path.split('/').next().unwrap_or(path).to_owned());
        let reason = "It is no part of any item that unit.toml lists.";
        self.strays.extend(unused.chain(unlisted).map(|name| (name, reason.into())));
    }
}

/// The path of the unit's folder. An exercise may hold a `unit.toml` too, which is then only a file.
fn root_of(all: &Files) -> Result<String> {
    let roots = all.keys().filter_map(|it| it.strip_suffix(UNIT_MANIFEST));
    let roots: Vec<_> = roots.filter(|root| root.is_empty() || root.ends_with('/')).collect();
    let holds_all = |root: &&&str| roots.iter().all(|other| other.starts_with(**root));
    match roots.iter().find(holds_all) {
        Some(root) => Ok((*root).to_owned()),
        None if roots.is_empty() => {
            Err(Error::invalid("There is no unit.toml in this zip. Zip the folder of a unit."))
        }
        None => Err(Error::invalid("This zip holds several units. Upload one at a time.")),
    }
}

/// A second download of `lists` is unpacked as `lists (1)`.
fn without_copy_number(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let is_copy = |(_, number): &(&str, &str)| number.parse::<u8>().is_ok();
    parts.filter(is_copy).map_or(name, |(stem, _)| stem)
}

/// Takes out the files whose paths start with `prefix`, and drops it from their paths.
fn take_prefixed(all: &mut Files, prefix: &str) -> Files {
    let inside = all.extract_if(.., |path, _| path.starts_with(prefix));
    inside.map(|(path, content)| (path[prefix.len()..].to_owned(), content)).collect()
}

/// A lesson's Markdown, with the files that it uses.
fn of_lesson(folder: &Folder, slug: &str) -> Files {
    let is_text = |name: &&String| name.ends_with(".md") && !name.contains('/');
    let Some(file) = folder.files.keys().filter(is_text).find(|it| lessons::slug_of(it) == slug)
    else {
        return Files::new();
    };
    let parsed = Revision::of_lesson(folder, file, &Pictures::beside(folder));
    parsed.map(|(_, files)| files).unwrap_or_else(|_broken| {
        let text = files::text(&folder.files, file);
        let is_named = |name: &String| name == file || !is_text(&name) && text.contains(name);
        let named = folder.files.iter().filter(|(name, _)| is_named(name));
        named.map(|(name, content)| (name.clone(), content.clone())).collect()
    })
}
