//! Downloading and uploading a unit as a zip of its folder.

mod download;
mod unpack;
mod upload;

pub(crate) use self::download::download;
pub(crate) use self::upload::upload;
use crate::limits::{UNPACKED_BYTES, ZIP_ENTRIES};
use crate::school::{Error, Result};

fn require_within_limits(entries: usize, bytes: usize) -> Result<()> {
    if entries > ZIP_ENTRIES || bytes > UNPACKED_BYTES {
        return Err(Error::TooLarge(format!(
            "A unit’s zip can hold {ZIP_ENTRIES} files, and {} MiB when it is unpacked.",
            UNPACKED_BYTES >> 20
        )));
    }
    Ok(())
}
