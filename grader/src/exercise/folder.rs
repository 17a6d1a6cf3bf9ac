//! An exercise's files, before they are parsed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use walkdir::WalkDir;

use super::MANIFEST;
use crate::fault::Problem;
use crate::submission::normalise_line_endings;

/// Reading stops just past this size, so that a video left in the folder is refused quickly.
pub(super) const MAX_FILE_BYTES: usize = 1 << 20;
/// The folder of files that a student's code can open. The limits below also apply to each group's own folder.
pub(crate) const FILES: &str = "files";
pub(super) const MAX_DATA_FILES: usize = 30;
pub(super) const MAX_DATA_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, Default)]
pub struct Folder {
    /// The folder's name, which is the exercise's slug.
    pub slug: String,
    /// The folder's path, for messages.
    pub path: String,
    /// Each file by its path within the folder, such as `solutions/loop.py`.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Folder {
    /// A folder that is not on disk. Messages call it by its slug.
    pub fn new(slug: &str, files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { slug: slug.into(), path: slug.into(), files }
    }

    /// Reads an exercise from disk, without hidden files and editors' backups.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let shown = path.display().to_string().trim_end_matches('/').to_owned();
        let mut folder = Self { path: shown, ..Self::default() };
        folder.fill(path).map_err(|error| Problem {
            file: folder.path.clone(),
            line: None,
            message: format!("cannot be read: {error}"),
        })?;
        Ok(folder)
    }

    /// A file's text. Line endings and a byte-order mark are normalised, so they change no version.
    pub fn text(&self, name: &str) -> Result<String, Problem> {
        let problem = |line, message| Problem::new(&self.path, name, line, message);
        let bytes = self.files.get(name).ok_or_else(|| problem(None, "is missing"))?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(problem(None, "is over 1 MiB"));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = line_at(bytes, error.valid_up_to());
            problem(Some(line), "is not UTF-8 text; save it as UTF-8")
        })?;
        Ok(normalise_line_endings(text.trim_start_matches('\u{feff}')))
    }

    /// Parses a TOML file and also returns its text. The file's `format` key must equal `format`.
    pub fn manifest<T: DeserializeOwned>(
        &self,
        name: &str,
        format: u32,
    ) -> Result<(T, String), Problem> {
        /// A later format may have other keys, so its number is read first.
        #[derive(Deserialize)]
        struct Versioned {
            format: Spanned<u32>,
        }

        let text = self.text(name)?;
        let (offset, message) = match toml::from_str(&text) {
            Ok(Versioned { format: found }) if *found.get_ref() != format => {
                (found.span().start, format!("this Pegboard reads format {format}, not {found}"))
            }
            _ => match toml::from_str(&text) {
                Ok(manifest) => return Ok((manifest, text)),
                Err(error) => {
                    let span = error.span().unwrap_or_default();
                    let cause = language_as_kind(&text, &span).or(look_alike(&text, &span));
                    (span.start, cause.unwrap_or(error.message()).into())
                }
            },
        };
        Err(Problem::new(&self.path, name, Some(line_at(&text, offset)), message))
    }

    /// The folders of files that students' code can open: `files`, and those that groups name.
    pub fn data_folders(&self) -> BTreeSet<String> {
        let manifest: toml::Table =
            self.text(MANIFEST).unwrap_or_default().parse().unwrap_or_default();
        let groups = manifest.get("groups").and_then(toml::Value::as_array).into_iter().flatten();
        let named = groups.filter_map(|group| data_folder(group.get("files")?.as_str()?));
        named.chain([FILES]).map(str::to_owned).collect()
    }

    fn fill(&mut self, path: &Path) -> io::Result<()> {
        let named = if path.file_name().is_some() { path.into() } else { path.canonicalize()? };
        self.slug = named.file_name().unwrap_or_default().to_string_lossy().into();
        for prefix in ["", "solutions/", "mistakes/"] {
            if !prefix.is_empty() && !path.join(prefix).is_dir() {
                continue;
            }
            for entry in fs::read_dir(path.join(prefix))? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                if entry.path().is_file() && !is_litter(&name) {
                    self.add(format!("{prefix}{name}"), &entry.path())?;
                }
            }
        }
        // Units and courses are read by this code too, and may hold an exercise whose folder is called `files`.
        if self.files.contains_key(MANIFEST) {
            for data in self.data_folders().iter().filter(|name| path.join(name).is_dir()) {
                self.fill_data(path, data)?;
            }
        }
        Ok(())
    }

    /// Students read these files, so a link, which could lead anywhere on the machine, is refused.
    fn fill_data(&mut self, root: &Path, data: &str) -> io::Result<()> {
        let walk = WalkDir::new(root.join(data)).follow_root_links(false);
        let entries =
            walk.into_iter().filter_entry(|it| !is_litter(&it.file_name().to_string_lossy()));
        let files = entries.filter(|entry| !entry.as_ref().is_ok_and(|it| it.file_type().is_dir()));
        for entry in files.take(MAX_DATA_FILES + 1) {
            let entry = entry?;
            let parts = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            if !entry.file_type().is_file() {
                return Err(io::Error::other(format!("{name} is a link; put a copy in its place")));
            }
            self.add(name, entry.path())?;
        }
        Ok(())
    }

    fn add(&mut self, name: String, path: &Path) -> io::Result<()> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        self.files.insert(name, bytes);
        Ok(())
    }
}

/// The folder that a group's `files` names. `None` for a name that could lead out of the exercise or to its answers.
pub fn data_folder(written: &str) -> Option<&str> {
    let name = written.trim_start_matches("./").trim_end_matches('/');
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let is_taken = ["", "solutions", "mistakes"].iter().any(|it| it.eq_ignore_ascii_case(name));
    (is_plain && !is_taken).then_some(name)
}

/// Hidden files, and what editors and file managers leave behind.
pub fn is_litter(name: &str) -> bool {
    let by_windows = name.starts_with("~$") || ["Thumbs.db", "desktop.ini"].contains(&name);
    name == "__pycache__" || name.starts_with('.') || name.ends_with('~') || by_windows
}

/// `pegboard new --kind` takes these names, so authors write them as a kind too.
fn language_as_kind(text: &str, error: &Range<usize>) -> Option<&'static str> {
    let word = text.get(error.clone())?.trim_matches(['"', '\'']);
    let key = text[..error.start].trim_end_matches([' ', '=']);
    let is_language = ["blocks", "parsons", "blanks", "sql"].contains(&word);
    (is_language && key.ends_with("kind"))
        .then_some("that is a language; write language in place of kind")
}

/// Word processors put in characters that an author cannot tell from the ones that TOML wants.
fn look_alike(text: &str, error: &Range<usize>) -> Option<&'static str> {
    let at_fault = text.get(error.clone()).filter(|it| !it.starts_with(['"', '\'', '[', '{']))?;
    at_fault.lines().next()?.chars().find_map(|character| match character {
        '\u{a0}' => Some("this line has a no-break space; type its spaces again"),
        '“' | '”' | '„' | '‘' | '’' => {
            Some("this line has curly quotes; use straight ones")
        }
        _ => None,
    })
}

/// The number of the line that holds a byte, counted from 1.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> u32 {
    text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}
