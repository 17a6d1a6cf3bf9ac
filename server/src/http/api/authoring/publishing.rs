//! Checking and publishing a working copy, and going back to an earlier revision.

use axum::Json;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::http::App;
use crate::http::error::{PROBLEM_JSON, Problem};
use crate::school::authoring::checking::{self, Checked, Remark};
use crate::school::authoring::publishing::{self, Published};
use crate::school::authoring::{history, items};
use crate::school::{Result, Teacher};
use crate::store::working_copies::{self, Publication};
use crate::store::{ItemKey, RevisionId};

/// Check the working copy
///
/// This is `pegboard check`. Nothing is published.
#[utoipa::path(post, path = "/check", responses((status = 200, body = Checked)))]
pub(crate) async fn check_item(app: App, teacher: Teacher, key: ItemKey) -> Result<Json<Checked>> {
    checking::check(&app, &teacher, &key).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Base {
    /// The `hash` of the working copy that you have seen. If another is stored, the answer is 409.
    base: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct NotPublished {
    #[serde(flatten)]
    problem: Problem,
    #[serde(flatten)]
    checked: Checked,
}

/// Publish the working copy
///
/// It is checked first. If there is a problem, nothing changes.
#[utoipa::path(
    post, path = "/publish", params(Base),
    responses(
        (status = 200, body = Published),
        (status = 422, body = NotPublished, content_type = "application/problem+json"),
    ),
)]
pub(crate) async fn publish_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Query(Base { base }): Query<Base>,
) -> Result<Response> {
    let checked = match publishing::publish(&app, &teacher, &key, base.as_deref()).await? {
        Ok(published) => return Ok(Json(published).into_response()),
        Err(checked) => checked,
    };
    let status = StatusCode::UNPROCESSABLE_ENTITY;
    let lines: Vec<_> = checked.problems.iter().map(Remark::sentence).collect();
    let problem = Problem::new(status, format!("This is not published.\n{}", lines.join("\n")));
    Ok((status, [(CONTENT_TYPE, PROBLEM_JSON)], Json(NotPublished { problem, checked }))
        .into_response())
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Publications {
    /// Newest first, so the first is served.
    publications: Vec<Publication>,
}

/// List what has been published in the browser
#[utoipa::path(get, path = "/publications", responses((status = 200, body = Publications)))]
pub(crate) async fn list_item_publications(
    app: App,
    _: Teacher,
    key: ItemKey,
) -> Result<Json<Publications>> {
    items::open(&app.content, &key).await?;
    Ok(Json(Publications { publications: working_copies::publications(&app.db, &key).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Restore {
    /// The id of one of the item's revisions.
    revision: RevisionId,
    /// As for saving.
    base: Option<String>,
}

/// Put an earlier revision in place of the working copy
///
/// Students see no change until it is published.
#[utoipa::path(post, path = "/restore")]
pub(crate) async fn restore_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Json(Restore { revision, base }): Json<Restore>,
) -> Result<()> {
    history::restore(&app.content, &teacher, &key, &revision, base.as_deref()).await
}
