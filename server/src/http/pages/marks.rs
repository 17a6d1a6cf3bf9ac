//! The gradebook's page: one unit's marks, or the totals of all.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::units::{UnitQuery, UnitTabs};
use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::classes::students;
use crate::school::marks::matching::{self, Matching};
use crate::school::marks::{Gradebook, columns};
use crate::school::progress::grid::View;
use crate::school::work::{Plan, Releases, Task};
use crate::school::{Result, regrade};
use crate::store::{self, Class};

/// How many students or exercises a sentence names before it only counts them.
const NAMES_SHOWN: usize = 8;

#[derive(Template)]
#[template(path = "marks/gradebook.html")]
struct MarksPage {
    page: Page,
    class: Class,
    book: Gradebook,
    /// No unit is selected while the totals are shown.
    tabs: UnitTabs,
    /// The unit's exercises that have no column.
    left_out: Vec<Task>,
    /// Whether some marks come from tests that have changed since.
    needs_regrade: bool,
    /// Whether the unit is an exam in which some marks have yet to be released.
    is_withheld: bool,
    has_late_answers: bool,
    /// How many marks and comments of the class wait for a release, and the unit of the first.
    held: Option<(usize, String)>,
    canvas: Matching,
    moodle: Matching,
}

impl MarksPage {
    fn is_exam(&self) -> bool {
        self.tabs.shown.as_ref().is_some_and(|unit| self.book.is_exam(&unit.slug))
    }

    /// How many answers wait to be marked, in the selected unit or in all.
    fn waiting(&self) -> usize {
        let shown = self
            .book
            .tasks
            .iter()
            .filter(|task| self.tabs.shown.is_none() || self.tabs.shows(&task.unit));
        shown.map(|task| self.book.waiting(task)).sum()
    }

    /// The columns that can be dropped, in the selected unit, or in all units if none is selected.
    fn droppable(&self) -> Vec<&Task> {
        let is_shown = |task: &&Task| self.tabs.shown.is_none() || self.tabs.shows(&task.unit);
        self.book.tasks.iter().filter(is_shown).filter(|task| columns::can_drop(task)).collect()
    }

    /// The titles of the units whose rule for late work is not the class's.
    fn units_with_own_rule(&self) -> Vec<&str> {
        let differs = |task: &Task| self.book.late_counts(task) != self.class.late_counts;
        let units = self.book.units.iter().filter(|unit| self.book.tasks_of(unit).any(differs));
        units.map(|unit| unit.title.as_str()).collect()
    }
}

pub(crate) async fn show(
    app: App,
    Taught(class): Taught<Class>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let plan = Plan::load(&app.content, &class.id).await?;
    let mut members = students::by_name(&app.db, &class.id).await?;
    if page.projector {
        students::anonymise(&mut members, "marks");
    }
    matching::drop_false_ids(&mut members);
    let book = Gradebook::load(&app.db, &class, &plan, members, View::default()).await?;
    let mut tabs = UnitTabs::new(&plan, book.units.clone(), &query, &book.students);
    tabs.shown.take_if(|_| query.totals.is_some());
    let mut left_out = plan.tasks(tabs.items(&plan));
    left_out.retain(|task| book.tasks.iter().all(|column| column.slug != task.slug));
    let (canvas, moodle) = (matching::canvas(&book.members()), matching::moodle(&book.members()));
    let needs_regrade = !regrade::all_needed(&app.db, &class, &plan.catalogue).await?.is_empty();
    let releases = Releases::load(&app.db, &class.id).await?;
    let mut exam =
        book.tasks.iter().filter(|task| task.setting.exam.is_some() && tabs.shows(&task.unit));
    let is_withheld = exam.any(|task| {
        book.students
            .iter()
            .any(|row| row.cell(task).has_result() && !releases.shows_results(&row.member.id, task))
    });
    let has_late_answers =
        !store::exam_answers::late_in_class(&app.db, &class.id, tabs.slug()).await?.is_empty();
    let held = store::rubric_points::held(&app.db, &class.id).await?;
    let is_shown = |task: &&Task| tabs.shown.is_none() || tabs.shows(&task.unit);
    let held = held
        .iter()
        .filter_map(|(_, slug)| book.tasks.iter().filter(is_shown).find(|it| it.slug == *slug));
    let held = Vec::from_iter(held);
    render(&MarksPage {
        held: held.first().map(|first| (held.len(), first.unit.clone())),
        is_withheld,
        has_late_answers,
        needs_regrade,
        page,
        class,
        book,
        tabs,
        left_out,
        canvas,
        moodle,
    })
}
