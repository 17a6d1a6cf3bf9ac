//! Timing, and summing times up.

use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long something takes, in milliseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

pub fn percentile(figures: &[f64], percent: usize) -> f64 {
    let mut sorted = figures.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1]
}

pub fn median(figures: &[f64]) -> f64 {
    percentile(figures, 50)
}

pub fn spread(times: &[f64]) -> String {
    let [p50, p95, p99] = [50, 95, 99].map(|percent| percentile(times, percent));
    format!("p50 {p50:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms ({} attempts)", times.len())
}

/// The kernel goes on clearing up the baseline's namespaces after its round has ended.
fn after_a_rest(measure: impl FnOnce() -> f64) -> f64 {
    sleep(Duration::from_millis(250));
    measure()
}

/// Measures two things by turns, so that a drift in the machine's speed touches both.
pub fn alternate(
    unit: &str,
    other: &str,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) {
    const ROUNDS: usize = 7;
    let mut round = || (after_a_rest(&mut ours), after_a_rest(&mut theirs));
    let _warm_up = round();
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| round()).unzip();
    let ratios: Vec<_> = ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
    println!("  Pegboard {:.1} {unit}, {other} {:.1} {unit}", median(&ours), median(&theirs));
    let [least, middle, most] = [0, 50, 100].map(|percent| percentile(&ratios, percent));
    println!("  ratio {middle:.2} (from {least:.2} to {most:.2} in {ROUNDS} rounds)");
}

const ROUNDS: usize = 50;

/// Prints the median time of a request.
pub fn report(what: &str, request: impl Fn(usize) -> crate::harness::Reply) {
    let time = |round| {
        let (took, reply) = timed(|| request(round));
        assert!(reply.status < 300, "{what}: {}", reply.text());
        took
    };
    println!("  {what}: {:.1} ms", median(&Vec::from_iter((0..ROUNDS).map(time))));
}
