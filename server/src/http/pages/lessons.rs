//! The home page, with the path through the lessons, and the page of one lesson.

use std::collections::BTreeMap;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Html;
use pegboard_grader::Exercise;

use super::wording;
use crate::http::{App, Page, render};
use crate::school::lessons::{Cell, Lesson, Part};
use crate::school::progress::remarks::{self, Remarks};
use crate::school::{Error, Result, drafts};
use crate::store::{self, Who};

/// The exercises, and how the reader has done at them.
struct Progress<'a> {
    app: &'a App,
    /// Empty for anybody but a student.
    best_scores: BTreeMap<String, f64>,
    remarks: Remarks,
}

struct Task<'a> {
    exercise: &'a Exercise,
    best_score: Option<f64>,
    by_hand: Option<f64>,
}

impl<'a> Progress<'a> {
    async fn of(app: &'a App, page: &Page) -> Result<Self> {
        let best_scores = match page.who.as_ref().and_then(Who::student_id) {
            Some(id) => store::standings::best_scores(&app.db, &id).await?,
            None => BTreeMap::new(),
        };
        Ok(Self { app, best_scores, remarks: remarks::for_reader(app, page.who.as_ref()).await? })
    }

    fn task(&self, slug: &str) -> Option<Task<'a>> {
        Some(Task {
            exercise: self.app.catalogue.get(slug)?,
            best_score: self.best_scores.get(slug).copied(),
            by_hand: self.remarks.by_hand(slug),
        })
    }

    fn tasks_in(&self, lesson: &Lesson) -> Vec<Task<'a>> {
        lesson.exercises().filter_map(|slug| self.task(slug)).collect()
    }

    fn all_tasks(&self) -> impl Iterator<Item = Task<'a>> {
        self.app.catalogue.iter().filter_map(|exercise| self.task(exercise.slug()))
    }
}

impl Task<'_> {
    fn is_solved(&self) -> bool {
        crate::score::is_solved(self.best_score, self.by_hand)
    }

    fn stars(&self) -> usize {
        self.exercise.stars().into()
    }
}

/// The reader's drafts of one lesson's cells, as JSON, by the cell's id.
struct CellDrafts(BTreeMap<String, String>);

impl CellDrafts {
    async fn of(app: &App, page: &Page, lesson: Option<&Lesson>) -> Result<Self> {
        let mut found = BTreeMap::new();
        if let (Some(who), Some(lesson)) = (&page.who, lesson) {
            for Cell { id, .. } in lesson.cells() {
                let key = drafts::cell_key(&lesson.slug, id);
                let draft = store::drafts::find(&app.db, &who.id, &key).await?;
                found.insert(id.clone(), serde_json::to_string(&draft)?);
            }
        }
        Ok(Self(found))
    }

    fn json(&self, cell: &Cell) -> &str {
        self.0.get(&cell.id).map_or("null", String::as_str)
    }
}

#[derive(Template)]
#[template(path = "lessons/home.html")]
struct Home<'a> {
    page: Page,
    opening: Option<&'a Lesson>,
    path: &'a [Lesson],
    progress: Progress<'a>,
    drafts: CellDrafts,
    /// The exercises that no lesson embeds.
    others: Vec<Task<'a>>,
    /// The first lesson with an exercise left to solve, once the student has tried any.
    resume: Option<&'a Lesson>,
    stars_earned: usize,
    stars_in_all: usize,
}

pub(crate) async fn home(State(app): State<App>, page: Page) -> Result<Html<String>> {
    let progress = Progress::of(&app, &page).await?;
    let (opening, path) = (app.lessons.home.as_ref(), app.lessons.path.as_slice());
    let embedded: Vec<&str> = path.iter().chain(opening).flat_map(Lesson::exercises).collect();
    let unfinished =
        path.iter().find(|lesson| !progress.tasks_in(lesson).iter().all(Task::is_solved));
    render(&Home {
        drafts: CellDrafts::of(&app, &page, opening).await?,
        page,
        opening,
        path,
        others: progress
            .all_tasks()
            .filter(|task| !embedded.contains(&task.exercise.slug()))
            .collect(),
        resume: unfinished.filter(|_| !progress.best_scores.is_empty()),
        stars_earned: progress.all_tasks().filter(Task::is_solved).map(|task| task.stars()).sum(),
        stars_in_all: progress.all_tasks().map(|task| task.stars()).sum(),
        progress,
    })
}

#[derive(Template)]
#[template(path = "lessons/lesson.html")]
struct LessonPage<'a> {
    page: Page,
    lesson: &'a Lesson,
    path: &'a [Lesson],
    index: usize,
    previous: Option<&'a Lesson>,
    next: Option<&'a Lesson>,
    progress: Progress<'a>,
    drafts: CellDrafts,
}

pub(crate) async fn lesson(
    State(app): State<App>,
    page: Page,
    Path(slug): Path<String>,
) -> Result<Html<String>> {
    let path = app.lessons.path.as_slice();
    let index = path.iter().position(|lesson| lesson.slug == slug).ok_or(Error::NotFound)?;
    let progress = Progress::of(&app, &page).await?;
    let (previous, next) = (path[..index].last(), path.get(index + 1));
    let lesson = &path[index];
    let drafts = CellDrafts::of(&app, &page, Some(lesson)).await?;
    render(&LessonPage { page, lesson, path, index, previous, next, progress, drafts })
}
