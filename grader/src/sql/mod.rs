//! SQL exercises. The SQL runs in the sandbox, on SQLite through Python, and Rust compares the results.

mod comparing;
mod driver;
mod messages;

use std::sync::OnceLock;

use pegboard_sandbox::{Budget, Sandbox};

use self::comparing::{Difference, Expected};
use self::driver::{Failure, MAX_ROWS, Outcome, Request};
use crate::exercise::{Exercise, MANIFEST};
use crate::fault::Fault;
use crate::report::{
    CaseResult, Counterexample, Explanation, Figure, Grading, HiddenFailure, Picture, Report,
    Table, Verdict,
};
use crate::run::{Run, RunEnd};
use crate::sentence::cut;
use crate::submission::normalise_line_endings;

pub(crate) const GIVEN: &str = "given.sql";
pub(crate) const REFERENCE: &str = "reference.sql";
const SHOWN_ROWS: usize = 50;

pub(crate) struct Sql {
    pub(crate) reference: String,
    cases: OnceLock<Vec<Case>>,
}

pub(crate) struct Case {
    /// The index of its group.
    group: usize,
    is_hidden: bool,
    /// SQL that changes the given data first.
    change: String,
    expected: Expected,
}

impl Sql {
    pub(crate) fn new(reference: String) -> Self {
        Self { reference, cases: OnceLock::new() }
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

    fn expected(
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
            driver::run_one(sandbox, request, budget)?.map_err(|failure| match failure {
                Failure::Given(line, error) => exercise.fault(GIVEN, Some(line), error),
                Failure::Case(error) => {
                    exercise.fault(MANIFEST, None, format!("the case {change:.100} fails: {error}"))
                }
                Failure::Answer(line, error) => problem(Some(line), &error),
                Failure::Stopped(_) => problem(
                    None,
                    "needs over a tenth of the fuel allowed; raise call under [limits]",
                ),
            })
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

    /// Fails if right SQL could not be told from wrong.
    pub(crate) fn require_fair(&self, sandbox: &Sandbox, exercise: &Exercise) -> Result<(), Fault> {
        if self.cases(sandbox, exercise)?.iter().all(|case| case.expected.is_empty()) {
            return Err(exercise.fault(
                REFERENCE,
                None,
                "gives no rows and changes nothing, in any case",
            ));
        }
        let text = format!("{}{}", exercise.given(), self.reference).to_lowercase();
        if ["random(", "'now'", "current_date", "current_time"].iter().any(|it| text.contains(it)) {
            return Err(exercise.fault(
                REFERENCE,
                None,
                "or the given data depends on chance or on the date",
            ));
        }
        Ok(())
    }

    /// What the reference gives after a case's change, in a few lines.
    pub(crate) fn summary(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        change: &str,
    ) -> Result<String, Fault> {
        let Expected { result, before, tables, .. } = self.expected(sandbox, exercise, change)?;
        let changed = tables.iter().filter(|table| !before.contains(table));
        Ok(Vec::from_iter(result.iter().chain(changed).map(as_text)).join("\n\n"))
    }

    pub(crate) fn grade(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        sql: &str,
    ) -> Result<Grading, Fault> {
        let (cases, sql) = (self.cases(sandbox, exercise)?, &normalise_line_endings(sql));
        let requests =
            cases.iter().map(|it| Request { change: &it.change, sql, ..Request::of(exercise) });
        let outcomes = driver::run(sandbox, &Vec::from_iter(requests), exercise.budget)?;
        let judge = |(case, outcome): (&Case, Result<Outcome, Failure>)| match outcome {
            Ok(outcome) => case.expected.difference(outcome).map(Wrong::Different),
            Err(failure) => Some(Wrong::Failed(failure)),
        };
        let results: Vec<_> = cases.iter().zip(outcomes).map(|it| (it.0, judge(it))).collect();
        let counts = (0..).map(|group| {
            let own = || results.iter().filter(|(case, _)| case.group == group);
            (own().filter(|(_, wrong)| wrong.is_none()).count(), own().count())
        });
        let (groups, score) = exercise.score(counts);
        let mut wrong: Vec<_> =
            results.iter().filter_map(|(case, wrong)| Some((*case, wrong.as_ref()?))).collect();
        wrong.sort_by_key(|(case, _)| case.is_hidden);
        let Some(&(case, first)) = wrong.first() else {
            return Ok(Report {
                groups,
                ..Report::new(Verdict::Passed, 1.0, Explanation::plain(messages::passed()))
            }
            .into());
        };

        let (verdict, explanation) = match first {
            // Its error could quote the hidden data, so only an error on the given data is explained.
            Wrong::Failed(Failure::Answer(..)) if case.is_hidden => {
                match run(sandbox, exercise.given(), sql)?.end {
                    RunEnd::Failed { verdict, explanation } => (verdict, explanation),
                    _ => (Verdict::RuntimeError, Explanation::plain(messages::hidden_error())),
                }
            }
            Wrong::Failed(failure) => messages::explain(failure, sql, &case.expected.before),
            Wrong::Different(_) if case.is_hidden => {
                (Verdict::WrongAnswer, Explanation::plain(messages::on_other_data()))
            }
            Wrong::Different(difference) => {
                (Verdict::WrongAnswer, Explanation::plain(difference.message.clone()))
            }
        };
        let counterexample = match first {
            Wrong::Different(difference) if !case.is_hidden => {
                Some(counterexample(case, difference))
            }
            _ => None,
        };
        let hidden =
            wrong.iter().filter(|(case, _)| case.is_hidden).take(5).map(|(case, wrong)| {
                let [expected, got] = wrong.texts();
                let group = groups[case.group].name.clone();
                HiddenFailure { group, call: case.change.clone(), expected, got }
            });
        let key: String = wrong
            .iter()
            .map(|(case, wrong)| format!("{}\0{}\0", case.change, wrong.texts()[1]))
            .collect();
        let behaviour = Some(blake3::hash(key.as_bytes()).to_hex()[..32].to_owned());
        let (hidden_failures, score) =
            (hidden.collect(), if groups.is_empty() { 0.0 } else { score });
        let report = Report { groups, counterexample, ..Report::new(verdict, score, explanation) };
        Ok(Grading { hidden_failures, behaviour, ..report.into() })
    }
}

enum Wrong {
    Failed(Failure),
    Different(Difference),
}

impl Wrong {
    /// The right result and the student's.
    fn texts(&self) -> [String; 2] {
        match self {
            Self::Failed(failure) => [String::new(), failure.to_string()],
            Self::Different(difference) => [&difference.right, &difference.yours].map(as_text),
        }
    }
}

fn counterexample(case: &Case, Difference { right, yours, .. }: &Difference) -> Counterexample {
    let (call, expected, got) = (case.change.clone(), as_text(right), as_text(yours));
    let figure =
        Figure::Tables { right: shown(right.clone()).into(), yours: shown(yours.clone()).into() };
    let case = CaseResult {
        call,
        args: Vec::new(),
        files: None,
        expected,
        got,
        passed: false,
        output: String::new(),
    };
    Counterexample {
        case,
        picture: Some(Picture { caption: messages::marked_rows(), figure }),
        row: None,
    }
}

/// Cuts a long table, but keeps its marked rows before any others.
fn shown(mut table: Table) -> Table {
    let spare = SHOWN_ROWS.saturating_sub(table.marked.len());
    let (mut marked, mut rows, mut others) = (Vec::new(), Vec::new(), 0);
    let count = table.rows.len();
    for (at, row) in table.rows.into_iter().enumerate() {
        let is_marked = table.marked.contains(&at);
        others += usize::from(!is_marked);
        if rows.len() < SHOWN_ROWS && (is_marked || others <= spare) {
            marked.extend(is_marked.then_some(rows.len()));
            rows.push(Vec::from_iter(
                row.into_iter().map(|cell| cell.map(|it| cut(&it, 200, "…"))),
            ));
        }
    }
    (table.more, table.rows, table.marked) = (count - rows.len(), rows, marked);
    table
}

fn as_text(table: &Table) -> String {
    let row = |cells: &Vec<Option<String>>| {
        Vec::from_iter(cells.iter().map(|it| it.as_deref().unwrap_or("NULL"))).join(", ")
    };
    let name = table.name.iter().map(|name| format!("{name}:"));
    let lines = name.chain(table.rows.iter().map(row)).collect::<Vec<_>>();
    if lines.is_empty() { messages::no_rows() } else { cut(&lines.join("\n"), 1000, "…") }
}

pub(crate) fn given_tables(sandbox: &Sandbox, exercise: &Exercise) -> Result<Vec<Table>, Fault> {
    let request = Request { lists_tables: true, decimals: None, ..Request::of(exercise) };
    let outcome = driver::run_one(sandbox, request, Budget::RUN)?;
    let outcome = outcome.map_err(|failure| exercise.fault(GIVEN, None, failure.to_string()))?;
    Ok(outcome.tables.into_iter().flatten().map(shown).collect())
}

/// Runs SQL without grading it.
pub(crate) fn run(sandbox: &Sandbox, given: &str, sql: &str) -> Result<Run, Fault> {
    let sql = &normalise_line_endings(sql);
    let plain = Request { given, ..Request::default() };
    let requests = [Request { lists_tables: true, ..plain }, Request { sql, ..plain }];
    let mut outcomes = driver::run(sandbox, &requests, Budget::RUN)?;
    let before = outcomes.remove(0).ok().and_then(|it| it.tables).unwrap_or_default();
    Ok(match outcomes.remove(0) {
        Ok(Outcome { result, tables }) => {
            let changed = tables.into_iter().flatten().filter(|table| !before.contains(table));
            Run { tables: result.into_iter().chain(changed).map(shown).collect(), ..Run::default() }
        }
        Err(failure) => {
            let (verdict, explanation) = messages::explain(&failure, sql, &before);
            Run { end: RunEnd::Failed { verdict, explanation }, ..Run::default() }
        }
    })
}
