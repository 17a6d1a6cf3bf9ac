//! Making, copying and moving exercises and lessons.

use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, Created, Slug};
use crate::school::authoring::copying;
use crate::school::authoring::items::{self, NewExercise, NewLesson};
use crate::school::authoring::placing::{self, Position};
use crate::school::authoring::questions::{self, NewQuestion};
use crate::school::{Result, Teacher};
use crate::store::ItemKey;

#[derive(Serialize, ToSchema)]
pub(crate) struct Made {
    pub(super) slug: String,
}

/// Start an exercise
///
/// Its slug is made from its title.
#[utoipa::path(post, path = "/exercises", responses((status = 201, body = Made)))]
pub(crate) async fn create_exercise(
    app: App,
    teacher: Teacher,
    Json(new): Json<NewExercise>,
) -> Result<Created<Made>> {
    let key = items::create_exercise(&app.content, &teacher, new).await?;
    Ok(Created(Made { slug: key.slug().into() }))
}

/// Make a question from an exercise's right answer
///
/// It is of the working copy, and is not published.
#[utoipa::path(post, path = "/exercises/{slug}/questions", responses((status = 201, body = Made)))]
pub(crate) async fn make_question(
    app: App,
    teacher: Teacher,
    Slug(slug): Slug,
    Json(new): Json<NewQuestion>,
) -> Result<Created<Made>> {
    let key = questions::make(&app, &teacher, &slug, new).await?;
    Ok(Created(Made { slug: key.slug().into() }))
}

/// Start a lesson
#[utoipa::path(post, path = "/lessons", responses((status = 201, body = Made)))]
pub(crate) async fn create_lesson(
    app: App,
    teacher: Teacher,
    Json(new): Json<NewLesson>,
) -> Result<Created<Made>> {
    let key = items::create_lesson(&app.content, &teacher, new).await?;
    Ok(Created(Made { slug: key.slug().into() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CopyOptions {
    /// A unit's slug. Left out or empty, the copy goes into a unit of your own.
    unit: Option<String>,
}

/// Make an unpublished copy
///
/// It is of the working copy. The exercises that a lesson embeds are copied with it, and published.
#[utoipa::path(post, path = "/copies", responses((status = 201, body = Made)))]
pub(crate) async fn copy_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Json(CopyOptions { unit }): Json<CopyOptions>,
) -> Result<Created<Made>> {
    let copy = copying::copy_item(&app, &teacher, &key, unit.as_deref()).await?;
    Ok(Created(Made { slug: copy.slug().into() }))
}

/// Move the item within its unit, or to another
///
/// It stays set where it is set, and enters no other class.
#[utoipa::path(put, path = "/position")]
pub(crate) async fn move_item(
    app: App,
    teacher: Teacher,
    key: ItemKey,
    Json(position): Json<Position>,
) -> Result<()> {
    placing::move_to(&app.content, &teacher, &key, position).await
}
