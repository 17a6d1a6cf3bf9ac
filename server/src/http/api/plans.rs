//! A class's plan: every unit and item, set or not, with its times.

use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, LastInPath, Taught};
use crate::school::content::{Item, Unit};
use crate::school::work::changes::{self, NewWork, PlanSource, TaskChange};
use crate::school::work::{Plan, Setting};
use crate::school::{Error, Result, Teacher};
use crate::store::{Class, ItemKey};

#[derive(Serialize, ToSchema)]
pub(crate) struct ClassPlan {
    /// Whether a new unit that is not private will be set by itself.
    follows_all: bool,
    units: Vec<PlannedUnit>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PlannedUnit {
    #[serde(flatten)]
    unit: Unit,
    /// What an item that is added to the unit will get.
    #[serde(flatten)]
    setting: Setting,
    items: Vec<PlannedItem>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PlannedItem {
    /// An exercise's slug, or `lessons/SLUG`.
    item: ItemKey,
    title: String,
    #[serde(flatten)]
    setting: Setting,
}

fn whole(plan: &Plan) -> Json<ClassPlan> {
    let units = plan.catalogue.units().iter().map(|unit| planned_unit(plan, unit)).collect();
    Json(ClassPlan { follows_all: plan.follows_all(), units })
}

fn planned_unit(plan: &Plan, unit: &Unit) -> PlannedUnit {
    let items = plan.catalogue.items_of(unit).map(|item| planned_item(plan, item)).collect();
    PlannedUnit { unit: unit.clone(), setting: plan.unit_setting(unit), items }
}

fn planned_item(plan: &Plan, item: &Item) -> PlannedItem {
    let title = item.title().to_owned();
    PlannedItem { item: item.key.clone(), title, setting: plan.setting(item) }
}

/// Get a class's plan
#[utoipa::path(get, path = "/classes/{id}/plan", responses((status = 200, body = ClassPlan)))]
pub(crate) async fn get_plan(app: App, Taught(class): Taught<Class>) -> Result<Json<ClassPlan>> {
    Ok(whole(&Plan::load(&app.content, &class.id).await?))
}

/// Replace a class's plan with another class's, with its times shifted
///
/// Private work that had no opening time gets the time at which it was set, shifted too.
/// Extensions are not copied.
#[utoipa::path(put, path = "/classes/{id}/plan", responses((status = 200, body = ClassPlan)))]
pub(crate) async fn copy_plan(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    Json(source): Json<PlanSource>,
) -> Result<Json<ClassPlan>> {
    Ok(whole(&changes::copy_plan(&app.content, &teacher, class, &source).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlanChange {
    follows_all: bool,
}

/// Choose whether new units are set for a class by themselves
///
/// The units that there are now stay as they are.
#[utoipa::path(patch, path = "/classes/{id}/plan", responses((status = 200, body = ClassPlan)))]
pub(crate) async fn change_plan(
    app: App,
    Taught(class): Taught<Class>,
    Json(change): Json<PlanChange>,
) -> Result<Json<ClassPlan>> {
    Ok(whole(&changes::follow_all(&app.content, class, change.follows_all).await?))
}

/// Set a unit or take it back, open or close it, or change its times
///
/// The fields that are given change for all of its items, and for any that are added to it later.
#[utoipa::path(patch, path = "/classes/{id}/units/{unit}", responses((status = 200, body = PlannedUnit)))]
pub(crate) async fn set_class_unit(
    app: App,
    Taught(class): Taught<Class>,
    LastInPath(unit): LastInPath<String>,
    Json(change): Json<TaskChange>,
) -> Result<Json<PlannedUnit>> {
    let plan = changes::of_unit(&app.content, class, &unit, &change).await?;
    Ok(Json(planned_unit(&plan, plan.catalogue.unit(&unit).ok_or(Error::NotFound)?)))
}

/// Set a lesson or take it back, or change its opening time
///
/// A lesson is never due or closed.
#[utoipa::path(patch, path = "/classes/{id}/lessons/{slug}", responses((status = 200, body = PlannedItem)))]
pub(crate) async fn set_class_lesson(
    app: App,
    Taught(class): Taught<Class>,
    key: ItemKey,
    Json(change): Json<TaskChange>,
) -> Result<Json<PlannedItem>> {
    let has_deadline = change.due_at.is_some() || change.closes_at.is_some();
    if has_deadline || change.open.or(change.closed).is_some() {
        return Err(Error::Invalid("A lesson is never due or closed.".into()));
    }
    let plan = changes::of_item(&app.content, class, &key, &change).await?;
    Ok(Json(planned_item(&plan, plan.catalogue.item(&key).ok_or(Error::NotFound)?)))
}

/// Set a unit, or some of its items, for several classes at once
///
/// If it is refused for one class, none changes.
#[utoipa::path(post, path = "/work")]
pub(crate) async fn set_work(app: App, teacher: Teacher, Json(new): Json<NewWork>) -> Result<()> {
    changes::set_work(&app.content, &teacher, new).await
}
