//! Runs and judges a student's SQL.

mod comparing;
mod fairness;
mod messages;

use pegboard_sandbox::{Budget, Sandbox};

use self::comparing::Difference;
use crate::exercise::Exercise;
use crate::exercise::sql::driver::{Database, Failure, Outcome, Request};
use crate::exercise::sql::{Case, Expected, Sql};
use crate::fault::Fault;
use crate::report::{
    CaseResult, Counterexample, Explanation, Figure, Grading, HiddenFailure, Picture, Report,
    Table, Verdict,
};
use crate::sentence::cut;
use crate::submission::normalise_line_endings;

const SHOWN_ROWS: usize = 50;

impl Sql {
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

    /// What the reference gives on the tables as they are given, if a visible group has that case.
    pub(crate) fn example(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
    ) -> Result<Vec<Table>, Fault> {
        let mut cases = self.cases(sandbox, exercise)?.iter();
        let Some(case) = cases.find(|it| !it.is_hidden && it.change.trim().is_empty()) else {
            return Ok(Vec::new());
        };
        let Expected { result, before, tables, .. } = &case.expected;
        let changed = tables.iter().filter(|table| !before.contains(table));
        Ok(result.iter().chain(changed).cloned().map(shown).collect())
    }

    pub(crate) fn grade(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        sql: &str,
    ) -> Result<Grading, Fault> {
        let cases = self.cases(sandbox, exercise)?;
        let grade = |sql: &str| self.grade_on(sandbox, exercise, sql, cases.iter().collect());
        let mut grading = grade(sql)?;
        if grading.report.verdict != Verdict::WrongAnswer {
            return Ok(grading);
        }
        // A named mistake is one that gives the same wrong results on every case.
        if self.mistakes.get().is_none() {
            let behaviours = exercise.mistakes().iter().map(|it| Ok(grade(&it.source)?.behaviour));
            let _ = self.mistakes.set(behaviours.collect::<Result<_, Fault>>()?);
        }
        let known = exercise.mistakes().iter().zip(self.mistakes.get().into_iter().flatten());
        let mut names =
            Vec::from_iter(known.filter(|it| *it.1 == grading.behaviour).map(|it| &it.0.name));
        names.dedup();
        if let [name] = names[..] {
            grading.report.mistake = exercise.named_mistake(name);
        }
        Ok(grading)
    }

    pub(crate) fn grade_visible(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        sql: &str,
    ) -> Result<Grading, Fault> {
        let cases = self.cases(sandbox, exercise)?.iter().filter(|case| !case.is_hidden);
        self.grade_on(sandbox, exercise, sql, cases.collect())
    }

    fn grade_on(
        &self,
        sandbox: &Sandbox,
        exercise: &Exercise,
        sql: &str,
        cases: Vec<&Case>,
    ) -> Result<Grading, Fault> {
        let sql = &normalise_line_endings(sql);
        let database = self.database(sandbox, exercise)?;
        let requests =
            cases.iter().map(|it| Request { change: &it.change, sql, ..Request::of(exercise) });
        let outcomes = database.run(sandbox, &Vec::from_iter(requests), exercise.budget)?;
        let judge = |(case, outcome): (&Case, Result<Outcome, Failure>)| match outcome {
            Ok(outcome) => case.expected.difference(outcome).map(Wrong::Different),
            Err(failure) => Some(Wrong::Failed(failure)),
        };
        let results: Vec<_> = cases.into_iter().zip(outcomes).map(|it| (it.0, judge(it))).collect();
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
            Wrong::Failed(Failure::Statement(..)) if case.is_hidden => {
                let unexplained =
                    (Verdict::RuntimeError, Explanation::plain(messages::hidden_error()));
                run(sandbox, database, sql)?.err().unwrap_or(unexplained)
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
            Wrong::Different(difference)
                if !case.is_hidden && difference.right != difference.yours =>
            {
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
        let (hidden_failures, score) =
            (hidden.collect(), if groups.is_empty() { 0.0 } else { score });
        let report = Report { groups, counterexample, ..Report::new(verdict, score, explanation) };
        Ok(Grading::of_wrong(report, hidden_failures, &key))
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

pub(crate) fn shown_tables(database: &Database) -> Vec<Table> {
    database.tables.iter().cloned().map(shown).collect()
}

/// Runs SQL without grading it. It gives its last result and the tables that it changed, or else why it failed.
pub(crate) fn run(
    sandbox: &Sandbox,
    database: &Database,
    sql: &str,
) -> Result<Result<Vec<Table>, (Verdict, Explanation)>, Fault> {
    let (before, sql) = (&database.tables, &normalise_line_endings(sql));
    Ok(match database.run_one(sandbox, Request { sql, ..Request::default() }, Budget::SQL)? {
        Ok(Outcome { result, tables, .. }) => {
            let changed = tables.into_iter().flatten().filter(|table| !before.contains(table));
            Ok(result.into_iter().chain(changed).map(shown).collect())
        }
        Err(failure) => Err(messages::explain(&failure, sql, before)),
    })
}
