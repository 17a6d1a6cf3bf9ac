//! Refuses an SQL exercise in which right SQL could not be told from wrong.

use pegboard_sandbox::{Budget, Sandbox};

use crate::exercise::Exercise;
use crate::exercise::sql::driver::Request;
use crate::exercise::sql::{Case, GIVEN, REFERENCE, Sql};
use crate::fault::Fault;
use crate::report::Table;

const UNCERTAIN: [&str; 4] = ["random(", "'now'", "current_date", "current_time"];

impl Sql {
    pub(crate) fn require_fair(&self, sandbox: &Sandbox, exercise: &Exercise) -> Result<(), Fault> {
        let refuse = |file, message: &str| Err(exercise.fault(file, None, message));
        let cases = self.cases(sandbox, exercise)?;
        let is_idle = |Case { expected, .. }: &Case| {
            expected.result.as_ref().is_none_or(|it| it.rows.is_empty())
                && expected.tables == expected.before
        };
        if cases.iter().all(is_idle) {
            return refuse(REFERENCE, "gives no rows and changes nothing, in any case");
        }
        for (file, sql) in [(GIVEN, exercise.given()), (REFERENCE, &self.reference)] {
            if UNCERTAIN.iter().any(|it| sql.to_lowercase().contains(it)) {
                return refuse(
                    file,
                    "depends on chance or on the date, so nobody can know the result",
                );
            }
        }
        let declares = cases.iter().any(|it| !it.expected.definitions.is_empty());
        let has_check =
            self.reference.to_lowercase().split_whitespace().collect::<String>().contains("check(");
        if declares && has_check && exercise.rubric_points() == 0 {
            return refuse(
                REFERENCE,
                "has a CHECK, which Pegboard cannot compare; leave it out, or add a rubric and mark it by hand",
            );
        }
        let database = self.database(sandbox, exercise)?;
        let budget = Budget { total: exercise.budget.total / 10, ..exercise.budget };
        let run_after = |first: &str| {
            let sql = &format!("{first}{}", self.reference);
            let requests =
                cases.iter().map(|it| Request { change: &it.change, sql, ..Request::of(exercise) });
            database.run(sandbox, &Vec::from_iter(requests), budget)
        };
        if run_after("")?.iter().any(Result::is_err) {
            return refuse(
                REFERENCE,
                "needs over a tenth of the fuel for all cases; use fewer cases or rows",
            );
        }
        if cases.iter().any(|Case { expected, .. }| expected.tables != expected.before) {
            return Ok(());
        }
        // Each table is hidden behind a view of its rows, last first. A reference that cannot run on those proves nothing.
        let view = |table: &Table| {
            let name = table.name.as_deref().unwrap_or_default().replace('"', "\"\"");
            format!(
                r#"CREATE TEMP VIEW "{name}" AS SELECT * FROM main."{name}" ORDER BY rowid DESC LIMIT -1;"#
            )
        };
        let reversed = run_after(&String::from_iter(database.tables.iter().map(view)))?;
        if cases
            .iter()
            .zip(reversed)
            .any(|(case, it)| it.is_ok_and(|it| case.expected.difference(it).is_some()))
        {
            let message = "gives another result if the rows are stored in another order; add an ORDER BY, or take out the rows that tie";
            return refuse(REFERENCE, message);
        }
        Ok(())
    }
}
