//! Writes a sheet as CSV or XLSX, so that a spreadsheet never takes its text for a formula.

use rust_xlsxwriter::{Format, Workbook};

use super::sheet::{Sheet, Value};

/// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn csv(sheet: &Sheet) -> anyhow::Result<Vec<u8>> {
    let mut file = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in sheet {
        file.write_record(row.iter().map(|value| match value {
            Value::Text(text) => never_a_formula(text),
            Value::Number(number) => number.to_string(),
            Value::Empty => String::new(),
        }))?;
    }
    Ok(file.into_inner()?)
}

/// Much of Europe's Excel splits a CSV at semicolons, so a cell can also start after one.
fn never_a_formula(text: &str) -> String {
    let guard = |cell: &str| {
        let is_formula = cell.starts_with(['\t', '\r'])
            || cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

pub(crate) fn xlsx(sheet: &Sheet) -> anyhow::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let page = workbook.add_worksheet().set_name("Marks")?;
    // With the text format, editing a cell neither drops an ID's leading zeros nor turns a name into a formula.
    let plain = Format::new().set_num_format("@");
    let heading = plain.clone().set_bold();
    for (values, row) in sheet.iter().zip(0..) {
        for (value, column) in values.iter().zip(0..) {
            let format = if row == 0 { &heading } else { &plain };
            match value {
                Value::Text(text) => page.write_string_with_format(row, column, text, format)?,
                Value::Number(number) => page.write_number(row, column, *number)?,
                Value::Empty => continue,
            };
        }
    }
    page.set_freeze_panes(1, 1)?.autofit();
    Ok(workbook.save_to_buffer()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_start_a_formula() {
        for text in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"] {
            assert_eq!(never_a_formula(text), format!("'{text}"));
        }
        assert_eq!(never_a_formula("Ada;=1+1"), "Ada;'=1+1");
        assert_eq!(never_a_formula("Anne-Marie O'Neill"), "Anne-Marie O'Neill");
    }
}
