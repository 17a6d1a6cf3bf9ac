//! All of the school's classes, for an administrator.

use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{Admin, App};
use crate::school::Result;
use crate::school::classes::oversight::{self, ListedClass, NewHandover};
use crate::school::classes::retention;
use crate::store::{self, ClassId};

#[derive(Serialize, ToSchema)]
pub(crate) struct AllClasses {
    classes: Vec<ListedClass>,
}

/// List every class, with its teachers
#[utoipa::path(get, path = "/admin/classes", responses((status = 200, body = AllClasses)))]
pub(crate) async fn list_all_classes(app: App, _: Admin) -> Result<Json<AllClasses>> {
    Ok(Json(AllClasses { classes: oversight::list(&app.db).await? }))
}

/// Join a class as one of its teachers
///
/// Its teachers are shown that you did, also after you have left.
#[utoipa::path(post, path = "/admin/classes/{id}/join")]
pub(crate) async fn join_class(app: App, Admin(me): Admin, Path(id): Path<ClassId>) -> Result<()> {
    oversight::join(&app.db, &me, &id).await
}

/// Hand a class over from one teacher to another
#[utoipa::path(post, path = "/admin/classes/{id}/handover")]
pub(crate) async fn hand_over_class(
    app: App,
    Admin(me): Admin,
    Path(id): Path<ClassId>,
    Json(new): Json<NewHandover>,
) -> Result<()> {
    oversight::hand_over(&app.db, &me, &id, new).await
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RetentionRule {
    /// How long after its archiving a class is erased. Null for never.
    #[schema(minimum = 30, maximum = 3660)]
    days: Option<u16>,
}

/// See how long archived classes are kept
#[utoipa::path(get, path = "/admin/retention", responses((status = 200, body = RetentionRule)))]
pub(crate) async fn get_retention(app: App, _: Admin) -> Result<Json<RetentionRule>> {
    let days = store::settings::retention(&app.db).await?.map(|rule| rule.days);
    Ok(Json(RetentionRule { days }))
}

/// Choose how long archived classes are kept
///
/// No class is erased in the 7 days after a change.
#[utoipa::path(put, path = "/admin/retention", responses((status = 200, body = RetentionRule)))]
pub(crate) async fn set_retention(
    app: App,
    _: Admin,
    Json(rule): Json<RetentionRule>,
) -> Result<Json<RetentionRule>> {
    retention::set(&app.db, rule.days).await?;
    Ok(Json(rule))
}
