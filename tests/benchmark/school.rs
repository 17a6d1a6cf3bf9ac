//! A server with students who are signed in, and ways for them to press Test.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::figures::timed;
use crate::harness::{BINARY, Class, Database, Student, TestApp};
use crate::sources::Kind;

pub struct School {
    pub app: TestApp,
    pub class: Class,
    pub students: Vec<Student>,
}

pub fn cores() -> usize {
    thread::available_parallelism().unwrap().get()
}

impl School {
    /// Only the limit on each student's attempts a minute is lifted.
    pub fn with(students: usize) -> Self {
        Self::with_flags(students, &[])
    }

    pub fn with_flags(students: usize, flags: &[&str]) -> Self {
        let workers = cores().to_string();
        Self::of(BINARY.into(), students, &[&["--workers", &workers], flags].concat())
    }

    pub fn of(binary: PathBuf, students: usize, flags: &[&str]) -> Self {
        let flags = [&["--attempts-per-minute", "1000000"], flags].concat();
        let app = TestApp::of(binary, Database::new().into(), &flags);
        let class = app.teacher().new_class("Year 8");
        // Each has a connection of their own, as a browser would.
        let enrol = |number| class.student(&format!("Student {number}")).reconnected();
        Self { students: (0..students).map(enrol).collect(), class, app }
    }
}

#[derive(Deserialize)]
struct Attempt {
    report: Report,
}

#[derive(Deserialize)]
pub struct Report {
    pub verdict: String,
    pub groups: Vec<Group>,
    mistake: Option<IgnoredAny>,
    counterexample: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Group {
    pub total: usize,
}

pub fn submit(student: &Student, source: &str) -> Report {
    submit_to(student, "peg-of", source)
}

pub fn submit_to(student: &Student, slug: &str, source: &str) -> Report {
    let reply = student.attempt(slug, source, &[("prefer", "wait=30")]).unwrap().expect(201);
    serde_json::from_slice::<Attempt>(&reply.body).unwrap().report
}

/// Submits, makes sure that the report is the whole one for its kind, and gives the milliseconds.
pub fn press_test(student: &Student, kind: Kind) -> f64 {
    let source = kind.source();
    let (took, report) = timed(|| submit(student, &source));
    assert!(kind.verdicts().contains(&&*report.verdict), "{} for\n{source}", report.verdict);
    assert!(kind != Kind::Wrong || report.mistake.is_some() && report.counterexample.is_some());
    took
}

/// Does something on a thread for each of `whom`, all at once.
pub fn together<W: Send, T: Send>(
    whom: impl IntoIterator<Item = W>,
    work: impl Fn(W) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = whom.into_iter().map(|who| scope.spawn(|| work(who))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Each of `whom` repeats `work` for a while. Gives how many were done a second, and the results.
pub fn repeat_for<W: Send, T: Send>(
    time: Duration,
    whom: impl IntoIterator<Item = W>,
    work: impl Fn(&W, usize) -> T + Sync,
) -> (f64, Vec<T>) {
    let start = Instant::now();
    let repeat = |who| -> Vec<T> {
        (0..).take_while(|_| start.elapsed() < time).map(|turn| work(&who, turn)).collect()
    };
    let results: Vec<T> = together(whom, repeat).into_iter().flatten().collect();
    (results.len() as f64 / start.elapsed().as_secs_f64(), results)
}
