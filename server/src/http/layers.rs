//! What every request passes through on its way to a handler, and every answer on its way back.

use std::time::Instant;

use axum::Router;
use axum::extract::{DefaultBodyLimit, MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn, from_fn_with_state, map_response_with_state};
use axum::response::Response;
use tower::ServiceBuilder;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, Predicate, SizeAbove};
use tower_http::csrf::CsrfLayer;
use tower_http::timeout::TimeoutLayer;
use tracing::Instrument;

use super::{App, error, exam_gate, sign_out, unread_body};
use crate::limits;

/// Styles may be inline because CodeMirror and Blockly write their own.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// An LTI platform's pages post to these, so they skip the cross-site check. Neither acts on the browser's sign-in.
const CROSS_SITE_ROUTES: [&str; 2] = ["/lti/login", "/lti/launch"];

/// Added to every response, unless the handler has set the same header.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", CONTENT_SECURITY_POLICY),
    ("x-content-type-options", "nosniff"),
    // With `no-referrer`, browsers would also blank the `Origin` that the cross-site check reads.
    ("referrer-policy", "same-origin"),
    // The Back button must not show one child's page to the next.
    ("cache-control", "no-store"),
];

/// Compressing a smaller body, such as a typical report, costs more than it saves.
const COMPRESS_ABOVE_BYTES: u16 = 8 * 1024;

const REQUEST_ID: &str = "x-request-id";

pub(crate) fn wrap(routes: Router<App>, app: App) -> anyhow::Result<Router> {
    let cross_site = match &app.address.public {
        Some(url) => CsrfLayer::new().add_trusted_origin(&url.0)?,
        None => CsrfLayer::new(),
    };
    let cross_site =
        cross_site.with_insecure_bypass(|_, uri| CROSS_SITE_ROUTES.contains(&uri.path()));
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    let worth_compressing =
        DefaultPredicate::new().and(SizeAbove::new(COMPRESS_ABOVE_BYTES.into()));
    let guards = ServiceBuilder::new()
        .layer(CatchPanicLayer::new())
        .layer(cross_site)
        .layer(TimeoutLayer::with_status_code(StatusCode::SERVICE_UNAVAILABLE, limits::REQUEST))
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(from_fn_with_state(app.clone(), sign_out::finish))
        .layer(from_fn_with_state(app.clone(), exam_gate::guard));
    let presentation = ServiceBuilder::new()
        .layer(compression.compress_when(worth_compressing))
        .layer(from_fn_with_state(app.clone(), observe))
        .layer(from_fn(unread_body::discard))
        .layer(map_response_with_state(app.address.is_https(), add_headers))
        .layer(from_fn_with_state(app.clone(), error::present));
    Ok(routes.layer(guards).layer(presentation).with_state(app))
}

/// The policy for a page that these origins may frame, and whose forms may go to them.
pub(super) fn policy_for_frames(mut origins: Vec<String>) -> Option<HeaderValue> {
    origins.sort();
    origins.dedup();
    let origins = Some(origins.join(" ")).filter(|origins| !origins.is_empty())?;
    let rest = CONTENT_SECURITY_POLICY.strip_suffix("; frame-ancestors 'none'")?;
    format!("{rest} {origins}; frame-ancestors {origins}").parse().ok()
}

async fn add_headers(is_https: State<bool>, mut response: Response) -> Response {
    let only_https = is_https.then_some(("strict-transport-security", "max-age=15552000"));
    for (name, value) in HEADERS.into_iter().chain(only_https) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Gives a request its id, and logs and counts its answer. The log names its route, never its path,
/// query, headers or body, which is where names, code and secrets are.
async fn observe(app: App, request: Request, next: Next) -> Response {
    let start = Instant::now();
    let from_proxy =
        request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(|id| is_plain(id));
    let id = from_proxy.map_or_else(|| format!("{:016x}", rand::random::<u64>()), str::to_owned);
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("unknown", MatchedPath::as_str);
    // The span is at error level, so that errors carry the request's id at any log level.
    let span =
        tracing::error_span!("request", request_id = id, method = request.method().as_str(), route);

    let mut response = next.run(request).instrument(span.clone()).await;
    let (status, took) = (response.status().as_u16(), start.elapsed());
    let milliseconds = took.as_micros() as f64 / 1000.0;
    span.in_scope(|| match (route, status) {
        ("/healthz" | "/readyz", 200) => tracing::debug!(status, milliseconds, "answered"),
        _ => tracing::info!(status, milliseconds, "answered"),
    });
    app.metrics.answered(route, status, took);
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert(REQUEST_ID, id);
    }
    response
}

fn is_plain(id: &str) -> bool {
    (1..=64).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
