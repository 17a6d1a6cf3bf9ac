//! An exercise's files, before they are parsed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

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

    /// A TOML file whose key `format` must have this value, with its text.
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
                    (span.start, look_alike(&text, &span).unwrap_or(error.message()).into())
                }
            },
        };
        Err(Problem::new(&self.path, name, Some(line_at(&text, offset)), message))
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

pub(super) fn line_at(text: impl AsRef<[u8]>, offset: usize) -> u32 {
    text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}
