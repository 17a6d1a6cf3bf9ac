//! Adding, listing, renaming, moving and unlocking students.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cards::Card;
use super::{Class, Member, changed, work};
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

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudentChange {
    name: Option<String>,
    /// Another class that you teach. The student keeps their work and their secret words.
    class_id: Option<String>,
}

/// Rename a student, or move them to another class
#[utoipa::path(patch, path = "/students/{id}", tag = "students", responses((status = 200, body = Member)))]
pub(crate) async fn change_student(
    State(app): State<App>,
    teacher: Teacher,
    Path(id): Path<String>,
    Json(change): Json<StudentChange>,
) -> Result<Json<Member>> {
    let from = access::student(&app.db, &teacher, &id).await?;
    let name = change.name.as_deref().map(accounts::clean_name).transpose()?;
    let to = match change.class_id.filter(|to| *to != from) {
        Some(to) => Some(Class::taught(&app.db, &teacher, &to).await?),
        None => None,
    };

    let mut tx = app.db.write().await?;
    if let Some(name) = name {
        sql!("UPDATE students SET name = $2 WHERE id = $1", id, name).run(&mut tx).await?;
    }
    if let Some(to) = &to {
        Member::lock_list(&mut tx, &to.id).await?;
        sql!("UPDATE students SET class_id = $2 WHERE id = $1", id, to.id).run(&mut tx).await?;
        Member::check_size(&mut tx, &to.id).await?;
        work::adopt_due_dates(&mut tx, &id, &to.id).await?;
        // The old class's regrades no longer speak for this student.
        sql!(
            "DELETE FROM regrade_results WHERE attempt_id IN (SELECT id FROM attempts WHERE student_id = $1)",
            id
        )
        .run(&mut tx)
        .await?;
        if to.archived {
            sql!("DELETE FROM tokens WHERE student_id = $1", id).run(&mut tx).await?;
        }
    }
    tx.commit().await?;
    changed(&app, &from);
    to.inspect(|to| changed(&app, &to.id));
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
