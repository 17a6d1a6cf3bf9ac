//! A student's source as Python, and the line or block that each line of it came from.

use std::cell::OnceCell;

use pegboard_sandbox::MAX_SOURCE_BYTES;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::blocks;
use crate::fault::Fault;
use crate::report::Explanation;

/// What students write in.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, utoipa::ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    Python,
    Blocks,
    /// Python, put together from lines that are given.
    Parsons,
    /// Python, of which only some gaps are filled in.
    Blanks,
    Sql,
}

impl Language {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Blocks => "blocks",
            Self::Parsons => "parsons",
            Self::Blanks => "blanks",
            Self::Sql => "sql",
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Python | Self::Parsons | Self::Blanks => "py",
            Self::Blocks => "json",
            Self::Sql => "sql",
        }
    }
}

pub(crate) fn normalise_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) struct Submission {
    pub(crate) python: String,
    /// The bytecode, cached from the first job, since compiling costs as much as a hundred calls.
    pub(crate) compiled: OnceCell<Vec<u8>>,
    /// For blocks, the block that each line came from.
    blocks: Option<Vec<Option<String>>>,
}

impl Submission {
    /// The inner error explains why a Blockly workspace cannot be turned into Python. Blanks have to be filled in
    /// already, by [`Exercise::program`](crate::Exercise::program).
    pub(crate) fn new(
        language: Language,
        source: &str,
    ) -> Result<Result<Self, Explanation>, Fault> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Fault::SourceTooLong);
        }
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        Ok(match language {
            Language::Blocks => blocks::to_python(source)
                .map(|done| Self { blocks: Some(done.blocks), ..Self::of_python(done.python) })
                .map_err(|it| Explanation { block: it.block, ..Explanation::plain(it.message) }),
            _ => Ok(Self::of_python(normalise_line_endings(source))),
        })
    }

    /// Wraps Python that Pegboard has derived from a student's source.
    pub(crate) fn of_python(python: String) -> Self {
        Self { python, compiled: OnceCell::new(), blocks: None }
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
            line: line.filter(|_| !self.is_blocks()),
            block: line.and_then(|line| self.block(line)).map(str::to_owned),
            ..Explanation::plain(message)
        }
    }
}
