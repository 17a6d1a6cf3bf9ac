//! Importing a class list: reading it, showing what it would do, and doing it.

pub(crate) mod import;
mod matching;
pub(crate) mod preview;
mod reader;

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::error::{Error, Result};
use reader::{Layout, Refusal, Role, Roster, Table};
pub(crate) use reader::{MAX_FILE_BYTES, MAX_STUDENTS};

pub(crate) const BODY_LIMIT: DefaultBodyLimit = DefaultBodyLimit::max(MAX_FILE_BYTES);

/// How to read the list, where Pegboard should not work it out.
#[derive(Clone, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Assignment {
    /// What each column holds, separated by commas: `ignore`, `name`, `family_first`, `given`,
    /// `family`, `email`, `username`, `school_id`, `canvas_id`, `section`, `role` or `status`.
    columns: Option<String>,
    /// The number of the row of headings, or 0 for none. Students stand below it.
    heading_row: Option<usize>,
}

impl Assignment {
    fn roles(&self) -> Result<Option<Vec<Role>>> {
        let role = |name: &str| {
            let unknown =
                || Error::Invalid(format!("“{name}” is not something that a column can hold."));
            Role::named(name.trim()).ok_or_else(unknown)
        };
        self.columns.as_ref().map(|columns| columns.split(',').map(role).collect()).transpose()
    }

    /// The layout to use, and the reason why a person should look at it first, if any.
    fn layout(&self, table: &Table) -> Result<(Layout, Option<Refusal>)> {
        let mut guess = Layout::guess(table);
        if let Some(mut columns) = self.roles()? {
            columns.resize(table.width(), Role::Ignore);
            (guess.layout.columns, guess.doubt) = (columns, None);
        }
        guess.layout.heading_row = self.heading_row.unwrap_or(guess.layout.heading_row);
        Ok((guess.layout, guess.doubt))
    }

    fn read(&self, file: &Bytes) -> Result<Roster> {
        if self.columns.is_none() && self.heading_row.is_none() {
            return Ok(reader::read(file)?);
        }
        let table = Table::read(file)?;
        match self.layout(&table)? {
            (layout, None) => Ok(Roster::from_table(&table, &layout)?),
            (_, Some(doubt)) => Err(doubt.into()),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooLarge | Refusal::UnpacksTooLarge => Self::TooLarge(refusal.to_string()),
            _ => Self::Invalid(refusal.to_string()),
        }
    }
}
