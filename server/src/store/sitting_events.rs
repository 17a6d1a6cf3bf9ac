//! The `sitting_events` table: what happened in a sitting, for its teacher to read.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::query::store_by_name;
use super::{ClassId, Db, Result, Sitting, StudentId, Tx, ids, sql};
use crate::time::{self, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Happening {
    Started,
    /// The paper was opened with another sign-in, as on another computer.
    SignedInAgain,
    /// The student's page is heard from again. It had been silent since `other_at`.
    Reconnected,
    /// The student's page had been silent since `other_at` when the time ran out.
    EndedOutOfContact,
    /// A teacher has moved the end to `other_at`.
    EndMoved,
    /// A teacher has reopened it until `other_at`.
    Reopened,
    /// The student has handed in early.
    Finished,
    Stopped,
    MarkedAbsent,
    /// The server was not running when the sitting ended, at `other_at`.
    HandedInAfterOutage,
    /// A question was changed between the start and the end.
    Corrected,
    LateAnswersAccepted,
}

store_by_name!(Happening);

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct SittingEvent {
    #[serde(skip)]
    pub(crate) student_id: StudentId,
    pub(crate) kind: Happening,
    pub(crate) happened_at: Timestamp,
    pub(crate) other_at: Option<Timestamp>,
}

pub(crate) async fn add(
    tx: &mut Tx,
    to: &Sitting,
    kind: Happening,
    other_at: Option<Timestamp>,
) -> Result<()> {
    sql!(
        "INSERT INTO sitting_events
         VALUES ({ids::generate()}, {to.student_id}, {to.unit}, {time::now()}, {kind}, {other_at})"
    )
    .run(tx)
    .await
}

/// Oldest first.
pub(crate) async fn of_exam(db: &Db, id: &ClassId, unit: &str) -> Result<Vec<SittingEvent>> {
    sql!(
        "SELECT e.student_id, e.kind, e.happened_at, e.other_at
         FROM students s JOIN sitting_events e ON e.student_id = s.id AND e.unit = {unit}
         WHERE s.class_id = {id} ORDER BY e.id"
    )
    .all(db)
    .await
}
