//! The limit on the size of a program, wherever one is sent.

use pegboard_grader::MAX_SOURCE_BYTES;

use super::{Error, Result};

pub(crate) fn check_source(source: &str) -> Result<()> {
    if source.len() > MAX_SOURCE_BYTES {
        let (size, most) = (source.len(), MAX_SOURCE_BYTES / 1024);
        return Err(Error::TooLarge(format!(
            "This code is {size} bytes long, and the limit is {most} KiB."
        )));
    }
    Ok(())
}
