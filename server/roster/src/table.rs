//! A file as rows of tidy text cells, whatever its format.

use super::{MAX_FILE_BYTES, Refusal, delimited, tidy, workbook};

/// Cells are cut to this length. It exceeds `MAX_NAME_CHARS`, so a name that is too long still fails.
const MAX_CELL_CHARS: usize = 400;

const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"\xD0\xCF\x11\xE0", "an old Office file, or one locked with a password"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "a rich text document"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
];

#[derive(Debug, Default)]
pub struct Table {
    /// The rows that hold something.
    pub rows: Vec<Row>,
    /// True for typed lines such as `Okafor, Ada`, where custom puts the family name first.
    pub comma_and_space: bool,
    pub accents: Accents,
}

/// How sure the decoding of accented letters is. A file that is not Unicode names no encoding.
#[derive(Debug, Default)]
pub enum Accents {
    #[default]
    Certain,
    Guessed,
    /// They depend on which country the file is from.
    Ambiguous,
}

#[derive(Debug)]
pub struct Row {
    /// Counted from 1, as a spreadsheet or an editor shows it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Table {
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Refusal::TooLarge);
        }
        if let Some((_, format)) = OTHER_FORMATS.iter().find(|(mark, _)| bytes.starts_with(mark)) {
            return Err(Refusal::OtherFormat(format));
        }
        let is_zip = bytes.starts_with(b"PK\x03\x04");
        let mut table = if is_zip { workbook::read(bytes) } else { delimited::read(bytes) }?;
        table.drop_line_numbers();
        if table.rows.is_empty() { Err(Refusal::Empty) } else { Ok(table) }
    }

    /// Turns `1 Ada`, `2 Sam` into the names. If only one row has a number, it may be part of the name.
    fn drop_line_numbers(&mut self) {
        let unnumbered = |row: &Row| {
            let (number, rest) = row.cell(0).split_once(' ')?;
            number.bytes().all(|byte| byte.is_ascii_digit()).then(|| rest.to_owned())
        };
        let numbered = self.rows.iter().filter_map(unnumbered).count();
        if numbered > 1 && 2 * numbered > self.rows.len() {
            for row in &mut self.rows {
                if let Some(name) = unnumbered(row) {
                    row.cells[0] = name;
                }
            }
        }
    }

    pub(super) fn row(&self, number: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.number == number)
    }

    /// The filled cells of a column, below the row numbered `below`.
    pub(super) fn column(&self, column: usize, below: usize) -> impl Iterator<Item = &str> + Clone {
        let rows = self.rows.iter().filter(move |row| row.number > below);
        rows.map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The number of columns, up to the last one that holds something.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Row::width).max().unwrap_or(0)
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

pub(super) fn cell(text: &str) -> String {
    let end = text.char_indices().nth(MAX_CELL_CHARS).map_or(text.len(), |(at, _)| at);
    tidy(&text[..end])
}

/// A column's name in a spreadsheet: A for 0, AA for 26.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        rest => format!("{}{last}", column_letters(rest - 1)),
    }
}
