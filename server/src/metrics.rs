//! What the server counts and times, for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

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
        let mut registry = Registry::with_prefix("pegboard");
        let (requests, gradings) =
            (Family::new_with_constructor(seconds), Family::new_with_constructor(seconds));
        let (faults, failed) = (Counter::default(), Counter::default());
        let (queue, streams) = (Gauge::default(), Gauge::default());
        registry.register("request_seconds", "Time to answer a request", requests.clone());
        registry.register("grading_seconds", "Time a worker spent on an attempt", gradings.clone());
        let help = "Tries at grading that ended in a fault of ours";
        registry.register("grading_faults", help, faults.clone());
        registry.register("attempts_failed", "Attempts given up without a result", failed.clone());
        let help = "Attempts and runs that are waiting or running";
        registry.register("queue_length", help, queue.clone());
        registry.register("open_streams", "Open event streams", streams.clone());
        Self { registry, requests, gradings, faults, failed, queue, streams }
    }

    pub(crate) fn to_text(
        &self,
        queue_length: usize,
        open_streams: usize,
    ) -> anyhow::Result<String> {
        self.queue.set(queue_length as i64);
        self.streams.set(open_streams as i64);
        let mut body = String::new();
        text::encode(&mut body, &self.registry)?;
        Ok(body)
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
