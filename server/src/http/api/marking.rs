//! Marking by hand: rubrics, points, comments on lines, accepted answers, and releasing them.

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, LastInPath, MarkedSlug, Taught};
use crate::school::classes::students;
use crate::school::exams::invigilation::ClassExam;
use crate::school::marking::accepted::{self, AnswerToAccept};
use crate::school::marking::changes::{Marker, MarkingChange};
use crate::school::marking::details::{self, AnswerDetails, DetailsRequest};
use crate::school::marking::overview::{Marking, Naming};
use crate::school::marking::release;
use crate::school::marking::rubric::{self, RubricChange, RubricOutcome};
use crate::school::{Result, Teacher};
use crate::store::{AttemptId, Class, Student};

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct RubricPoints {
    /// One number for each row of the rubric.
    points: Vec<f64>,
}

/// Give a student the points of an exercise's rubric
///
/// They are for the latest answer that counts, and add to the points of the tests. The student gets them when the
/// unit is released.
#[utoipa::path(put, path = "/students/{id}/exercises/{slug}/rubric", responses((status = 200, body = RubricPoints)))]
pub(crate) async fn give_points(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    MarkedSlug(slug): MarkedSlug,
    Json(given): Json<RubricPoints>,
) -> Result<Json<RubricPoints>> {
    let marker = Marker::new(&app.content, &teacher, &student.class_id, &slug).await?;
    marker.give_to(&student, &given.points).await.map(|()| Json(given))
}

/// Add or change an exercise's rubric, for one class
#[utoipa::path(put, path = "/classes/{id}/exercises/{slug}/rubric", responses((status = 200, body = RubricOutcome)))]
pub(crate) async fn set_rubric(
    app: App,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    Json(change): Json<RubricChange>,
) -> Result<Json<RubricOutcome>> {
    rubric::change(&app.content, &class.id, &slug, change).await.map(Json)
}

/// List a class's answers to an exercise, in the order in which to mark them
#[utoipa::path(
    get, path = "/classes/{id}/exercises/{slug}/marking", params(Naming),
    responses((status = 200, body = Marking)),
)]
pub(crate) async fn get_marking(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    Query(naming): Query<Naming>,
) -> Result<Json<Marking>> {
    Marking::load(&app.content, &teacher, &class.id, &slug, naming).await.map(Json)
}

/// Give points or a comment to a group of answers
///
/// Sending a change again does no harm.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/marking")]
pub(crate) async fn change_marking(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    Json(change): Json<MarkingChange>,
) -> Result<()> {
    Marker::new(&app.content, &teacher, &class.id, &slug).await?.apply(change).await
}

/// Run an answer, and get its question and its report
#[utoipa::path(
    post, path = "/classes/{id}/exercises/{slug}/marking/{attempt_id}",
    responses((status = 200, body = AnswerDetails)),
)]
pub(crate) async fn run_answer(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    LastInPath(id): LastInPath<AttemptId>,
    Json(request): Json<DetailsRequest>,
) -> Result<Json<AnswerDetails>> {
    details::of_attempt(&app, &teacher, &class.id, &slug, &id, request).await.map(Json)
}

/// Accept another answer to a short or predict question
///
/// It counts at once for all in the class who gave it to the same variant, and for any who give it later.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/accepted")]
pub(crate) async fn accept_answer(
    app: App,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    Json(new): Json<AnswerToAccept>,
) -> Result<()> {
    accepted::accept(&app, &class.id, &slug, new).await
}

/// Stop accepting an answer
#[utoipa::path(delete, path = "/classes/{id}/exercises/{slug}/accepted/{accepted_id}")]
pub(crate) async fn withdraw_answer(
    app: App,
    Taught(class): Taught<Class>,
    MarkedSlug(slug): MarkedSlug,
    LastInPath(id): LastInPath<String>,
) -> Result<()> {
    accepted::withdraw(&app, &class.id, &slug, &id).await
}

/// Give students their marks and comments in a unit
///
/// In homework, that is what has been marked so far, and the answer is null. In an exam, it reaches those who have
/// handed in. If that is anybody, the class's window closes. Whoever hands in later waits for the next release.
#[utoipa::path(
    post, path = "/classes/{id}/units/{unit}/release", operation_id = "release_exam",
    responses((status = 200, body = Option<ClassExam>)),
)]
pub(crate) async fn release_unit(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
) -> Result<Json<Option<ClassExam>>> {
    let Some(exam) = release::of_unit(&app.content, &class, &unit).await? else {
        return Ok(Json(None));
    };
    let members = students::by_name(&app.db, &class.id).await?;
    Ok(Json(Some(ClassExam::load(&app.db, &exam, &class.id, &members).await?)))
}
