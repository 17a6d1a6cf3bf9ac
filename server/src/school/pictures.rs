//! The pictures that lie beside a statement or a lesson, and their addresses.

use std::collections::BTreeMap;
use std::sync::Arc;

use pegboard_grader::{Folder, Problem};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::limits::PICTURE_BYTES;
use crate::store::revisions::file_hash;

const MEDIA_TYPES: [(&str, &str); 6] = [
    ("gif", "image/gif"),
    ("jpeg", "image/jpeg"),
    ("jpg", "image/jpeg"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
];

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// `None` unless the name has a picture's extension.
pub(crate) fn media_type(name: &str) -> Option<&'static str> {
    let (_, extension) = name.rsplit_once('.')?;
    MEDIA_TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|it| it.1)
}

struct Picture {
    file: String,
    /// `None` if the picture is too large.
    address: Option<String>,
}

/// Pictures by their NFC names, because a Mac may store an accent separately from its letter.
#[derive(Clone, Default)]
pub(crate) struct Pictures(Arc<BTreeMap<String, Picture>>);

impl Pictures {
    pub(crate) fn beside(folder: &Folder) -> Self {
        let files = folder.files.iter().filter(|(name, _)| media_type(name).is_some());
        let pictures = files.filter(|(name, _)| !name.contains('/')).map(|(name, content)| {
            let address = (content.len() <= PICTURE_BYTES).then(|| {
                format!("/pictures/{}/{}", file_hash(content), utf8_percent_encode(name, ESCAPED))
            });
            (name.nfc().collect(), Picture { file: name.clone(), address })
        });
        Self(Arc::new(pictures.collect()))
    }

    /// In all of these methods, `name` comes from [`name_in`].
    pub(super) fn address(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.address.as_deref()
    }

    pub(crate) fn file(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|picture| picture.file.as_str())
    }

    /// Why the picture cannot be shown, if it cannot. `path` and `text` are of the file that refers to it.
    pub(crate) fn problem(&self, name: &str, path: &str, text: &str) -> Option<Problem> {
        let alike = self.0.keys().find(|known| known.to_lowercase() == name.to_lowercase());
        let message = match (self.0.get(name), alike) {
            (Some(Picture { address: Some(_), .. }), _) => return None,
            (Some(_), _) => format!("the picture {name} is over {} MiB", PICTURE_BYTES >> 20),
            (None, Some(alike)) => format!("the picture {name} is missing; did you mean {alike}?"),
            (None, None) => format!(
                "the picture {name} is missing; it must be a {} file in the same folder as this one",
                MEDIA_TYPES.map(|(extension, _)| extension).join(", ")
            ),
        };
        let line = (1..).zip(text.lines()).find(|(_, line)| decoded(line).contains(name));
        Some(Problem { file: path.to_owned(), line: line.map(|(number, _)| number), message })
    }
}

/// The name of the file that a picture's `src` stands for.
pub(super) fn name_in(source: &str) -> String {
    let path = source.split(['?', '#']).next().unwrap_or_default();
    decoded(path.trim().trim_start_matches("./"))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().nfc().collect()
}
