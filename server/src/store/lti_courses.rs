//! The `lti_courses` table: which class is which course of a platform, and who sends its marks.

use serde::{Deserialize, Serialize};

use super::{ClassId, Db, Event, On, RegistrationId, Result, sql};
use crate::limits;
use crate::time::{self, Timestamp};

/// A course, as a launch describes it.
#[derive(Clone, PartialEq, Serialize, Deserialize, sqlx::FromRow)]
pub(crate) struct Context {
    pub(crate) registration_id: RegistrationId,
    pub(crate) deployment_id: String,
    pub(crate) context_id: String,
    pub(crate) title: String,
    /// `None` unless the platform lets Pegboard list and create gradebook columns at this URL.
    pub(crate) line_items_url: Option<String>,
    pub(crate) members_url: Option<String>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct Course {
    pub(crate) class_id: ClassId,
    #[sqlx(flatten)]
    pub(crate) context: Context,
    pub(crate) members_read_at: Option<Timestamp>,
    pub(crate) members_problem: Option<String>,
}

macro_rules! select_courses {
    ($rest:literal) => {
        sql!("SELECT class_id, registration_id, deployment_id, context_id, title, line_items_url,
                members_url, members_read_at, members_problem FROM lti_courses " $rest)
    };
}

pub(crate) async fn of_class(db: &Db, id: &ClassId) -> Result<Course> {
    select_courses!("WHERE class_id = {id}").one(db).await
}

pub(crate) async fn find(db: &Db, context: &Context) -> Result<Option<Course>> {
    select_courses!(
        "WHERE registration_id = {context.registration_id} AND deployment_id = {context.deployment_id}
         AND context_id = {context.context_id}"
    )
    .optional(db)
    .await
}

/// False if the class or the course is tied already.
pub(crate) async fn insert(db: &Db, class_id: &ClassId, context: &Context) -> Result<bool> {
    sql!(
        "INSERT INTO lti_courses (class_id, registration_id, deployment_id, context_id, title)
         VALUES ({class_id}, {context.registration_id}, {context.deployment_id}, {context.context_id}, {context.title})
         ON CONFLICT DO NOTHING"
    )
    .changes_any(db)
    .await
}

pub(crate) async fn update(db: &Db, course: &Course) -> Result<()> {
    sql!(
        "UPDATE lti_courses SET title = {course.context.title}, line_items_url = {course.context.line_items_url},
         members_url = {course.context.members_url} WHERE class_id = {course.class_id}"
    )
    .run(db)
    .await
}

pub(crate) async fn note_members_read(db: &Db, id: &ClassId, problem: Option<&str>) -> Result<()> {
    sql!(
        "UPDATE lti_courses SET members_read_at = {time::now()}, members_problem = {problem} WHERE class_id = {id}"
    )
    .announcing(Event::Activity(id.clone()))
    .run(db)
    .await
}

pub(crate) async fn delete(db: &Db, id: &ClassId) -> Result<()> {
    sql!("DELETE FROM lti_courses WHERE class_id = {id}").must_change(db).await
}

/// The classes that have marks to work out or to send, and no server at work on them.
pub(crate) async fn unclaimed(db: &Db) -> Result<Vec<ClassId>> {
    sql!(
        "SELECT class_id FROM lti_courses WHERE lease_until < {time::now()} AND class_id IN (
         SELECT class_id FROM outbox UNION ALL
         SELECT l.class_id FROM lti_scores s JOIN lti_links l ON l.id = s.link_id WHERE s.next_try_at <= {time::now()})"
    )
    .values(db)
    .await
}

pub(crate) async fn claim(db: &Db, id: &ClassId, holder: &str) -> Result<bool> {
    sql!(
        "UPDATE lti_courses SET lease_holder = {holder}, lease_until = {time::now() + limits::LEASE}
         WHERE class_id = {id} AND lease_until < {time::now()}"
    )
    .changes_any(db)
    .await
}

/// `NotFound` if the lease has been lost. In a transaction, it cannot be lost before the commit.
pub(crate) async fn renew(on: impl Into<On<'_>>, id: &ClassId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE lti_courses SET lease_until = {time::now() + limits::LEASE}
         WHERE class_id = {id} AND lease_holder = {holder}"
    )
    .must_change(on)
    .await
}

pub(crate) async fn release(db: &Db, id: &ClassId, holder: &str) -> Result<()> {
    sql!(
        "UPDATE lti_courses SET lease_holder = NULL, lease_until = 0 WHERE class_id = {id} AND lease_holder = {holder}"
    )
    .run(db)
    .await
}
