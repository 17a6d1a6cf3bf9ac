//! The gradebook's page.

use askama::Template;
use axum::extract::State;
use axum::response::Html;

use super::wording;
use crate::http::{App, Page, Taught, render};
use crate::school::Result;
use crate::school::marks::matching::{self, Matching};
use crate::school::marks::sheet::{Gradebook, SheetLayout};
use crate::school::marks::{Export, MOST_POINTS};
use crate::store::Class;

/// How many students a warning names before it only counts them.
const NAMES_SHOWN: usize = 8;

#[derive(Template)]
#[template(path = "marks/gradebook.html")]
struct MarksPage {
    page: Page,
    class: Class,
    book: Gradebook,
    canvas: Matching,
    moodle: Matching,
}

pub(crate) async fn show(
    State(app): State<App>,
    Taught(class): Taught<Class>,
    page: Page,
) -> Result<Html<String>> {
    let export = Export { layout: SheetLayout::Canvas, ..Export::default() };
    let book = Gradebook::load(&app, &class, &export).await?;
    let (canvas, moodle) = (matching::canvas(&book.members()), matching::moodle(&book.members()));
    render(&MarksPage { page, class, book, canvas, moodle })
}
