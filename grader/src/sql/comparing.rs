//! Compares what a student's SQL did with what the reference did.

use std::collections::HashMap;
use std::ops::Range;

use super::messages;
use crate::exercise::sql::driver::{Definition, Outcome};
use crate::exercise::sql::{Expected, Row};
use crate::report::Table;

/// Two tables, with the rows that differ marked.
pub(super) struct Difference {
    pub(super) message: String,
    pub(super) right: Table,
    pub(super) yours: Table,
}

impl Expected {
    /// A result counts only if the reference has one, so students may end a change with a query to see it.
    pub(super) fn difference(&self, outcome: Outcome) -> Option<Difference> {
        let tables = outcome.tables.as_ref().unwrap_or(&self.before);
        let of_result = self.result.as_ref().and_then(|right| match &outcome.result {
            Some(yours) => of_rows(right, yours).or_else(|| self.of_order(right, yours)),
            None => Some(Difference::new(messages::no_result(), right, &Table::default())),
        });
        of_result
            .or_else(|| self.of_tables(tables))
            .or_else(|| self.of_definitions(&outcome.definitions))
    }

    /// A column has to be declared with at least what the reference declares.
    fn of_definitions(&self, yours: &[Definition]) -> Option<Difference> {
        let message = self.definitions.iter().find_map(|right| {
            let Definition { table, column, type_name, .. } = right;
            let own = yours.iter().find(|it| {
                it.table.eq_ignore_ascii_case(table) && it.column.eq_ignore_ascii_case(column)
            })?;
            let has_key = self.definitions.iter().any(|it| it.table == *table && it.is_key);
            let is_other_type = holds_numbers(type_name)
                .zip(holds_numbers(&own.type_name))
                .is_some_and(|(a, b)| a != b);
            let refers_to = |other: &&String| {
                own.refers_to.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(other))
            };
            Some(if is_other_type || own.type_name.is_empty() && !type_name.is_empty() {
                messages::column_type(column, table)
            } else if has_key && own.is_key != right.is_key {
                messages::primary_key(table)
            } else if right.is_required && !own.is_required {
                messages::column_required(column, table)
            } else if right.is_unique && !own.is_unique {
                messages::column_unique(column, table)
            } else if right.default.is_some() && default_of(own) != default_of(right) {
                messages::column_default(column, table)
            } else {
                messages::column_refers(
                    column,
                    table,
                    right.refers_to.as_ref().filter(|it| !refers_to(it))?,
                )
            })
        })?;
        Some(Difference::new(message, &Table::default(), &Table::default()))
    }

    fn of_order(&self, right: &Table, yours: &Table) -> Option<Difference> {
        let is_out_of_place = |tie: &&Range<usize>| {
            let [right, yours] =
                [right, yours].map(|it| it.rows.get((*tie).clone()).unwrap_or_default());
            !unmatched(yours, right).is_empty()
        };
        let tie = self.ties.iter().find(is_out_of_place)?;
        let mut difference = Difference::new(messages::wrong_order(), right, yours);
        (difference.right.marked, difference.yours.marked) =
            (tie.clone().collect(), tie.clone().collect());
        Some(difference)
    }

    fn of_tables(&self, yours: &[Table]) -> Option<Difference> {
        let name = |table: &Table| table.name.clone().unwrap_or_default();
        let namesake = |all: &[Table], of: &Table| {
            all.iter().position(|it| name(it).eq_ignore_ascii_case(&name(of)))
        };
        for right in &self.tables {
            let Some(own) = namesake(yours, right).map(|at| &yours[at]) else {
                return Some(Difference::new(
                    messages::table_missing(name(right)),
                    right,
                    &Table::default(),
                ));
            };
            if !right
                .columns
                .iter()
                .map(|it| it.to_lowercase())
                .eq(own.columns.iter().map(|it| it.to_lowercase()))
            {
                return Some(Difference::new(
                    messages::table_columns(name(right), right.columns.join(", ")),
                    right,
                    own,
                ));
            }
            if let Some(difference) = of_rows(right, own) {
                let message = match self.before.contains(right) {
                    true => messages::table_changed(name(right)),
                    false => messages::table_differs(name(right)),
                };
                return Some(Difference { message, ..difference });
            }
        }
        // A new table or view may be a step towards a result, but one that had to go is in the way.
        let kept = yours.iter().find(|it| {
            namesake(&self.before, it).is_some() && namesake(&self.tables, it).is_none()
        })?;
        Some(Difference::new(messages::table_kept(name(kept)), &Table::default(), kept))
    }
}

impl Difference {
    fn new(message: String, right: &Table, yours: &Table) -> Self {
        Self { message, right: right.clone(), yours: yours.clone() }
    }
}

/// A column's default, spelled in one way. `DEFAULT NULL` is the same as none.
fn default_of(column: &Definition) -> Option<String> {
    let written = column.default.as_deref()?;
    let bare = written.trim_matches(['\'', '"']);
    Some(match (&*written.to_lowercase(), bare.parse::<f64>()) {
        ("null", _) => return None,
        ("true", _) => "1".into(),
        ("false", _) => "0".into(),
        (_, Ok(number)) => number.to_string(),
        _ => bare.into(),
    })
}

/// `None` for a type such as DATE or BOOLEAN, which people store either way.
fn holds_numbers(type_name: &str) -> Option<bool> {
    let has_any = |parts: &[&str]| parts.iter().any(|it| type_name.to_uppercase().contains(it));
    let is_number = has_any(&["INT", "REAL", "FLOA", "DOUB", "DEC", "NUM"]);
    (is_number || has_any(&["CHAR", "TEXT", "STRING"])).then_some(is_number)
}

/// The columns' names do not count, and nor does the order of the rows.
fn of_rows(right: &Table, yours: &Table) -> Option<Difference> {
    let widths = [right, yours].map(|it| it.columns.len());
    if widths[0] != widths[1] {
        return Some(Difference::new(messages::other_width(widths[1], widths[0]), right, yours));
    }
    let (missing, extra) =
        (unmatched(&right.rows, &yours.rows), unmatched(&yours.rows, &right.rows));
    let sorted = |table: &Table| {
        Vec::from_iter(table.rows.iter().cloned().map(|mut row| {
            row.sort();
            row
        }))
    };
    let message = match (missing.is_empty(), extra.is_empty()) {
        (true, true) => return None,
        (false, true) => messages::rows_missing(),
        (true, false) if extra.iter().all(|at| right.rows.contains(&yours.rows[*at])) => {
            messages::rows_repeated()
        }
        (true, false) => messages::rows_extra(),
        _ if missing.len() == extra.len()
            && unmatched(&sorted(right), &sorted(yours)).is_empty() =>
        {
            messages::columns_swapped()
        }
        (false, false) => messages::rows_differ(),
    };
    let mut difference = Difference::new(message, right, yours);
    (difference.right.marked, difference.yours.marked) = (missing, extra);
    Some(difference)
}

/// The indexes of the rows that have no partner among the others.
fn unmatched(rows: &[Row], others: &[Row]) -> Vec<usize> {
    let mut left = HashMap::<&Row, i32>::new();
    others.iter().for_each(|row| *left.entry(row).or_default() += 1);
    let is_unmatched = |at: &usize| {
        let count = left.entry(&rows[*at]).or_default();
        *count -= 1;
        *count < 0
    };
    (0..rows.len()).filter(is_unmatched).collect()
}
