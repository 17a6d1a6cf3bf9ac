//! Reads a class list: bytes → table → layout → students.
//!
//! It is a crate of its own so that the fuzzer can use it without the server.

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

pub use ids::{ID_ROLES, bare_id, check_id, id_key};
pub use layout::{Layout, Role};
use name::{MAX_NAME_CHARS, tidy};
pub use name::{has_lost_letters, without_number};
pub use refusal::{Refusal, list};
pub use students::{Entry, Roster, Skipped};
pub use table::{Table, column_letters};

pub const MAX_FILE_BYTES: usize = 2 << 20;
pub const MAX_STUDENTS: usize = 1000;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// The most non-empty rows. A school's export lists staff and parents beside the students.
const MAX_ROWS: usize = 5000;
/// Cells further right are left unread: in a gradebook they are marks.
const MAX_COLUMNS: usize = 256;

/// Reads a list without help. Fails if a person would have to confirm its layout or its students.
pub fn read(bytes: &[u8]) -> Result<Roster, Refusal> {
    let table = Table::read(bytes)?;
    let guess = Layout::guess(&table);
    if let Some(doubt) = guess.doubt {
        return Err(doubt);
    }
    Roster::from_table(&table, &guess.layout)?.unless_doubted()
}
