//! Starts the grader for a command.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use pegboard_grader::Grader;

/// Loading from the cache is quicker than this, and compiling is far slower.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(2);

/// Starts the grader. If that takes long, explains the wait on standard error.
pub(super) fn start(slots: usize) -> Result<Grader> {
    let (done, waiting) = mpsc::channel::<()>();
    thread::spawn(move || {
        if waiting.recv_timeout(ANNOUNCE_AFTER) == Err(RecvTimeoutError::Timeout) {
            eprintln!(
                "Preparing Python for this computer. This happens once, and takes under a minute."
            );
        }
    });
    let grader = Grader::new(slots).context("cannot start the sandbox");
    drop(done);
    grader
}
