//! The pages on which a teacher sets work. Their forms call the JSON API.

use std::sync::Arc;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::units::{UnitQuery, UnitTabs};
use super::{dates, wording};
use crate::http::{App, Page, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::{self, students};
use crate::school::content::{Item, Unit};
use crate::school::progress::grid::{self, StudentRow};
use crate::school::progress::turnout::Turnout;
use crate::school::work::{Plan, Setting};
use crate::school::{Error, Result, Teacher, regrade};
use crate::store::{Class, Member, PlanKey};
use crate::time::Timestamp;

#[derive(Template)]
#[template(path = "work/plan.html")]
struct PlanPage<'a> {
    page: Page,
    class: Class,
    clock: Clock,
    plan: &'a Plan,
    tabs: UnitTabs,
    /// The items of the unit that is shown.
    items: Vec<&'a Item>,
    students: Vec<StudentRow>,
    /// The exercises, of any unit, whose tests have changed since the class's attempts were graded.
    changed: Vec<&'a Item>,
    other_classes: Vec<Class>,
}

struct Extension<'a> {
    member: &'a Member,
    /// The exercise's title. `None` for the whole unit.
    title: Option<&'a str>,
    /// `units/SLUG` or `exercises/SLUG`.
    place: String,
    until: Timestamp,
    /// Whether it gives the student more time than the class has.
    helps: bool,
}

/// A phrase for each way in which an item is not like its unit.
fn differences(plan: &Plan, clock: &Clock, item: &Item) -> Vec<String> {
    let (own, unit) = (plan.setting(item), plan.unit_setting(&item.unit));
    // For a lesson, only the opening time matters.
    let own =
        if item.lesson().is_some() { Setting { opens_at: own.opens_at, ..unit } } else { own };
    dates::differences(clock, &own, &unit)
}

impl PlanPage<'_> {
    /// The badge of an item that is hidden or closed while its unit is not, or the reverse.
    fn own_badge(&self, item: &Item) -> Option<(&'static str, &'static str)> {
        let (own, unit) = (self.plan.setting(item), self.plan.unit_setting(&item.unit));
        if item.lesson().is_some() && own.has_opened() {
            return (!unit.has_opened()).then_some(("Open", "good"));
        }
        Some(dates::badge(&own)).filter(|badge| *badge != dates::badge(&unit) || !own.set)
    }

    fn exercises(&self) -> impl Iterator<Item = Setting> {
        let exercises = self.items.iter().filter(|item| item.exercise().is_some());
        exercises.map(|item| self.plan.setting(item))
    }

    /// Whether somebody is sitting this exam, or has sat it.
    fn is_begun(&self, unit: &Unit) -> bool {
        self.students.iter().any(|row| {
            matches!(row.turnout(&unit.slug), Some(Turnout::Sitting | Turnout::HandedIn))
        })
    }

    fn is_any_set(&self) -> bool {
        self.items.iter().any(|item| self.plan.setting(item).set)
    }

    /// Whether all the exercises that students can see are closed. `None` if they can see none.
    fn are_all_closed(&self) -> Option<bool> {
        self.exercises().filter(Setting::has_opened).map(|it| it.is_closed()).min()
    }

    fn extensions(&self, unit: &Unit) -> Vec<Extension<'_>> {
        let whole = (PlanKey::unit(&unit.slug), None, self.exercises().collect());
        let single = self
            .items
            .iter()
            .map(|item| ((&item.key).into(), Some(item.title()), vec![self.plan.setting(item)]));
        let scopes: Vec<_> = std::iter::once(whole).chain(single).collect();
        let mut all = Vec::new();
        for row @ StudentRow { member, .. } in &self.students {
            for (key, title, settings) in &scopes {
                let Some(until) = row.extension(key) else { continue };
                let helps = settings.iter().any(|it| it.extended(Some(until)) != *it);
                all.push(Extension { member, title: *title, place: key.place(), until, helps });
            }
        }
        all
    }
}

pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let plan = Plan::load(&app.content, &class.id).await?;
    let catalogue = &plan.catalogue;
    let members = students::by_name(&app.db, &class.id).await?;
    let students = grid::rows(&app.db, catalogue, members, grid::View::default()).await?;
    // A unit that has just been taken back stays in view.
    let asked = query.unit.iter().filter_map(|slug| catalogue.unit(slug));
    let mut items = plan.items_set_for_any();
    items.extend(asked.flat_map(|unit| catalogue.items_of(unit)));
    let tabs = UnitTabs::new(&plan, catalogue.units_of(&items), &query, &students);
    let mut other_classes = classes::by_name(&app.db, &teacher).await?;
    other_classes.retain(|other| other.id != class.id);
    render(&PlanPage {
        page,
        clock: Clock::of(&class),
        plan: &plan,
        items: tabs.items(&plan),
        changed: regrade::all_needed(&app.db, &class, catalogue).await?,
        class,
        tabs,
        students,
        other_classes,
    })
}

#[derive(Template)]
#[template(path = "work/set.html")]
struct SetWorkPage<'a> {
    page: Page,
    class: Class,
    /// The teacher's classes, each with the unit's current dates in that class.
    classes: Vec<(Class, Vec<String>)>,
    unit: &'a Arc<Unit>,
    is_read_only: bool,
    items: Vec<&'a Item>,
}

/// A line for the unit if it has dates or is closed, and one for each item that differs.
fn present_dates(plan: &Plan, clock: &Clock, unit: &Unit) -> Vec<String> {
    let setting = plan.unit_setting(unit);
    let mut own = dates::all(clock, &setting);
    own.extend((!setting.open).then(|| "Closed".into()));
    let items = plan.catalogue.items_of(unit).map(|it| (it.title(), differences(plan, clock, it)));
    let lines = std::iter::once((&*unit.title, own)).chain(items).filter(|it| !it.1.is_empty());
    lines.map(|(title, phrases)| format!("{title}: {}", phrases.join(" · "))).collect()
}

pub(crate) async fn set_work(
    app: App,
    teacher: Teacher,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let catalogue = app.content.catalogue();
    let unit = query.unit.map_or(catalogue.units().first(), |slug| catalogue.unit(&slug));
    let unit = unit.ok_or(Error::NotFound)?;
    let mut classes = Vec::new();
    for other in classes::by_name(&app.db, &teacher).await? {
        if !other.archived || other.id == class.id {
            let plan = Plan::load(&app.content, &other.id).await?;
            let dates = present_dates(&plan, &Clock::of(&other), unit);
            classes.push((other, dates));
        }
    }
    let (is_read_only, items) =
        (catalogue.is_read_only(&unit.slug), catalogue.items_of(unit).collect());
    render(&SetWorkPage { page, class, classes, unit, is_read_only, items })
}
