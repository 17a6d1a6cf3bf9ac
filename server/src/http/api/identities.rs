//! Students' school accounts, and the people who ask to join a class with one.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, LastInPath, Taught};
use crate::school::Result;
use crate::school::accounts::student_identities;
use crate::school::classes::join_requests::{self, Confirmation, JoinRequest};
use crate::school::classes::students;
use crate::store::{self, Class, Identity, IdentityId, Student};

#[derive(Serialize, ToSchema)]
pub(crate) struct IdentityList {
    identities: Vec<Identity>,
}

/// List the school accounts that sign a student in
#[utoipa::path(get, path = "/students/{id}/identities", responses((status = 200, body = IdentityList)))]
pub(crate) async fn list_student_identities(
    app: App,
    Taught(student): Taught<Student>,
) -> Result<Json<IdentityList>> {
    let identities = store::student_identities::of_student(&app.db, &student.id).await?;
    Ok(Json(IdentityList { identities }))
}

/// Disconnect a school account from a student
#[utoipa::path(delete, path = "/students/{id}/identities/{identity_id}")]
pub(crate) async fn disconnect_student_identity(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(identity_id): LastInPath<IdentityId>,
) -> Result<()> {
    student_identities::untie(&app.db, &student, &identity_id).await
}

#[derive(Serialize, ToSchema)]
pub(crate) struct JoinRequestList {
    requests: Vec<JoinRequest>,
}

/// List the school accounts that wait to be let into a class
#[utoipa::path(get, path = "/classes/{id}/join-requests", responses((status = 200, body = JoinRequestList)))]
pub(crate) async fn list_join_requests(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<JoinRequestList>> {
    let members = students::by_name(&app.db, &class.id).await?;
    Ok(Json(JoinRequestList { requests: join_requests::list(&app.db, &class, &members).await? }))
}

/// Say which student a waiting account is
#[utoipa::path(post, path = "/classes/{id}/join-requests/{identity_id}")]
pub(crate) async fn confirm_join_request(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(identity_id): LastInPath<IdentityId>,
    Json(confirmation): Json<Confirmation>,
) -> Result<()> {
    join_requests::confirm(&app.db, &class, &identity_id, confirmation).await
}

/// Turn a waiting account away
#[utoipa::path(delete, path = "/classes/{id}/join-requests/{identity_id}")]
pub(crate) async fn decline_join_request(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(identity_id): LastInPath<IdentityId>,
) -> Result<()> {
    join_requests::decline(&app.db, &class, &identity_id).await
}
