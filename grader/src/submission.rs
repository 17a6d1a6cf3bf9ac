//! A student's source, made ready to run, and the way back from its lines to what they wrote.

use std::cell::OnceCell;

use crate::{Explanation, Fault, Language, MAX_SOURCE_BYTES, blocks};

pub(crate) struct Submission {
    pub(crate) python: String,
    /// Kept from its first job, since compiling costs as much as a hundred calls.
    pub(crate) compiled: OnceCell<Vec<u8>>,
    /// For blocks, the block that each line came from.
    blocks: Option<Vec<Option<String>>>,
}

impl Submission {
    /// The inner error is a workspace that cannot be turned into Python.
    pub(crate) fn new(
        language: Language,
        source: &str,
    ) -> Result<Result<Self, Explanation>, Fault> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Fault::SourceTooLong);
        }
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let compiled = OnceCell::new();
        Ok(match language {
            Language::Python => Ok(Self {
                python: source.replace("\r\n", "\n").replace('\r', "\n"),
                blocks: None,
                compiled,
            }),
            Language::Blocks => blocks::to_python(source)
                .map(|done| Self { python: done.python, blocks: Some(done.blocks), compiled })
                .map_err(|error| Explanation {
                    message: error.message,
                    block: error.block,
                    ..Explanation::default()
                }),
        })
    }

    pub(crate) fn is_blocks(&self) -> bool {
        self.blocks.is_some()
    }

    /// The text of a line, counted from 1.
    pub(crate) fn line(&self, line: u32) -> Option<&str> {
        self.python.split('\n').nth(line.checked_sub(1)? as usize)
    }

    pub(crate) fn block(&self, line: u32) -> Option<&str> {
        self.blocks.as_ref()?.get(line.checked_sub(1)? as usize)?.as_deref()
    }

    /// Whether the student wrote this line. The guest may claim any number.
    pub(crate) fn owns(&self, line: u32) -> bool {
        if self.is_blocks() { self.block(line).is_some() } else { self.line(line).is_some() }
    }

    /// A message that points at a line, or at its block.
    pub(crate) fn blame(&self, line: Option<u32>, message: String) -> Explanation {
        let line = line.filter(|&line| self.owns(line));
        Explanation {
            message,
            line: line.filter(|_| !self.is_blocks()),
            block: line.and_then(|line| self.block(line)).map(str::to_owned),
            ..Explanation::default()
        }
    }
}
