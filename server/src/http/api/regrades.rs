//! Starting, following, applying and discarding a regrade.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use super::summary::Regrade;
use super::worker;
use crate::access::{self, Teacher};
use crate::app::App;
use crate::classes::{Class, Member};
use crate::db::{self, Tx, sql};
use crate::error::{Error, Result};

async fn latest(app: &App, class: &Class, slug: &str) -> Result<Json<Regrade>> {
    Regrade::latest(&app.db, class, slug).await?.map(Json).ok_or(Error::NotFound)
}

/// Half of a class must not be left on one version and half on another.
async fn discard(tx: &mut Tx, class_id: &str, slug: &str) -> Result<()> {
    Member::lock_list(tx, class_id).await?;
    sql!(
        "DELETE FROM regrades WHERE class_id = $1 AND exercise = $2 AND status <> 'applying'",
        class_id,
        slug
    )
    .run(&mut *tx)
    .await?;
    if sql!("SELECT 1 FROM regrades WHERE class_id = $1 AND exercise = $2", class_id, slug)
        .exists(tx)
        .await?
    {
        return Err(Error::Conflict("A regrade is being applied. Wait for it to finish.".into()));
    }
    Ok(())
}

/// Start the preview of a regrade
///
/// It grades, with its original seed, each attempt that an earlier version of the exercise judged
/// or that Pegboard failed to grade. No result changes yet.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/regrade", tag = "regrading", responses((status = 202, body = Regrade)))]
pub(crate) async fn start_regrade(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
) -> Result<(StatusCode, Json<Regrade>)> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let (exercise, regrade_id) = (app.exercise(&slug)?, db::new_id());
    let mut tx = app.db.write().await?;
    discard(&mut tx, &id, &slug).await?;
    sql!(
        "INSERT INTO regrades (id, class_id, exercise, version, status, created_at)
         VALUES ($1, $2, $3, $4, 'previewing', $5)",
        regrade_id,
        id,
        slug,
        exercise.version(),
        db::now(),
    )
    .run(&mut tx)
    .await?;
    sql!(
        "INSERT INTO regrade_results (regrade_id, attempt_id, status, old_verdict, old_score)
         SELECT $1, a.id, 'waiting', COALESCE(a.verdict, ''), COALESCE(a.score, 0)
         FROM students s JOIN attempts a ON a.student_id = s.id AND a.exercise = $3
         WHERE s.class_id = $2 AND (a.status = 'failed' OR (a.status = 'graded' AND a.version <> $4))",
        regrade_id,
        id,
        slug,
        exercise.version(),
    )
    .run(&mut tx)
    .await?;
    tx.commit().await?;
    worker::wake(&app);
    Ok((StatusCode::ACCEPTED, latest(&app, &class, &slug).await?))
}

/// See how far the latest regrade has got, and whose results it changes
#[utoipa::path(get, path = "/classes/{id}/exercises/{slug}/regrade", tag = "regrading", responses((status = 200, body = Regrade)))]
pub(crate) async fn get_regrade(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
) -> Result<Json<Regrade>> {
    latest(&app, &Class::taught(&app.db, &teacher, &id).await?, &slug).await
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct GoAhead {
    /// Leave an attempt as it is if its score would fall.
    never_lower: bool,
}

/// Apply a regrade whose preview is ready
///
/// The results that it replaces are kept.
#[utoipa::path(post, path = "/classes/{id}/exercises/{slug}/regrade/apply", tag = "regrading", responses((status = 202, body = Regrade)))]
pub(crate) async fn apply_regrade(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
    Json(go_ahead): Json<GoAhead>,
) -> Result<(StatusCode, Json<Regrade>)> {
    let class = Class::taught(&app.db, &teacher, &id).await?;
    let apply = sql!(
        "UPDATE regrades SET status = 'applying', never_lower = $4, lease_until = 0
         WHERE class_id = $1 AND exercise = $2 AND version = $3 AND status = 'ready'",
        id,
        slug,
        app.exercise(&slug)?.version(),
        go_ahead.never_lower,
    );
    if apply.run(&app.db).await? == 0 {
        return Err(Error::Conflict(
            "There is no finished preview of this version of the exercise.".into(),
        ));
    }
    worker::wake(&app);
    Ok((StatusCode::ACCEPTED, latest(&app, &class, &slug).await?))
}

/// Stop or discard the preview of a regrade
#[utoipa::path(delete, path = "/classes/{id}/exercises/{slug}/regrade", tag = "regrading", responses((status = 204)))]
pub(crate) async fn discard_regrade(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
) -> Result<StatusCode> {
    access::class(&app.db, &teacher, &id).await?;
    let mut tx = app.db.write().await?;
    discard(&mut tx, &id, &slug).await?;
    tx.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}
