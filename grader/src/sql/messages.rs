//! What students are told about their SQL.

use pegboard_sandbox::End;

use crate::exercise::sql::driver::Failure;
use crate::grading::{verdict_of_exception, verdict_of_stop};
use crate::report::{Explanation, Table, Verdict};
use crate::sentence::{cut, joined, sentences};

sentences! {
    passed() = "Your SQL gives the right result on every test.";
    on_other_data() = "Your SQL goes wrong in a hidden test, where the tables hold other data. Read the task again, and check that your SQL would work for any rows.";
    marked_rows() = "The rows that differ are marked.";
    no_rows() = "no rows";

    no_result() = "Your SQL gives no result. It needs a `SELECT`.";
    other_width(yours, right) = "The number of columns in your result is {yours}, and it should be {right}.";
    columns_swapped() = "Your result has the right values, but its columns are in another order.";
    rows_missing() = "The marked rows are missing from your result.";
    rows_extra() = "The marked rows should not be in your result.";
    rows_repeated() = "The marked rows are in your result too often.";
    rows_differ() = "Your result differs from the right one in the marked rows.";
    wrong_order() = "Your result has the right rows, but in another order. `ORDER BY` decides that.";
    table_missing(name) = "Afterwards there should be a table called `{name}`.";
    table_kept(name) = "Afterwards the table `{name}` should be gone.";
    table_columns(name, columns) = "The table `{name}` should have these columns, in this order: `{columns}`.";
    table_changed(name) = "Your SQL changes the table `{name}`, which should stay as it is.";
    table_differs(name) = "Afterwards, the table `{name}` differs from the right one in the marked rows.";
    column_type(column, table) = "The column `{column}` of `{table}` needs a type that suits what it holds.";
    primary_key(table) = "The table `{table}` does not have the right `PRIMARY KEY`.";
    column_required(column, table) = "The column `{column}` of `{table}` must never be empty. `NOT NULL` says that.";
    column_unique(column, table) = "No two rows of `{table}` may have the same `{column}`. `UNIQUE` says that.";
    column_default(column, table) = "The column `{column}` of `{table}` does not have the right `DEFAULT`.";
    column_refers(column, table, other) = "The column `{column}` of `{table}` has to refer to the table `{other}`. `REFERENCES` says that.";

    no_table(name) = "There is no table called `{name}`.";
    no_column(name) = "There is no column called `{name}` in the tables that this statement uses.";
    no_function(name) = "SQL has no function called `{name}`.";
    did_you_mean(name) = "Did you mean `{name}`?";
    needs_quotes(name) = "To mean the text, put it in quotes: `'{name}'`.";
    ambiguous(name) = "More than one table has a column `{name}`. Put the table's name and a dot before it.";
    near(word) = "The SQL cannot be understood at `{word}`. Look at that word, and at what comes just before it.";
    where_comes_first() = "`WHERE` has to come before `GROUP BY` and `ORDER BY`.";
    incomplete() = "The SQL stops before the statement is complete.";
    open_quote() = "A quote is opened and never closed.";
    odd_token(text) = "SQL does not know what `{text}` means.";
    curly_quotes() = "Your SQL has curly quotes. Type straight ones, like this: `'text'`.";
    aggregate(name) = "`{name}` works on a whole group of rows, so it cannot be used there. To choose among groups, use `HAVING`.";
    not_unique(column) = "Two rows would have the same `{column}`, and that has to be different in every row.";
    not_null(column) = "Every row needs a value for `{column}`.";
    foreign_key() = "A row would refer to a row of another table that is not there.";
    value_count() = "The number of values is not the same as the number of columns.";
    exists(name) = "There is a table called `{name}` already.";
    not_allowed() = "`ATTACH` and `VACUUM` cannot be used here.";
    other(error) = "The database refused this statement. It says: {error}.";
    hidden_error() = "Your SQL stops with an error in a hidden test, where the tables hold other data.";
    too_much() = "Your SQL does not finish, or gives far too many rows. Check that each `JOIN` has its `ON`.";
}

/// Puts SQLite's message in plain words. It may quote the data, so it is not for a hidden case.
pub(super) fn explain(failure: &Failure, sql: &str, tables: &[Table]) -> (Verdict, Explanation) {
    let (line, error) = match failure {
        Failure::Statement(line, error) => (*line, cut(error, 200, "…").replace('`', "'")),
        Failure::Stopped(end) => {
            let verdict = match end {
                End::Returned(_) => Verdict::TooMuchOutput,
                End::Raised(error) => verdict_of_exception(error),
                End::Stopped(stop) => verdict_of_stop(stop),
            };
            return (verdict, Explanation::plain(too_much()));
        }
        Failure::Case(error) => {
            return (Verdict::RuntimeError, Explanation::plain(other(error)));
        }
    };
    let (verdict, message, word) = match of_words(&error, sql, tables) {
        Some((message, word)) => (Verdict::SyntaxError, message, word),
        None => (Verdict::RuntimeError, of_data(&error), ""),
    };
    // SQLite names no line, so one is given only where the word is on a single line.
    let mut lines =
        sql.lines().zip(1..).skip(line as usize - 1).filter(|(text, _)| text.contains(word));
    let line = lines
        .next()
        .filter(|_| word.is_empty() || lines.next().is_none())
        .map(|(_, number)| number);
    (verdict, Explanation { line, ..Explanation::plain(message) })
}

fn is_late_where(sql: &str) -> bool {
    let words = Vec::from_iter(sql.split_whitespace().map(str::to_lowercase));
    words.iter().take_while(|it| *it != "where").any(|it| it == "by")
}

/// The message for SQL that cannot start, and the word at fault.
fn of_words<'a>(error: &'a str, sql: &str, tables: &[Table]) -> Option<(String, &'a str)> {
    let after = |start: &str| error.strip_prefix(start);
    let quoted = |start: &str| Some(after(start)?.rsplit_once('"')?.0);
    Some(if let Some(name) = after("no such table: ") {
        let like = nearest(name, tables.iter().filter_map(|it| it.name.as_ref()));
        (joined(no_table(name), like.map(did_you_mean)), name)
    } else if let Some(name) =
        after("no such column: ").or(error.split_once(" has no column named ").map(|it| it.1))
    {
        let name = name.split(" - ").next().unwrap_or(name).trim_matches('"');
        let is_a_value =
            tables.iter().flat_map(|it| it.rows.iter().flatten().flatten()).any(|it| it == name);
        let like = nearest(
            name.rsplit('.').next().unwrap_or(name),
            tables.iter().flat_map(|it| &it.columns),
        );
        match name.starts_with(['‘', '’', '“', '”']) {
            true => (curly_quotes(), name),
            false => (
                joined(
                    no_column(name),
                    is_a_value.then(|| needs_quotes(name)).or(like.map(did_you_mean)),
                ),
                name,
            ),
        }
    } else if let Some(name) = after("no such function: ") {
        (no_function(name), name)
    } else if let Some(name) = after("ambiguous column name: ") {
        (ambiguous(name), name)
    } else if let Some(word) = quoted("near \"") {
        (
            if word.contains(['‘', '’', '“', '”']) && sql.contains(word) {
                curly_quotes()
            } else if word.eq_ignore_ascii_case("where") && is_late_where(sql) {
                where_comes_first()
            } else {
                near(word)
            },
            word,
        )
    } else if let Some(text) = quoted("unrecognized token: \"") {
        (if text.starts_with(['\'', '"']) { open_quote() } else { odd_token(text) }, text)
    } else if let Some(name) =
        after("misuse of aggregate function ").or(after("misuse of aggregate: "))
    {
        (aggregate(name), "")
    } else if error == "incomplete input" {
        (incomplete(), "")
    } else {
        return None;
    })
}

fn of_data(error: &str) -> String {
    let after = |start: &str| error.strip_prefix(start);
    if let Some(column) = after("UNIQUE constraint failed: ") {
        not_unique(column)
    } else if let Some(column) = after("NOT NULL constraint failed: ") {
        not_null(column)
    } else if let Some(name) = after("table ").and_then(|it| it.strip_suffix(" already exists")) {
        exists(name)
    } else if error.starts_with("FOREIGN KEY") {
        foreign_key()
    } else if error.contains(" values for ") || error.ends_with("values were supplied") {
        value_count()
    } else if error.starts_with("too many attached") {
        not_allowed()
    } else {
        other(error)
    }
}

/// A name that is one or two slips of the keyboard away.
fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let distance =
        |other: &String| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    known
        .filter(|it| (1..=name.len().div_ceil(4).min(2)).contains(&distance(it)))
        .min_by_key(|it| distance(it))
}
