//! The pages that an LTI platform may put in a frame. No other page can be framed.

use askama::Template;
use axum::extract::Request;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::Detail;
use super::{App, layers, render};
use crate::school::integrations::lti::Platform;
use crate::store;

/// A response extension: the origins that may frame the page and receive its forms. The default is those of
/// all registered platforms.
#[derive(Clone)]
pub(super) struct Origins(pub(super) Vec<String>);

#[derive(Template)]
#[template(path = "lti/refused.html")]
struct RefusedPage {
    detail: String,
}

/// Middleware that allows framing. It renders refusals itself, because the usual error page's links fail in a frame.
pub(super) async fn allow(app: App, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    if let Some(Detail(detail)) = response.extensions_mut().remove() {
        response = (response.into_parts().0, render(&RefusedPage { detail })).into_response();
    }
    let origins = match response.extensions_mut().remove() {
        Some(Origins(origins)) => origins,
        None if response.status().is_redirection() => Vec::new(),
        None => {
            let platforms = store::registrations::all(&app.db).await.unwrap_or_default();
            platforms.iter().flat_map(Platform::origins).collect()
        }
    };
    if let Some(policy) = layers::policy_for_frames(origins) {
        response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy);
    }
    response
}
