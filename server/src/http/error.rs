//! How a refusal or a failure is shown: as a problem document to a script, or as a page.

use std::any::Any;
use std::time::Duration;

use askama::Template;
use axum::Json;
use axum::extract::Request;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::pages::sign_in::with_query;
use super::{App, Page, access, render};
use crate::school::{Error, Result};

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

fn status(error: &Error) -> StatusCode {
    match error {
        Error::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Error::SignedOut | Error::WrongSecret(_) => StatusCode::UNAUTHORIZED,
        Error::Forbidden(_) | Error::InExam(_) => StatusCode::FORBIDDEN,
        Error::NotFound | Error::NoSuchExercise => StatusCode::NOT_FOUND,
        Error::Conflict(_) => StatusCode::CONFLICT,
        Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Error::TooMany { .. } => StatusCode::TOO_MANY_REQUESTS,
        Error::Outside(_) => StatusCode::BAD_GATEWAY,
        Error::Unavailable(_) | Error::Damaged => StatusCode::SERVICE_UNAVAILABLE,
        Error::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// Answers with a form. If it was refused, the answer has the refusal's status, and what was typed is not lost.
/// The refusal's sentence is the template's runtime value `problem`, which `accounts/problem.html` shows.
pub(super) fn render_form(form: &impl Template, refusal: Option<Error>) -> Result<Response> {
    let Some(refusal) = refusal else { return render(form) };
    let html = form.render_with_values(&("problem", &refusal.to_string() as &dyn Any))?;
    let (mut parts, _) = refusal.into_response().into_parts();
    parts.extensions.remove::<Detail>();
    Ok((parts, Html(html)).into_response())
}

/// Carries an error's sentence to [`present`], which knows whether a page or a script asked.
#[derive(Clone)]
pub(super) struct Detail(pub(super) String);

/// A response extension: the address for the "Try again" button on the error's page.
#[derive(Clone)]
pub(super) struct TryAgain(pub(super) String);

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = status(&self).into_response();
        response.extensions_mut().insert(Detail(self.to_string()));
        let headers = response.headers_mut();
        match self {
            Self::SignedOut | Self::WrongSecret(_) => {
                headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            Self::TooMany { retry_after, .. } => {
                headers.insert(RETRY_AFTER, whole_seconds(retry_after).into());
            }
            Self::Unavailable(cause) => {
                tracing::error!(%cause, "the database is unavailable");
                headers.insert(RETRY_AFTER, 5.into());
            }
            Self::Damaged => tracing::error!(cause = %self.into_cause(), "cannot use the database"),
            Self::Internal(cause) => {
                tracing::error!(cause = format!("{cause:#}"), "request failed")
            }
            _ => {}
        }
        response
    }
}

/// Rounded up, so that whoever waits that long is let in.
fn whole_seconds(wait: Duration) -> u64 {
    (wait.as_secs() + u64::from(wait.subsec_nanos() > 0)).max(1)
}

/// An error of the API, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
pub(crate) struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// A sentence fit to show to the user.
    detail: String,
}

impl Problem {
    pub(super) fn new(status: StatusCode, detail: String) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self { r#type: "about:blank", title, status: status.as_u16(), detail }
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    page: Page,
    status: u16,
    detail: String,
    again: Option<TryAgain>,
}

/// Middleware that turns every failure, ours or a library's, into a problem document or an error page.
pub(crate) async fn present(app: App, request: Request, next: Next) -> Response {
    let is_page = !request.uri().path().starts_with("/api/");
    let asked = is_page
        .then(|| (request.method().clone(), request.uri().clone(), request.headers().clone()));
    let response = next.run(request).await;
    let status = response.status();
    let is_bare = response
        .headers()
        .get(CONTENT_TYPE)
        .is_none_or(|it| it.as_bytes().starts_with(b"text/plain"));
    if status.as_u16() < 400 || !is_bare {
        return response;
    }

    let (mut parts, body) = response.into_parts();
    parts.headers.remove(CONTENT_TYPE);
    parts.headers.remove(CONTENT_LENGTH);
    let detail = match parts.extensions.remove::<Detail>() {
        Some(Detail(detail)) => detail,
        None => explain(status, &axum::body::to_bytes(body, 1024).await.unwrap_or_default()),
    };
    let Some((method, uri, headers)) = asked else {
        parts.headers.insert(CONTENT_TYPE, HeaderValue::from_static(PROBLEM_JSON));
        return (parts, Json(Problem::new(status, detail))).into_response();
    };
    if status == StatusCode::UNAUTHORIZED {
        let back =
            uri.path_and_query().filter(|_| method == Method::GET).map_or("/", |it| it.as_str());
        return Redirect::to(&with_query("/sign-in", [("next", Some(back))])).into_response();
    }
    let who = match status {
        StatusCode::SERVICE_UNAVAILABLE => None,
        _ => access::identify(&app, &headers, &uri).await.unwrap_or_default(),
    };
    let (page, again) = (Page::new(&app, who, &headers, &uri).await, parts.extensions.remove());
    (parts, render(&ErrorPage { page, status: status.as_u16(), detail, again })).into_response()
}

/// A sentence for a request that axum or tower-http refused before a handler saw it.
fn explain(status: StatusCode, their_words: &[u8]) -> String {
    match status {
        StatusCode::FORBIDDEN => "This came from another site, so Pegboard refused it.".into(),
        StatusCode::METHOD_NOT_ALLOWED => "This address does not take that kind of request.".into(),
        StatusCode::PAYLOAD_TOO_LARGE => "That is too large for Pegboard to accept.".into(),
        StatusCode::SERVICE_UNAVAILABLE => {
            "Pegboard is too busy just now. Try again in a moment.".into()
        }
        _ if status.is_server_error() => {
            "Something went wrong in Pegboard. It is not your fault.".into()
        }
        _ if their_words.is_empty() => "Pegboard cannot answer that request.".into(),
        _ => String::from_utf8_lossy(their_words).into_owned(),
    }
}
