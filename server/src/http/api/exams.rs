//! A class's exam, as its teachers run it.

use axum::Json;

use crate::http::{App, LastInPath, Taught};
use crate::school::classes::students;
use crate::school::exams::invigilation::ClassExam;
use crate::school::exams::results::ExamResults;
use crate::school::exams::setting::{self, ExamChange, NewExam};
use crate::school::exams::{Exam, papers};
use crate::school::{Result, Teacher};
use crate::store::Class;

async fn shown(app: &App, class: &Class, unit: &str) -> Result<Json<ClassExam>> {
    let exam = Exam::load(&app.content, &class.id, unit).await?;
    let members = students::by_name(&app.db, &class.id).await?;
    ClassExam::load(&app.db, &exam, &class.id, &members).await.map(Json)
}

/// See how an exam is going
#[utoipa::path(get, path = "/classes/{id}/units/{unit}/exam", responses((status = 200, body = ClassExam)))]
pub(crate) async fn get_exam(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
) -> Result<Json<ClassExam>> {
    shown(&app, &class, &unit).await
}

/// Set a private unit as an exam
///
/// A unit in which the class has attempts already gives 409.
#[utoipa::path(put, path = "/classes/{id}/units/{unit}/exam", responses((status = 200, body = ClassExam)))]
pub(crate) async fn set_exam(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
    Json(new): Json<NewExam>,
) -> Result<Json<ClassExam>> {
    setting::set(&app.content, &class, &unit, new).await?;
    papers::prepare(&app, &class.id, &unit);
    shown(&app, &class, &unit).await
}

/// Start or stop an exam, add time for everybody, or change its rules
#[utoipa::path(patch, path = "/classes/{id}/units/{unit}/exam", responses((status = 200, body = ClassExam)))]
pub(crate) async fn change_exam(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
    Json(change): Json<ExamChange>,
) -> Result<Json<ClassExam>> {
    setting::change(&app.content, &class, &unit, &change).await?;
    papers::prepare(&app, &class.id, &unit);
    shown(&app, &class, &unit).await
}

/// Cancel an exam that nobody has started
///
/// The unit is taken back, and can be set as ordinary work.
#[utoipa::path(delete, path = "/classes/{id}/units/{unit}/exam")]
pub(crate) async fn cancel_exam(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
) -> Result<()> {
    setting::remove(&app.content, &class, &unit).await
}

/// See an exam's spread of marks, and how each question went
#[utoipa::path(get, path = "/classes/{id}/units/{unit}/exam/results", responses((status = 200, body = ExamResults)))]
pub(crate) async fn get_exam_results(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
) -> Result<Json<ExamResults>> {
    Ok(Json(ExamResults::load(&app, &teacher, &class, &unit).await?.1))
}
