//! Reads a class list: bytes → table → layout → students.
//!
//! Everything here is pure and uses no other part of the server, so that a fuzz target can
//! include this folder by path.

mod contents;
mod delimited;
mod headings;
mod layout;
mod name;
mod refusal;
mod students;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod workbook;

pub(crate) use layout::{Layout, Role};
use name::{MAX_NAME_CHARS, tidy};
pub(crate) use refusal::Refusal;
pub(crate) use students::{Entry, Roster};
pub(crate) use table::{Table, column_letters};

pub(crate) const MAX_FILE_BYTES: usize = 2 << 20;
pub(crate) const MAX_STUDENTS: usize = 1000;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// Rows that hold something. A school's export lists staff and parents beside the students.
const MAX_ROWS: usize = 5000;
/// Cells further right are left unread: in a gradebook they are marks.
const MAX_COLUMNS: usize = 256;

/// Reads a list whose columns need no explaining.
pub(crate) fn read(bytes: &[u8]) -> Result<Roster, Refusal> {
    let table = Table::read(bytes)?;
    let guess = Layout::guess(&table);
    match guess.doubt {
        Some(doubt) => Err(doubt),
        None => Roster::from_table(&table, &guess.layout),
    }
}
