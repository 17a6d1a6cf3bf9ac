//! The teachers of a class. All of them have the same rights in it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Class, changed};
use crate::access::{self, Teacher};
use crate::accounts::invites::{self, ListedInvite, Purpose};
use crate::accounts::teachers;
use crate::app::App;
use crate::db::{Db, On, sql};
use crate::error::{Error, Result};

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct CoTeacher {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) email: String,
}

pub(super) async fn of_class(db: &Db, class_id: &str) -> Result<Vec<CoTeacher>> {
    sql!(
        "SELECT t.id, t.name, t.email FROM class_teachers c JOIN teachers t ON t.id = c.teacher_id
         WHERE c.class_id = $1 ORDER BY t.id",
        class_id,
    )
    .all(db)
    .await
}

pub(crate) async fn add(on: impl Into<On<'_>>, class_id: &str, teacher_id: &str) -> Result<()> {
    sql!(
        "INSERT INTO class_teachers (class_id, teacher_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        class_id,
        teacher_id,
    )
    .run(on)
    .await
    .map(drop)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct CoTeacherList {
    teachers: Vec<CoTeacher>,
    /// Invitations to the class that have not been used.
    invites: Vec<ListedInvite>,
}

/// List a class's teachers and its open invitations
#[utoipa::path(get, path = "/classes/{id}/teachers", tag = "classes", responses((status = 200, body = CoTeacherList)))]
pub(crate) async fn list_co_teachers(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<CoTeacherList>> {
    access::class(&app.db, &teacher, &id).await?;
    let invites = invites::list(&app.db, Some(&id)).await?;
    Ok(Json(CoTeacherList { teachers: of_class(&app.db, &id).await?, invites }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewCoTeacher {
    email: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct CoTeacherInvitation {
    /// A one-time link for that address alone. Null when the teacher had an account and has been added.
    link: Option<String>,
}

/// Add a co-teacher, or get a link that invites one who has no account
#[utoipa::path(post, path = "/classes/{id}/teachers", tag = "classes", responses((status = 200, body = CoTeacherInvitation)))]
pub(crate) async fn add_co_teacher(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(new): Json<NewCoTeacher>,
) -> Result<Json<CoTeacherInvitation>> {
    access::class(&app.db, &teacher, &id).await?;
    let email = teachers::checked_email(&new.email)?;
    if let Some(account) = teachers::by_email(&app.db, &email).await? {
        add(&app.db, &id, &account.id).await?;
        return Ok(Json(CoTeacherInvitation { link: None }));
    }
    let purpose = Purpose::NewTeacher { by: &teacher.id, email: Some(&email), class_id: Some(&id) };
    let path = invites::create(&app.db, purpose).await?;
    Ok(Json(CoTeacherInvitation { link: Some(app.base_url(&headers) + &path) }))
}

/// Cancel an invitation to a class
#[utoipa::path(delete, path = "/classes/{id}/invites/{invite_id}", tag = "classes", responses((status = 204)))]
pub(crate) async fn cancel_class_invite(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, invite_id)): Path<(String, String)>,
) -> Result<StatusCode> {
    access::class(&app.db, &teacher, &id).await?;
    let cancel = sql!("DELETE FROM invites WHERE id = $1 AND class_id = $2", invite_id, id);
    (cancel.run(&app.db).await? > 0).then_some(StatusCode::NO_CONTENT).ok_or(Error::NotFound)
}

/// Take a teacher off a class
///
/// The class's unused invitations end too, so that nobody can come back through one.
#[utoipa::path(delete, path = "/classes/{id}/teachers/{teacher_id}", tag = "classes", responses((status = 204)))]
pub(crate) async fn remove_co_teacher(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, teacher_id)): Path<(String, String)>,
) -> Result<StatusCode> {
    access::class(&app.db, &teacher, &id).await?;
    let mut tx = app.db.write().await?;
    Class::lock(&mut tx, &id).await?;
    let remove =
        sql!("DELETE FROM class_teachers WHERE class_id = $1 AND teacher_id = $2", id, teacher_id);
    if remove.run(&mut tx).await? == 0 {
        return Err(Error::NotFound);
    }
    if !sql!("SELECT 1 FROM class_teachers WHERE class_id = $1", id).exists(&mut tx).await? {
        return Err(Error::Conflict("A class needs a teacher. Add another one first.".into()));
    }
    sql!("DELETE FROM invites WHERE class_id = $1", id).run(&mut tx).await?;
    tx.commit().await?;
    changed(&app, &id);
    Ok(StatusCode::NO_CONTENT)
}
