//! `/api/v1`, with a file for each resource. A handler's comment is its text in the OpenAPI document.
//! A handler that returns `()` answers with 204, and its annotation lists no responses.

pub(super) mod accounts;
pub(super) mod admin;
pub(super) mod attempts;
pub(super) mod authoring;
pub(super) mod classes;
pub(super) mod co_teachers;
pub(super) mod content;
pub(super) mod courses;
pub(super) mod drafts;
pub(super) mod events;
pub(super) mod exams;
pub(super) mod group_hints;
pub(super) mod identities;
pub(super) mod integrations;
pub(super) mod marking;
pub(super) mod marks;
pub(super) mod oversight;
pub(super) mod plans;
pub(super) mod progress;
pub(super) mod puzzles;
pub(super) mod regrades;
pub(super) mod roster;
pub(super) mod scratch;
pub(super) mod sittings;
pub(super) mod students;
pub(super) mod topics;
pub(super) mod work;
pub(super) mod workbench;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

/// A JSON answer with the status 201.
pub(crate) struct Created<T>(pub(crate) T);

impl<T: serde::Serialize> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, Json(self.0)).into_response()
    }
}

/// Middleware. axum answers `()` with a 200 that has no content type, and this makes it a 204.
pub(super) async fn no_content(mut response: Response) -> Response {
    if response.status() == StatusCode::OK && !response.headers().contains_key(CONTENT_TYPE) {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}
