//! How a class and each student are getting on, and what passes between them and their teacher.

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, Created, LastInPath, MarkedSlug, Taught};
use crate::school::classes::students;
use crate::school::exams::sitting::OwnExam;
use crate::school::progress::comments;
use crate::school::progress::grid::Progress;
use crate::school::progress::own_work::{self, OwnWork};
use crate::school::progress::presence::{self, Heartbeat};
use crate::school::progress::remarks::Remarks;
use crate::school::progress::timeline::{Paging, Timeline};
use crate::school::work::Plan;
use crate::school::work::reader::Reader;
use crate::school::{Result, Teacher};
use crate::store::{self, Class, Comment, CommentId, Student, Who};

/// See how a class is getting on
#[utoipa::path(get, path = "/classes/{id}/progress", responses((status = 200, body = Progress)))]
pub(crate) async fn get_progress(app: App, Taught(class): Taught<Class>) -> Result<Json<Progress>> {
    let plan = Plan::load(&app.content, &class.id).await?;
    Progress::of(&app.db, &plan, students::list(&app.db, &class.id).await?).await.map(Json)
}

/// See a student's work on an exercise, with the hidden cases that failed
#[utoipa::path(
    get, path = "/students/{id}/exercises/{slug}", params(Paging),
    responses((status = 200, body = Timeline)),
)]
pub(crate) async fn get_timeline(
    app: App,
    Taught(student): Taught<Student>,
    MarkedSlug(slug): MarkedSlug,
    Query(paging): Query<Paging>,
) -> Result<Json<Timeline>> {
    Timeline::load(&app.db, &student.id, &slug, &paging).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct HeartbeatAnswer {
    hand_raised: bool,
    /// Changes whenever the teacher's remarks do.
    remarks: String,
    /// Whether you are in the middle of an exam.
    is_sitting: bool,
}

/// Say where you are in the lesson, or raise or lower your hand
#[utoipa::path(put, path = "/presence", responses((status = 200, body = HeartbeatAnswer)))]
pub(crate) async fn put_presence(
    app: App,
    student: Student,
    who: Who,
    reader: Reader,
    Json(beat): Json<Heartbeat>,
) -> Result<Json<HeartbeatAnswer>> {
    let hand_raised = presence::record(&app.db, &reader, &student, beat).await?;
    let remarks = Remarks::load(&app.db, &reader, &student).await?.edition;
    Ok(Json(HeartbeatAnswer { hand_raised, remarks, is_sitting: who.sitting.is_some() }))
}

/// Lower a student's hand
#[utoipa::path(delete, path = "/students/{id}/hand")]
pub(crate) async fn lower_hand(app: App, Taught(student): Taught<Student>) -> Result<()> {
    Ok(store::presence::lower_hand(&app.db, &student).await?)
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewComment {
    /// Plain text.
    text: String,
}

/// Write a comment that the student sees beside the exercise
#[utoipa::path(post, path = "/students/{id}/exercises/{slug}/comments", responses((status = 201, body = Comment)))]
pub(crate) async fn add_comment(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    MarkedSlug(slug): MarkedSlug,
    Json(new): Json<NewComment>,
) -> Result<Created<Comment>> {
    let comment = comments::add(&app.db, &teacher, &student.id, &slug, &new.text).await?;
    Ok(Created(comment))
}

/// Delete a comment
#[utoipa::path(delete, path = "/students/{id}/comments/{comment_id}")]
pub(crate) async fn delete_comment(
    app: App,
    Taught(student): Taught<Student>,
    LastInPath(comment_id): LastInPath<CommentId>,
) -> Result<()> {
    Ok(store::comments::delete(&app.db, &student.id, &comment_id).await?)
}

/// See what your teacher has set and written for you
#[utoipa::path(get, path = "/remarks", responses((status = 200, body = Remarks)))]
pub(crate) async fn get_remarks(
    app: App,
    student: Student,
    reader: Reader,
) -> Result<Json<Remarks>> {
    Remarks::load(&app.db, &reader, &student).await?.filled(&app, &student).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct OwnWorkList {
    /// The soonest due first, and those with no due date last.
    work: Vec<OwnWork>,
    /// What you have a mark or a comment for, and can no longer open.
    earlier: Vec<EarlierWork>,
    /// Those that you have sat, or can still sit.
    exams: Vec<OwnExam>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct EarlierWork {
    slug: String,
    title: String,
    /// From 0 to 1.
    mark: Option<f64>,
    new_comments: usize,
}

impl From<OwnWork> for EarlierWork {
    fn from(OwnWork { task, mark, new_comments, .. }: OwnWork) -> Self {
        Self { slug: task.slug, title: task.title, mark, new_comments }
    }
}

/// List the exercises that are set for you and have opened
#[utoipa::path(get, path = "/me/work", responses((status = 200, body = OwnWorkList)))]
pub(crate) async fn list_own_work(
    app: App,
    student: Student,
    reader: Reader,
) -> Result<Json<OwnWorkList>> {
    let (all, _) = own_work::of(&app.db, &reader, &student).await?;
    let (work, earlier): (_, Vec<_>) = all.into_iter().partition(|work| work.task.is_visible());
    let exams = OwnExam::all(&app.db, &reader, &student).await?;
    Ok(Json(OwnWorkList { exams, work, earlier: earlier.into_iter().map(<_>::from).collect() }))
}
