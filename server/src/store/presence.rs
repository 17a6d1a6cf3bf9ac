//! The `presence` table.

use super::{ClassId, Db, Event, Result, Student, StudentId, sql};
use crate::time::{self, Timestamp};

#[derive(Default, sqlx::FromRow)]
pub(crate) struct StoredPresence {
    pub(crate) student_id: StudentId,
    /// Such as `exercises/peg-of`. May be empty.
    pub(crate) place: String,
    pub(crate) active_at: Timestamp,
    pub(crate) seen_at: Timestamp,
    pub(crate) hand_raised_at: Option<Timestamp>,
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<StoredPresence>> {
    sql!(
        "SELECT p.student_id, p.place, p.active_at, p.seen_at, p.hand_raised_at
         FROM students s JOIN presence p ON p.student_id = s.id WHERE s.class_id = {id}"
    )
    .all(db)
    .await
}

pub(crate) async fn of_student(db: &Db, id: &StudentId) -> Result<Option<StoredPresence>> {
    sql!(
        "SELECT student_id, place, active_at, seen_at, hand_raised_at
         FROM presence WHERE student_id = {id}"
    )
    .optional(db)
    .await
}

/// A `place` or `hand_raised` that is `None` stays as it is.
pub(crate) async fn record_activity(
    db: &Db,
    Student { id, class_id, .. }: &Student,
    place: Option<&str>,
    hand_raised: Option<bool>,
    ends_silence: bool,
) -> Result<()> {
    let (now, is_news) = (time::now(), ends_silence || place.is_some() || hand_raised.is_some());
    let raised_at = (hand_raised == Some(true)).then_some(now);
    sql!(
        "INSERT INTO presence (student_id, place, active_at, seen_at, hand_raised_at)
         VALUES ({id}, COALESCE({place}, ''), {now}, {now}, {raised_at})
         ON CONFLICT (student_id) DO UPDATE SET place = COALESCE({place}, presence.place), active_at = {now},
            seen_at = {now},
            hand_raised_at = CASE WHEN {hand_raised.is_some()} = 1 THEN {raised_at} ELSE presence.hand_raised_at END"
    )
    .announcing(is_news.then(|| Event::Activity(class_id.clone())))
    .run(db)
    .await
}

pub(crate) async fn record_seen(db: &Db, id: &StudentId) -> Result<()> {
    sql!("UPDATE presence SET seen_at = {time::now()} WHERE student_id = {id}").run(db).await
}

pub(crate) async fn lower_hand(db: &Db, Student { id, class_id, .. }: &Student) -> Result<()> {
    sql!("UPDATE presence SET hand_raised_at = NULL WHERE student_id = {id}")
        .announcing(Event::Activity(class_id.clone()))
        .run(db)
        .await
}
