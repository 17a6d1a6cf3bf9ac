//! Importing a class list: reading it, showing what it would do, and doing it.

pub(crate) mod accounts;
mod evidence;
pub(crate) mod import;
mod matching;
mod plan;
pub(crate) mod preview;

#[cfg(test)]
mod tests;
mod update;

use pegboard_roster::{Layout, Refusal, Role, Roster, Table};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Error, Result};
use plan::{Choice, Choices};

/// How to read the list, where Pegboard should not work it out.
#[derive(Clone, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ListOptions {
    /// What each column holds, separated by commas: `ignore`, `name`, `family_first`, `given`,
    /// `family`, `email`, `username`, `school_id`, `canvas_id`, `section`, `role`, `status` or
    /// `suspended`. Giving this, or `choices`, also accepts a doubt about the list.
    columns: Option<String>,
    /// The number of the row of headings, or 0 for none. Students stand below it.
    heading_row: Option<usize>,
    /// Who some rows are, separated by commas: `ROW:new`, `ROW:skip` or `ROW:STUDENT_ID`.
    choices: Option<String>,
}

impl ListOptions {
    fn choices(&self) -> Result<Choices> {
        let choice = |text: &str| {
            let (row, who) = text.split_once(':')?;
            let choice = match who.trim() {
                "new" => Choice::New,
                "skip" => Choice::Skip,
                id => Choice::Student(id.to_owned().into()),
            };
            Some((row.trim().parse().ok()?, choice))
        };
        let given = self.choices.iter().flat_map(|all| all.split(',')).filter(|it| !it.is_empty());
        let unreadable = || Error::invalid("Give choices like this: 2:new,5:skip.");
        given.map(choice).collect::<Option<_>>().ok_or_else(unreadable)
    }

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

    fn read(&self, file: &[u8]) -> Result<Roster> {
        let is_confirmed = self.columns.is_some() || self.choices.is_some();
        if !is_confirmed && self.heading_row.is_none() {
            return Ok(pegboard_roster::read(file)?);
        }
        let table = Table::read(file)?;
        let roster = match self.layout(&table)? {
            (layout, None) => Roster::from_table(&table, &layout)?,
            (_, Some(doubt)) => return Err(doubt.into()),
        };
        Ok(if is_confirmed { roster } else { roster.unless_doubted()? })
    }
}
