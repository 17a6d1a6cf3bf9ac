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
        let may_be_a_person = known.len() == 1 && row.filled().any(vocabulary::is_also_a_name);
        let is_data = may_be_a_person || row.filled().any(name::is_email);
        (known.iter().any(is_name) && !is_data).then(|| (row, known.iter().map(weight).sum()))
    });
    // Backwards, because the last of equals wins and the first should.
    scored.rev().max_by_key(|(_, score)| *score)
}

/// Whether the table is a gradebook of Canvas's, or `None` if it only may be. One has its own
/// headings with "SIS" in them or, for a teacher who may not see those, sections and a row of points.
fn is_canvas(table: &Table, row: &Row) -> Option<bool> {
    let has_sis = |cell: &&str| cell.to_uppercase().split([' ', '-']).any(|word| word == "SIS");
    let mut sis = row.filled().filter(has_sis).peekable();
    let is_section =
        |cell| matches!(vocabulary::heading(cell), Some((Heading::Is(Role::Section), _)));
    let top = table.rows.iter().filter(|below| below.number > row.number).take(2);
    let has_points = top.flat_map(Row::filled).any(vocabulary::is_points_possible);
    let may_be =
        has_points || sis.peek().is_some() || row.filled().take(3).eq(["Student", "ID", "Section"]);
    let is = sis.any(|cell| vocabulary::heading(cell).is_some())
        || (has_points && row.filled().any(is_section));
    (is || !may_be).then_some(is)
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
    for role in [Role::Email, Role::Username, Role::Section, Role::Status, Role::Suspended] {
        assign(best(Heading::Is(role)), role);
    }
    let lists_students =
        |column: &usize| table.column(*column, row.number).any(vocabulary::is_student_kind);
    let is_one_roster = vocabulary::is_one_roster(row);
    let kinds = best(Heading::Is(Role::Kind));
    assign(kinds.filter(|column| is_one_roster || lists_students(column)), Role::Kind);

    // "School ID" may be the school's own, which is the same in every row.
    let varies = |column: &usize| {
        let mut cells = table.column(*column, row.number);
        cells.clone().count() < 2 || cells.next().is_some_and(|first| cells.any(|it| it != first))
    };
    let (id, school_id) = (best(Heading::Id), best(Heading::Is(Role::SchoolId)));
    let mut doubt = None;
    match is_canvas(table, row) {
        Some(true) => {
            assign(best(Heading::Is(Role::CanvasId)).or(id), Role::CanvasId);
            assign(school_id, Role::SchoolId);
        }
        sure => {
            assign(best(Heading::Is(Role::CanvasId)), Role::CanvasId);
            assign(school_id.filter(varies).or(id).or(school_id), Role::SchoolId);
            doubt = id.filter(|_| sure.is_none()).map(Refusal::WhoseIds);
        }
    }

    let vague = best(Heading::Name);
    let whole = [Role::Name, Role::FamilyFirst]
        .into_iter()
        .find_map(|role| Some((best(Heading::Is(role))?, role)));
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
