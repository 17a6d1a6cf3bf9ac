//! The `classes` table.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ClassId, Db, Event, Flag, Result, TeacherId, Tx, identities, sql};
use crate::time::{self, Timestamp};

#[derive(Clone, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Class {
    pub(crate) id: ClassId,
    pub(crate) name: String,
    /// What students type, or follow in a link, to reach the class.
    pub(crate) code: String,
    pub(crate) time_zone: String,
    /// Whether attempts after a due date count towards marks.
    #[sqlx(try_from = "Flag")]
    pub(crate) late_counts: bool,
    /// The students of an archived class cannot sign in.
    #[sqlx(try_from = "Flag")]
    pub(crate) archived: bool,
    #[serde(skip)]
    pub(crate) archived_at: Option<Timestamp>,
    pub(crate) student_count: i64,
    /// Whether it is tied to a course of an LTI platform.
    #[serde(skip)]
    #[sqlx(try_from = "Flag")]
    pub(crate) has_course: bool,
}

macro_rules! select_classes {
    ($rest:literal) => {
        sql!("SELECT c.id, c.name, c.code, c.time_zone, c.late_counts, c.archived_at,
                CAST(CASE WHEN c.archived_at IS NULL THEN 0 ELSE 1 END AS BIGINT) AS archived,
                (SELECT COUNT(*) FROM students s WHERE s.class_id = c.id) AS student_count,
                (SELECT COUNT(*) FROM lti_courses l WHERE l.class_id = c.id) AS has_course
             FROM classes c " $rest)
    };
}

pub(crate) async fn by_id(db: &Db, id: &ClassId) -> Result<Class> {
    select_classes!("WHERE c.id = {id}").one(db).await
}

/// Never finds an archived class.
pub(crate) async fn by_code(db: &Db, code: &str) -> Result<Option<Class>> {
    select_classes!("WHERE c.code = {code} AND c.archived_at IS NULL").optional(db).await
}

/// The class, if this teacher teaches it.
pub(crate) async fn taught_by(db: &Db, teacher_id: &TeacherId, id: &ClassId) -> Result<Class> {
    select_classes!(
        "JOIN class_teachers t ON t.class_id = c.id WHERE t.teacher_id = {teacher_id} AND c.id = {id}"
    )
    .one(db)
    .await
}

pub(crate) async fn all_taught_by(db: &Db, teacher_id: &TeacherId) -> Result<Vec<Class>> {
    select_classes!(
        "JOIN class_teachers t ON t.class_id = c.id WHERE t.teacher_id = {teacher_id} ORDER BY c.id"
    )
    .all(db)
    .await
}

pub(crate) async fn all(db: &Db) -> Result<Vec<Class>> {
    select_classes!("ORDER BY c.id").all(db).await
}

/// False if the code is taken.
pub(crate) async fn insert(
    tx: &mut Tx,
    id: &ClassId,
    name: &str,
    code: &str,
    time_zone: &str,
) -> Result<bool> {
    sql!(
        "INSERT INTO classes (id, name, code, time_zone, created_at)
         VALUES ({id}, {name}, {code}, {time_zone}, {time::now()}) ON CONFLICT (code) DO NOTHING"
    )
    .changes_any(tx)
    .await
}

/// Makes other changes to the class's students, teachers or plan wait for this transaction, whose commit then wakes
/// the class's live views.
pub(crate) async fn lock(tx: &mut Tx, id: &ClassId) -> Result<()> {
    sql!("UPDATE classes SET name = name WHERE id = {id}")
        .announcing(Event::Activity(id.clone()))
        .run(tx)
        .await
}

/// An argument that is `None` leaves its column unchanged.
pub(crate) async fn update(
    tx: &mut Tx,
    id: &ClassId,
    name: Option<&str>,
    time_zone: Option<&str>,
) -> Result<()> {
    sql!(
        "UPDATE classes SET name = COALESCE({name}, name), time_zone = COALESCE({time_zone}, time_zone)
         WHERE id = {id}"
    )
    .announcing(Event::Activity(id.clone()))
    .run(tx)
    .await
}

pub(crate) async fn set_archived(tx: &mut Tx, id: &ClassId, archived: bool) -> Result<()> {
    sql!("UPDATE classes SET archived_at = {archived.then(time::now)} WHERE id = {id}")
        .run(tx)
        .await
}

pub(crate) async fn delete(db: &Db, id: &ClassId) -> Result<()> {
    let mut tx = db.write().await?;
    super::tokens::sign_out_class(&mut tx, id).await?;
    sql!("DELETE FROM classes WHERE id = {id}")
        .announcing(Event::Class(id.clone()))
        .run(&mut tx)
        .await?;
    identities::delete_unused(&mut tx).await?;
    tx.commit().await
}

/// False if no class was deleted.
pub(crate) async fn delete_archived_before(db: &Db, time: Timestamp) -> Result<bool> {
    let mut tx = db.write().await?;
    let any = sql!("DELETE FROM classes WHERE archived_at <= {time}").changes_any(&mut tx).await?;
    identities::delete_unused(&mut tx).await?;
    tx.commit().await.map(|()| any)
}
