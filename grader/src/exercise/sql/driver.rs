//! The host's side of `driver.py`.

use std::sync::LazyLock;

use pegboard_sandbox::{Budget, Call, End, Entry, Files, Job, Mode, Reason, Sandbox, Value};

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
}

pub(crate) struct Outcome {
    /// That of the last query.
    pub(crate) result: Option<Table>,
    /// `None` if nothing was changed.
    pub(crate) tables: Option<Vec<Table>>,
    /// Empty unless a table was made or altered.
    pub(crate) definitions: Vec<Definition>,
}

/// How a column was declared.
pub(crate) struct Definition {
    pub(crate) table: String,
    pub(crate) column: String,
    pub(crate) type_name: String,
    pub(crate) is_key: bool,
    pub(crate) is_required: bool,
    /// The table of its foreign key.
    pub(crate) refers_to: Option<String>,
    pub(crate) is_unique: bool,
    /// As it was written.
    pub(crate) default: Option<String>,
}

/// A line is that on which the statement starts, and a text is SQLite's own message.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Case(String),
    #[error("{1}")]
    Statement(u32, String),
    #[error("it does not finish")]
    Stopped(End),
}

/// The given database, as SQLite stores it.
pub(crate) struct Database {
    files: Files,
    checks_keys: bool,
    pub(crate) tables: Vec<Table>,
}

impl Database {
    pub(crate) fn build(sandbox: &Sandbox, given: &str) -> Result<Result<Self, Failure>, Fault> {
        let cases = [vec![Value::text(given)]];
        let job = Job {
            budget: Budget::RUN,
            ..Job::new(&DRIVER.source, Entry::Function("build"), &cases)
        };
        let read = |parts: &[Value]| {
            let [Value::Str(bytes), Value::Bool(checks_keys)] = parts else { return None };
            let bytes = Vec::from_iter(bytes.chars().map(|it| it as u8));
            let files = Files::from([("database".into(), bytes.into())]);
            Some(Self { files, checks_keys: *checks_keys, tables: Vec::new() })
        };
        let database =
            match returned(DRIVER.run(sandbox, job)?.calls.pop().unwrap_or_default().end, read) {
                Ok(database) => database,
                Err(failure) => return Ok(Err(failure)),
            };
        let listing = Request { lists_tables: true, ..Request::default() };
        let listed = database.run_one(sandbox, listing, Budget::RUN)?;
        Ok(listed.map(|it| Self { tables: it.tables.unwrap_or_default(), ..database }))
    }

    pub(crate) fn run_one(
        &self,
        sandbox: &Sandbox,
        request: Request,
        budget: Budget,
    ) -> Result<Result<Outcome, Failure>, Fault> {
        Ok(self.run(sandbox, &[request], budget)?.remove(0))
    }

    /// Gives an outcome for every request. Each has a copy of its own.
    pub(crate) fn run(
        &self,
        sandbox: &Sandbox,
        requests: &[Request],
        mut budget: Budget,
    ) -> Result<Vec<Result<Outcome, Failure>>, Fault> {
        let arguments = |it: &Request| {
            let decimals = it.decimals.map_or(Value::None, Value::int);
            vec![
                Value::text(it.change),
                Value::text(it.sql),
                decimals,
                Value::Bool(it.lists_tables),
                Value::Bool(self.checks_keys),
            ]
        };
        let (cases, mut outcomes) = (Vec::from_iter(requests.iter().map(arguments)), Vec::new());
        for _ in 0..=RESTARTS {
            if outcomes.len() < cases.len() {
                let job =
                    Job::new(&DRIVER.source, Entry::Function("run"), &cases[outcomes.len()..]);
                let job = Job { budget, files: &self.files, mode: Mode::Hidden, ..job };
                for call in DRIVER.run(sandbox, job)?.calls {
                    budget.total = budget.total.saturating_sub(call.fuel);
                    outcomes.push(returned(call.end, outcome));
                }
            }
        }
        outcomes
            .resize_with(cases.len(), || Err(Failure::Stopped(Call::stopped(Reason::Fuel).end)));
        Ok(outcomes)
    }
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

/// Reads the tuple that a function of the driver returned, unless it is a failure.
fn returned<T>(end: End, read: impl Fn(&[Value]) -> Option<T>) -> Result<T, Failure> {
    let End::Returned(Value::Tuple(parts)) = &end else { return Err(Failure::Stopped(end)) };
    match &parts[..] {
        [Value::Bool(true), _, Value::Str(error)] => Err(Failure::Case(error.clone())),
        [_, line, Value::Str(error)] => {
            Err(Failure::Statement(line.as_u32().unwrap_or(1), error.clone()))
        }
        parts => read(parts).ok_or(Failure::Stopped(end)),
    }
}

fn outcome(parts: &[Value]) -> Option<Outcome> {
    let [result, tables, definitions] = parts else { return None };
    let tables = if let Value::List(all) = tables { all.iter().map(table).collect() } else { None };
    let definition = |row: Vec<Option<String>>| {
        let [table, column, type_name, is_key, is_required, refers_to, is_unique, default] =
            <[_; 8]>::try_from(row).ok()?;
        let (is_key, is_required) = (is_key? == "1", is_required? == "1");
        Some(Definition {
            table: table?,
            column: column?,
            type_name: type_name?,
            is_key,
            is_required,
            refers_to,
            is_unique: is_unique? == "1",
            default,
        })
    };
    let definitions = table(definitions).into_iter().flat_map(|it| it.rows).filter_map(definition);
    Some(Outcome { result: table(result), tables, definitions: definitions.collect() })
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
