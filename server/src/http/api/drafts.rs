//! A person's draft, and its earlier ones. The routes are the same for an exercise, a lesson's cell
//! and a scratch program.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::{Json, RequestPartsExt};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::{App, LastInPath, access};
use crate::school::content::Catalogue;
use crate::school::drafts::{self, DraftChange, OwnDraft};
use crate::school::exams::answering;
use crate::school::work::reader::{self, Reader};
use crate::school::{Error, Result, scratch};
use crate::store::drafts::{EarlierDraft, NewEarlierDraft};
use crate::store::{self, DraftKey, ItemKey, Who};

#[derive(Deserialize)]
struct DraftPath {
    slug: Option<String>,
    cell: Option<String>,
    number: Option<u8>,
}

/// The draft that the path names, if whoever asks may read what it belongs to.
pub(crate) struct PathDraft {
    key: DraftKey,
    /// The unit's slug, if this is a student's answer in an exam.
    exam: Option<String>,
}

impl FromRequestParts<App> for PathDraft {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let Path(path) =
            parts.extract::<Path<DraftPath>>().await.map_err(IntoResponse::into_response)?;
        find(path, parts, app).await.map_err(IntoResponse::into_response)
    }
}

async fn find(path: DraftPath, parts: &mut Parts, app: &App) -> Result<PathDraft> {
    let (key, exam) = match path {
        DraftPath { number: Some(number), .. } => (scratch::key(number)?, None),
        DraftPath { slug: Some(lesson), cell: Some(cell), .. } => {
            let has_cell = has_cell(&Reader::from_request_parts(parts, app).await?, &lesson, &cell);
            (has_cell.then_some(DraftKey::Cell { lesson, cell }).ok_or(Error::NotFound)?, None)
        }
        DraftPath { slug, .. } => {
            let (who, slug) = (access::anybody(parts, app).await?, slug.unwrap_or_default());
            let (item, setting) = reader::drafted(&app.content, who.as_ref(), &slug).await?;
            (DraftKey::Exercise(slug), setting.exam.map(|_| item.unit.slug.clone()))
        }
    };
    Ok(PathDraft { key, exam })
}

fn has_cell(reader: &Reader, slug: &str, cell: &str) -> bool {
    let lesson = match ItemKey::Lesson(slug.into()) {
        key if Catalogue::is_opening(&key) => reader.plan.catalogue.opening(),
        key => reader.item(&key).and_then(|item| item.lesson()),
    };
    lesson.is_some_and(|lesson| lesson.cells().any(|it| it.id == cell))
}

/// Read your draft
///
/// You have one draft for each exercise, each cell of a lesson and each scratch program. `cell` is
/// the id of the cell's element in the lesson's page. Scratch programs are numbered from 1 to 30.
#[utoipa::path(get, path = "/draft", responses((status = 200, body = OwnDraft)))]
pub(crate) async fn read_draft(
    app: App,
    who: Who,
    PathDraft { key, .. }: PathDraft,
) -> Result<Json<OwnDraft>> {
    drafts::read(&app.db, &who, &key).await.map(Json)
}

/// Save your draft
///
/// Outside an exam, a draft is never graded. A student's teachers can read the draft of an exercise. If `base` is
/// not the stored revision, the answer is 409 and nothing changes.
#[utoipa::path(put, path = "/draft", responses((status = 204, description = "Saved")))]
pub(crate) async fn save_draft(
    app: App,
    who: Who,
    PathDraft { key, exam }: PathDraft,
    Json(change): Json<DraftChange>,
) -> Result<()> {
    match exam.zip(who.student()) {
        Some((unit, student)) => {
            answering::save(&app, &student, [&unit, &key.to_string()], &change).await
        }
        None => drafts::save(&app.db, &who, &key, &change).await,
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftHistory {
    /// Newest first.
    drafts: Vec<EarlierDraft>,
}

/// List your earlier drafts
#[utoipa::path(get, path = "/draft/history", responses((status = 200, body = DraftHistory)))]
pub(crate) async fn list_earlier_drafts(
    app: App,
    who: Who,
    PathDraft { key, .. }: PathDraft,
) -> Result<Json<DraftHistory>> {
    Ok(Json(DraftHistory { drafts: store::drafts::earlier(&app.db, &who, &key, false).await? }))
}

/// Keep some code as an earlier draft
///
/// You choose the id. The code replaces an earlier draft that has the same id or the same code.
/// Only the latest 20 are kept.
#[utoipa::path(put, path = "/draft/history/{id}", responses((status = 204, description = "Kept")))]
pub(crate) async fn keep_earlier_draft(
    app: App,
    who: Who,
    PathDraft { key, exam }: PathDraft,
    LastInPath(id): LastInPath<String>,
    Json(earlier): Json<NewEarlierDraft>,
) -> Result<()> {
    drafts::keep_earlier(&app.db, &who, &key, &id, &earlier).await?;
    if let Some((unit, student)) = exam.zip(who.student()).filter(|_| earlier.unsettled) {
        answering::note_second_version(&app.db, &student, [&unit, &key.to_string()]).await?;
    }
    Ok(())
}
