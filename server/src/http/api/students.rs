//! Adding, listing and unlocking students.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cards::Card;
use super::{Class, Member, changed};
use crate::access::{self, Teacher};
use crate::accounts::{self, words};
use crate::app::App;
use crate::db::sql;
use crate::error::{Error, Result};

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewStudent {
    name: String,
}

/// Add a student
///
/// The answer is the only place where their secret words appear.
#[utoipa::path(post, path = "/classes/{id}/students", tag = "students", responses((status = 201, body = Card)))]
pub(crate) async fn add_student(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(new): Json<NewStudent>,
) -> Result<(StatusCode, Json<Card>)> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let name = accounts::clean_name(&new.name)?;
    let secret = words::draw(1).await?.remove(0);
    let mut tx = app.db.write().await?;
    Member::lock_list(&mut tx, &id).await?;
    let student_id = Member::insert(&mut tx, &id, &name, &secret.hash).await?;
    Member::check_size(&mut tx, &id).await?;
    tx.commit().await?;
    changed(&app, &id);
    let mut cards = Card::make(&app, &headers, &class, vec![(student_id, secret.words)]).await?;
    Ok((StatusCode::CREATED, Json(cards.pop().ok_or(Error::NotFound)?)))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentList {
    students: Vec<Member>,
}

/// List a class's students
#[utoipa::path(get, path = "/classes/{id}/students", tag = "students", responses((status = 200, body = StudentList)))]
pub(crate) async fn list_students(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<StudentList>> {
    access::class(&app.db, &teacher, &id).await?;
    Ok(Json(StudentList { students: Member::all(&app.db, &id).await? }))
}

/// Get a student
#[utoipa::path(get, path = "/students/{id}", tag = "students", responses((status = 200, body = Member)))]
pub(crate) async fn get_student(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<Json<Member>> {
    Ok(Json(Member::taught(&app.db, &teacher, &id).await?.0))
}

/// Let a student try their words again after too many wrong ones
#[utoipa::path(post, path = "/students/{id}/unlock", tag = "students", responses((status = 204)))]
pub(crate) async fn unlock_student(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let class_id = access::student(&app.db, &teacher, &id).await?;
    sql!("UPDATE students SET failed_sign_ins = 0, locked_until = 0 WHERE id = $1", id)
        .run(&app.db)
        .await?;
    changed(&app, &class_id);
    Ok(StatusCode::NO_CONTENT)
}
