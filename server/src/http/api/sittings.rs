//! One student's sitting of an exam, as they sit it and as their teacher changes it.

use axum::Json;
use axum::http::HeaderMap;

use crate::http::{App, LastInPath, Taught, access};
use crate::school::Result;
use crate::school::exams::adjusting::{self, SittingChange};
use crate::school::exams::invigilation::StudentSitting;
use crate::school::exams::sitting::{self, OwnSitting};
use crate::school::exams::{Exam, handing_in};
use crate::store::{Student, Who};

/// Start an exam
///
/// Until it ends, all but its paper gives 403. Answers are saved as the exercises' drafts. Starting again changes nothing.
#[utoipa::path(post, path = "/units/{unit}/sitting", responses((status = 200, body = OwnSitting)))]
pub(crate) async fn start_sitting(
    app: App,
    student: Student,
    who: Who,
    LastInPath(unit): LastInPath<String>,
    headers: HeaderMap,
) -> Result<Json<OwnSitting>> {
    sitting::start(&app, &who, &student, &unit, &access::sign_in_mark(&headers)).await.map(Json)
}

/// See when your sitting ends
///
/// Ask every few seconds, or your teacher is told that you have lost the server. It gives 404 until you have started.
#[utoipa::path(get, path = "/units/{unit}/sitting", responses((status = 200, body = OwnSitting)))]
pub(crate) async fn get_sitting(
    app: App,
    student: Student,
    LastInPath(unit): LastInPath<String>,
    headers: HeaderMap,
) -> Result<Json<OwnSitting>> {
    let exam = Exam::load(&app.content, &student.class_id, &unit).await?;
    sitting::read(&app.db, &exam, &student, &access::sign_in_mark(&headers)).await.map(Json)
}

/// Hand in early
#[utoipa::path(post, path = "/units/{unit}/sitting/finish", responses((status = 200, body = OwnSitting)))]
pub(crate) async fn finish_sitting(
    app: App,
    student: Student,
    LastInPath(unit): LastInPath<String>,
) -> Result<Json<OwnSitting>> {
    sitting::finish(&app, &student, &unit).await.map(Json)
}

/// Change one student's sitting
///
/// It gives 409 once their marks are released.
#[utoipa::path(patch, path = "/students/{id}/units/{unit}/sitting", responses((status = 200, body = StudentSitting)))]
pub(crate) async fn change_sitting(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(unit): LastInPath<String>,
    Json(change): Json<SittingChange>,
) -> Result<Json<StudentSitting>> {
    adjusting::change(&app, &student, &unit, &change).await?;
    let exam = Exam::load(&app.content, &student.class_id, &unit).await?;
    StudentSitting::load(&app.db, &exam, &student).await.map(Json)
}

/// Accept a student's answers that arrived after the end
///
/// An answer to a question takes the place of the one that was handed in. For code, the better counts.
#[utoipa::path(post, path = "/students/{id}/units/{unit}/sitting/accept")]
pub(crate) async fn accept_late_answers(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(unit): LastInPath<String>,
) -> Result<()> {
    handing_in::accept_late(&app, &student, &unit).await
}
