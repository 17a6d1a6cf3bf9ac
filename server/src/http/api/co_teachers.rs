//! The teachers of a class, and the invitations to it.

use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, BaseUrl, LastInPath, Taught};
use crate::school::classes::co_teachers::{self, CoTeacherList};
use crate::school::{Result, Teacher};
use crate::store::{self, Class, InviteId, TeacherId};

/// List a class's teachers and its open invitations
#[utoipa::path(get, path = "/classes/{id}/teachers", responses((status = 200, body = CoTeacherList)))]
pub(crate) async fn list_co_teachers(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<CoTeacherList>> {
    co_teachers::list(&app.db, &class).await.map(Json)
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
#[utoipa::path(post, path = "/classes/{id}/teachers", responses((status = 200, body = CoTeacherInvitation)))]
pub(crate) async fn add_co_teacher(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    BaseUrl(base): BaseUrl,
    Json(new): Json<NewCoTeacher>,
) -> Result<Json<CoTeacherInvitation>> {
    let path = co_teachers::add(&app.db, &teacher, &class, &new.email).await?;
    Ok(Json(CoTeacherInvitation { link: path.map(|path| base + &path) }))
}

/// Cancel an invitation to a class
#[utoipa::path(delete, path = "/classes/{id}/invites/{invite_id}")]
pub(crate) async fn cancel_class_invite(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(invite_id): LastInPath<InviteId>,
) -> Result<()> {
    Ok(store::invites::delete_in_class(&app.db, &class.id, &invite_id).await?)
}

/// Take a teacher off a class
///
/// The class's unused invitations end too, so that nobody can come back through one.
#[utoipa::path(delete, path = "/classes/{id}/teachers/{teacher_id}")]
pub(crate) async fn remove_co_teacher(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(teacher_id): LastInPath<TeacherId>,
) -> Result<()> {
    co_teachers::remove(&app.db, &class, &teacher_id).await
}
