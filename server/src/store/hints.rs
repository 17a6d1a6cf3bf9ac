//! The `hints_opened` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Db, Event, PersonId, Result, Who, sql};
use crate::time::{self, Timestamp};

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct OpenedHint {
    /// Counted from 1.
    pub(crate) hint: i64,
    pub(crate) opened_at: Timestamp,
}

pub(crate) async fn opened(db: &Db, by: &PersonId, slug: &str) -> Result<Vec<OpenedHint>> {
    sql!(
        "SELECT hint, opened_at FROM hints_opened
         WHERE person_id = {by} AND exercise = {slug} ORDER BY hint"
    )
    .all(db)
    .await
}

/// A hint that is opened again keeps its first time.
pub(crate) async fn insert(db: &Db, who: &Who, slug: &str, number: u32) -> Result<()> {
    sql!(
        "INSERT INTO hints_opened (person_id, exercise, hint, student_id, teacher_id, opened_at)
         VALUES ({who.id}, {slug}, {number}, {who.student_id()}, {who.teacher_id()}, {time::now()})
         ON CONFLICT DO NOTHING"
    )
    .announcing(who.class_id.clone().map(Event::Activity))
    .run(db)
    .await
}
