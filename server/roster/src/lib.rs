//! Reads a class list: bytes → table → layout → students.
//!
//! Everything here is pure and uses no other part of the server, so that a fuzz target can
//! include this folder by path.

mod contents;
mod delimited;
mod headings;
mod ids;
mod layout;
mod line;
mod name;
mod refusal;
mod students;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod workbook;

pub(crate) use ids::{ID_ROLES, check_id, id_key};
pub(crate) use layout::{Layout, Role};
pub(crate) use name::without_number;
use name::{MAX_NAME_CHARS, tidy};
pub(crate) use refusal::{Refusal, list};
pub(crate) use students::{Entry, Roster};
pub(crate) use table::{Table, column_letters};

pub(crate) const MAX_FILE_BYTES: usize = 2 << 20;
pub(crate) const MAX_STUDENTS: usize = 1000;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// Rows that hold something. A school's export lists staff and parents beside the students.
const MAX_ROWS: usize = 5000;
/// Cells further right are left unread: in a gradebook they are marks.
const MAX_COLUMNS: usize = 256;

/// Reads a list that needs no explaining.
pub(crate) fn read(bytes: &[u8]) -> Result<Roster, Refusal> {
    let table = Table::read(bytes)?;
    let guess = Layout::guess(&table);
    if let Some(doubt) = guess.doubt {
        return Err(doubt);
    }
    Roster::from_table(&table, &guess.layout)?.unless_doubted()
}
