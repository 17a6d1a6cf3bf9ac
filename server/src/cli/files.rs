//! Writes a folder that is built into the binary to the disk.

use std::fs;
use std::path::Path;

use anyhow::Context;
use rust_embed::RustEmbed;

use crate::store::revisions::Files;

pub(super) fn embedded<Folder: RustEmbed>() -> Files {
    let file =
        |name: std::borrow::Cow<str>| Some((name.to_string(), Folder::get(&name)?.data.into()));
    Folder::iter().filter_map(file).collect()
}

pub(super) fn write(root: &Path, files: &Files) -> anyhow::Result<()> {
    for (name, bytes) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
