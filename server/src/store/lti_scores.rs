//! The `lti_scores` table: the mark that each student should have in each link's column, and
//! whether it has arrived.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::query::store_by_name;
use super::{ClassId, Db, Event, Flag, IdentityId, LinkId, Result, StudentId, Tx, sql};
use crate::time::{self, Timestamp};

/// Moodle refuses a score that is stamped in the same second as the last.
const BETWEEN_TRIES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ScoreState {
    Waiting,
    Sent,
    Refused,
}

store_by_name!(ScoreState);

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct LinkScore {
    pub(crate) student_id: StudentId,
    #[serde(skip)]
    pub(crate) link_id: LinkId,
    /// From 0 to 1. Null for a mark that has been taken back.
    pub(crate) score: Option<f64>,
    /// Whether there is no score because the work waits for the teacher.
    #[sqlx(try_from = "Flag")]
    pub(crate) is_pending: bool,
    #[serde(skip)]
    pub(crate) submitted_at: Option<Timestamp>,
    /// Whether it comes from an attempt that the platform has not been told of.
    #[serde(skip)]
    #[sqlx(try_from = "Flag")]
    pub(crate) is_submission: bool,
    pub(crate) state: ScoreState,
    /// Why it waits, or was refused.
    pub(crate) problem: Option<String>,
    #[serde(skip)]
    pub(crate) failures: i64,
    #[serde(skip)]
    pub(crate) next_try_at: Option<Timestamp>,
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Vec<LinkScore>> {
    sql!(
        "SELECT s.student_id, s.link_id, s.score, s.is_pending, s.submitted_at, s.is_submission, s.state, s.problem,
         s.failures, s.next_try_at FROM lti_links l JOIN lti_scores s ON s.link_id = l.id WHERE l.class_id = {id}"
    )
    .all(db)
    .await
}

pub(crate) async fn count_refused(db: &Db, id: &ClassId) -> Result<i64> {
    sql!(
        "SELECT COUNT(*) FROM lti_links l JOIN lti_scores s ON s.link_id = l.id
         WHERE l.class_id = {id} AND s.state = 'refused'"
    )
    .value(db)
    .await
}

/// Queues a mark for sending, in place of any earlier one. Does nothing if the student has just left the class.
pub(crate) async fn set(
    tx: &mut Tx,
    student_id: &StudentId,
    link_id: &LinkId,
    (score, is_pending): (Option<f64>, bool),
    submitted_at: Option<Timestamp>,
    is_submission: bool,
) -> Result<()> {
    let pause = BETWEEN_TRIES.as_millis() as i64;
    sql!(
        "INSERT INTO lti_scores AS old (student_id, link_id, score, is_pending, submitted_at, is_submission, state,
                                        next_try_at)
         SELECT s.id, l.id, {score}, {is_pending}, {submitted_at}, {is_submission}, 'waiting', 0
         FROM students s JOIN lti_links l ON l.class_id = s.class_id
         WHERE s.id = {student_id} AND l.id = {link_id}
         ON CONFLICT (student_id, link_id) DO UPDATE SET score = {score}, is_pending = {is_pending},
            submitted_at = {submitted_at},
            is_submission = CASE WHEN old.is_submission = 1 THEN 1 ELSE {is_submission} END,
            state = 'waiting', problem = NULL, next_try_at = old.tried_at + {pause}"
    )
    .run(tx)
    .await
}

/// The outcome of one try at sending a score.
pub(crate) enum Outcome {
    Sent,
    Refused(String),
    /// The problem, and the time of the next try. With no time, the score waits until it is queued again.
    Waiting(String, Option<Timestamp>),
}

/// Stores a try's outcome. Does nothing if the score has been queued again since it was read.
pub(crate) async fn record(
    tx: &mut Tx,
    id: &ClassId,
    score: &LinkScore,
    outcome: &Outcome,
) -> Result<()> {
    let (state, problem, next_try_at) = match outcome {
        Outcome::Sent => ("sent", None, None),
        Outcome::Refused(problem) => ("refused", Some(problem), None),
        Outcome::Waiting(problem, next_try_at) => ("waiting", Some(problem), *next_try_at),
    };
    let failures = if next_try_at.is_some() { score.failures + 1 } else { 0 };
    sql!(
        "UPDATE lti_scores SET state = {state}, problem = {problem}, next_try_at = {next_try_at},
            failures = {failures}, tried_at = {time::now()},
            is_submission = CASE WHEN {state} = 'sent' THEN 0 ELSE is_submission END
         WHERE student_id = {score.student_id} AND link_id = {score.link_id} AND next_try_at = {score.next_try_at}"
    )
    .announcing(Event::Activity(id.clone()))
    .run(tx)
    .await
}

macro_rules! send_again {
    ($which:literal) => {
        sql!("UPDATE lti_scores SET state = 'waiting', problem = NULL, failures = 0,
             next_try_at = {time::now() + BETWEEN_TRIES} WHERE " $which)
    };
}

/// Queues all of a class's scores again, or `only` one link's.
pub(crate) async fn send_again(tx: &mut Tx, id: &ClassId, only: Option<&LinkId>) -> Result<()> {
    send_again!(
        "link_id IN (SELECT id FROM lti_links WHERE class_id = {id} AND id = COALESCE({only}, id))"
    )
    .run(tx)
    .await
}

/// Queues a student's scores again, if their new identity is with the platform that the marks go to.
pub(super) async fn send_again_to(tx: &mut Tx, id: &StudentId, its: &IdentityId) -> Result<()> {
    send_again!(
        "student_id = {id} AND link_id IN (SELECT l.id FROM identities i
         JOIN lti_courses c ON c.registration_id = i.registration_id
         JOIN lti_links l ON l.class_id = c.class_id WHERE i.id = {its})"
    )
    .run(tx)
    .await
}

pub(crate) async fn delete_of_student(tx: &mut Tx, id: &StudentId) -> Result<()> {
    sql!("DELETE FROM lti_scores WHERE student_id = {id}").run(tx).await
}
