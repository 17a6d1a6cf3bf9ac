//! The live view's page. Whenever the class changes, the page's script fetches the parts that have changed.

use std::cmp::Reverse;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::shown::{self, Shown};
use super::units::{UnitQuery, UnitTabs};
use super::{invigilation, wording};
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::classes::students;
use crate::school::exams::Exam;
use crate::school::progress::board::Board;
use crate::school::progress::code;
use crate::school::progress::grid::StudentRow;
use crate::school::progress::help::{self, Need, Reason};
use crate::school::progress::mistakes::{self, MistakeGroup};
use crate::school::work::{Plan, Task};
use crate::store::{self, Class};
use crate::time;

#[derive(Template)]
#[template(path = "progress/live.html")]
struct LivePage<'a> {
    shown: Shown,
    board: &'a Board,
    /// A digest of the grid's columns.
    layout: String,
    page: Page,
    class: Class,
    query: UnitQuery,
    tabs: UnitTabs,
    /// The exercises of the unit that is shown.
    tasks: Vec<Task>,
    students: Vec<StudentRow>,
    needs_help: Vec<Need>,
    /// Named mistakes and other behaviours together, the largest first.
    groups: Vec<MistakeGroup>,
    has_problems: bool,
    /// How many people wait to be let in, and how many marks the class's course has refused.
    requests: usize,
    refused: i64,
}

impl LivePage<'_> {
    fn digest_of_row(&self, StudentRow { member, presence, .. }: &StudentRow) -> String {
        let heading = (&member.label, member.signed_in, &presence.place, presence.hand_raised_at);
        shown::digest((&*member.id, heading, self.board.hash_of_cells(&member.id), &self.layout))
    }

    /// How many mistakes to show unfolded: all that several students share, and at least three.
    fn mistakes_shown(&self) -> usize {
        self.groups.iter().filter(|group| group.students.len() > 1).count().max(3)
    }

    /// How many of the unit's answers wait to be marked.
    fn waiting(&self) -> usize {
        let cells = self
            .students
            .iter()
            .flat_map(|row| self.tasks.iter().filter_map(|it| row.exercises.get(&it.slug)));
        cells.filter(|cell| cell.waits).count()
    }

    fn signed_in(&self) -> usize {
        self.students.iter().filter(|row| row.member.signed_in).count()
    }
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
    shown: Shown,
) -> Result<Response> {
    let mut members = students::by_name(&app.db, &class.id).await?;
    if page.projector {
        students::anonymise(&mut members, "live");
    }
    let plan = Plan::load(&app.content, &class.id).await?;
    let mut board = Board::of(&app, &class.id, !shown.is_update).await?;
    let rows = board.rows(&app.db, &plan.catalogue, members).await?;
    // An exam is started from here, so it is offered before it has opened.
    let mut items = plan.items_set_for_any();
    items.retain(|item| {
        let setting = plan.setting(item);
        setting.has_opened() || setting.exam.is_some() || !plan.chosen(item).is_empty()
    });
    let tabs = UnitTabs::new(&plan, plan.catalogue.units_of(&items), &query, &rows);
    if let Some(exam) = tabs.shown.as_ref().and_then(|unit| Exam::of(&plan, &unit.slug)) {
        drop(board);
        return invigilation::live(&app, page, class, query, tabs, exam, rows).await;
    }
    let mut tasks = plan.tasks(tabs.items(&plan));
    tasks.retain(Task::is_open_to_any);
    let mut groups =
        mistakes::groups(&app.db, &plan.catalogue, &rows, &tasks, &mut board.examples).await?;
    groups.sort_by_key(|group| (Reverse(group.students.len()), !group.is_named));
    for group in groups.iter_mut().filter(|_| page.projector) {
        let author = rows.iter().find(|row| row.member.id == group.students[0].id);
        let got = group.case.as_mut().map(|case| &mut case.got);
        for text in [&mut group.example, &mut group.title, &mut group.hint].into_iter().chain(got) {
            *text = code::without_name(text, author.map_or("", |row| &row.member.name));
        }
    }
    // An exercise that is closed for everybody, and that nobody has touched, would only take up room.
    tasks.retain(|task| task.setting.open || board.column(&task.slug).begun > 0);
    let has_problems = !plan.catalogue.problems().is_empty();
    let requests = store::join_requests::of_class(&app.db, &class.id).await?.len();
    let refused = store::lti_scores::count_refused(&app.db, &class.id).await?;
    render(&LivePage {
        shown,
        board: &board,
        layout: shown::digest(Vec::from_iter(
            tasks.iter().map(|task| (&task.slug, &task.students)),
        )),
        page,
        class,
        query,
        tabs,
        tasks,
        needs_help: help::needs(&rows, &plan.opened_tasks(), time::now()),
        students: rows,
        groups,
        has_problems,
        requests,
        refused,
    })
}
