//! The exercise page, and an earlier revision of it. What it lets a reader do depends on who they are.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use pegboard_grader::{Language, Presentation};
use serde::Serialize;

use super::wording;
use crate::http::{App, Page, render};
use crate::school::content::{self, Item, Unit};
use crate::school::hints::{self, Hint};
use crate::school::lessons::Lesson;
use crate::school::progress::code;
use crate::school::progress::remarks::Remarks;
use crate::school::variants::{self, OwnVariant, Variant, Worth};
use crate::school::work::reader::Reader;
use crate::school::{Error, Result, Teacher, Visitor};
use crate::store::{self, Draft, DraftKey, ItemKey, RevisionId, Who};

#[derive(Template)]
#[template(path = "workbench/exercise.html")]
struct ExercisePage<'a> {
    page: Page,
    exercise: &'a Variant,
    shown: &'a Presentation,
    hints: Vec<Hint>,
    remarks: Remarks,
    unit: &'a Unit,
    /// The lesson that embeds the exercise. The page's "Go on" button leads back to it.
    lesson: Option<&'a Lesson>,
    /// The next step or, after an exercise in a lesson, the next exercise.
    next: Option<&'a Item>,
    /// A [`Setup`]. As JSON, code keeps the line ends and control characters that HTML would change.
    setup: String,
}

/// The initial data for the page's script.
#[derive(Serialize)]
struct Setup<'a> {
    slug: &'a str,
    title: &'a str,
    variant: &'a OwnVariant,
    worth: Worth,
    has_curve: bool,
    /// Whether Run needs the exercise's given code, files, starter or tables.
    provides: bool,
    /// Whether "Where should I look?" is offered.
    locates: bool,
    is_student: bool,
    draft: Option<Draft>,
}

pub(crate) async fn show(app: App, page: Page, reader: Reader, key: ItemKey) -> Result<Response> {
    let item = reader.item(&key).ok_or(Error::NoSuchExercise)?;
    let served = item.exercise().ok_or(Error::NoSuchExercise)?;
    let visitor = &Visitor::reader(page.who.clone());
    let exercise = variants::own(&app, visitor, served.clone()).await?;
    let exercise = &exercise.with_rubric(reader.plan.own_rubric(key.slug()));
    let variant =
        &variants::show(&app, visitor, exercise, reader.plan.setting(item).access).await?;
    let (draft, hints) = match &page.who {
        Some(who) => (
            store::drafts::find(&app.db, &who.id, &DraftKey::Exercise(key.slug().into())).await?,
            hints::opened(&app.db, who, exercise).await?,
        ),
        None => (None, Vec::new()),
    };
    let setup = serde_json::to_string(&Setup {
        slug: exercise.slug(),
        title: exercise.title(),
        variant,
        worth: Worth::of(exercise),
        has_curve: exercise.has_curve(),
        provides: !exercise.given().is_empty()
            || !exercise.shown_files().is_empty()
            || matches!(exercise.language(), Language::Blanks | Language::Sql),
        locates: reader.plan.setting(item).locate && exercise.can_be_searched(),
        is_student: page.is_student(),
        draft,
    })?;
    let remarks = match page.who.as_ref().and_then(Who::student) {
        Some(student) => {
            Remarks::load(&app.db, &reader, &student).await?.filled(&app, &student).await?
        }
        None => Remarks::default(),
    };
    remarks.mark_read(&app.db, key.slug()).await?;
    let path = reader.path_of(item);
    let lesson = path.position(item).and_then(|at| path.steps[at].lesson());
    let order = if lesson.is_some() { &path.exercises } else { &path.steps };
    let next = order.iter().skip_while(|it| it.key != item.key).nth(1).copied();
    render(&ExercisePage {
        page,
        exercise,
        shown: &variant.shown,
        hints,
        remarks,
        unit: path.unit,
        lesson,
        next,
        setup,
    })
}

#[derive(Template)]
#[template(path = "workbench/revision.html")]
struct RevisionPage {
    page: Page,
    exercise: Variant,
    shown: Presentation,
    /// Blocks are shown as Python.
    starter: String,
    is_served: bool,
}

pub(crate) async fn revision(
    app: App,
    _: Teacher,
    page: Page,
    Path((slug, id)): Path<(String, RevisionId)>,
) -> Result<Response> {
    let exercise = content::stored_exercise(&app.db, &slug, &id).await?;
    let is_served = app.content.catalogue().exercise(&slug).is_some();
    let (starter, shown) =
        (code::readable(Some(&exercise), exercise.starter()), exercise.presentation(0));
    render(&RevisionPage { page, exercise: exercise.into(), shown, starter, is_served })
}
