//! Attempts at exercises.

use std::time::Duration;

use axum::Json;
use axum::extract::Path;
use axum::http::header::LOCATION;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::IntoResponse;
use pegboard_grader::{Examples, Run};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{App, Slug};
use crate::school::attempts::{self, Submission, Submitted, investigating};
use crate::school::work::Disclosed;
use crate::school::{Error, Result, Visitor};
use crate::store::attempts::ListedAttempt;
use crate::store::locations::Located;
use crate::store::{Attempt, AttemptId, Status, Who};
use crate::{limits, score};

#[derive(Serialize, ToSchema)]
pub(crate) struct ShownAttempt {
    #[serde(flatten)]
    #[schema(value_type = Attempt)]
    attempt: Disclosed<Attempt>,
    /// True until an exam's marks are released. There is then no report, and `status` is always `graded`.
    withheld: bool,
    /// The report's score out of 100, rounded as marks are.
    percent: Option<f64>,
    /// How it does on the visible examples. This is given only when it is submitted in an exam.
    #[serde(skip_serializing_if = "Option::is_none")]
    examples: Option<Examples>,
}

impl From<Submitted> for ShownAttempt {
    fn from(Submitted { attempt, examples }: Submitted) -> Self {
        let percent = attempt.report.as_ref().map(|report| score::percent(report.0.score));
        Self { withheld: attempt.withheld, attempt, percent, examples }
    }
}

/// Submit an attempt
///
/// The attempt is committed before any answer is sent. A teacher's or a guest's counts in no class.
/// What is no answer to a question or a puzzle gives 422, and costs no try.
#[utoipa::path(
    post, path = "/exercises/{slug}/attempts",
    params(
        ("Idempotency-Key" = Option<String>, Header, description = "Sending the same key again gives the same attempt"),
        ("Prefer" = Option<String>, Header, description = "`respond-async`, or `wait=SECONDS`"),
    ),
    responses((status = 201, description = "Graded", body = ShownAttempt), (status = 202, description = "Still queued", body = ShownAttempt)),
)]
pub(crate) async fn create_attempt(
    app: App,
    visitor: Visitor,
    Slug(slug): Slug,
    headers: HeaderMap,
    Json(submission): Json<Submission>,
) -> Result<impl IntoResponse> {
    let key = idempotency_key(&headers)?;
    let wait = preferred_wait(&headers).unwrap_or(limits::WAIT_FOR_REPORT);
    let submitted = attempts::submit(&app, &visitor, &slug, submission, key, wait).await?;
    let attempt = &submitted.attempt;
    let status =
        if attempt.status == Status::Queued { StatusCode::ACCEPTED } else { StatusCode::CREATED };
    let address = format!("/api/v1/attempts/{}", attempt.id);
    Ok((status, [(LOCATION, address)], Json(ShownAttempt::from(submitted))))
}

/// Read an attempt
#[utoipa::path(
    get, path = "/attempts/{id}",
    params(
        ("Prefer" = Option<String>, Header, description = "`wait=SECONDS` holds the answer while the attempt is queued"),
    ),
    responses((status = 200, body = ShownAttempt)),
)]
pub(crate) async fn read_attempt(
    app: App,
    visitor: Visitor,
    Path(id): Path<AttemptId>,
    headers: HeaderMap,
) -> Result<Json<ShownAttempt>> {
    let wait = preferred_wait(&headers).unwrap_or_default();
    let attempt = attempts::read(&app, &visitor, &id, wait).await?;
    Ok(Json(Submitted { attempt, examples: None }.into()))
}

/// Ask where to look in your attempt
///
/// This can take a few seconds. A student's teachers see that they asked, and the edit that was
/// found. It gives 403 where the teacher has turned it off.
#[utoipa::path(put, path = "/attempts/{id}/location", responses((status = 200, body = Located)))]
pub(crate) async fn locate_in_attempt(
    app: App,
    visitor: Visitor,
    Path(id): Path<AttemptId>,
) -> Result<Json<Located>> {
    Ok(Json(Located { location: investigating::locate(&app, &visitor, &id).await? }))
}

/// Step through the failing call of an attempt's report
///
/// A report with no counterexample gives 404, and so does a game. For a predict or trace question this steps through
/// its program, and gives 403 unless the attempt was right or used the last try.
#[utoipa::path(post, path = "/attempts/{id}/steps", responses((status = 200, body = Run)))]
pub(crate) async fn step_through_attempt(
    app: App,
    visitor: Visitor,
    Path(id): Path<AttemptId>,
) -> Result<Json<Run>> {
    investigating::step_through(&app, &visitor, &id).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct AttemptList {
    /// Until an exam's marks are released, its attempts have no verdict and no score.
    #[schema(value_type = Vec<ListedAttempt>)]
    attempts: Vec<Disclosed<ListedAttempt>>,
}

/// List your latest attempts at an exercise, newest first
#[utoipa::path(
    get, path = "/exercises/{slug}/attempts",
    responses((status = 200, body = AttemptList)),
)]
pub(crate) async fn list_attempts(
    app: App,
    who: Who,
    Slug(slug): Slug,
) -> Result<Json<AttemptList>> {
    Ok(Json(AttemptList { attempts: attempts::list(&app.content, &who, &slug).await? }))
}

fn idempotency_key(headers: &HeaderMap) -> Result<Option<&[u8]>> {
    let most = limits::IDEMPOTENCY_KEY_BYTES;
    match headers.get("idempotency-key").map(HeaderValue::as_bytes) {
        Some(key) if !(1..=most).contains(&key.len()) => {
            Err(Error::Invalid(format!("An Idempotency-Key has from 1 to {most} bytes.")))
        }
        key => Ok(key),
    }
}

/// How long the `Prefer` header (RFC 7240) asks us to wait for a report.
fn preferred_wait(headers: &HeaderMap) -> Option<Duration> {
    let lines = headers.get_all("prefer").iter().filter_map(|line| line.to_str().ok());
    let waits = lines.flat_map(|line| line.split([',', ';'])).filter_map(|preference| {
        match preference.to_ascii_lowercase().replace([' ', '\t', '"'], "").as_str() {
            "respond-async" => Some(0),
            preference => preference.strip_prefix("wait=")?.parse().ok(),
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
