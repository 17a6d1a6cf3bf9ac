//! The live view's page. Its script gets the page again whenever the class changes.

use askama::Template;
use axum::extract::{Query, State};
use axum::response::Html;

use super::units::{UnitQuery, UnitTabs};
use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::progress::code;
use crate::school::progress::grid::{self, CellState, Progress};
use crate::school::progress::help::Reason;
use crate::school::work::{Plan, Task};
use crate::store::{Class, Member};

#[derive(Template)]
#[template(path = "progress/live.html")]
struct LivePage {
    page: Page,
    class: Class,
    query: UnitQuery,
    tabs: UnitTabs,
    /// Those of the unit that is shown.
    tasks: Vec<Task>,
    progress: Progress,
    has_problems: bool,
}

impl LivePage {
    fn solved(&self, task: &Task) -> usize {
        self.progress
            .students
            .iter()
            .filter(|row| row.cell(task).state == CellState::Solved)
            .count()
    }

    /// Every mistake that is shared, and at least a few. The rest are folded away.
    fn mistakes_shown(&self) -> usize {
        self.progress.mistakes.iter().filter(|group| group.students.len() > 1).count().max(3)
    }

    fn signed_in(&self) -> usize {
        self.progress.students.iter().filter(|row| row.member.signed_in).count()
    }
}

pub(crate) async fn show(
    State(app): State<App>,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Html<String>> {
    let mut members = students::by_name(&app.db, &class.id).await?;
    if page.projector {
        anonymise(&mut members);
    }
    let plan = Plan::load(&app, &class.id).await?;
    let rows = grid::rows(&app.db, &plan.catalogue, members).await?;
    let tabs = UnitTabs::new(&plan, plan.catalogue.units_of(&plan.opened_items()), &query, &rows);
    let mut tasks = plan.tasks(tabs.items(&plan));
    tasks.retain(|task| task.setting.has_opened());
    let mut progress = Progress::of(&app.db, &plan, rows, &tasks).await?;
    if page.projector {
        for group in &mut progress.mistakes {
            let author = progress.students.iter().find(|row| row.member.id == group.students[0].id);
            group.example =
                code::without_name(&group.example, author.map_or("", |row| &row.member.name));
        }
    }
    // A closed exercise that nobody has touched would only take up room.
    tasks.retain(|task| {
        task.setting.open
            || progress.students.iter().any(|row| row.cell(task).state != CellState::NotStarted)
    });
    let has_problems = !plan.catalogue.problems().is_empty();
    render(&LivePage { page, class, query, tabs, tasks, progress, has_problems })
}

/// Numbers the students in a steady order that says nothing about the alphabet.
fn anonymise(members: &mut [Member]) {
    members.sort_by_cached_key(|member| *blake3::hash(member.id.as_bytes()).as_bytes());
    for (member, number) in members.iter_mut().zip(1..) {
        member.label = format!("Student {number}");
    }
}
