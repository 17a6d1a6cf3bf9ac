//! The API's routes for exercises and the attempts at them.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::LOCATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::submit::once_graded;
use super::{Attempt, Delivery, Status, submit};
use crate::access::{self, Visitor, Who};
use crate::app::App;
use crate::db::{self, Flag, sql};
use crate::error::{Error, Result};
use crate::limits;

#[derive(Serialize, ToSchema)]
pub(crate) struct ExerciseList {
    exercises: Vec<ListedExercise>,
}

#[derive(Serialize, ToSchema)]
struct ListedExercise {
    slug: String,
    title: String,
    summary: String,
    stars: u8,
    language: pegboard_grader::Language,
}

/// List the exercises
#[utoipa::path(get, path = "/exercises", tag = "exercises", security(()), responses((status = 200, body = ExerciseList)))]
pub(crate) async fn list_exercises(State(app): State<App>) -> Json<ExerciseList> {
    let exercises = app.catalogue.iter().map(|exercise| ListedExercise {
        slug: exercise.slug().to_owned(),
        title: exercise.title().to_owned(),
        summary: exercise.summary().to_owned(),
        stars: exercise.stars(),
        language: exercise.language(),
    });
    Json(ExerciseList { exercises: exercises.collect() })
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Submission {
    /// Python, or the text of a Blockly workspace's JSON.
    source: String,
}

/// Submit an attempt
///
/// The attempt is committed before any answer is sent. A teacher's or a guest's counts in no class.
#[utoipa::path(
    post, path = "/exercises/{slug}/attempts", tag = "attempts",
    params(
        ("Idempotency-Key" = Option<String>, Header, description = "Sending the same key again gives the same attempt"),
        ("Prefer" = Option<String>, Header, description = "`respond-async`, or `wait=SECONDS`"),
    ),
    responses((status = 201, description = "Graded", body = Attempt), (status = 202, description = "Still queued", body = Attempt)),
)]
pub(crate) async fn create_attempt(
    State(app): State<App>,
    visitor: Visitor,
    Path(slug): Path<String>,
    headers: HeaderMap,
    Json(Submission { source }): Json<Submission>,
) -> Result<impl IntoResponse> {
    let idempotency_key = headers.get("idempotency-key").map(|key| key.as_bytes().to_vec());
    if idempotency_key
        .as_ref()
        .is_some_and(|key| !(1..=limits::IDEMPOTENCY_KEY_BYTES).contains(&key.len()))
    {
        let most = limits::IDEMPOTENCY_KEY_BYTES;
        return Err(Error::Invalid(format!("An Idempotency-Key has from 1 to {most} bytes.")));
    }
    let wait = preferred_wait(&headers).unwrap_or(limits::WAIT_FOR_REPORT);
    let attempt =
        submit(&app, &visitor, app.exercise(&slug)?, source, Delivery { idempotency_key, wait })
            .await?;
    let status =
        if attempt.status == Status::Queued { StatusCode::ACCEPTED } else { StatusCode::CREATED };
    Ok((status, [(LOCATION, format!("/api/v1/attempts/{}", attempt.id))], Json(attempt)))
}

/// Read an attempt
#[utoipa::path(
    get, path = "/attempts/{id}", tag = "attempts",
    params(
        ("Prefer" = Option<String>, Header, description = "`wait=SECONDS` holds the answer while the attempt is queued"),
    ),
    responses((status = 200, body = Attempt)),
)]
pub(crate) async fn read_attempt(
    State(app): State<App>,
    visitor: Visitor,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Json<Attempt>> {
    access::attempt(&app.db, &visitor, &id).await?;
    Ok(Json(once_graded(&app, &id, preferred_wait(&headers).unwrap_or_default()).await?))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct AttemptList {
    attempts: Vec<ListedAttempt>,
}

#[derive(Serialize, ToSchema)]
struct ListedAttempt {
    id: String,
    status: Status,
    #[schema(value_type = Option<pegboard_grader::Verdict>)]
    verdict: Option<String>,
    score: Option<f64>,
    late: bool,
    #[schema(format = DateTime)]
    created_at: String,
}

/// List your latest attempts at an exercise, newest first
#[utoipa::path(
    get, path = "/exercises/{slug}/attempts", tag = "attempts",
    responses((status = 200, body = AttemptList)),
)]
pub(crate) async fn list_attempts(
    State(app): State<App>,
    who: Who,
    Path(slug): Path<String>,
) -> Result<Json<AttemptList>> {
    app.exercise(&slug)?;
    let rows = sql!(
        "SELECT id, status, verdict, score, late, created_at FROM attempts
         WHERE (student_id = $1 AND exercise = $2) OR (teacher_id = $1 AND exercise = $2)
         ORDER BY id DESC LIMIT $3",
        who.id,
        slug,
        limits::ATTEMPTS_LISTED,
    );
    let listed = |(id, status, verdict, score, Flag(late), created_at): (_, String, _, _, _, _)| {
        Ok(ListedAttempt {
            id,
            status: status.try_into()?,
            verdict,
            score,
            late,
            created_at: db::rfc3339(created_at),
        })
    };
    let attempts = rows.all(&app.db).await?.into_iter().map(listed).collect::<Result<_>>()?;
    Ok(Json(AttemptList { attempts }))
}

/// How long the `Prefer` header (RFC 7240) asks us to wait for a report.
fn preferred_wait(headers: &HeaderMap) -> Option<Duration> {
    let lines = headers.get_all("prefer").iter().filter_map(|line| line.to_str().ok());
    let waits = lines.flat_map(|line| line.split([',', ';'])).filter_map(|wish| {
        match wish.to_ascii_lowercase().replace([' ', '\t', '"'], "").as_str() {
            "respond-async" => Some(0),
            wish => wish.strip_prefix("wait=")?.parse().ok(),
        }
    });
    waits.max().map(|seconds| Duration::from_secs(seconds).min(limits::LONGEST_WAIT_FOR_REPORT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefer_header_is_read_however_it_is_spelt() {
        let cases = [
            ("respond-async", Some(0)),
            ("return=minimal, Respond-Async", Some(0)),
            ("respond-async, wait = 10", Some(10)),
            ("wait=9999", Some(30)),
            ("wait=soon", None),
        ];
        for (line, seconds) in cases {
            let headers =
                HeaderMap::from_iter([("prefer".parse().unwrap(), line.parse().unwrap())]);
            assert_eq!(preferred_wait(&headers), seconds.map(Duration::from_secs), "{line}");
        }
    }
}
