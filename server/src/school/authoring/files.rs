//! Which files a working copy may hold. Their names must work the same on every operating system.

use std::collections::BTreeSet;

use pegboard_grader::{Folder, data_folder};
use unicode_normalization::UnicodeNormalization;

use super::form::{self, MANIFEST};
use crate::limits::{FILE_BYTES, ITEM_BYTES, ITEM_FILES, NAME_CHARS, PATH_BYTES};
use crate::school::content::is_content;
use crate::school::{Error, Result, lessons};
use crate::store::ItemKey;
use crate::store::revisions::Files;

pub(super) const WHAT_GOES_WHERE: &str = "an exercise holds .py, .sql, .md, .toml and .json files and \
    pictures, also in solutions/ and mistakes/. Data for students’ code to open goes in files/, or \
    in a folder that a group’s key files names.";

pub(super) fn check(key: &ItemKey, files: &Files) -> Result<()> {
    if files.len() > ITEM_FILES || files.values().map(Vec::len).sum::<usize>() > ITEM_BYTES {
        let most = ITEM_BYTES >> 20;
        return Err(Error::TooLarge(format!(
            "An exercise or a lesson can hold {ITEM_FILES} files, and {most} MiB in all."
        )));
    }
    let mut folded = BTreeSet::new();
    for (path, content) in files {
        check_path(key, path).map_err(|rule| Error::Invalid(format!("“{path:.200}”: {rule}")))?;
        if content.len() > FILE_BYTES {
            return Err(Error::TooLarge(format!("“{path}” is over {} MiB.", FILE_BYTES >> 20)));
        }
        if !folded.insert(fold(path)) {
            return Err(clash(path));
        }
    }
    let is_a_file = |folder: &str| folded.contains(&fold(folder));
    let inside_a_file =
        |path: &&String| path.match_indices('/').any(|(at, _)| is_a_file(&path[..at]));
    if let Some(path) = files.keys().find(inside_a_file) {
        return Err(clash(path));
    }
    let texts: Vec<_> = files.keys().filter(|path| path.ends_with(".md")).collect();
    let file = lesson_file(key);
    match texts[..] {
        _ if !key.is_lesson() => Ok(()),
        [only] if lessons::slug_of(only) == key.slug() => Ok(()),
        _ => Err(Error::Invalid(format!("This lesson needs one Markdown file, {file}."))),
    }
}

/// Folds case and Unicode form, so that paths which Windows or a Mac treats as one compare equal.
pub(super) fn fold(path: &str) -> String {
    path.to_lowercase().nfc().collect()
}

fn clash(path: &str) -> Error {
    Error::Invalid(format!(
        "“{path}” could not lie beside another file of nearly that name. Rename one."
    ))
}

pub(super) fn check_path(key: &ItemKey, path: &str) -> Result<(), &'static str> {
    let parts: Vec<_> = path.split('/').collect();
    if path.len() > PATH_BYTES {
        return Err("the name is too long.");
    }
    if parts.iter().any(|part| part.is_empty() || *part == "..") {
        return Err("a path has to stay inside its folder, as files/scores.csv does.");
    }
    if path.contains(|it: char| it.is_control() || r#"\:*?"<>|"#.contains(it)) {
        return Err(r#"a name cannot hold any of \ : * ? " < > |"#);
    }
    if parts.iter().any(|part| is_litter(part) || part.ends_with(['.', ' '])) {
        return Err("that is the name of a hidden or a temporary file.");
    }
    match parts[..] {
        [name] if is_content(name) => Ok(()),
        _ if key.is_lesson() => {
            Err("a lesson holds its Markdown, pictures and .json workspaces, in no folders.")
        }
        [folder, _, ..] if data_folder(folder).is_some() => Ok(()),
        ["solutions" | "mistakes", name] if is_content(name) => Ok(()),
        _ => Err(WHAT_GOES_WHERE),
    }
}

/// The files in data folders that no group of the manifest names.
pub(super) fn in_unnamed_folders(files: &Files) -> Vec<String> {
    let manifest = files.get_key_value(MANIFEST).map(|(name, text)| (name.clone(), text.clone()));
    let named = Folder::new("item", manifest.into_iter().collect()).data_folders();
    let is_unnamed = |folder: &str| data_folder(folder).is_some() && !named.contains(folder);
    let is_stray = |path: &&String| path.split_once('/').is_some_and(|it| is_unnamed(it.0));
    files.keys().filter(is_stray).cloned().collect()
}

/// Whether editors, file managers or Python leave such a file behind. `pegboard check` ignores these.
pub(super) fn is_litter(name: &str) -> bool {
    name == "__MACOSX" || pegboard_grader::is_litter(name)
}

/// A lesson's slug drops its file's leading number, so a slug that starts with a digit gets `0-` in front.
pub(super) fn lesson_file(key: &ItemKey) -> String {
    let slug = key.slug();
    let number = if slug.starts_with(|it: char| it.is_ascii_digit()) { "0-" } else { "" };
    format!("{number}{slug}.md")
}

/// The name of the item's Markdown file, if it is a lesson.
pub(super) fn lesson_text(key: &ItemKey, files: &Files) -> Option<String> {
    files.keys().find(|name| key.is_lesson() && name.ends_with(".md")).cloned()
}

pub(super) fn text<'a>(files: &'a Files, name: &str) -> &'a str {
    files.get(name).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default()
}

/// The item's title for lists. Falls back to the slug if the files are too broken to give one.
pub(super) fn title(key: &ItemKey, files: &Files) -> String {
    let title = match lesson_text(key, files) {
        Some(name) => text(files, &name).lines().find_map(|line| {
            Some(line.trim_start_matches('\u{feff}').strip_prefix("# ")?.to_owned())
        }),
        None => form::read(text(files, MANIFEST)).map(|form| form.title),
    };
    let title = title.as_deref().map(str::trim).filter(|it| !it.is_empty());
    format!("{:.NAME_CHARS$}", title.unwrap_or(key.slug()))
}
