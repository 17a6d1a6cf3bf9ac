//! The scratch pad, where a person writes programs of their own.

use askama::Template;
use axum::extract::{Path, RawQuery};
use axum::response::Response;
use serde::Deserialize;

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
    /// Whether the page only creates a new program and then opens it.
    is_new: bool,
    /// As JSON.
    draft: String,
    /// The person's programs, except the one that is open.
    others: Vec<ScratchProgram>,
}

#[derive(Deserialize)]
pub(crate) struct ScratchPath {
    number: Option<u8>,
}

pub(crate) async fn show(
    app: App,
    who: Who,
    page: Page,
    Path(path): Path<ScratchPath>,
    RawQuery(query): RawQuery,
) -> Result<Response> {
    let number = path.number.unwrap_or(1);
    let draft = store::drafts::find(&app.db, &who.id, &scratch::key(number)?).await?;
    let mut others = scratch::programs(&app.db, &who).await?;
    let is_new = query.as_deref() == Some("new");
    others.retain(|program| is_new || program.number != number);
    render(&ScratchPage { page, number, is_new, draft: serde_json::to_string(&draft)?, others })
}
