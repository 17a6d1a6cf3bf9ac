//! The exercises and units that somebody may read.

use axum::Json;
use axum::http::{HeaderMap, Uri};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, access};
use crate::school::Result;
use crate::school::content::Unit;
use crate::school::work::reader::Reader;
use crate::store::ItemKey;

#[derive(Serialize, ToSchema)]
pub(crate) struct ExerciseList {
    exercises: Vec<ListedExercise>,
}

#[derive(Serialize, ToSchema)]
struct ListedExercise {
    slug: String,
    title: String,
    summary: String,
    stars: u8,
    kind: pegboard_grader::Kind,
    language: pegboard_grader::Language,
    /// Null if its author has not said, and it is then worth 100.
    points: Option<u16>,
    topics: Vec<String>,
    /// Its unit's slug.
    unit: String,
}

/// List the exercises that you may read
#[utoipa::path(get, path = "/exercises", security((), ("token" = [])), responses((status = 200, body = ExerciseList)))]
pub(crate) async fn list_exercises(
    app: App,
    headers: HeaderMap,
    uri: Uri,
) -> Result<Json<ExerciseList>> {
    // This needs no token, so one that has expired is not refused.
    let reader =
        Reader::load(&app.content, access::identify(&app, &headers, &uri).await?.as_ref()).await?;
    let exercises = reader.items().into_iter().filter_map(|item| {
        item.exercise().map(|exercise| ListedExercise {
            slug: exercise.slug().to_owned(),
            title: exercise.title().to_owned(),
            summary: exercise.summary().to_owned(),
            stars: exercise.stars(),
            kind: exercise.kind(),
            language: exercise.language(),
            points: exercise.points(),
            topics: exercise.topics().into(),
            unit: item.unit.slug.clone(),
        })
    });
    Ok(Json(ExerciseList { exercises: exercises.collect() }))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct UnitList {
    units: Vec<ListedUnit>,
}

#[derive(Serialize, ToSchema)]
struct ListedUnit {
    #[serde(flatten)]
    unit: Unit,
    /// In order: an exercise's slug, or `lessons/SLUG`.
    items: Vec<ItemKey>,
}

/// List the units, with the items that you may read
#[utoipa::path(get, path = "/units", security((), ("token" = [])), responses((status = 200, body = UnitList)))]
pub(crate) async fn list_units(reader: Reader) -> Json<UnitList> {
    let catalogue = &reader.plan.catalogue;
    let units = catalogue.units_of(&reader.items()).into_iter().map(|unit| {
        let keys = catalogue.items_of(&unit).map(|item| item.key.clone());
        ListedUnit {
            items: keys.filter(|key| reader.item(key).is_some()).collect(),
            unit: Unit::clone(&unit),
        }
    });
    Json(UnitList { units: units.collect() })
}
