//! Topics, and setting an exercise for the students who need it.

use std::collections::BTreeSet;

use axum::Json;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::http::{App, Slug, Taught};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::marks::Gradebook;
use crate::school::progress::grid::View;
use crate::school::progress::own_work;
use crate::school::progress::topics::Topics;
use crate::school::work::reader::Reader;
use crate::school::work::{Plan, chosen};
use crate::store::{Class, Student, StudentId};

/// See how a class does on each topic
#[utoipa::path(get, path = "/classes/{id}/topics", responses((status = 200, body = Topics)))]
pub(crate) async fn get_class_topics(
    app: App,
    Taught(class): Taught<Class>,
) -> Result<Json<Topics>> {
    let plan = Plan::load(&app.content, &class.id).await?;
    let members = students::list(&app.db, &class.id).await?;
    let book = Gradebook::load(&app.db, &class, &plan, members, View::default()).await?;
    Ok(Json(Topics::of_class(&plan.catalogue, &book)))
}

/// See how you do on each topic
#[utoipa::path(get, path = "/me/topics", responses((status = 200, body = Topics)))]
pub(crate) async fn get_own_topics(
    app: App,
    student: Student,
    reader: Reader,
) -> Result<Json<Topics>> {
    let (work, _) = own_work::of(&app.db, &reader, &student).await?;
    Ok(Json(Topics::of_student(&reader.plan.catalogue, &student.id, &work)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChosenStudents {
    students: BTreeSet<StudentId>,
}

/// Set an exercise for some students only
///
/// It has no dates, and is taken back from any who are left out. One that has opened for the class gives 409.
#[utoipa::path(put, path = "/classes/{id}/exercises/{slug}/students")]
pub(crate) async fn set_for_students(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
    Json(ChosenStudents { students }): Json<ChosenStudents>,
) -> Result<()> {
    chosen::set(&app.content, &class.id, &slug, &students).await
}
