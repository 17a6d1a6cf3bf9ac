//! An exercise's files, before they are parsed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::fault::Problem;
use crate::submission::normalise_line_endings;

/// Reading stops just past this, so that a video left in the folder is refused quickly.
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

pub(super) fn line_at(text: impl AsRef<[u8]>, offset: usize) -> u32 {
    text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}
