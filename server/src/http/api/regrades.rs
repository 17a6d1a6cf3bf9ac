//! Starting, following, applying and discarding a regrade.

use axum::Json;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::http::{App, PathExercise, Slug, Taught};
use crate::school::{Error, Result, regrade};
use crate::store::{Class, Regrade};

async fn latest(app: &App, class: &Class, slug: &str) -> Result<Json<Regrade>> {
    regrade::latest(&app.content, class, slug).await?.map(Json).ok_or(Error::NotFound)
}

/// Start the preview of a regrade
///
/// It grades, with its original seed, each attempt that an earlier version of the exercise judged
/// or that Pegboard failed to grade. No result changes yet.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/regrade", responses((status = 202, body = Regrade)))]
pub(crate) async fn start_regrade(
    app: App,
    Taught(class): Taught<Class>,
    PathExercise(exercise, _): PathExercise,
) -> Result<(StatusCode, Json<Regrade>)> {
    regrade::start(&app.db, &class, &exercise).await?;
    Ok((StatusCode::ACCEPTED, latest(&app, &class, exercise.slug()).await?))
}

/// See how far the latest regrade has got, and whose results it changes
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}/regrade", responses((status = 200, body = Regrade)))]
pub(crate) async fn get_regrade(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<Json<Regrade>> {
    latest(&app, &class, &slug).await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct RegradeOptions {
    /// Leave an attempt as it is if its score would fall.
    never_lower: bool,
}

/// Apply a regrade whose preview is ready
///
/// The results that it replaces are kept.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/regrade/apply", responses((status = 202, body = Regrade)))]
pub(crate) async fn apply_regrade(
    app: App,
    Taught(class): Taught<Class>,
    PathExercise(exercise, _): PathExercise,
    Json(options): Json<RegradeOptions>,
) -> Result<(StatusCode, Json<Regrade>)> {
    regrade::apply(&app.db, &class, &exercise, options.never_lower).await?;
    Ok((StatusCode::ACCEPTED, latest(&app, &class, exercise.slug()).await?))
}

/// Stop or discard the preview of a regrade
#[utoipa::path(delete, path = "/classes/{id}/exercises/{slug}/regrade")]
pub(crate) async fn discard_regrade(
    app: App,
    Taught(class): Taught<Class>,
    Slug(slug): Slug,
) -> Result<()> {
    regrade::discard(&app.db, &class, &slug).await
}
