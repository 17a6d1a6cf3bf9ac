//! Reads a student's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use pegboard_grader::{MAX_SOURCE_BYTES, line_at};

pub(super) fn read(path: &Path) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    let limit = MAX_SOURCE_BYTES / 1024;
    ensure!(bytes.len() <= MAX_SOURCE_BYTES, "{name} is over {limit} KiB, the limit for a source");
    String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!("{name} is not UTF-8 text (line {line}); save it with the encoding UTF-8")
    })
}
