//! The layout of a table whose headings are in a language that we know.

use super::contents::{Look, most_like};
use super::layout::Guess;
use super::table::{Row, Table};
use super::vocabulary::{self, Heading};
use super::{Layout, Refusal, Role, name};

/// How far down the headings may stand, below titles and export details.
pub(super) const ROWS_SEARCHED: usize = 20;

/// The row that looks most like headings, a name among them, with how much it does.
pub(super) fn find_headings(rows: &[Row]) -> Option<(&Row, usize)> {
    let scored = rows.iter().take(ROWS_SEARCHED).filter_map(|row| {
        let mut known = Vec::new();
        for (heading, _) in row.filled().filter_map(vocabulary::heading) {
            if !known.contains(&heading) {
                known.push(heading);
            }
        }
        let is_name = |heading: &Heading| match heading {
            Heading::Is(role) => role.is_name(),
            other => *other == Heading::Name,
        };
        // "First name" is surely a heading. "Student" may be a role, or stand above two headings.
        let weight = |heading: &Heading| match heading {
            Heading::Is(Role::Given | Role::Family) => 3,
            _ => 1,
        };
        let is_data = row.filled().any(name::is_email);
        (known.iter().any(is_name) && !is_data).then(|| (row, known.iter().map(weight).sum()))
    });
    // Backwards, because the last of equals wins and the first should.
    scored.rev().max_by_key(|(_, score)| *score)
}

pub(super) fn layout(table: &Table, row: &Row) -> Guess {
    let width = table.width();
    let headings: Vec<_> = (0..width).map(|column| vocabulary::heading(row.cell(column))).collect();
    let is_blank = |column| table.column(column, row.number).next().is_none();
    let best = |wanted: Heading| {
        let ranked = headings.iter().enumerate().filter_map(|(column, found)| match found {
            Some((heading, rank)) if *heading == wanted => Some((is_blank(column), *rank, column)),
            _ => None,
        });
        ranked.min().map(|(.., column)| column)
    };

    let mut columns = vec![Role::Ignore; width];
    let mut assign = |column: Option<usize>, role| {
        if let Some(column) = column {
            columns[column] = role;
        }
    };
    for role in [Role::Email, Role::Username, Role::SchoolId, Role::Section, Role::Status] {
        assign(best(Heading::Is(role)), role);
    }
    let lists_students =
        |column: &usize| table.column(*column, row.number).any(vocabulary::is_student_kind);
    let is_one_roster = row.filled().any(|cell| vocabulary::key(cell) == "sourcedid");
    let kinds = best(Heading::Is(Role::Kind));
    assign(kinds.filter(|column| is_one_roster || lists_students(column)), Role::Kind);

    let is_canvas =
        row.filled().any(|cell| cell.to_uppercase().split([' ', '-']).any(|word| word == "SIS"));
    if is_canvas {
        assign(best(Heading::Id), Role::CanvasId);
    } else if best(Heading::Is(Role::SchoolId)).is_none() {
        assign(best(Heading::Id), Role::SchoolId);
    }

    let vague = best(Heading::Name);
    let whole = [Role::Name, Role::FamilyFirst]
        .into_iter()
        .find_map(|role| Some((best(Heading::Is(role))?, role)));
    let mut doubt = None;
    match (best(Heading::Is(Role::Given)), best(Heading::Is(Role::Family)), vague, whole) {
        (Some(given), Some(family), ..)
        | (Some(given), None, Some(family), _)
        | (None, Some(family), Some(given), _) => {
            assign(Some(given), Role::Given);
            assign(Some(family), Role::Family);
            assign(best(Heading::SecondFamily), Role::Family);
            if is_blank(given) && !is_blank(family) {
                doubt = Some(Refusal::NoGivenNames { row: row.number, column: family });
            }
        }
        (.., Some(column), Some((numbers, _)))
            if most_like(table, numbers, row.number) != Look::Words =>
        {
            assign(Some(column), Role::Name);
        }
        (.., Some((column, role))) => assign(Some(column), role),
        (Some(given), None, None, None) => assign(Some(given), Role::Given),
        (None, None, column, None) => assign(column, Role::Name),
        (None, Some(column), None, None) => {
            assign(Some(column), Role::Family);
            doubt = Some(Refusal::NoGivenNames { row: row.number, column });
        }
    }
    Guess { layout: Layout { heading_row: row.number, columns }, doubt }
}
