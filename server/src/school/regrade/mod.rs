//! Grading a class's attempts again after an exercise has changed: first as a preview, and for
//! real only when the teacher says so.

pub(crate) mod api;
pub(crate) mod page;
mod summary;
pub(crate) mod worker;

use crate::app::App;
use crate::db::{Db, sql};
use crate::error::Result;

/// How many of the class's attempts `version` has not judged, those that failed on our side included.
async fn outdated(db: &Db, class_id: &str, slug: &str, version: &str) -> Result<i64> {
    sql!(
        "SELECT COUNT(*) FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = $2
         WHERE s.class_id = $1 AND (a.status = 'failed' OR (a.status = 'graded' AND a.version <> $3))",
        class_id,
        slug,
        version,
    )
    .value(db)
    .await
}

/// Whether to point the teacher to a regrade. A result that they chose to keep does not count.
///
/// Only each student's first attempt is looked at: it is the first to go out of date.
pub(crate) async fn is_called_for(app: &App, class_id: &str, slug: &str) -> Result<bool> {
    let exercise = app.exercise(slug)?;
    sql!(
        "SELECT 1 FROM students s JOIN attempts a
            ON a.id = (SELECT MIN(id) FROM attempts WHERE student_id = s.id AND exercise = $2)
         WHERE s.class_id = $1 AND a.status = 'graded' AND a.version <> $3 AND NOT EXISTS (
            SELECT 1 FROM regrades WHERE class_id = $1 AND exercise = $2 AND version = $3 AND status = 'applied')
         LIMIT 1",
        class_id,
        slug,
        exercise.version(),
    )
    .exists(&app.db)
    .await
}
