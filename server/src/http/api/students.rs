//! The students of a class, and their cards.

use std::collections::BTreeSet;

use axum::Json;
use axum::body::Body;
use axum::response::Response;
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::download::download;
use crate::http::{App, BaseUrl, Created, Taught};
use crate::school::classes::cards::{self, Card};
use crate::school::classes::details::{self, StudentChange};
use crate::school::classes::students;
use crate::school::{Result, Teacher};
use crate::store::{self, Class, Member, Student, StudentId};

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewStudent {
    name: String,
}

/// Add a student
///
/// The answer is the only place where their secret words appear.
#[utoipa::path(post, path = "/classes/{id}/students", responses((status = 201, body = Card)))]
pub(crate) async fn add_student(
    app: App,
    Taught(class): Taught<Class>,
    BaseUrl(base): BaseUrl,
    Json(new): Json<NewStudent>,
) -> Result<Created<Card>> {
    Ok(Created(students::add(&app.db, &base, &class, &new.name).await?))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct StudentList {
    students: Vec<Member>,
}

/// List a class's students
#[utoipa::path(get, path = "/classes/{id}/students", responses((status = 200, body = StudentList)))]
pub(crate) async fn list_students(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<StudentList>> {
    Ok(Json(StudentList { students: students::list(&app.db, &class.id).await? }))
}

/// Get a student
#[utoipa::path(get, path = "/students/{id}", responses((status = 200, body = Member)))]
pub(crate) async fn get_student(
    app: App,
    Taught(student): Taught<Student>,
) -> Result<Json<Member>> {
    students::details(&app.db, &student).await.map(Json)
}

/// Change a student's name, IDs or extra time, or move them to another class
#[utoipa::path(patch, path = "/students/{id}", responses((status = 200, body = Member)))]
pub(crate) async fn change_student(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    Json(change): Json<StudentChange>,
) -> Result<Json<Member>> {
    details::change(&app.content, &teacher, student, change).await.map(Json)
}

/// Let a student try their words again after too many wrong ones
#[utoipa::path(post, path = "/students/{id}/unlock")]
pub(crate) async fn unlock_student(app: App, Taught(student): Taught<Student>) -> Result<()> {
    students::unlock(&app.db, &student).await
}

/// Export everything that is stored about a student
#[utoipa::path(get, path = "/students/{id}/export", responses((status = 200, body = Object)))]
pub(crate) async fn export_student(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
) -> Result<Response> {
    let permit = app.exports.acquire(&teacher.id)?;
    let pieces = store::export::of_student(&app.db, student.id).await?.inspect_err(move |cause| {
        let _held_until_the_end = &permit;
        tracing::error!(%cause, "an export was cut short");
    });
    Ok(download(&student.name, "json", "application/json", Body::from_stream(pieces)))
}

/// Erase a student and all their work, for good
#[utoipa::path(delete, path = "/students/{id}")]
pub(crate) async fn erase_student(app: App, Taught(student): Taught<Student>) -> Result<()> {
    students::erase(&app.db, &student).await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct CardOrder {
    /// The ids of students in the class.
    students: BTreeSet<StudentId>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct CardList {
    cards: Vec<Card>,
}

/// Give students new secret words
///
/// Their old words stop working in every class, and they are unlocked and signed out.
#[utoipa::path(post, path = "/classes/{id}/cards", responses((status = 200, body = CardList)))]
pub(crate) async fn make_cards(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    BaseUrl(base): BaseUrl,
    Json(order): Json<CardOrder>,
) -> Result<Json<CardList>> {
    let cards = cards::replace(&app.db, &teacher, &base, &class, order.students).await?;
    Ok(Json(CardList { cards }))
}
