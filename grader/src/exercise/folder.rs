//! An exercise's files, before they are understood.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Problem;
use super::parse::line_at;

/// Reading stops just past this, so that a stray video is refused quickly.
const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Folder {
    /// The folder's name, which is the exercise's slug.
    pub slug: String,
    /// Where it is, for messages.
    pub path: String,
    /// Each file by its path within the folder, such as `solutions/loop.py`.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Folder {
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

    /// A file's text, the same however an editor saved it, so that the version is the same too.
    pub fn text(&self, name: &str) -> Result<String, Problem> {
        let (line, message) = match self.files.get(name).map(|bytes| (bytes, str::from_utf8(bytes)))
        {
            None => (None, "is missing"),
            Some((bytes, _)) if bytes.len() > MAX_FILE_BYTES => (None, "is over 1 MiB"),
            Some((bytes, Err(error))) => {
                (Some(line_at(bytes, error.valid_up_to())), "is not UTF-8 text; save it as UTF-8")
            }
            Some((_, Ok(text))) => {
                return Ok(text
                    .trim_start_matches('\u{feff}')
                    .replace("\r\n", "\n")
                    .replace('\r', "\n"));
            }
        };
        Err(Problem { file: format!("{}/{name}", self.path), line, message: message.into() })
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
                if entry.path().is_file() && !name.starts_with('.') && !name.ends_with('~') {
                    let mut bytes = Vec::new();
                    File::open(entry.path())?
                        .take(MAX_FILE_BYTES as u64 + 1)
                        .read_to_end(&mut bytes)?;
                    self.files.insert(format!("{prefix}{name}"), bytes);
                }
            }
        }
        Ok(())
    }
}
