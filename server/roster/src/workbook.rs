//! An xlsx workbook as a table: the sheet that holds the names.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::headings::find_headings;
use super::table::{Row, Table, cell};
use super::{MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, Refusal};

const SHEETS_SEARCHED: usize = 20;
/// Excel's own limit.
const MAX_FORMAT_CHARS: usize = 255;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8]) -> Result<Table, Refusal> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let names: Vec<String> = shown.take(SHEETS_SEARCHED).map(|sheet| sheet.name.clone()).collect();

    let mut budget = MAX_UNPACKED_BYTES as usize;
    let mut headed: Option<(String, Table)> = None;
    let mut longest = Table::default();
    for name in names {
        let table = read_sheet(&mut workbook, &name, &mut budget)?;
        if find_headings(&table.rows).is_none() {
            longest = if table.rows.len() > longest.rows.len() { table } else { longest };
        } else if let Some((first, _)) = headed {
            return Err(Refusal::SeveralSheets(cell(&first), cell(&name)));
        } else {
            headed = Some((name, table));
        }
    }
    Ok(headed.map_or(longest, |(_, table)| table))
}

/// Unpacks everything just to count its bytes, because the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Refusal> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(broken)?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(broken)?;
        left = left.checked_sub(size).ok_or(Refusal::UnpacksTooLarge)?;
    }
    Ok(())
}

/// Reads cell by cell, so the size that a sheet claims to have costs nothing. `budget` bounds
/// the memory taken: many cells can repeat one long shared string.
fn read_sheet(workbook: &mut Workbook, name: &str, budget: &mut usize) -> Result<Table, Refusal> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
    let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    while let Some((found, style)) = reader.next_cell_with_style_id().map_err(broken)? {
        let (row, column) = found.get_position();
        let (row, column) = (row as usize, column as usize);
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = match found.get_value() {
            DataRef::SharedString(text) => cell(text),
            DataRef::Float(number) => {
                cell(&as_shown(*number, format.map_or("", |format| &format.format_code)))
            }
            other => cell(&Data::from(other.clone()).to_string()),
        };
        *budget = budget.checked_sub(text.len()).ok_or(Refusal::UnpacksTooLarge)?;
        if text.is_empty() || column >= MAX_COLUMNS {
            continue;
        }
        let cells = rows.entry(row + 1).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        if rows.len() > MAX_ROWS {
            return Err(Refusal::TooManyRows);
        }
    }
    let width = rows.values().map(Vec::len).max().unwrap_or(0);
    let rows = rows.into_iter().map(|(number, mut cells)| {
        cells.resize(width, String::new());
        Row { number, cells }
    });
    Ok(Table { rows: rows.collect(), ..Table::default() })
}

/// Formats a whole number as the sheet shows it, if the format is only zeros and fixed text, such
/// as the ID formats `000000` and `"S"00-000`. Any other format is ignored.
fn as_shown(number: f64, format: &str) -> String {
    let plain = number.to_string();
    let (mut places, mut is_quoted) = (Vec::new(), false);
    let mut characters = format.chars().take(MAX_FORMAT_CHARS);
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => places.push(Some(character)),
            '\\' => places.extend(characters.next().map(Some)),
            '-' | ' ' => places.push(Some(character)),
            '0' => places.push(None),
            _ => return plain,
        }
    }
    let zeros = places.iter().filter(|place| place.is_none()).count();
    if plain.len() > zeros || !plain.bytes().all(|byte| byte.is_ascii_digit()) {
        return plain;
    }
    let padded = format!("{plain:0>zeros$}");
    let mut digits = padded.chars();
    places.into_iter().filter_map(|place| place.or_else(|| digits.next())).collect()
}

fn broken(error: impl std::error::Error) -> Refusal {
    Refusal::BrokenWorkbook(cell(&error.to_string()))
}
