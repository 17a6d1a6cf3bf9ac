//! Why a class list was not read, in words for the teacher.

use std::fmt;

use super::{
    MAX_FILE_BYTES, MAX_NAME_CHARS, MAX_ROWS, MAX_STUDENTS, MAX_UNPACKED_BYTES, column_letters,
};

/// How many rows a message lists before it only counts them.
const ROWS_LISTED: usize = 10;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The list is empty. Paste some names, or choose a file that has some.")]
    Empty,
    #[error("The file is over {} MiB. Export a single class.", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("The workbook unpacks to over {} MiB. Copy the names to a new one.", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("The file has over {MAX_ROWS} rows. Export a single class.")]
    TooManyRows,
    #[error("The list has {0} students, and a class holds {MAX_STUDENTS} at most.")]
    TooManyStudents(usize),
    #[error("This is {0}. Save the list as CSV or xlsx, or paste the names.")]
    OtherFormat(&'static str),
    #[error("The file could not be opened as an xlsx workbook ({0}). Save it as CSV or xlsx.")]
    BrokenWorkbook(String),
    #[error("The sheets “{0}” and “{1}” both hold names. Save the one you want as its own file.")]
    SeveralSheets(String, String),
    #[error("Row {0} opens a quotation mark that is never closed.")]
    OpenQuote(usize),
    #[error("Row {0} has no headings that say which column holds which name. Assign the columns.")]
    UnknownColumns(usize),
    #[error("Row {0} seems to hold several names. Put each on a line of its own.")]
    NamesInOneRow(usize),
    #[error("Row {row}, column {} heads family names, but there are no given names. Assign the columns.", column_letters(*.column))]
    NoGivenNames { row: usize, column: usize },
    #[error("Column {} may hold Canvas's IDs or the school's. Assign the columns.", column_letters(*.0))]
    WhoseIds(usize),
    #[error(
        "This OneRoster file keeps roles in another file, so it may list staff and parents too. Untick the rows that are not students."
    )]
    NoRoles,
    #[error(
        "The file is not UTF-8, and its accents can be read in more than one way. Check the names, or save it as CSV UTF-8."
    )]
    AmbiguousAccents,
    #[error("No column is marked as a name. Assign the columns.")]
    NoNameColumn,
    #[error("The list has no students in it.")]
    NoStudents,
    #[error("The list has no students in it. Row {row}, like others, was left out: {reason}.")]
    AllLeftOut { row: usize, reason: &'static str },
    #[error("{}", list(.0))]
    Cells(Vec<CellFault>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Row {row}, column {}: {fault}", column_letters(*.column))]
pub struct CellFault {
    /// Counted from 1, as a spreadsheet shows it.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
    pub fault: Fault,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("the name is missing.")]
    Missing,
    #[error("“{0}” is not a name.")]
    NotAName(String),
    #[error("the name is over {MAX_NAME_CHARS} characters long.")]
    TooLong,
    #[error("the name has an unreadable character. Retype it, or save the file as CSV UTF-8.")]
    Unreadable,
    #[error(
        "the row has more cells than there are headings. Put quotes around a name with a comma."
    )]
    ExtraCell,
}

/// The first few items, a line each, and how many more there are.
pub fn list(items: &[impl fmt::Display]) -> String {
    let mut lines: Vec<_> = items.iter().take(ROWS_LISTED).map(ToString::to_string).collect();
    if items.len() > ROWS_LISTED {
        lines.push(format!("And {} more.", items.len() - ROWS_LISTED));
    }
    lines.join("\n")
}
