//! The pages on which a teacher sets work. Their forms call the JSON API.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Html;

use super::units::{UnitQuery, UnitTabs};
use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::{self, students};
use crate::school::content::{Item, Unit};
use crate::school::progress::grid::{self, StudentRow};
use crate::school::work::Plan;
use crate::school::{Error, Result, Teacher, regrade};
use crate::store::{Class, Db};

#[derive(Template)]
#[template(path = "work/plan.html")]
struct PlanPage<'a> {
    page: Page,
    class: Class,
    clock: Clock,
    plan: &'a Plan,
    tabs: UnitTabs,
    /// The unit's that is shown.
    items: Vec<&'a Item>,
    students: Vec<StudentRow>,
    /// The exercises, of any unit, whose tests have changed since the class's attempts were graded.
    changed: Vec<&'a Item>,
    other_classes: Vec<Class>,
    problems: &'a [String],
}

impl PlanPage<'_> {
    fn extensions(&self, item: &Item) -> Vec<i64> {
        self.students.iter().filter_map(|row| row.exercises.get(&item.key)?.extension).collect()
    }

    /// Whether the class's date has moved past somebody's extension.
    fn has_overtaken(&self, item: &Item) -> bool {
        let due_at = self.plan.setting(item).due_at.unwrap_or(i64::MAX);
        self.extensions(item).into_iter().any(|own| own < due_at)
    }

    /// Nothing if the unit has no exercises.
    fn is_any_open(&self) -> Option<bool> {
        let exercises = self.items.iter().filter(|item| item.exercise().is_some());
        exercises.map(|item| self.plan.setting(item).open).max()
    }

    fn is_any_located(&self) -> bool {
        self.items.iter().any(|item| item.exercise().is_some() && self.plan.setting(item).locate)
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Html<String>> {
    let plan = Plan::load(&app, &class.id).await?;
    let catalogue = &plan.catalogue;
    let students =
        grid::rows(&app.db, catalogue, students::list(&app.db, &class.id).await?).await?;
    // A unit that has just been taken back stays in view.
    let asked = query.unit.iter().filter_map(|slug| catalogue.unit(slug));
    let mut items = plan.set_items();
    items.extend(asked.flat_map(|unit| catalogue.items_of(unit)));
    let tabs = UnitTabs::new(&plan, catalogue.units_of(&items), &query, &students);
    let mut other_classes = classes::by_name(&app.db, &teacher).await?;
    other_classes.retain(|other| other.id != class.id);
    render(&PlanPage {
        page,
        clock: Clock::of(&class),
        plan: &plan,
        items: tabs.items(&plan),
        changed: changed(&app.db, &class, &plan, &students).await?,
        class,
        tabs,
        students,
        other_classes,
        problems: catalogue.problems(),
    })
}

async fn changed<'a>(
    db: &Db,
    class: &Class,
    plan: &'a Plan,
    students: &[StudentRow],
) -> Result<Vec<&'a Item>> {
    let cells = students.iter().flat_map(|row| &*row.exercises);
    let tried = cells.filter(|(_, cell)| cell.attempts > 0).map(|(slug, _)| slug);
    let mut changed = Vec::new();
    for item in plan.catalogue.select(tried) {
        if let Some(exercise) = item.exercise()
            && regrade::is_needed(db, class, exercise).await?
        {
            changed.push(item);
        }
    }
    Ok(changed)
}

#[derive(Template)]
#[template(path = "work/set.html")]
struct SetWorkPage<'a> {
    page: Page,
    class: Class,
    classes: Vec<Class>,
    unit: &'a Arc<Unit>,
    is_read_only: bool,
    items: Vec<&'a Item>,
}

pub(crate) async fn set_work(
    State(app): State<App>,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Html<String>> {
    let catalogue = app.catalogue();
    let unit = query.unit.map_or(catalogue.units().first(), |slug| catalogue.unit(&slug));
    let unit = unit.ok_or(Error::NotFound)?;
    let mut classes = classes::by_name(&app.db, &teacher).await?;
    classes.retain(|other| !other.archived || other.id == class.id);
    let (is_read_only, items) =
        (catalogue.is_read_only(&unit.slug), catalogue.items_of(unit).collect());
    render(&SetWorkPage { page, class, classes, unit, is_read_only, items })
}
