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
    query: UnitQuery,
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
    render(&SetExamPage { page, class, units, query })
}
