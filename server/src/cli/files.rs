//! Writes a folder that is built into the binary to the disk.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::store::revisions::Files;

pub(super) fn write(root: &Path, files: &Files) -> anyhow::Result<()> {
    for (name, bytes) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(root))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
