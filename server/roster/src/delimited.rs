//! Text files as tables: CSV with any of the usual separators, or one name a line.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::headings::{ROWS_SEARCHED, find_headings};
use super::table::{Accents, Row, Table, cell};
use super::{MAX_COLUMNS, MAX_ROWS, Refusal, name};

const SEPARATORS: [u8; 4] = *b"\t;|,";
/// Splitting at a character that no list holds keeps each line whole.
const WHOLE_LINES: u8 = 0x1f;

pub(super) fn read(bytes: &[u8]) -> Result<Table, Refusal> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few names are too little text to detect an encoding, so prefer those of Western Europe.
    let (text, encoding, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let table = match declared_separator(&text).or_else(|| headed_separator(&text)) {
        Some(separator) => split(&text, separator),
        None => split_without_headings(&text),
    }?;
    let accents = if encoding.output_encoding() == encoding_rs::UTF_8 {
        Accents::Certain
    } else if encoding == detector.guess(None, Utf8Detection::Allow) {
        Accents::Guessed
    } else {
        Accents::Ambiguous
    };
    Ok(Table { accents, ..table })
}

/// Excel's `sep=;` first line.
fn declared_separator(text: &str) -> Option<u8> {
    let rest = text.trim_start_matches('"').strip_prefix("sep=")?;
    rest.bytes().next().filter(|byte| byte.is_ascii_punctuation() || *byte == b'\t')
}

/// The separator that turns some row into the most headings.
fn headed_separator(text: &str) -> Option<u8> {
    let scored = SEPARATORS.into_iter().filter_map(|separator| {
        let rows: Vec<Row> = rows(text, separator).take(ROWS_SEARCHED).collect();
        let (row, known) = find_headings(&rows)?;
        (row.cells.len() > 1).then_some((known, row.cells.len(), separator))
    });
    scored.max().map(|(_, _, separator)| separator)
}

fn split_without_headings(text: &str) -> Result<Table, Refusal> {
    let lines = || text.lines().map(str::trim_end).filter(|line| !line.trim().is_empty());
    let in_most_lines = |separator: u8| {
        2 * lines().filter(|line| line.as_bytes().contains(&separator)).count() > lines().count()
    };
    let separator = SEPARATORS.into_iter().find(|separator| in_most_lines(*separator));
    let Some(b',') = separator else { return split(text, separator.unwrap_or(WHOLE_LINES)) };

    let mut table = split(text, b',')?;
    let typed = lines().all(|line| line.matches(',').count() == line.matches(", ").count());
    let is_pair = |row: &Row| row.width() == 2 && !name::is_suffix(row.cell(1));
    let parts = |row: &Row| row.filled().filter(|cell| !name::is_suffix(cell)).count();
    let pairs = table.rows.iter().all(is_pair);
    if typed && !pairs && table.rows.iter().all(|row| parts(row) <= 2) {
        return split(text, WHOLE_LINES);
    }
    table.comma_and_space = typed && pairs;
    Ok(table)
}

fn split(text: &str, separator: u8) -> Result<Table, Refusal> {
    // The CSV reader recognises a quote only straight after the separator, so drop a space there.
    let mark = char::from(separator);
    let text = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    let rows: Vec<Row> = rows(&text, separator).take(MAX_ROWS + 1).collect();
    if rows.len() > MAX_ROWS {
        return Err(Refusal::TooManyRows);
    }
    // An open quote swallows the rest of the file into the last row.
    if let Some(last) = rows.last() {
        let tail = || text.lines().skip(last.number - 1).filter(|line| !line.trim().is_empty());
        let quotes: usize = tail().map(|line| line.matches('"').count()).sum();
        if quotes % 2 == 1 && tail().count() > 1 {
            return Err(Refusal::OpenQuote(last.number));
        }
    }
    Ok(Table { rows, ..Table::default() })
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.filter_map(move |record| {
        // A record's position lies before the blank lines that the reader skipped to reach it.
        let position = record.position()?;
        let from_here = text.as_bytes().get(position.byte() as usize..)?;
        let blank_lines = from_here.iter().take_while(|byte| **byte == b'\n').count();
        let cells = record.iter().take(MAX_COLUMNS).map(cell).collect();
        let row = Row { number: position.line() as usize + blank_lines, cells };
        let is_markup = row.cell(0).starts_with("sep=") || row.cell(0).starts_with("```");
        (row.width() > 0 && !is_markup).then_some(row)
    })
}
