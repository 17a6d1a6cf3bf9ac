//! The layout of a table with no known headings, judged by what its cells look like.

use super::layout::Guess;
use super::table::{Row, Table};
use super::{Layout, Refusal, Role, name, vocabulary};

pub(super) fn layout(table: &Table) -> Guess {
    let heading_row = title(table).map_or(0, |row| row.number);
    let mut layout = Layout { heading_row, columns: vec![Role::Ignore; table.width()] };
    let is_used = |column: &usize| table.column(*column, heading_row).next().is_some();
    let used: Vec<_> = (0..table.width()).filter(is_used).collect();
    let rows: Vec<_> = table.rows.iter().filter(|row| row.number > heading_row).collect();
    let Some(first) = rows.first() else { return Guess { layout, doubt: Some(Refusal::Empty) } };
    if let [only] = used[..] {
        layout.columns[only] = Role::Name;
        return Guess { layout, doubt: None };
    }

    let like = |kind| {
        used.iter().copied().filter(move |column| usual_kind(table, *column, heading_row) == kind)
    };
    if let Some(column) = like(CellKind::Email).next() {
        layout.columns[column] = Role::Email;
    }
    // A first row with words above a column of numbers or addresses is headings in an unknown language.
    let is_heading = |&column: &usize| {
        cell_kind(first.cell(column)) == CellKind::Words
            && table.column(column, first.number).next().is_some()
            && usual_kind(table, column, first.number) != CellKind::Words
    };
    if used.iter().any(is_heading) {
        layout.heading_row = first.number;
    }
    let words: Vec<_> = like(CellKind::Words).collect();
    let is_clear = match words[..] {
        [] => false,
        [only] => {
            layout.columns[only] = Role::Name;
            true
        }
        [family, given] if table.comma_and_space => {
            (layout.columns[family], layout.columns[given]) = (Role::Family, Role::Given);
            true
        }
        [given, family, ..] => {
            (layout.columns[given], layout.columns[family]) = (Role::Given, Role::Family);
            false
        }
    };
    if rows.len() == 1 && words.len() > 1 && first.filled().all(|cell| cell.contains(' ')) {
        return Guess { layout, doubt: Some(Refusal::NamesInOneRow(first.number)) };
    }
    let is_unknown = !is_clear || layout.heading_row != heading_row;
    Guess { layout, doubt: is_unknown.then_some(Refusal::UnknownColumns(first.number)) }
}

/// A first line such as "8B" or "Mrs Lee's class", with an empty one below it.
fn title(table: &Table) -> Option<&Row> {
    let [first, second, ..] = &table.rows[..] else { return None };
    let [cell] = first.filled().collect::<Vec<_>>()[..] else { return None };
    let is_no_name =
        cell_kind(cell) == CellKind::Other || cell.split(' ').any(vocabulary::starts_like_a_title);
    let is_like_the_rest = second.filled().map(cell_kind).eq([CellKind::Other]);
    (second.number > first.number + 1 && is_no_name && !is_like_the_rest).then_some(first)
}

pub(super) fn could_be_a_name(cell: &str) -> bool {
    cell_kind(cell) == CellKind::Words && !vocabulary::starts_like_a_title(cell)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellKind {
    Words,
    Email,
    Other,
}

fn cell_kind(cell: &str) -> CellKind {
    let cell = name::without_bullet(cell);
    if name::is_email(cell) {
        CellKind::Email
    } else if cell.chars().any(char::is_numeric) || !cell.chars().any(char::is_alphabetic) {
        CellKind::Other
    } else {
        CellKind::Words
    }
}

/// What most of a column looks like, below the row numbered `below`.
pub(super) fn usual_kind(table: &Table, column: usize, below: usize) -> CellKind {
    let kinds: Vec<_> = table.column(column, below).map(cell_kind).collect();
    let is_most =
        |kind: &CellKind| 2 * kinds.iter().filter(|other| *other == kind).count() > kinds.len();
    [CellKind::Words, CellKind::Email].into_iter().find(is_most).unwrap_or(CellKind::Other)
}
