//! One student's work on one exercise, with what only a teacher may see.

use axum::Json;
use axum::extract::{Path, Query, State};
use pegboard_grader::{HiddenFailure, Report};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::comments::{self, Comment};
use super::overrides::{self, Override};
use super::wire;
use crate::access::{self, Teacher};
use crate::app::App;
use crate::db::{Db, Flag, sql};
use crate::error::Result;

const ATTEMPTS_A_PAGE: usize = 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The `next` of the page before.
    pub(super) from: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Timeline {
    pub(super) draft: Option<SavedDraft>,
    /// Newest first.
    pub(super) attempts: Vec<FullAttempt>,
    /// Pass it as `from` to get older attempts. Null when there are none.
    pub(super) next: Option<String>,
    pub(super) hints_opened: Vec<OpenedHint>,
    pub(super) comments: Vec<Comment>,
    #[serde(rename = "override")]
    pub(super) by_hand: Option<Override>,
    /// The source of the attempt just before this page, to compare its oldest with.
    #[serde(skip)]
    pub(super) source_before: Option<String>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(super) struct SavedDraft {
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) saved_at: i64,
    #[sqlx(try_from = "Vec<u8>")]
    pub(super) source: String,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(super) struct OpenedHint {
    /// Counted from 1.
    pub(super) hint: i64,
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) opened_at: i64,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub(super) struct FullAttempt {
    pub(super) id: String,
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) created_at: i64,
    #[sqlx(try_from = "Flag")]
    pub(super) late: bool,
    /// `queued`, `graded` or `failed`.
    pub(super) status: String,
    #[sqlx(try_from = "Vec<u8>")]
    pub(super) source: String,
    /// The version of the exercise that judged it.
    pub(super) version: String,
    /// The seed of its hidden cases, in decimal, as `pegboard grade --seed` takes it.
    #[sqlx(skip)]
    pub(super) seed: String,
    #[sqlx(skip)]
    pub(super) report: Option<Report>,
    #[sqlx(skip)]
    pub(super) hidden_failures: Vec<HiddenFailure>,
    /// What regrades replaced, oldest first.
    #[sqlx(skip)]
    pub(super) earlier_results: Vec<EarlierResult>,
}

#[derive(sqlx::FromRow)]
struct Stored {
    #[sqlx(flatten)]
    attempt: FullAttempt,
    seed: i64,
    report: Option<String>,
    hidden_failures: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct EarlierResult {
    #[serde(serialize_with = "wire::time")]
    #[schema(value_type = String, format = DateTime)]
    pub(super) replaced_at: i64,
    pub(super) version: String,
    pub(super) report: Report,
}

impl Stored {
    async fn complete(self, db: &Db) -> Result<FullAttempt> {
        let Self { mut attempt, seed, report, hidden_failures } = self;
        attempt.seed = seed.cast_unsigned().to_string();
        attempt.report = report.as_deref().map(serde_json::from_str).transpose()?;
        attempt.hidden_failures = serde_json::from_str(hidden_failures.as_deref().unwrap_or("[]"))?;
        let earlier = sql!(
            "SELECT replaced_at, version, report FROM earlier_results WHERE attempt_id = $1 ORDER BY id",
            attempt.id,
        );
        for (replaced_at, version, report) in earlier.all::<(i64, String, String)>(db).await? {
            let report = serde_json::from_str(&report)?;
            attempt.earlier_results.push(EarlierResult { replaced_at, version, report });
        }
        Ok(attempt)
    }
}

impl Timeline {
    pub(super) async fn load(
        db: &Db,
        student_id: &str,
        slug: &str,
        paging: &Paging,
    ) -> Result<Self> {
        let mut stored: Vec<Stored> = sql!(
            "SELECT id, created_at, late, status, source, version, seed, report, hidden_failures
             FROM attempts WHERE student_id = $1 AND exercise = $2 AND id <= COALESCE($3, id)
             ORDER BY id DESC LIMIT $4",
            student_id,
            slug,
            paging.from,
            ATTEMPTS_A_PAGE as i64 + 1,
        )
        .all(db)
        .await?;
        let older = if stored.len() > ATTEMPTS_A_PAGE { stored.pop() } else { None };
        let (next, source_before) =
            older.map(|older| (older.attempt.id, older.attempt.source)).unzip();
        let mut attempts = Vec::new();
        for attempt in stored {
            attempts.push(attempt.complete(db).await?);
        }

        let draft = sql!(
            "SELECT saved_at, source FROM drafts WHERE person_id = $1 AND exercise = $2",
            student_id,
            slug
        );
        let hints = sql!(
            "SELECT hint, opened_at FROM hints_opened WHERE person_id = $1 AND exercise = $2 ORDER BY hint",
            student_id,
            slug,
        );
        let mut comments = comments::of_student(db, student_id).await?;
        comments.retain(|comment| comment.exercise == slug);
        Ok(Self {
            draft: draft.optional(db).await?,
            attempts,
            next,
            hints_opened: hints.all(db).await?,
            comments,
            by_hand: overrides::of_student(db, student_id)
                .await?
                .into_iter()
                .find(|set| set.exercise == slug),
            source_before,
        })
    }
}

/// See a student's work on an exercise, with the hidden cases that failed
#[utoipa::path(
    get, path = "/students/{id}/exercises/{slug}", tag = "progress", params(Paging),
    responses((status = 200, body = Timeline)),
)]
pub(crate) async fn get_timeline(
    State(app): State<App>,
    teacher: Teacher,
    Path((id, slug)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Json<Timeline>> {
    access::student(&app.db, &teacher, &id).await?;
    app.exercise(&slug)?;
    Ok(Json(Timeline::load(&app.db, &id, &slug, &paging).await?))
}
