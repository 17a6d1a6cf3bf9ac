//! Units that are made in the browser, and their authors.

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::items::Made;
use crate::http::{App, Created};
use crate::school::authoring::copying::{self, Picks};
use crate::school::authoring::import::Import;
use crate::school::authoring::overview::{self, LibraryUnit};
use crate::school::authoring::search::Search;
use crate::school::authoring::units;
use crate::school::{Result, Teacher};
use crate::store::TeacherId;

#[derive(Serialize, ToSchema)]
pub(crate) struct Library {
    units: Vec<LibraryUnit>,
}

/// List every unit, with what is not yet published
///
/// With a search, it has only the items that are found, and their units.
#[utoipa::path(get, path = "/library", params(Search), responses((status = 200, body = Library)))]
pub(crate) async fn read_library(
    app: App,
    teacher: Teacher,
    Query(search): Query<Search>,
) -> Result<Json<Library>> {
    let mut units = overview::units(&app.content, &teacher).await?;
    search.narrow(&app.content.catalogue(), &mut units);
    Ok(Json(Library { units }))
}

/// Copy items of any units into one of your own, and publish them
#[utoipa::path(post, path = "/library/copies", responses((status = 200, body = Import)))]
pub(crate) async fn copy_picks(
    app: App,
    teacher: Teacher,
    Json(picks): Json<Picks>,
) -> Result<Json<Import>> {
    copying::copy_picks(&app, &teacher, picks).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnitDetails {
    title: String,
}

/// Make a unit
///
/// It is private, and you are its author.
#[utoipa::path(post, path = "/units", responses((status = 201, body = Made)))]
pub(crate) async fn create_unit(
    app: App,
    teacher: Teacher,
    Json(UnitDetails { title }): Json<UnitDetails>,
) -> Result<Created<Made>> {
    Ok(Created(Made { slug: units::create(&app.content, &teacher, &title).await? }))
}

/// Change a unit's title
#[utoipa::path(put, path = "/units/{unit}")]
pub(crate) async fn rename_unit(
    app: App,
    teacher: Teacher,
    Path(unit): Path<String>,
    Json(UnitDetails { title }): Json<UnitDetails>,
) -> Result<()> {
    units::rename(&app.content, &teacher, &unit, &title).await
}

/// Delete a unit and its items
///
/// The answer is 409 while any of them is set for a class, or students have marks for it.
#[utoipa::path(delete, path = "/units/{unit}")]
pub(crate) async fn delete_unit(
    app: App,
    teacher: Teacher,
    Path(unit): Path<String>,
) -> Result<()> {
    units::delete(&app.content, &teacher, &unit).await
}

/// Copy and publish all that a unit serves
#[utoipa::path(post, path = "/units/{unit}/copies", responses((status = 200, body = Import)))]
pub(crate) async fn copy_unit(
    app: App,
    teacher: Teacher,
    Path(unit): Path<String>,
) -> Result<Json<Import>> {
    copying::copy_unit(&app, &teacher, &unit).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewAuthor {
    /// The address of a teacher who has an account.
    email: String,
}

/// Let a colleague change a unit
#[utoipa::path(post, path = "/units/{unit}/authors")]
pub(crate) async fn add_author(
    app: App,
    teacher: Teacher,
    Path(unit): Path<String>,
    Json(NewAuthor { email }): Json<NewAuthor>,
) -> Result<()> {
    units::add_author(&app.content, &teacher, &unit, &email).await
}

/// Remove one of a unit's authors
#[utoipa::path(
    delete, path = "/units/{unit}/authors/{teacher_id}",
    params(("unit" = String, Path), ("teacher_id" = String, Path)),
)]
pub(crate) async fn remove_author(
    app: App,
    teacher: Teacher,
    Path((unit, id)): Path<(String, TeacherId)>,
) -> Result<()> {
    units::remove_author(&app.content, &teacher, &unit, &id).await
}
