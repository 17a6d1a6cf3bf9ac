//! The host's side of `driver.py`.

use std::sync::LazyLock;

use pegboard_sandbox::{Budget, Call, Case, End, Entry, Files, Job, Mode, Reason, Sandbox, Value};

use super::GIVEN;
use crate::exercise::{AuthorFile, Exercise, RESTARTS};
use crate::fault::Fault;
use crate::report::Table;

/// A table with more rows than this has been cut short. `driver.py` has the same number.
pub(crate) const MAX_ROWS: usize = 1000;

static DRIVER: LazyLock<AuthorFile> =
    LazyLock::new(|| AuthorFile::new("driver.py", include_str!("driver.py").into()));

#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    pub(crate) change: &'a str,
    pub(crate) sql: &'a str,
    pub(crate) decimals: Option<u8>,
    /// Whether the tables are wanted even if `sql` changes nothing.
    pub(crate) lists_tables: bool,
}

impl Request<'_> {
    pub(crate) fn of(exercise: &Exercise) -> Self {
        Self { decimals: exercise.decimals(), ..Self::default() }
    }

    fn arguments(&self) -> Case {
        let texts = [self.change, self.sql].map(Value::text);
        [
            &texts[..],
            &[self.decimals.map_or(Value::None, Value::int), Value::Bool(self.lists_tables)],
        ]
        .concat()
    }
}

pub(crate) struct Outcome {
    /// That of the last query.
    pub(crate) result: Option<Table>,
    /// `None` if nothing was changed.
    pub(crate) tables: Option<Vec<Table>>,
}

/// A line is that on which the statement starts, and a text is SQLite's own message.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{1}")]
    Given(u32, String),
    #[error("{0}")]
    Case(String),
    #[error("{1}")]
    Answer(u32, String),
    #[error("it does not finish")]
    Stopped(End),
}

pub(crate) fn run_one(
    sandbox: &Sandbox,
    given: &str,
    request: Request,
    budget: Budget,
) -> Result<Result<Outcome, Failure>, Fault> {
    Ok(run(sandbox, given, &[request], budget)?.remove(0))
}

/// Gives an outcome for every request. Each has a database of its own.
pub(crate) fn run(
    sandbox: &Sandbox,
    given: &str,
    requests: &[Request],
    mut budget: Budget,
) -> Result<Vec<Result<Outcome, Failure>>, Fault> {
    let (cases, mut outcomes) =
        (Vec::from_iter(requests.iter().map(Request::arguments)), Vec::new());
    let files = &Files::from([(GIVEN.into(), Vec::from(given).into())]);
    for _ in 0..=RESTARTS {
        if outcomes.len() < cases.len() {
            let job = Job::new(&DRIVER.source, Entry::Function("run"), &cases[outcomes.len()..]);
            for call in DRIVER.run(sandbox, Job { budget, files, mode: Mode::Hidden, ..job })?.calls
            {
                budget.total = budget.total.saturating_sub(call.fuel);
                let returned =
                    if let End::Returned(value) = &call.end { outcome(value) } else { None };
                outcomes.push(returned.unwrap_or(Err(Failure::Stopped(call.end))));
            }
        }
    }
    outcomes.resize_with(cases.len(), || Err(Failure::Stopped(Call::stopped(Reason::Fuel).end)));
    Ok(outcomes)
}

pub(crate) fn with_ties_broken(
    sandbox: &Sandbox,
    sql: &str,
    columns: usize,
) -> Result<Vec<String>, Fault> {
    let cases = [vec![Value::text(sql), Value::int(columns)]];
    let job = Job::new(&DRIVER.source, Entry::Function("with_ties_broken"), &cases);
    match DRIVER.run(sandbox, job)?.calls.pop().map(|call| call.end) {
        Some(End::Returned(Value::List(both))) => Ok(texts(&both).into_iter().flatten().collect()),
        end => Err(Fault::Sandbox(format!("the reference's SQL could not be read: {end:?}"))),
    }
}

fn outcome(value: &Value) -> Option<Result<Outcome, Failure>> {
    let Value::Tuple(parts) = value else { return None };
    Some(match &parts[..] {
        [result, Value::List(tables)] => {
            Ok(Outcome { result: table(result), tables: tables.iter().map(table).collect() })
        }
        [result, _] => Ok(Outcome { result: table(result), tables: None }),
        [whose, line, Value::Str(error)] => Err(match whose.as_str()? {
            "given" => Failure::Given(line.as_u32()?, error.clone()),
            "case" => Failure::Case(error.clone()),
            _ => Failure::Answer(line.as_u32()?, error.clone()),
        }),
        _ => return None,
    })
}

fn table(value: &Value) -> Option<Table> {
    let Value::Tuple(parts) = value else { return None };
    let [name, Value::List(columns), Value::List(rows)] = &parts[..] else { return None };
    let row = |row: &Value| if let Value::List(cells) = row { texts(cells) } else { Vec::new() };
    let (name, columns) =
        (name.as_str().map(Into::into), texts(columns).into_iter().flatten().collect());
    Some(Table { name, columns, rows: rows.iter().map(row).collect(), ..Table::default() })
}

fn texts(values: &[Value]) -> Vec<Option<String>> {
    values.iter().map(|it| it.as_str().map(Into::into)).collect()
}
