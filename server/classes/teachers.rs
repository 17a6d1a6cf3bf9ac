//! The teachers of a class. All of them have the same rights in it.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Member, changed};
use crate::access::{self, Teacher};
use crate::accounts::invites::{self, Purpose};
use crate::app::App;
use crate::db::{Db, sql};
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

#[derive(Serialize, ToSchema)]
pub(crate) struct CoTeacherList {
    teachers: Vec<CoTeacher>,
}

/// List a class's teachers
#[utoipa::path(get, path = "/classes/{id}/teachers", tag = "classes", responses((status = 200, body = CoTeacherList)))]
pub(crate) async fn list_co_teachers(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<CoTeacherList>> {
    access::class(&app.db, &teacher, &id).await?;
    Ok(Json(CoTeacherList { teachers: of_class(&app.db, &id).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewCoTeacher {
    email: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct CoTeacherInvitation {
    /// A one-time link to pass on. Null when the teacher had an account and has been added.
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
    let email = new.email.trim().to_lowercase();
    if !email.contains('@') {
        return Err(Error::Invalid("Give your colleague's e-mail address.".into()));
    }
    let known = sql!("SELECT id FROM teachers WHERE email = $1", email).optional(&app.db).await?;
    let Some::<(String,)>((teacher_id,)) = known else {
        let path = invites::create(&app.db, Purpose::NewTeacher { class_id: Some(id) }).await?;
        return Ok(Json(CoTeacherInvitation { link: Some(app.base_url(&headers) + &path) }));
    };
    sql!(
        "INSERT INTO class_teachers (class_id, teacher_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        id,
        teacher_id,
    )
    .run(&app.db)
    .await?;
    Ok(Json(CoTeacherInvitation { link: None }))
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
    Member::lock_list(&mut tx, &id).await?;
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
