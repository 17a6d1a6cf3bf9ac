//! Staged hints. They open in order, and a hint reaches the browser only once it is opened.

use axum::Json;
use axum::extract::{Path, State};
use pegboard_grader::Exercise;
use serde::Serialize;
use utoipa::ToSchema;

use crate::access::{Visitor, Who};
use crate::app::App;
use crate::db::{self, Db, sql};
use crate::error::{Error, Result};
use crate::markdown;

#[derive(Serialize, ToSchema)]
pub(crate) struct Hint {
    /// Counted from 1.
    number: u32,
    /// How many hints the exercise has.
    total: usize,
    /// Sanitised HTML.
    pub(super) html: String,
}

/// Open a hint
///
/// The hints before it must be open already. A student's teachers see when each was first opened.
/// Nothing is recorded of a guest, who may open them in any order.
#[utoipa::path(put, path = "/exercises/{slug}/hints/{number}", tag = "workbench", responses((status = 200, body = Hint)))]
pub(crate) async fn open_hint(
    State(app): State<App>,
    visitor: Visitor,
    Path((slug, number)): Path<(String, u32)>,
) -> Result<Json<Hint>> {
    let exercise = app.exercise(&slug)?;
    let hint = numbered(&exercise, number).ok_or(Error::NotFound)?;
    if let Some(who) = visitor.who() {
        record(&app, who, exercise.slug(), number).await?;
    }
    Ok(Json(hint))
}

/// The hints that `who` has opened, as far as the exercise still has them.
pub(super) async fn opened(db: &Db, who: &Who, exercise: &Exercise) -> Result<Vec<Hint>> {
    let count = count_opened(db, who, exercise.slug()).await?;
    Ok((1..).take(count as usize).map_while(|number| numbered(exercise, number)).collect())
}

fn numbered(exercise: &Exercise, number: u32) -> Option<Hint> {
    let text = exercise.hints().get(number.checked_sub(1)? as usize)?;
    Some(Hint { number, total: exercise.hints().len(), html: markdown::to_html(text) })
}

async fn record(app: &App, who: &Who, slug: &str, number: u32) -> Result<()> {
    // The count only grows, so a number that is allowed now is still allowed at the insert.
    let next = count_opened(&app.db, who, slug).await? + 1;
    if i64::from(number) > next {
        return Err(Error::Conflict(format!("Hints open one at a time. Hint {next} is next.")));
    }
    sql!(
        "INSERT INTO hints_opened (person_id, exercise, hint, student_id, teacher_id, opened_at)
         VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        who.id,
        slug,
        number,
        who.student_id(),
        who.teacher_id(),
        db::now(),
    )
    .run(&app.db)
    .await?;
    app.tell_the_class(who);
    Ok(())
}

async fn count_opened(db: &Db, who: &Who, slug: &str) -> Result<i64> {
    sql!("SELECT COUNT(*) FROM hints_opened WHERE person_id = $1 AND exercise = $2", who.id, slug)
        .value(db)
        .await
}
