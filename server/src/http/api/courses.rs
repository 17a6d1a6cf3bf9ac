//! A class's course on an LTI platform.

use axum::Json;
use axum::http::StatusCode;

use crate::http::{App, LastInPath, Taught};
use crate::school::Result;
use crate::school::integrations::lti::course::{self, CourseReport};
use crate::school::integrations::lti::members;
use crate::store::{self, Class, LinkId};

/// Get a class's course, and which marks have been sent to it
#[utoipa::path(get, path = "/classes/{id}/course", responses((status = 200, body = CourseReport)))]
pub(crate) async fn get_course(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<CourseReport>> {
    course::report(&app.content, &class).await.map(Json)
}

/// Untie a class from its course
///
/// No more marks are sent. The class, its students and what the course has been sent stay.
#[utoipa::path(delete, path = "/classes/{id}/course")]
pub(crate) async fn untie_course(app: App, Taught(class): Taught<Class>) -> Result<()> {
    Ok(store::lti_courses::delete(&app.db, &class.id).await?)
}

/// Add the course's students to the class
///
/// If the platform's list cannot be used, `members_problem` says why.
#[utoipa::path(post, path = "/classes/{id}/course/members", responses((status = 200, body = CourseReport)))]
pub(crate) async fn read_course_members(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<CourseReport>> {
    members::read(&app, &class).await?;
    course::report(&app.content, &class).await.map(Json)
}

/// Send all of a class's marks to its course again
#[utoipa::path(post, path = "/classes/{id}/course/scores", responses((status = 202)))]
pub(crate) async fn send_course_scores(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<StatusCode> {
    course::send_again(&app.db, &class).await?;
    Ok(StatusCode::ACCEPTED)
}

/// Stop sending marks for a link, until somebody opens it again
#[utoipa::path(delete, path = "/classes/{id}/course/links/{link_id}")]
pub(crate) async fn forget_course_link(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(link_id): LastInPath<LinkId>,
) -> Result<()> {
    Ok(store::lti_links::delete(&app.db, &class.id, &link_id).await?)
}
