//! The library: every unit, and the forms that make and order content. They call the JSON API.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;

use super::units::UnitQuery;
use super::wording;
use crate::http::{App, Page, render};
use crate::limits::UPLOAD_BYTES;
use crate::school::authoring::overview::{self, ItemState, LibraryUnit};
use crate::school::content::{HANOI, LOOSE};
use crate::school::{Error, Result, Teacher, classes};
use crate::store::Class;

#[derive(Template)]
#[template(path = "authoring/library.html")]
struct LibraryPage {
    page: Page,
    /// The teacher's own units, their colleagues' units, and the read-only units.
    shelves: [Vec<LibraryUnit>; 3],
}

pub(crate) async fn show(app: App, teacher: Teacher, page: Page) -> Result<Response> {
    let (own, others): (_, Vec<_>) =
        overview::units(&app.content, &teacher).await?.into_iter().partition(|it| it.is_yours);
    let (read_only, shared) = others.into_iter().partition(|it| it.read_only);
    render(&LibraryPage { page, shelves: [own, shared, read_only] })
}

#[derive(Template)]
#[template(path = "authoring/new.html")]
struct NewExercisePage {
    page: Page,
    choices: Vec<(String, String)>,
    chosen: String,
}

pub(crate) async fn new_exercise(
    app: App,
    teacher: Teacher,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let choices = overview::choices(&app.content, &teacher).await?;
    render(&NewExercisePage { page, choices, chosen: query.unit.unwrap_or_default() })
}

#[derive(Template)]
#[template(path = "authoring/unit.html")]
struct UnitPage {
    page: Page,
    unit: LibraryUnit,
    /// Whether any of it is published.
    is_served: bool,
    /// Any of the teacher's classes. Its page for setting work can set the unit for the others too.
    class: Option<Class>,
}

pub(crate) async fn unit(
    app: App,
    teacher: Teacher,
    page: Page,
    Path(slug): Path<String>,
) -> Result<Response> {
    let unit =
        overview::units(&app.content, &teacher).await?.into_iter().find(|it| it.slug == slug);
    let class = classes::by_name(&app.db, &teacher).await?.into_iter().find(|it| !it.archived);
    let is_served = app.content.catalogue().unit(&slug).is_some();
    render(&UnitPage { page, unit: unit.ok_or(Error::NotFound)?, is_served, class })
}
