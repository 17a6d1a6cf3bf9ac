//! Telling that a folder has changed without reading its files. Unlike the system's notifications,
//! this works on a network drive, in a container's volume and through a link that is swapped.

use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::revision::is_content;

/// As in `unit/exercise/solutions/file`. Only an exercise's data goes deeper.
const DEEPEST: usize = 4;

/// A hash of the names, sizes and times of the files. A database or a log among them does not count.
pub(super) fn of(folder: &Path) -> u64 {
    let is_data = |it: &DirEntry| {
        let mut above = it.path().ancestors().skip(1).take(it.depth());
        above.any(|it| it.with_file_name("exercise.toml").exists())
    };
    let counts = |it: &DirEntry| {
        let is_hidden = it.depth() > 0 && it.file_name().as_encoded_bytes().starts_with(b".");
        let is_too_deep = it.depth() >= DEEPEST && it.file_type().is_dir() && !is_data(it);
        !is_hidden && !is_too_deep
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut hasher = DefaultHasher::new();
    for entry in walk.into_iter().filter_entry(counts) {
        match entry {
            Ok(entry) if is_content(&entry.file_name().to_string_lossy()) || is_data(&entry) => {
                (entry.path(), entry.metadata().ok().as_ref().map(state)).hash(&mut hasher);
            }
            Ok(_) => {}
            Err(unreadable) => unreadable.path().hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// A copy may keep a file's size and time of writing, but not the time at which its inode changed.
#[cfg(unix)]
fn state(file: &Metadata) -> impl Hash + use<> {
    use std::os::unix::fs::MetadataExt;
    (file.len(), file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
fn state(file: &Metadata) -> impl Hash + use<> {
    (file.len(), file.modified().ok())
}
