//! Shows how a class list is understood and what it would change, so that a teacher can correct both.

use pegboard_roster::{Layout, Role, Roster, Skipped, Table, column_letters};
use serde::Serialize;
use utoipa::ToSchema;

use super::ListOptions;
use super::plan::{Classmate, Listed, Plan};
use crate::school::Result;
use crate::school::classes::students;
use crate::store::{Class, Db, Member};

/// How many rows are shown, from the headings down.
const ROWS_SHOWN: usize = 6;

#[derive(Serialize, ToSchema)]
pub(crate) struct Preview {
    heading_row: usize,
    columns: Vec<PreviewColumn>,
    /// The top of the table. A column of passwords is blanked.
    rows: Vec<PreviewRow>,
    /// Why a person should look at the list first. To import it, send the columns back in `columns`.
    doubt: Option<String>,
    /// Why the list cannot be imported with these columns and choices. Nor can it while any of
    /// its students is `unsure`.
    problem: Option<String>,
    /// What was read differently from how it stands in the file.
    notes: Vec<String>,
    students: Vec<Listed>,
    no_longer_listed: Vec<Classmate>,
    /// Everybody who is in the class now, for pairing by hand.
    class: Vec<Classmate>,
    /// Send it with the import, to have that do just what is shown here.
    plan: String,
    skipped: Vec<SkippedRow>,
}

#[derive(Serialize, ToSchema)]
struct PreviewColumn {
    letters: String,
    holds: &'static str,
}

#[derive(Serialize, ToSchema)]
struct PreviewRow {
    number: usize,
    cells: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct SkippedRow {
    number: usize,
    text: String,
    reason: &'static str,
}

pub(crate) async fn preview(
    db: &Db,
    class: &Class,
    file: Vec<u8>,
    options: ListOptions,
) -> Result<Preview> {
    let members = students::list(db, &class.id).await?;
    tokio::task::spawn_blocking(move || describe(&file, &options, &members)).await?
}

fn describe(file: &[u8], options: &ListOptions, members: &[Member]) -> Result<Preview> {
    let table = Table::read(file)?;
    let (layout, doubt) = options.layout(&table)?;
    let (roster, plan) = match Roster::from_table(&table, &layout) {
        Ok(roster) => {
            let plan = Plan::new(&roster.students, members, &options.choices()?);
            (roster, plan)
        }
        Err(refusal) => {
            (Roster::default(), Plan { problem: Some(refusal.to_string()), ..Plan::default() })
        }
    };
    let doubts: Vec<_> = doubt.iter().chain(&roster.doubts).map(ToString::to_string).collect();
    let column = |(index, role): (usize, &Role)| PreviewColumn {
        letters: column_letters(index),
        holds: role.name(),
    };
    let skipped = |Skipped { row, text, reason }| SkippedRow { number: row, text, reason };
    Ok(Preview {
        heading_row: layout.heading_row,
        columns: layout.columns.iter().enumerate().map(column).collect(),
        rows: top_rows(&table, &layout),
        doubt: (!doubts.is_empty()).then(|| doubts.join("\n")),
        plan: plan.digest()?,
        problem: plan.problem,
        notes: roster.notes,
        students: plan.rows,
        no_longer_listed: plan.no_longer_listed,
        class: members.iter().map(Classmate::from).collect(),
        skipped: roster.skipped.into_iter().map(skipped).collect(),
    })
}

fn top_rows(table: &Table, layout: &Layout) -> Vec<PreviewRow> {
    let passwords = Layout::password_columns(table);
    let above = table.rows.iter().take_while(|row| row.number < layout.heading_row).count();
    let rows = table.rows.iter().take(above + ROWS_SHOWN).map(|row| {
        let cell =
            |column| if passwords.contains(&column) { "" } else { row.cell(column) }.to_owned();
        PreviewRow { number: row.number, cells: (0..layout.columns.len()).map(cell).collect() }
    });
    rows.collect()
}
