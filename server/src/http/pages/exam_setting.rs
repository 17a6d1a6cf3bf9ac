//! The page on which a teacher sets an exam.

use std::sync::Arc;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::units::UnitQuery;
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::content::Unit;
use crate::school::work::Plan;
use crate::store::Class;

#[derive(Template)]
#[template(path = "exams/set.html")]
struct SetExamPage {
    page: Page,
    class: Class,
    /// The private units that have exercises, and are not this class's exams yet.
    units: Vec<Arc<Unit>>,
    /// The slug of the one that the form starts at.
    chosen: String,
    minutes: u16,
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let plan = Plan::load(&app.content, &class.id).await?;
    let mut units = plan.catalogue.units().to_vec();
    units.retain(|unit| unit.private && plan.unit_setting(unit).exam.is_none());
    units.retain(|unit| plan.catalogue.items_of(unit).any(|item| item.exercise().is_some()));
    // Asked for a unit that has an exam beside it, the form starts at that exam.
    let asked = query.unit.and_then(|slug| plan.catalogue.unit(&slug));
    let asked = asked.map(|unit| plan.catalogue.exam_of(unit).unwrap_or(unit));
    let chosen = asked.filter(|it| units.contains(it)).or(units.first());
    let minutes = chosen.map_or(0, |it| it.about.exam_minutes());
    let chosen = chosen.map(|it| it.slug.clone()).unwrap_or_default();
    render(&SetExamPage { page, class, units, chosen, minutes })
}
