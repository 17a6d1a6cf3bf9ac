//! The cases of an SQL exercise, and what its reference does on each. SQL runs in the sandbox, on SQLite through Python.

pub(crate) mod driver;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use pegboard_sandbox::{Budget, Sandbox};

use self::driver::{Database, Definition, Failure, MAX_ROWS, Outcome, Request};
use super::{Exercise, MANIFEST};
use crate::fault::Fault;
use crate::report::Table;

pub(crate) const GIVEN: &str = "given.sql";
pub(crate) const REFERENCE: &str = "reference.sql";

pub(crate) struct Sql {
    pub(crate) reference: String,
    database: OnceLock<Database>,
    cases: OnceLock<Vec<Case>>,
    /// The behaviour of each of the exercise's mistakes. Filled in at the first wrong answer.
    pub(crate) mistakes: OnceLock<Vec<Option<String>>>,
}

pub(crate) struct Case {
    /// The index of its group.
    pub(crate) group: usize,
    pub(crate) is_hidden: bool,
    /// SQL that changes the given data first.
    pub(crate) change: String,
    pub(crate) expected: Expected,
}

impl Sql {
    pub(crate) fn new(reference: String) -> Self {
        Self {
            reference,
            database: OnceLock::new(),
            cases: OnceLock::new(),
            mistakes: OnceLock::new(),
        }
    }

    pub(crate) fn database(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
    ) -> Result<&Database, Fault> {
        if let Some(database) = self.database.get() {
            return Ok(database);
        }
        let database =
            Database::build(sandbox, exercise.given())?.map_err(|failure| match failure {
                Failure::Statement(line, error) => exercise.fault(GIVEN, Some(line), error),
                _ => {
                    exercise.fault(GIVEN, None, "makes too large a database; keep it under 500 KB")
                }
            })?;
        Ok(self.database.get_or_init(|| database))
    }

    /// The cases, with what the reference does on each. With no groups, there is one, on the data as it is given.
    pub(crate) fn cases(&self, sandbox: &Sandbox, exercise: &Exercise) -> Result<&[Case], Fault> {
        if let Some(cases) = self.cases.get() {
            return Ok(cases);
        }
        let mut listed = Vec::new();
        for (index, group) in exercise.test_groups().enumerate() {
            let texts = exercise.written(group).into_iter().flatten().flatten();
            listed.extend(
                texts.filter_map(|it| Some((index, group.hidden, it.as_str()?.to_owned()))),
            );
        }
        if listed.is_empty() {
            listed.push((0, false, String::new()));
        }
        let case = |(group, is_hidden, change): (_, _, String)| {
            let expected = self.expected(sandbox, exercise, &change)?;
            Ok(Case { group, is_hidden, change, expected })
        };
        let cases = listed.into_iter().map(case).collect::<Result<_, Fault>>()?;
        Ok(self.cases.get_or_init(|| cases))
    }

    pub(crate) fn expected(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        change: &str,
    ) -> Result<Expected, Fault> {
        let on_case =
            if change.is_empty() { String::new() } else { format!(", after {change:.100}") };
        let problem =
            |line, message: &str| exercise.fault(REFERENCE, line, format!("{message}{on_case}"));
        let run = |sql: &str, lists_tables| -> Result<Outcome, Fault> {
            let request = Request { change, sql, lists_tables, ..Request::of(exercise) };
            // A right answer that is ten times as much work still has to pass.
            let budget = Budget { call: exercise.budget.call / 10, ..exercise.budget };
            self.database(sandbox, exercise)?.run_one(sandbox, request, budget)?.map_err(
                |failure| match failure {
                    Failure::Case(error) => exercise.fault(
                        MANIFEST,
                        None,
                        format!("the case {change:.100} fails: {error}"),
                    ),
                    Failure::Statement(line, error) => problem(Some(line), &error),
                    Failure::Stopped(_) => {
                        problem(None, "needs over a tenth of the fuel allowed; use fewer rows")
                    }
                },
            )
        };
        let (before, outcome) =
            (run("", true)?.tables.unwrap_or_default(), run(&self.reference, false)?);
        let mut all = outcome.result.iter().chain(outcome.tables.iter().flatten());
        if all.any(|table| table.rows.len() > MAX_ROWS) {
            return Err(problem(None, &format!("gives more than {MAX_ROWS} rows")));
        }
        let mut extremes = Vec::new();
        if let Some(result) = &outcome.result {
            for sql in driver::with_ties_broken(sandbox, &self.reference, result.columns.len())? {
                extremes.extend(run(&sql, false)?.result);
            }
        }
        Expected::new(before, outcome, &extremes).ok_or_else(|| {
            problem(None, "has a LIMIT that falls among rows that tie, so several results are right; order by one more column")
        })
    }
}

pub(crate) type Row = Vec<Option<String>>;

pub(crate) struct Expected {
    pub(crate) result: Option<Table>,
    /// The stretches of the result within which any order is right. Without ORDER BY, the whole is one.
    pub(crate) ties: Vec<Range<usize>>,
    /// The tables before the reference, and after it.
    pub(crate) before: Vec<Table>,
    pub(crate) tables: Vec<Table>,
    pub(crate) definitions: Vec<Definition>,
}

impl Expected {
    /// `extremes` are the result with its ties broken one way and the other, if it is ordered. `None` if the two do
    /// not have the same rows, as when a LIMIT cuts through a tie.
    fn new(before: Vec<Table>, outcome: Outcome, extremes: &[Table]) -> Option<Self> {
        let mut ends = vec![outcome.result.as_ref().map_or(0, |it| it.rows.len())];
        if let [up, down] = extremes {
            let mut surplus = HashMap::<&Row, i32>::new();
            ends.clear();
            for (at, (one, other)) in up.rows.iter().zip(&down.rows).enumerate() {
                *surplus.entry(one).or_default() += 1;
                *surplus.entry(other).or_default() -= 1;
                surplus.retain(|_, count| *count != 0);
                ends.extend(surplus.is_empty().then_some(at + 1));
            }
            surplus.is_empty().then_some(())?;
        }
        let ties = [0].iter().chain(&ends).zip(&ends).map(|(start, end)| *start..*end).collect();
        let tables = outcome.tables.unwrap_or_else(|| before.clone());
        Some(Self {
            result: outcome.result,
            ties,
            before,
            tables,
            definitions: outcome.definitions,
        })
    }
}
