//! Prometheus metrics. They have a listener of their own, so the public one cannot expose them.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::app::App;
use crate::error::{Error, Result};

type Timings<Labels> = Family<Labels, Histogram, fn() -> Histogram>;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Answer {
    route: String,
    status: u16,
}

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Outcome {
    verdict: &'static str,
}

pub(crate) struct Metrics {
    registry: Registry,
    requests: Timings<Answer>,
    gradings: Timings<Outcome>,
    pub(crate) faults: Counter,
    pub(crate) failed: Counter,
    queue: Gauge,
    streams: Gauge,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let seconds: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 3.0, 10));
        let mut it = Self {
            registry: Registry::with_prefix("pegboard"),
            requests: Family::new_with_constructor(seconds),
            gradings: Family::new_with_constructor(seconds),
            faults: Counter::default(),
            failed: Counter::default(),
            queue: Gauge::default(),
            streams: Gauge::default(),
        };
        it.registry.register("request_seconds", "Time to answer a request", it.requests.clone());
        it.registry.register(
            "grading_seconds",
            "Time a worker spent on an attempt",
            it.gradings.clone(),
        );
        it.registry.register(
            "grading_faults",
            "Tries at grading that ended in a fault of ours",
            it.faults.clone(),
        );
        it.registry.register(
            "attempts_failed",
            "Attempts given up without a result",
            it.failed.clone(),
        );
        it.registry.register(
            "queue_length",
            "Attempts and runs that are waiting or running",
            it.queue.clone(),
        );
        it.registry.register("open_streams", "Open event streams", it.streams.clone());
        it
    }

    pub(crate) fn answered(&self, route: &str, status: u16, took: Duration) {
        self.requests
            .get_or_create(&Answer { route: route.to_owned(), status })
            .observe(took.as_secs_f64());
    }

    pub(crate) fn graded(&self, verdict: &'static str, took: Duration) {
        self.gradings.get_or_create(&Outcome { verdict }).observe(took.as_secs_f64());
    }
}

pub(crate) fn router(app: App) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(app)
}

async fn scrape(State(app): State<App>) -> Result<impl IntoResponse> {
    app.metrics.queue.set(app.queue.length() as i64);
    app.metrics.streams.set(app.streams.in_use() as i64);
    let mut body = String::new();
    text::encode(&mut body, &app.metrics.registry)
        .map_err(|error| Error::Internal(error.into()))?;
    Ok(([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], body))
}
