//! The scratch pad, where a person writes programs of their own.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Html;

use crate::http::{App, Page, render};
use crate::limits::SCRATCH_PROGRAMS;
use crate::school::Result;
use crate::school::scratch::{self, ScratchProgram};
use crate::store::{self, Who};

#[derive(Template)]
#[template(path = "workbench/scratch.html")]
struct ScratchPage {
    page: Page,
    number: u8,
    /// As JSON.
    draft: String,
    /// All but the one that is open.
    others: Vec<ScratchProgram>,
}

impl ScratchPage {
    fn free_number(&self) -> Option<u8> {
        let is_taken =
            |number| number == self.number || self.others.iter().any(|it| it.number == number);
        (1..=SCRATCH_PROGRAMS).find(|number| !is_taken(*number))
    }
}

pub(crate) async fn first(app: State<App>, who: Who, page: Page) -> Result<Html<String>> {
    show(app, who, page, Path(1)).await
}

pub(crate) async fn show(
    State(app): State<App>,
    who: Who,
    page: Page,
    Path(number): Path<u8>,
) -> Result<Html<String>> {
    let draft = store::drafts::find(&app.db, &who.id, &scratch::key(number)?).await?;
    let mut others = scratch::programs(&app.db, &who).await?;
    others.retain(|program| program.number != number);
    render(&ScratchPage { page, number, draft: serde_json::to_string(&draft)?, others })
}
