//! The library: every unit, and the forms that make and order content. They call the JSON API.

use std::collections::BTreeSet;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use clap::ValueEnum;

use super::units::UnitQuery;
use super::wording;
use crate::http::{App, Page, render};
use crate::limits::UPLOAD_BYTES;
use crate::school::authoring::Kind;
use crate::school::authoring::overview::{self, ItemState, LibraryItem, LibraryUnit};
use crate::school::authoring::search::{self, Search};
use crate::school::content::{HANOI, LOOSE, Unit};
use crate::school::markdown::Renderer;
use crate::school::work::{Plan, Setting};
use crate::school::{Error, Result, Teacher, classes};
use crate::store::Class;

/// A search that finds more than this asks to be narrowed.
const SHOWN_RESULTS: usize = 300;

type Found<'a> = (&'a LibraryUnit, &'a LibraryItem);

#[derive(Template)]
#[template(path = "authoring/library.html")]
struct LibraryPage<'a> {
    page: Page,
    units: &'a [LibraryUnit],
    topics: BTreeSet<String>,
    search: Search,
    /// What was ticked in earlier searches.
    picked: Vec<Found<'a>>,
    /// Without those that are picked.
    found: Vec<Found<'a>>,
}

impl LibraryPage<'_> {
    /// Each heading that has units. The course's exams are reached through their units.
    fn shelves(&self) -> Vec<(&'static str, Vec<&LibraryUnit>)> {
        let shelf = |is_on_it: fn(&LibraryUnit) -> bool| {
            Vec::from_iter(self.units.iter().filter(|unit| is_on_it(unit)))
        };
        let mut shelves = vec![
            ("Your units", shelf(|it| it.is_yours)),
            ("Your colleagues’ units", shelf(|it| !it.is_yours && !it.read_only)),
            ("Built in, and from the server’s folder", shelf(|it| it.read_only && !it.in_course)),
            ("The Python course", shelf(|it| it.in_course && !it.about.for_exam)),
        ];
        shelves.retain(|(_, units)| !units.is_empty());
        shelves
    }
}

/// The query comes from the page's own form, in which a field may be empty and `pick` may be repeated.
pub(crate) async fn show(
    app: App,
    teacher: Teacher,
    page: Page,
    Query(query): Query<Vec<(String, String)>>,
) -> Result<Response> {
    let values = |name| query.iter().filter(move |it| it.0 == name).map(|it| it.1.trim());
    let value = |name| values(name).find(|it| !it.is_empty());
    let search = Search {
        q: value("q").map(Into::into),
        topic: value("topic").map(Into::into),
        kind: value("kind").and_then(|it| Kind::from_str(it, true).ok()),
        stars: value("stars").and_then(|it| it.parse().ok()),
        unit: value("unit").map(Into::into),
    };
    let (units, catalogue) =
        (&overview::units(&app.content, &teacher).await?, app.content.catalogue());
    let mut found =
        Vec::from_iter(units.iter().flat_map(|unit| unit.items.iter().map(move |it| (unit, it))));
    let mut picked = Vec::new();
    for key in values("pick").take(SHOWN_RESULTS) {
        let at = found.iter().position(|(_, it)| it.item.to_string() == key);
        picked.extend(at.map(|at| found.remove(at)));
    }
    found.retain(|(unit, item)| !search.is_empty() && search.finds(&catalogue, unit, item));
    found.sort_by_cached_key(|(_, item)| !search.is_in_title(item));
    render(&LibraryPage { page, units, topics: search::all_topics(units), search, picked, found })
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
    /// As it is served. `None` if nothing of it is published.
    served: Option<Arc<Unit>>,
    exam: Option<Arc<Unit>>,
    notes_html: Option<String>,
    /// The teacher's classes, each with the unit's setting there.
    classes: Vec<(Class, Setting)>,
}

impl UnitPage {
    /// Such as "2 lessons to read and 11 exercises".
    fn contents(&self) -> String {
        let lessons = self.unit.items.iter().filter(|it| it.item.is_lesson()).count();
        let exercises = wording::count(self.unit.items.len() - lessons, "exercise");
        match lessons {
            0 => exercises,
            _ => format!("{} to read and {exercises}", wording::count(lessons, "lesson")),
        }
    }
}

pub(crate) async fn unit(
    app: App,
    teacher: Teacher,
    page: Page,
    Path(slug): Path<String>,
) -> Result<Response> {
    let mut units = overview::units(&app.content, &teacher).await?.into_iter();
    let unit = units.find(|it| it.slug == slug).ok_or(Error::NotFound)?;
    let catalogue = app.content.catalogue();
    let (served, mut classes) = (catalogue.unit(&slug).cloned(), Vec::new());
    if let Some(served) = &served {
        for class in
            classes::by_name(&app.db, &teacher).await?.into_iter().filter(|it| !it.archived)
        {
            let setting = Plan::load(&app.content, &class.id).await?.unit_setting(served);
            classes.push((class, setting));
        }
    }
    let exam = served.as_ref().and_then(|it| catalogue.exam_of(it)).cloned();
    let notes_html = unit.about.notes.as_ref().map(|it| Renderer::new(&<_>::default()).render(it));
    render(&UnitPage { page, unit, served, exam, notes_html, classes })
}
