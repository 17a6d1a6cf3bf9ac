//! The page of one lesson.

use askama::Template;
use axum::response::Response;

use super::reading::{CellDrafts, Progress};
use super::wording;
use crate::http::{App, Page, render};
use crate::school::lessons::{Lesson, Part};
use crate::school::work::path::Path;
use crate::school::work::reader::Reader;
use crate::school::{Error, Result};
use crate::store::ItemKey;

#[derive(Template)]
#[template(path = "lessons/lesson.html")]
struct LessonPage<'a> {
    page: Page,
    lesson: &'a Lesson,
    path: Path<'a>,
    /// The lesson's position among the path's steps.
    index: usize,
    progress: &'a Progress,
    drafts: CellDrafts,
}

pub(crate) async fn show(app: App, page: Page, reader: Reader, key: ItemKey) -> Result<Response> {
    let progress = Progress::of(&app.db, reader, page.who.as_ref()).await?;
    let item = progress.reader.item(&key).ok_or(Error::NotFound)?;
    let path = progress.reader.path_of(item);
    let (lesson, index) = item.lesson().zip(path.position(item)).ok_or(Error::NotFound)?;
    let drafts = CellDrafts::of(&app.db, page.who.as_ref(), Some(lesson)).await?;
    render(&LessonPage { page, lesson, path, index, progress: &progress, drafts })
}
