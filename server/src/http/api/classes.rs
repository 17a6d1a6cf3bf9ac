//! Making, listing, changing and erasing classes.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, Created, Taught};
use crate::school::classes::new::{self, NewClass};
use crate::school::classes::{self, ClassChange};
use crate::school::{Result, Teacher};
use crate::store::{self, Class};

/// Make a class
#[utoipa::path(post, path = "/classes", responses((status = 201, body = Class)))]
pub(crate) async fn create_class(
    app: App,
    teacher: Teacher,
    Json(new): Json<NewClass>,
) -> Result<Created<Class>> {
    Ok(Created(new::create(&app.content, &teacher, &new).await?))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ClassList {
    classes: Vec<Class>,
}

/// List the classes that you teach
#[utoipa::path(get, path = "/classes", responses((status = 200, body = ClassList)))]
pub(crate) async fn list_classes(app: App, teacher: Teacher) -> Result<Json<ClassList>> {
    Ok(Json(ClassList { classes: store::classes::all_taught_by(&app.db, &teacher.id).await? }))
}

/// Get a class
#[utoipa::path(get, path = "/classes/{id}", responses((status = 200, body = Class)))]
pub(crate) async fn get_class(Taught(class): Taught<Class>) -> Json<Class> {
    Json(class)
}

/// Rename or archive a class, or change its time zone or its rule for late work
#[utoipa::path(patch, path = "/classes/{id}", responses((status = 200, body = Class)))]
pub(crate) async fn change_class(
    app: App,
    Taught(class): Taught<Class>,
    Json(change): Json<ClassChange>,
) -> Result<Json<Class>> {
    classes::change(&app.content, &class, change).await.map(Json)
}

/// Erase a class, its students and all their work, for good
#[utoipa::path(delete, path = "/classes/{id}")]
pub(crate) async fn erase_class(app: App, Taught(class): Taught<Class>) -> Result<()> {
    classes::erase(&app.db, &class).await
}
