//! Logs, on standard error. They name a request's route, never its path, query, headers or body,
//! which is where names, code and secrets are.

use std::io::IsTerminal;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::app::App;

const REQUEST_ID: &str = "x-request-id";

#[derive(clap::Args, Clone)]
#[group(id = "logs")]
#[command(next_help_heading = "Logs")]
pub(crate) struct Options {
    /// off, error, warn, info or debug [default: warn on a terminal, otherwise info]
    #[arg(long, env = "PEGBOARD_LOG_LEVEL", value_name = "LEVEL")]
    log_level: Option<LevelFilter>,

    #[arg(long, env = "PEGBOARD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
}

pub(crate) fn start(options: &Options) {
    // On a teacher's laptop, a line for each request would scroll the class's address away.
    let on_terminal = std::io::stderr().is_terminal();
    let level = options.log_level.unwrap_or(if on_terminal {
        LevelFilter::WARN
    } else {
        LevelFilter::INFO
    });
    // Libraries' finer levels may quote what they are handling.
    let filter =
        Targets::new().with_default(level.min(LevelFilter::ERROR)).with_target("pegboard", level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(on_terminal)
        .with_target(false);
    // A full disk must not turn a line of log into a panic.
    let lines = lines.log_internal_errors(false);
    let lines = match options.log_format {
        Format::Text => lines.boxed(),
        Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
}

/// Middleware that gives a request its id, and logs and counts its answer.
pub(crate) async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let start = Instant::now();
    let from_proxy =
        request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(|id| is_plain(id));
    let id = from_proxy.map_or_else(|| format!("{:016x}", rand::random::<u64>()), str::to_owned);
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("unknown", MatchedPath::as_str);
    // At the highest level, so that an error has its request's id whatever the level of the log.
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
