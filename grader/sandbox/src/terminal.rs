//! Connects a job to this process's standard streams.
//!
//! A closed stream is not the program's fault, so errors read as the end of input or are dropped.

use std::io::{self, BufRead, Read, Write};

use crate::limits::VALUE_BYTES;
use crate::output::Output;

pub(crate) fn read_line() -> Vec<u8> {
    let mut line = Vec::new();
    let _ = io::stdin().lock().take(VALUE_BYTES as u64).read_until(b'\n', &mut line);
    if line.ends_with(b"\r\n") {
        line.remove(line.len() - 2);
    }
    line
}

pub(crate) fn write(fd: u32, bytes: &[u8]) {
    let _ = match fd {
        1 => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        _ => io::stderr().write_all(bytes),
    };
}

/// Frames appear as their characters, with an empty line after each.
pub(crate) fn draw(output: &Output) {
    if let Output::Frames { frames, .. } = output {
        for rows in frames {
            write(1, (rows.join("\n") + "\n\n").as_bytes());
        }
    }
}
