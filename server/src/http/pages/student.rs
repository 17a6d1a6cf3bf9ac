//! The pages about one student: an overview, and their work on each exercise.

use std::sync::Arc;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use pegboard_grader::{Figure, Language, Verdict};
use similar::ChangeTag;

use super::units::{UnitQuery, UnitTabs};
use super::{dates, wording};
use crate::http::{App, Page, Slug, Taught, render};
use crate::school::classes::clock::Clock;
use crate::school::classes::students;
use crate::school::content::{self, ServedExercise};
use crate::school::marks::Gradebook;
use crate::school::progress::code::{self, DiffLine};
use crate::school::progress::grid::{self, Cell, View};
use crate::school::progress::timeline::{Paging, Timeline};
use crate::school::progress::topics::{Topic, Topics};
use crate::school::variants::{self, Variant};
use crate::school::work::{Plan, Task};
use crate::school::{Error, Result, Teacher};
use crate::score::{self, USUAL_POINTS};
use crate::store::attempts::Purpose;
use crate::store::puzzles::PuzzleBest;
use crate::store::timeline::FullAttempt;
use crate::store::{
    self, Class, Comment, Identity, Member, PersonId, PlanKey, RevisionId, Rubric, Student,
};
use crate::time::Timestamp;

/// How many lines of the printed report fit one page of A4 or Letter, in one column, two and three.
const REPORT_LINES: [usize; 3] = [26, 60, 108];
const REPORT_COMMENTS: usize = 3;

#[derive(Template)]
#[template(path = "progress/student.html")]
struct StudentPage {
    page: Page,
    class: Class,
    clock: Clock,
    /// A gradebook with only this student's row.
    book: Gradebook,
    tabs: UnitTabs,
    topics: Vec<Topic>,
    /// The exercise's title and the text of each of the latest comments, newest first.
    comments: Vec<(String, String)>,
    towers: Vec<PuzzleBest>,
    classes: Vec<Class>,
    identities: Vec<Identity>,
}

impl StudentPage {
    /// The printed report's column count, or `None` if only the units' totals fit. A unit's heading takes two lines.
    fn report_columns(&self) -> Option<usize> {
        let lines = self.book.tasks.len() + 2 * self.book.units.len();
        (1..).zip(REPORT_LINES).find_map(|(columns, room)| (lines <= room).then_some(columns))
    }
}

async fn load(app: &App, student: &Student) -> Result<(Member, Class, Plan)> {
    let class = store::classes::by_id(&app.db, &student.class_id).await?;
    let plan = Plan::load(&app.content, &class.id).await?;
    Ok((students::details(&app.db, student).await?, class, plan))
}

pub(crate) async fn overview(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    page: Page,
    Query(query): Query<UnitQuery>,
) -> Result<Response> {
    let (member, class, plan) = load(&app, &student).await?;
    let book = Gradebook::load(&app.db, &class, &plan, vec![member], View::default()).await?;
    let comments = store::comments::of_student(&app.db, &student.id).await?.into_iter().rev();
    let titled = |comment: Comment| {
        let task = book.tasks.iter().find(|task| task.slug == comment.exercise)?;
        Some((task.title.clone(), comment.text))
    };
    render(&StudentPage {
        page,
        clock: Clock::of(&class),
        class,
        tabs: UnitTabs::new(&plan, book.units.clone(), &query, &book.students),
        comments: comments.filter_map(titled).take(REPORT_COMMENTS).collect(),
        topics: Topics::of_class(&plan.catalogue, &book).topics,
        book,
        towers: store::puzzles::bests(&app.db, &student.id, "tower").await?,
        classes: store::classes::all_taught_by(&app.db, &teacher.id).await?,
        identities: store::student_identities::of_student(&app.db, &student.id).await?,
    })
}

/// One version of a program, and how it differs from the one before.
struct Version {
    code: String,
    changes: Vec<Vec<DiffLine>>,
    /// The edit that was found, if the student asked where to look.
    fix: Vec<Vec<DiffLine>>,
    /// The variant that it answers, if that can still be made.
    variant: Option<Variant>,
}

#[derive(Template)]
#[template(path = "progress/work.html")]
struct WorkPage {
    page: Page,
    class: Class,
    clock: Clock,
    member: Member,
    task: Task,
    cell: Cell,
    rubric: Rubric,
    timeline: Timeline,
    /// One for each attempt of the timeline.
    versions: Vec<Version>,
    draft: Option<Version>,
    /// `None` if the exercise was removed before its files were stored.
    exercise: Option<Arc<ServedExercise>>,
    /// The variant that the student has now.
    current: Option<Variant>,
    /// The student's extensions, each with what it is for: `exercises/SLUG` or `units/SLUG`.
    extensions: Vec<(String, Timestamp)>,
    is_blocks: bool,
    /// Whether answers are shown whole, because they are not code.
    is_question: bool,
    is_first_page: bool,
}

pub(crate) async fn work(
    app: App,
    teacher: Teacher,
    Taught(student): Taught<Student>,
    page: Page,
    Slug(slug): Slug,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let (member, class, plan) = load(&app, &student).await?;
    let student = grid::rows(&app.db, &plan.catalogue, vec![member], View::default())
        .await?
        .pop()
        .ok_or(Error::NotFound)?;
    let task = plan.column(&slug)?;
    let exercise = content::last_served(&app.db, &plan.catalogue, &slug).await?;
    let own = |key: PlanKey| Some((key.place(), student.extension(&key)?));
    let extensions =
        [PlanKey::exercise(&slug), PlanKey::unit(&task.unit)].into_iter().filter_map(own).collect();
    let timeline = Timeline::load(&app.db, &student.member.id, &slug, &paging).await?;
    let (mut current, mut answered) = (None, Vec::new());
    if let Some(exercise) = &exercise {
        let drawn = timeline.attempts.iter().map(|it| it.values.clone()).collect();
        answered = variants::of_attempts(&app, &teacher.id, exercise.clone(), drawn).await?;
        let id = PersonId::from(&student.member.id);
        let pins = store::sittings::pins(&app.db, &student.member.id, &task.unit).await?;
        current = variants::of_person(&app, &teacher.id, Some(&id), vec![exercise.clone()], &pins)
            .await?
            .pop();
    }
    let mut page = WorkPage {
        page,
        clock: Clock::of(&class),
        class,
        cell: student.cell(&task),
        rubric: match current.clone() {
            Some(variant) => variant.with_rubric(plan.own_rubric(&slug)).rubric(),
            None => plan.rubric(&slug)?,
        },
        member: student.member,
        task,
        timeline,
        versions: Vec::new(),
        draft: None,
        is_blocks: exercise.as_ref().is_some_and(|it| it.language() == Language::Blocks),
        is_question: exercise.as_ref().is_some_and(|it| it.kind().is_question()),
        current,
        exercise,
        extensions,
        is_first_page: paging.from.is_none(),
    };
    let compare_and_render = move || {
        page.compare(answered);
        render(&page)
    };
    tokio::task::spawn_blocking(compare_and_render).await?
}

impl WorkPage {
    /// `answered` has the variant of each attempt.
    fn compare(&mut self, mut answered: Vec<Option<Variant>>) {
        let current = self.current.as_deref();
        let starter = current.map_or("", |exercise| exercise.starter());
        let mut before =
            code::readable(current, self.timeline.source_before.as_deref().unwrap_or(starter));
        let mut next = |source: &str, fixed: Option<&str>, variant: Option<Variant>| {
            let readable = |source| code::readable(variant.as_deref().or(current), source);
            let code = readable(source);
            let changes = code::diff(&std::mem::replace(&mut before, code.clone()), &code);
            let fix = fixed.map(|fixed| code::diff(&code, &readable(fixed)));
            Version { code, changes, fix: fix.unwrap_or_default(), variant }
        };
        let version = |attempt: &FullAttempt| {
            let fixed = attempt.location.as_ref().and_then(|it| it.fixed_source.as_deref());
            next(&attempt.source, fixed, answered.pop().flatten())
        };
        self.versions = self.timeline.attempts.iter().rev().map(version).collect();
        self.versions.reverse();
        let draft = self.timeline.draft.as_ref().filter(|_| self.is_first_page);
        self.draft = draft.map(|draft| next(&draft.source, None, None));
    }

    /// What a score that is set by hand is out of.
    fn points(&self) -> u16 {
        self.task.points.unwrap_or(USUAL_POINTS)
    }

    fn hints(&self) -> &[String] {
        self.exercise.as_ref().map_or(&[], |exercise| &exercise.hints_html)
    }

    /// Whether the task is no longer what it was at this revision.
    fn has_changed_since(&self, revision: &RevisionId) -> bool {
        self.task.is_removed || self.exercise.as_ref().is_some_and(|it| it.revision != *revision)
    }

    fn hint(&self, number: &i64) -> &str {
        let index = usize::try_from(number - 1).ok();
        index.and_then(|index| self.hints().get(index)).map_or("", String::as_str)
    }
}
