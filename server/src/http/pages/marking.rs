//! The marking page. Its script loads the answers.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::units::{UnitQuery, UnitTabs};
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::marks::Gradebook;
use crate::school::progress::grid::View;
use crate::school::work::{Plan, Task};
use crate::store::{self, Class};

#[derive(Template)]
#[template(path = "marking/page.html")]
struct MarkingPage {
    page: Page,
    class: Class,
    tabs: UnitTabs,
    /// A [`Setup`], as JSON. `None` if no unit has work to mark.
    setup: Option<String>,
}

/// The initial data for the page's script.
#[derive(Serialize)]
struct Setup<'a> {
    class_id: &'a str,
    unit: &'a str,
    is_exam: bool,
    questions: Vec<Question<'a>>,
}

#[derive(Serialize)]
struct Question<'a> {
    slug: &'a str,
    title: &'a str,
    /// How many students wait for their mark, and how many have one that is held.
    waiting: usize,
    unreleased: usize,
}

#[derive(Deserialize)]
pub(crate) struct MarkingQuery {
    unit: Option<String>,
    exercise: Option<String>,
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Query(MarkingQuery { unit, exercise }): Query<MarkingQuery>,
) -> Result<Response> {
    let (db, plan) = (&app.db, Plan::load(&app.content, &class.id).await?);
    let members = students::list(db, &class.id).await?;
    let book = Gradebook::load(db, &class, &plan, members, View::default()).await?;
    let unit_of =
        |is: &dyn Fn(&Task) -> bool| book.tasks.iter().find(|it| is(it)).map(|it| it.unit.clone());
    let unit = unit_of(&|task| exercise.as_ref() == Some(&task.slug)).or(unit);
    let unit = unit.or_else(|| unit_of(&|task| book.waiting(task) > 0));
    let tabs =
        UnitTabs::new(&plan, book.units.clone(), &UnitQuery { unit, totals: None }, &book.students);
    let mut setup = None;
    if let Some(unit) = &tabs.shown {
        let held = store::rubric_points::held(db, &class.id).await?;
        let questions = book.tasks_of(unit).map(|task| Question {
            slug: &task.slug,
            title: &task.title,
            waiting: book.waiting(task),
            unreleased: held.iter().filter(|(_, slug)| *slug == task.slug).count(),
        });
        setup = Some(serde_json::to_string(&Setup {
            class_id: &class.id,
            unit: &unit.slug,
            is_exam: book.is_exam(&unit.slug),
            questions: questions.collect(),
        })?);
    }
    render(&MarkingPage { page, class, tabs, setup })
}
